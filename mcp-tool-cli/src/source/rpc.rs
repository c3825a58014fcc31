//! The few JSON-RPC exchanges that list a server's tools, in either era of the protocol.
//!
//! Replies stay plain JSON: an SDK's client would drop the very tools that need linting.

use std::collections::HashSet;
use std::fmt;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::{Value, json};

use crate::limits;
use crate::text::{brief, clip, quoted};

/// The revision in which every request stands alone.
pub const MODERN: &str = "2026-07-28";
/// The last revision that opens with `initialize`.
const LEGACY: &str = "2025-11-25";

/// A way to talk to one server.
pub trait Channel {
    /// Sends `message`, and returns the reply if it is a request.
    fn exchange(&mut self, message: &Value) -> Result<Value>;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Era {
    Modern,
    Legacy,
}

/// The time and the bytes that one listing may use.
pub struct Budget {
    timeout: Duration,
    deadline: Instant,
    bytes: usize,
}

impl Budget {
    pub fn new(timeout: Duration) -> Self {
        Self { timeout, deadline: Instant::now() + timeout, bytes: 0 }
    }

    pub fn time_left(&self) -> Result<Duration> {
        self.deadline.checked_duration_since(Instant::now()).ok_or_else(|| self.timed_out())
    }

    pub fn timed_out(&self) -> anyhow::Error {
        anyhow!("timed out after {:?}; raise --timeout if the server is slow", self.timeout)
    }

    pub fn spend(&mut self, bytes: usize) -> Result<()> {
        self.bytes += bytes;
        if self.bytes > limits::BYTES { Err(limits::too_large()) } else { Ok(()) }
    }
}

/// The server answered, and the answer was no.
#[derive(Debug)]
pub struct Refusal(pub String);

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}

pub fn request(era: Era, id: usize, method: &str, mut params: Value) -> Value {
    if era == Era::Modern {
        params["_meta"] = json!({
            "io.modelcontextprotocol/protocolVersion": MODERN,
            "io.modelcontextprotocol/clientInfo": client_info(),
            "io.modelcontextprotocol/clientCapabilities": {},
        });
    }
    json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params })
}

pub fn initialize() -> Value {
    let params =
        json!({ "protocolVersion": LEGACY, "capabilities": {}, "clientInfo": client_info() });
    request(Era::Legacy, 1, "initialize", params)
}

fn client_info() -> Value {
    json!({ "name": "mcp-tool", "version": env!("CARGO_PKG_VERSION") })
}

/// Whether `message` is a response, and not a notification or a request of the server's own.
pub fn is_reply(message: &Value) -> bool {
    message.get("result").or(message.get("error")).is_some() && message.get("method").is_none()
}

/// Lists the tools, page by page.
pub fn list_tools(channel: &mut impl Channel, era: Era) -> Result<Vec<Value>> {
    if era == Era::Legacy {
        call(channel, &initialize())?;
        channel.exchange(&json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }))?;
    }
    let mut tools = Vec::new();
    let mut cursors = HashSet::new();
    let mut params = json!({});
    loop {
        let mut page = call(channel, &request(era, cursors.len() + 2, "tools/list", params))?;
        let Some(listed) = page.get_mut("tools").and_then(Value::as_array_mut) else {
            bail!("the reply to tools/list has no array of tools: {}", brief(&page));
        };
        // An empty cursor is a cursor, but a server that meant "no more" by it now starts over.
        if cursors.contains("") && !listed.is_empty() && tools.starts_with(listed) {
            return Ok(tools);
        }
        tools.append(listed);
        let cursor = match &page["nextCursor"] {
            Value::Null => return Ok(tools),
            cursor => cursor.as_str().context("nextCursor is not a string")?,
        };
        ensure!(
            cursors.insert(cursor.to_owned()),
            "the pages loop at the cursor {}",
            quoted(cursor)
        );
        params = json!({ "cursor": cursor });
    }
}

fn call(channel: &mut impl Channel, request: &Value) -> Result<Value> {
    let mut reply = channel.exchange(request)?;
    match reply.get_mut("result") {
        Some(result) => Ok(result.take()),
        None => {
            let error = clip(&reply["error"].to_string(), 300);
            Err(Refusal(format!("{} was refused: {error}", request["method"])).into())
        }
    }
}
