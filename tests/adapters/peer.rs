//! A client that speaks plain JSON lines to a server in this process.

use rmcp::{ServerHandler, ServiceExt};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream};

pub const CURRENT: &str = "2026-07-28";

/// A request of the current protocol version.
pub fn request(method: &str, mut params: Value) -> Value {
    params["_meta"] = json!({
        "io.modelcontextprotocol/protocolVersion": CURRENT,
        "io.modelcontextprotocol/clientCapabilities": {},
    });
    json!({"jsonrpc": "2.0", "id": 7, "method": method, "params": params})
}

/// The same, from a client that declares `capabilities`.
pub fn request_with(capabilities: Value, method: &str, params: Value) -> Value {
    let mut request = request(method, params);
    request["params"]["_meta"]["io.modelcontextprotocol/clientCapabilities"] = capabilities;
    request
}

/// A request within the session of an older client.
pub fn old_request(method: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
}

pub struct Peer(BufReader<DuplexStream>);

impl Peer {
    pub fn of(server: impl ServerHandler) -> Self {
        let (near, far) = tokio::io::duplex(1 << 16);
        tokio::spawn(async { server.serve(far).await.unwrap().waiting().await });
        Self(BufReader::new(near))
    }

    /// A client of 2025-11-25 that has opened its session.
    pub async fn old(server: impl ServerHandler, capabilities: Value) -> Self {
        let (mut peer, client) = (Self::of(server), json!({"name": "old", "version": "1"}));
        let opening = json!({"protocolVersion": "2025-11-25", "capabilities": capabilities, "clientInfo": client});
        peer.send(old_request("initialize", opening)).await;
        peer.notify(json!({"jsonrpc": "2.0", "method": "notifications/initialized"})).await;
        peer
    }

    pub async fn notify(&mut self, message: Value) {
        self.0.write_all(format!("{message}\n").as_bytes()).await.unwrap();
    }

    pub async fn send(&mut self, message: Value) -> Value {
        self.notify(message).await;
        self.receive().await
    }

    pub async fn receive(&mut self) -> Value {
        let mut line = String::new();
        self.0.read_line(&mut line).await.unwrap();
        parse(&line)
    }

    pub async fn list(&mut self) -> Value {
        self.send(request("tools/list", json!({}))).await["result"].take()
    }

    pub async fn names(&mut self) -> Vec<Value> {
        let list = self.list().await;
        list["tools"].as_array().unwrap().iter().map(|tool| tool["name"].clone()).collect()
    }

    /// The whole reply.
    pub async fn call(&mut self, name: &str, arguments: Value) -> Value {
        self.send(request("tools/call", json!({"name": name, "arguments": arguments}))).await
    }

    /// The result of a call that must succeed.
    pub async fn result(&mut self, name: &str, arguments: Value) -> Value {
        let mut reply = self.call(name, arguments).await;
        assert_eq!(reply["result"]["isError"], false, "{reply}");
        reply["result"].take()
    }

    pub async fn output(&mut self, name: &str, arguments: Value) -> Value {
        self.result(name, arguments).await["structuredContent"].take()
    }

    /// The text of a call that must be an `isError` result.
    pub async fn complaint(&mut self, name: &str, arguments: Value) -> String {
        let reply = self.call(name, arguments).await;
        assert_eq!(reply["result"]["isError"], true, "{reply}");
        assert_eq!(reply["result"].get("structuredContent"), None);
        reply["result"]["content"][0]["text"].as_str().unwrap().to_owned()
    }
}

pub fn parse(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}
