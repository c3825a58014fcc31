//! What a `Server` says of itself and its tools.

use std::sync::Arc;
use std::time::Duration;

use mcp_tool::McpTool;
use mcp_tool::rmcp::{Server, Tools};
use rmcp::model::CacheScope;
use serde_json::json;

use crate::peer::{Peer, parse, request};

/// List the "zones".
#[derive(McpTool)]
#[mcp(title = "Zones", output = Vec<String>, dialect, read_only, idempotent, open_world = false)]
#[mcp(icon(src = "https://example.com/z.png", mime_type = "image/png", sizes = ["48x48"], theme = "dark"))]
#[mcp(meta("com.example/ui" = {"visibility": ["model"]}))]
struct Zones;

/// Drop everything.
#[derive(McpTool)]
#[mcp(destructive)]
struct Abandon;

async fn zones(_: Zones) -> Result<Vec<String>, String> {
    Ok(vec!["north".to_owned()])
}

fn tools() -> Tools {
    Tools::new().tool(zones).unwrap().tool(async |_: Abandon| Ok::<_, String>(())).unwrap()
}

fn server() -> Server {
    Server::new("atlas", "2.1.0", tools())
}

#[tokio::test]
async fn the_list_holds_whole_definitions_in_order() {
    assert_eq!(
        Peer::of(server()).list().await,
        json!({
            "resultType": "complete",
            "_meta": {"io.modelcontextprotocol/serverInfo": {"name": "atlas", "version": "2.1.0"}},
            "ttlMs": 0,
            "cacheScope": "private",
            "tools": [parse(Zones::DEFINITION), parse(Abandon::DEFINITION)],
        })
    );
}

#[test]
fn definitions_are_converted_once() {
    let tools = tools();
    let (first, second) = (tools.list_all(), tools.clone().list_all());
    assert!(Arc::ptr_eq(&first[0].input_schema, &second[0].input_schema));
    assert!(Arc::ptr_eq(&first[0].input_schema, &tools.get("zones").unwrap().input_schema));
}

#[tokio::test]
async fn caching_can_be_set() {
    for (ttl, expected) in [(Duration::from_secs(90), 90_000), (Duration::MAX, (1_u64 << 53) - 1)] {
        let list = Peer::of(server().cache(ttl, CacheScope::Public)).list().await;
        assert_eq!((&list["ttlMs"], &list["cacheScope"]), (&json!(expected), &json!("public")));
    }
}

#[tokio::test]
async fn an_unknown_tool_or_cursor_is_a_protocol_error() {
    let mut peer = Peer::of(server());
    assert_eq!(peer.call("Zones", json!({})).await["error"]["code"], -32602);
    let reply = peer.send(request("tools/list", json!({"cursor": "2"}))).await;
    assert_eq!(reply["error"]["code"], -32602);
}

#[test]
fn a_repeated_name_is_an_error() {
    let error = tools().tool(zones).unwrap_err();
    assert_eq!(error.name(), "zones");
    assert_eq!(error.to_string(), "two tools are named `zones`; give one of them another `name`");
}

#[test]
fn adding_to_a_clone_leaves_the_original() {
    let original = Tools::<()>::new();
    let extended = original.clone().tool(zones).unwrap();
    assert_eq!((original.list_all().len(), original.get("zones")), (0, None));
    assert_eq!(extended.list_all().len(), 1);
}

#[tokio::test]
async fn an_older_client_gets_an_array_as_text() {
    let message =
        |method, params| json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
    let mut peer = Peer::of(server().instructions("Start with zones."));
    let client = json!({"name": "old", "version": "1"});
    let opening =
        json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client});
    assert_eq!(
        peer.send(message("initialize", opening)).await["result"],
        json!({
            "protocolVersion": "2025-11-25",
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "atlas", "version": "2.1.0"},
            "instructions": "Start with zones.",
        })
    );
    peer.notify(json!({"jsonrpc": "2.0", "method": "notifications/initialized"})).await;

    let list = peer.send(message("tools/list", json!({}))).await;
    let tool = &list["result"]["tools"][0];
    assert_eq!((&tool["name"], tool.get("outputSchema")), (&json!("zones"), None));
    assert_eq!(
        peer.send(message("tools/call", json!({"name": "zones"}))).await["result"],
        json!({"content": [{"type": "text", "text": r#"["north"]"#}], "isError": false})
    );
}
