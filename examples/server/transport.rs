//! rmcp's two transports: stdio, and Streamable HTTP.

use std::error::Error;
use std::net::SocketAddr;
use std::sync::Arc;

use axum::serve::ListenerExt;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService, stdio};
use rmcp::{ServerHandler, ServiceExt};
use tokio::net::TcpListener;

/// Serves HTTP at `/mcp` on a loopback `address`, or stdio without one.
pub async fn serve(
    server: impl ServerHandler + Clone,
    address: Option<String>,
) -> Result<(), Box<dyn Error>> {
    let Some(address) = address else {
        server.serve(stdio()).await?.waiting().await?;
        return Ok(());
    };
    let listener = TcpListener::bind(loopback(&address)?).await;
    let listener = listener.map_err(|error| format!("cannot listen on {address}: {error}"))?;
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

/// This server has no authorization, so it must not be reachable from another machine.
pub fn loopback(text: &str) -> Result<SocketAddr, String> {
    match text.replacen("localhost:", "127.0.0.1:", 1).parse::<SocketAddr>() {
        Ok(address) if address.ip().is_loopback() => Ok(address),
        _ => Err(format!("`{text}` is not a loopback address with a port, such as 127.0.0.1:8000")),
    }
}
