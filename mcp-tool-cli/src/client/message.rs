//! JSON-RPC messages, as plain JSON.

use std::fmt;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::text::{brief, clip};

/// The revision in which every request stands alone.
pub const MODERN: &str = "2026-07-28";
/// The revisions that open with `initialize`, the latest first.
pub const LEGACY: [&str; 4] = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];

pub const METHOD_NOT_FOUND: i64 = -32601;
pub const INTERNAL_ERROR: i64 = -32603;
pub const HEADER_MISMATCH: i64 = -32020;
pub const MISSING_CAPABILITY: i64 = -32021;
pub const UNSUPPORTED_VERSION: i64 = -32022;

/// A request in the revision `version`.
pub fn request(version: &str, id: u64, method: &str, mut params: Value) -> Value {
    if version == MODERN {
        params["_meta"] = json!({
            "io.modelcontextprotocol/protocolVersion": MODERN,
            "io.modelcontextprotocol/clientInfo": client_info(),
            "io.modelcontextprotocol/clientCapabilities": {},
        });
    }
    json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params })
}

pub fn initialize(version: &str, id: u64) -> Value {
    let params =
        json!({ "protocolVersion": version, "capabilities": {}, "clientInfo": client_info() });
    request(version, id, "initialize", params)
}

fn client_info() -> Value {
    json!({ "name": "mcp-tool", "version": env!("CARGO_PKG_VERSION") })
}

/// The messages in `value`, which in 2025-03-26 may be a batch.
pub fn unbatch(value: Value) -> Vec<Value> {
    match value {
        Value::Array(messages) => messages,
        message => vec![message],
    }
}

/// Whether `message` is a response, and not a notification or a request of the server's own.
pub fn is_reply(message: &Value) -> bool {
    message.get("result").or(message.get("error")).is_some() && message.get("method").is_none()
}

/// Fails unless `reply` is for `request`. An error may lack an id, if the request could not be read.
pub fn check_id(reply: &Value, request: &Value) -> Result<()> {
    let (id, expected) = (&reply["id"], &request["id"]);
    ensure!(
        id == expected || id.is_null() && reply.get("result").is_none(),
        "the reply to {} has the id {}, but the request had {expected}",
        request["method"],
        brief(id),
    );
    Ok(())
}

/// What to reply, if `message` is a request of the server's own.
pub fn answer(message: &Value) -> Option<Value> {
    let id = message.get("id")?;
    Some(match message["method"].as_str()? {
        "ping" => json!({ "jsonrpc": "2.0", "id": id, "result": {} }),
        _ => {
            let error = json!({ "code": METHOD_NOT_FOUND, "message": "Method not found" });
            json!({ "jsonrpc": "2.0", "id": id, "error": error })
        }
    })
}

/// The server answered, and the answer was no.
#[derive(Debug)]
pub struct Refusal {
    /// The HTTP status, if it was not a success.
    pub status: Option<u16>,
    /// The JSON-RPC error, or null.
    pub error: Value,
    pub message: String,
}

impl Refusal {
    /// The refusal that `reply` is.
    pub fn of(reply: &Value, method: &str) -> Self {
        let error = reply["error"].clone();
        let message = format!("{method} was refused: {}", clip(&error.to_string(), 300));
        Self { status: None, error, message }
    }

    pub fn code(&self) -> Option<i64> {
        self.error["code"].as_i64()
    }

    /// Whether it is about who asks, or when, or where, and not about what was asked.
    pub fn is_circumstantial(&self) -> bool {
        matches!(self.status, Some(300..=399 | 401..=403 | 407 | 408 | 425 | 429 | 503))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}
