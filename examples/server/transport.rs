//! rmcp's two transports: stdio, and Streamable HTTP.

use std::error::Error;
use std::sync::Arc;

use axum::serve::ListenerExt;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService, stdio};
use rmcp::{ServerHandler, ServiceExt};
use tokio::net::{TcpListener, lookup_host};

/// Serves HTTP at `/mcp` on a loopback `address`, or stdio without one.
pub async fn serve(
    server: impl ServerHandler + Clone,
    address: Option<String>,
) -> Result<(), Box<dyn Error>> {
    let Some(address) = address else {
        server.serve(stdio()).await?.waiting().await?;
        return Ok(());
    };
    let listener = bind_loopback(&address).await.map_err(|error| format!("{address}: {error}"))?;
    let address = listener.local_addr()?;

    // With no sessions, any replica can answer any request. The host and origin checks keep web
    // pages out.
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_allowed_hosts(["localhost".to_owned(), address.ip().to_string()])
        .enforce_origin_validation();
    let sessions = Arc::new(NeverSessionManager::default());
    let service = StreamableHttpService::new(move || Ok(server.clone()), sessions, config);

    eprintln!("Listening on http://{address}/mcp");
    let listener = listener.tap_io(|connection| _ = connection.set_nodelay(true));
    Ok(axum::serve(listener, axum::Router::new().route_service("/mcp", service)).await?)
}

async fn bind_loopback(address: &str) -> Result<TcpListener, Box<dyn Error>> {
    let loopback = lookup_host(address).await?.find(|address| address.ip().is_loopback());
    let loopback = loopback.ok_or("this server has no authorization, so it takes only loopback")?;
    Ok(TcpListener::bind(loopback).await?)
}
