//! A client for listing and calling tools, in every revision of the protocol.
//!
//! Messages stay plain JSON. rmcp's transports hand over typed ones, in which a tool has lost its
//! unknown keys and its nulls, and a malformed tool is no tool: the very things that need linting.

mod budget;
mod group;
mod http;
mod message;
mod process;
mod proxy;
mod stdio;
mod version;

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::{Value, json};

use crate::headers::Header;
use crate::text::{brief, quoted};
use budget::Budget;
pub use budget::TimedOut;
pub use http::label;
use message::MODERN;
pub use message::{HEADER_MISMATCH, MISSING_CAPABILITY, Refusal};

pub struct Client {
    transport: Transport,
    version: &'static str,
    last_id: u64,
    timeout: Duration,
    budget: Budget,
}

enum Transport {
    Http(http::Endpoint),
    Stdio(stdio::Server),
}

impl Client {
    pub fn http(url: &str, headers: &[String], timeout: Duration) -> Result<Self> {
        Ok(Self::new(Transport::Http(http::Endpoint::new(url, headers)?), timeout))
    }

    pub fn stdio(program: &OsStr, arguments: &[OsString], timeout: Duration) -> Result<Self> {
        Ok(Self::new(Transport::Stdio(stdio::Server::start(program, arguments)?), timeout))
    }

    fn new(transport: Transport, timeout: Duration) -> Self {
        Self { transport, version: MODERN, last_id: 0, timeout, budget: Budget::new(timeout) }
    }

    /// The revision of the protocol, which is a date, so that later ones compare greater.
    pub fn version(&self) -> &'static str {
        self.version
    }

    /// Whether a call's `Mcp-Param-*` headers are sent.
    pub fn mirrors_headers(&self) -> bool {
        matches!(self.transport, Transport::Http(_)) && self.version == MODERN
    }

    /// Settles the revision, and lists the tools.
    pub fn open(&mut self) -> Result<Vec<Value>> {
        self.negotiate_and_list().map_err(|error| anyhow!("{error:#}{}", self.last_words()))
    }

    /// The result of one call. After any failure but a [`Refusal`], [`Self::recover`] comes next.
    pub fn call(&mut self, name: &str, arguments: &Value, headers: &[Header]) -> Result<Value> {
        self.budget = Budget::new(self.timeout);
        let params = json!({ "name": name, "arguments": arguments });
        let result = self.in_session(|this| this.request("tools/call", params.clone(), headers));
        result.map_err(|error| match error {
            _ if error.is::<Refusal>() || error.is::<TimedOut>() => error,
            _ => anyhow!("{error:#}{}", self.last_words()),
        })
    }

    /// Starts a stdio server again, and makes sure that the server answers.
    pub fn recover(&mut self) -> Result<()> {
        self.budget = Budget::new(self.timeout);
        if let Transport::Stdio(server) = &mut self.transport {
            server.restart()?;
            self.initialize()?;
        }
        self.in_session(|this| this.request("tools/list", json!({}), &[])).map(drop)
    }

    fn negotiate_and_list(&mut self) -> Result<Vec<Value>> {
        if let Transport::Stdio(server) = &mut self.transport {
            self.version = server.discover(&mut self.budget)?;
            return self.initialize().and_then(|()| self.list());
        }
        let refusal = match self.request("tools/list", json!({}), &[]) {
            Ok(page) => return self.pages_from(page),
            Err(error) => error.downcast::<Refusal>()?,
        };
        let first = refusal.to_string();
        self.version = version::after_http_refusal(refusal)?;
        let tools = self.initialize().and_then(|()| self.list());
        tools.map_err(|error| anyhow!("{first}\nand as an older client: {error:#}"))
    }

    /// The handshake of the older revisions.
    fn initialize(&mut self) -> Result<()> {
        if self.version == MODERN {
            return Ok(());
        }
        self.last_id += 1;
        let result = self.exchange(&message::initialize(self.version, self.last_id), &[])?;
        if let Some(version) = result.get("protocolVersion") {
            self.version = version::in_common(version)?;
        }
        let done = json!({ "jsonrpc": "2.0", "method": "notifications/initialized" });
        match &self.transport {
            Transport::Http(endpoint) => endpoint.send(&done, &self.budget)?,
            Transport::Stdio(server) => server.send(&done),
        }
        Ok(())
    }

    /// Does `work`, and does it again in a new session if the server has ended this one.
    fn in_session<T>(&mut self, work: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        let outcome = work(self);
        let refusal = outcome.as_ref().err().and_then(|error| error.downcast_ref::<Refusal>());
        let has_session = matches!(&self.transport, Transport::Http(it) if it.has_session());
        if has_session && refusal.is_some_and(|it| it.status == Some(404)) {
            self.initialize()?;
            return work(self);
        }
        outcome
    }

    /// A cursor may belong to its session, so a new session starts at the first page.
    fn list(&mut self) -> Result<Vec<Value>> {
        self.in_session(|this| {
            let page = this.request("tools/list", json!({}), &[])?;
            this.pages_from(page)
        })
    }

    /// The tools on `page` and on those after it.
    fn pages_from(&mut self, mut page: Value) -> Result<Vec<Value>> {
        let mut tools = Vec::new();
        let mut cursors = HashSet::new();
        loop {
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
            page = self.request("tools/list", json!({ "cursor": cursor }), &[])?;
        }
    }

    fn request(&mut self, method: &str, params: Value, headers: &[Header]) -> Result<Value> {
        self.last_id += 1;
        self.exchange(&message::request(self.version, self.last_id, method, params), headers)
    }

    fn exchange(&mut self, request: &Value, headers: &[Header]) -> Result<Value> {
        let mut reply = match &mut self.transport {
            Transport::Http(endpoint) => endpoint.exchange(request, headers, &mut self.budget)?,
            Transport::Stdio(server) => server.exchange(request, &mut self.budget)?,
        };
        let method = request["method"].as_str().unwrap_or_default();
        let Some(result) = reply.get_mut("result").filter(|it| !it.is_null()).map(Value::take)
        else {
            return Err(Refusal::of(&reply, method).into());
        };
        let kind = &result["resultType"];
        ensure!(
            kind.is_null()
                || kind == "complete"
                || kind == "input_required" && method == "tools/call",
            "the reply to {method} has the resultType {}, which it cannot have",
            brief(kind),
        );
        Ok(result)
    }

    fn last_words(&mut self) -> String {
        match &mut self.transport {
            Transport::Http(_) => String::new(),
            Transport::Stdio(server) => server.last_words(),
        }
    }
}
