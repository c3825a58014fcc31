//! The header check, through rmcp's HTTP service with its default settings.

use std::sync::Arc;

use axum::body::{Body, to_bytes};
use axum::http::Request;
use mcp_tool::rmcp::{Server, Tools};
use rmcp::ServerHandler;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use serde_json::{Value, json};

use crate::parameters::Desk;
use crate::peer::{CURRENT, request};
use crate::routers::{Mixed, Wave};

/// Calls `name` with `header` set to its argument, which is 3, and then to 4.
async fn compare(server: impl ServerHandler + Clone, name: &str, arguments: Value, header: &str) {
    let service = StreamableHttpService::new(
        move || Ok(server.clone()),
        Arc::new(NeverSessionManager::default()),
        StreamableHttpServerConfig::default(),
    );
    let body = request("tools/call", json!({"name": name, "arguments": arguments})).to_string();
    for (value, status, expected) in [("3", 200, r#""isError":false"#), ("4", 400, "-32020")] {
        let request = Request::post("/mcp")
            .header("Host", "localhost")
            .header("Accept", "application/json, text/event-stream")
            .header("Content-Type", "application/json")
            .header("MCP-Protocol-Version", CURRENT)
            .header("Mcp-Method", "tools/call")
            .header("Mcp-Name", name)
            .header(header, value);
        let (head, reply) = service.handle(request.body(body.clone()).unwrap()).await.into_parts();
        let reply = to_bytes(Body::new(reply), usize::MAX).await.unwrap();
        let reply = String::from_utf8_lossy(&reply);
        assert!(head.status == status && reply.contains(expected), "{} {reply}", head.status);
    }
}

#[tokio::test]
async fn a_header_must_equal_its_argument_on_every_route() {
    let tools = Tools::new().tool(async |_: Wave| Ok::<_, String>(())).unwrap();
    compare(Server::new("test", "1", tools), "wave", json!({"name": "3"}), "Mcp-Param-Name").await;
    compare(Mixed::new(), "wave", json!({"name": "3"}), "Mcp-Param-Name").await;
    compare(Mixed::new(), "scale", json!({"factor": 3}), "Mcp-Param-Factor").await;
    compare(Desk, "search", json!({"queue": 3}), "Mcp-Param-Queue").await;
}
