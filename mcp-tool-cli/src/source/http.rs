//! The Streamable HTTP transport.

use std::io::{BufRead, BufReader};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use serde_json::Value;
use sse_core::{SseDecoder, SseEvent};
use ureq::http::{HeaderMap, HeaderName, HeaderValue, Method, Request, Response, Uri, header};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body};

use super::rpc::{self, Budget, Channel, Era, Refusal};
use super::{file, json};
use crate::limits;
use crate::text::clip;

const VERSION: &str = "mcp-protocol-version";
const SESSION: &str = "mcp-session-id";

/// `url` without the parts that may hold a credential.
pub fn label(url: &str) -> String {
    let Ok(uri) = url.parse::<Uri>() else {
        return "the URL".to_owned();
    };
    let port = uri.port().map(|port| format!(":{port}")).unwrap_or_default();
    let (scheme, host) = (uri.scheme_str().unwrap_or_default(), uri.host().unwrap_or_default());
    format!("{scheme}://{host}{port}{}", uri.path())
}

pub fn list(url: &str, headers: &[String], timeout: Duration) -> Result<Vec<Value>> {
    let mut endpoint = Endpoint {
        agent: agent(),
        uri: url.parse()?,
        headers: headers.iter().map(|line| parse_header(line)).collect::<Result<_>>()?,
        budget: Budget::new(timeout),
    };
    match rpc::list_tools(&mut endpoint, Era::Modern) {
        Err(refusal) if refusal.is::<Refusal>() => {
            let tools = rpc::list_tools(&mut endpoint, Era::Legacy);
            endpoint.end_session();
            tools.map_err(|error| anyhow!("{refusal}\nand as an older client: {error:#}"))
        }
        outcome => outcome,
    }
}

#[allow(deprecated, reason = "ring builds in a fraction of the time that aws-lc takes")]
fn agent() -> Agent {
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    Agent::config_builder()
        .tls_config(tls.build())
        .http_status_as_error(false)
        // A redirect would carry the user's headers to a host that they did not name.
        .max_redirects(0)
        .user_agent(concat!("mcp-tool/", env!("CARGO_PKG_VERSION")))
        .build()
        .into()
}

/// Errors leave the value out, as it is usually a credential.
fn parse_header(line: &str) -> Result<(HeaderName, HeaderValue)> {
    let (name, value) = line.split_once(':').context("--header takes `Name: value`")?;
    let name: HeaderName = name.trim().parse().context("--header takes `Name: value`")?;
    let value = value.trim().parse().with_context(|| format!("bad value for --header {name}"))?;
    Ok((name, value))
}

struct Endpoint {
    agent: Agent,
    uri: Uri,
    /// The user's headers, and those that a legacy session adds.
    headers: HeaderMap,
    budget: Budget,
}

impl Channel for Endpoint {
    fn exchange(&mut self, message: &Value) -> Result<Value> {
        let method = message["method"].as_str().unwrap_or_default();
        let mut request = self.request(Method::POST);
        if message["params"].get("_meta").is_some() {
            request = request.header(VERSION, rpc::MODERN).header("mcp-method", method);
        }
        let response = self.send(request.body(message.to_string())?)?;
        let session = response.headers().get(SESSION).cloned();
        let response = successful(response)?;
        if message.get("id").is_none() {
            return Ok(Value::Null);
        }
        let reply = self.read_reply(response.into_body()).map_err(|error| {
            // ureq reports a timeout inside a body as a plain I/O error.
            self.budget.time_left().err().unwrap_or(error)
        })?;
        if method == "initialize" {
            self.headers.extend(session.map(|id| (HeaderName::from_static(SESSION), id)));
            if let Some(version) = reply["result"]["protocolVersion"].as_str() {
                self.headers.insert(VERSION, version.parse()?);
            }
        }
        Ok(reply)
    }
}

impl Endpoint {
    fn request(&self, method: Method) -> ureq::http::request::Builder {
        let mut request = Request::builder()
            .method(method)
            .uri(&self.uri)
            .header(header::CONTENT_TYPE, "application/json")
            .header(header::ACCEPT, "application/json, text/event-stream");
        if let Some(headers) = request.headers_mut() {
            headers.extend(self.headers.clone());
        }
        request
    }

    fn send(&self, request: Request<String>) -> Result<Response<Body>> {
        let timeout = Some(self.budget.time_left()?);
        let request = self.agent.configure_request(request).timeout_global(timeout).build();
        self.agent.run(request).map_err(|error| match error {
            ureq::Error::Timeout(_) => self.budget.timed_out(),
            other => other.into_io().into(),
        })
    }

    fn read_reply(&mut self, body: Body) -> Result<Value> {
        if body.mime_type() != Some("text/event-stream") {
            let bytes = file::read_limited(body.into_reader())?;
            self.budget.spend(bytes.len())?;
            return json::parse(&file::decode(&bytes)?).context("the reply is not JSON");
        }
        let mut stream = BufReader::new(body.into_reader());
        let mut decoder = SseDecoder::with_limit(limits::BYTES.try_into()?);
        loop {
            let mut chunk = stream.fill_buf()?;
            let length = chunk.len();
            if length == 0 {
                bail!("the event stream ended without a reply");
            }
            self.budget.spend(length)?;
            while let Some(event) = decoder.next(&mut chunk) {
                if let SseEvent::Message(event) = event.map_err(|_| limits::too_large())?
                    && !event.data.is_empty()
                    && let message = json::parse(&event.data).context("an event is not JSON")?
                    && rpc::is_reply(&message)
                {
                    return Ok(message);
                }
            }
            stream.consume(length);
        }
    }

    /// A courtesy to the server: the listing is done whether or not this works.
    fn end_session(&self) {
        if self.headers.contains_key(SESSION)
            && let Ok(request) = self.request(Method::DELETE).body(String::new())
        {
            _ = self.send(request);
        }
    }
}

fn successful(mut response: Response<Body>) -> Result<Response<Body>> {
    let status = response.status();
    match status.as_u16() {
        200..=299 => Ok(response),
        300..=399 => {
            let location = response.headers().get(header::LOCATION);
            let location = location.and_then(|it| it.to_str().ok()).unwrap_or("nowhere");
            bail!("HTTP {status}: redirects are not followed; it points to {}", clip(location, 200))
        }
        401 | 403 => {
            bail!("HTTP {status}; pass credentials with --header 'Authorization: Bearer …'")
        }
        _ => {
            let body = response.body_mut().read_to_string().unwrap_or_default();
            Err(Refusal(format!("HTTP {status} {}", clip(body.trim(), 300))).into())
        }
    }
}
