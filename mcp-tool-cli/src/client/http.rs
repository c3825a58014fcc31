//! The Streamable HTTP transport.

use std::io::{BufRead, BufReader, Read};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde_json::Value;
use sse_core::{SseDecoder, SseEvent};
use ureq::http::request::Builder;
use ureq::http::{HeaderMap, HeaderName, HeaderValue, Method, Request, Response, Uri, header};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, AsSendBody, Body, Proxy};

use super::budget::Budget;
use super::message::{self, MODERN, Refusal};
use super::proxy;
use crate::headers::{self, Header};
use crate::text::clip;
use crate::{file, json, limits};

const VERSION: &str = "mcp-protocol-version";
const SESSION: &str = "mcp-session-id";

/// How long to wait before resuming a stream whose server has not said.
const RETRY: Duration = Duration::from_millis(200);
/// How long the server gets to hear that a session is over.
const FAREWELL: Duration = Duration::from_secs(2);

/// `url` without the parts that may hold a credential.
pub fn label(url: &str) -> String {
    let Ok(uri) = url.parse::<Uri>() else {
        return "the URL".to_owned();
    };
    let port = uri.port().map(|port| format!(":{port}")).unwrap_or_default();
    let (scheme, host) = (uri.scheme_str().unwrap_or_default(), uri.host().unwrap_or_default());
    format!("{scheme}://{host}{port}{}", uri.path())
}

pub struct Endpoint {
    agent: Agent,
    uri: Uri,
    user_headers: HeaderMap,
    /// The version and the session that `initialize` settled on.
    session_headers: HeaderMap,
}

impl Endpoint {
    pub fn new(url: &str, headers: &[String]) -> Result<Self> {
        let uri = url.parse()?;
        Ok(Self {
            agent: agent(proxy::for_uri(&uri)?),
            uri,
            user_headers: headers.iter().map(|line| parse_header(line)).collect::<Result<_>>()?,
            session_headers: HeaderMap::new(),
        })
    }

    pub fn has_session(&self) -> bool {
        self.session_headers.contains_key(SESSION)
    }

    /// Sends a message that has no reply.
    pub fn send(&self, message: &Value, budget: &Budget) -> Result<()> {
        self.run(self.builder(Method::POST).body(message.to_string())?, budget).map(drop)
    }

    /// Sends `request`, with the `mirrored` headers of its arguments, and returns the reply.
    pub fn exchange(
        &mut self,
        request: &Value,
        mirrored: &[Header],
        budget: &mut Budget,
    ) -> Result<Value> {
        let method = request["method"].as_str().unwrap_or_default();
        if method == "initialize" {
            self.session_headers.clear();
        }
        let mut builder = self.builder(Method::POST);
        if is_modern(request) {
            builder = builder.header(VERSION, MODERN).header("mcp-method", method);
            if let Some(name) = request["params"]["name"].as_str() {
                builder = builder.header("mcp-name", headers::encode(name));
            }
            for (name, value) in mirrored {
                builder = builder.header(name, value);
            }
        }
        let response = self.run(builder.body(request.to_string())?, budget)?;
        if let Some(id) = response.headers().get(SESSION).filter(|_| method == "initialize") {
            self.session_headers.insert(SESSION, id.clone());
        }
        // ureq reports a timeout inside a body as a plain I/O error.
        let reply = self.read_reply(response.into_body(), request, budget);
        let reply = reply.map_err(|error| budget.time_left().err().unwrap_or(error))?;
        message::check_id(&reply, request)?;
        if let Some(version) =
            reply["result"]["protocolVersion"].as_str().filter(|_| method == "initialize")
        {
            self.session_headers.insert(VERSION, version.parse()?);
        }
        Ok(reply)
    }

    fn builder(&self, method: Method) -> Builder {
        let mut builder = Request::builder().uri(&self.uri);
        if method == Method::POST {
            builder = builder.header(header::CONTENT_TYPE, "application/json");
        }
        builder =
            builder.method(method).header(header::ACCEPT, "application/json, text/event-stream");
        if let Some(headers) = builder.headers_mut() {
            headers.extend(self.user_headers.clone());
            headers.extend(self.session_headers.clone());
        }
        builder
    }

    /// Fails with a [`Refusal`] for any status but a success.
    fn run(&self, request: Request<impl AsSendBody>, budget: &Budget) -> Result<Response<Body>> {
        let timeout = Some(budget.time_left()?);
        let request = self.agent.configure_request(request).timeout_global(timeout).build();
        match self.agent.run(request) {
            Ok(response) if response.status().is_success() => Ok(response),
            Ok(response) => Err(self.refusal(response).into()),
            Err(ureq::Error::Timeout(_)) => Err(budget.timed_out()),
            Err(other) => Err(other.into_io().into()),
        }
    }

    fn read_reply(&self, body: Body, request: &Value, budget: &mut Budget) -> Result<Value> {
        if body.mime_type().is_some_and(|it| it.trim().eq_ignore_ascii_case("text/event-stream")) {
            return self.read_events(body, request, budget);
        }
        let bytes = file::read_limited(body.into_reader())?;
        budget.spend(bytes.len())?;
        let value = json::parse(&file::decode(&bytes)?).context("the reply is not JSON")?;
        self.take_in(value, budget).context("the reply has neither a result nor an error")
    }

    fn read_events(&self, body: Body, request: &Value, budget: &mut Budget) -> Result<Value> {
        let mut stream = BufReader::new(body.into_reader());
        let mut decoder = SseDecoder::with_limit(limits::BYTES.try_into()?);
        let mut retry = RETRY;
        loop {
            // A broken connection ends the stream as a closed one does.
            let mut chunk = stream.fill_buf().unwrap_or_default();
            let length = chunk.len();
            budget.spend(length)?;
            while let Some(event) = decoder.next(&mut chunk) {
                match event.map_err(|_| limits::too_large())? {
                    SseEvent::Retry(millis) => retry = Duration::from_millis(millis.into()),
                    SseEvent::Message(event)
                        if event.event == "message" && !event.data.trim().is_empty() =>
                    {
                        let value = json::parse(&event.data).context("an event is not JSON")?;
                        if let Some(reply) = self.take_in(value, budget) {
                            return Ok(reply);
                        }
                    }
                    SseEvent::Message(_) => {}
                }
            }
            stream.consume(length);
            if length == 0 {
                // Only the older revisions can resume a stream.
                let Some(id) = decoder.last_event_id().filter(|_| !is_modern(request)) else {
                    bail!("the event stream ended without a reply");
                };
                thread::sleep(retry.min(budget.time_left()?));
                let resume = self.builder(Method::GET).header("last-event-id", &**id).body(())?;
                // Not a `Refusal`: the request itself was taken, and must not be sent again.
                match self.run(resume, budget) {
                    Ok(response) => stream = BufReader::new(response.into_body().into_reader()),
                    Err(error) => bail!("the event stream ended, and cannot be resumed: {error:#}"),
                }
                decoder.reconnect();
            }
        }
    }

    /// Answers the server's own requests in `value`, and returns the reply in it if there is one.
    fn take_in(&self, value: Value, budget: &Budget) -> Option<Value> {
        let messages = message::unbatch(value);
        for answer in messages.iter().filter_map(message::answer) {
            // Whether the server can go on without it is the server's to say.
            _ = self.send(&answer, budget);
        }
        messages.into_iter().find(message::is_reply)
    }

    fn refusal(&self, response: Response<Body>) -> Refusal {
        let (head, body) = response.into_parts();
        let mut bytes = Vec::new();
        _ = body.into_reader().take(64 << 10).read_to_end(&mut bytes);
        let shown =
            |bytes: &[u8]| clip(&self.without_secrets(String::from_utf8_lossy(bytes).trim()), 300);

        let mut message = format!("HTTP {}", head.status);
        if let Some(location) =
            head.headers.get(header::LOCATION).filter(|_| head.status.is_redirection())
        {
            let place = location.as_bytes().split(|byte| *byte == b'?').next().unwrap_or_default();
            message += &format!(": redirects are not followed; it points to {}", shown(place));
        } else if !bytes.trim_ascii().is_empty() {
            message += &format!(": {}", shown(&bytes));
        }
        for challenge in head.headers.get_all(header::WWW_AUTHENTICATE) {
            message += &format!("\n  WWW-Authenticate: {}", shown(challenge.as_bytes()));
        }
        if matches!(head.status.as_u16(), 401 | 403) && self.user_headers.is_empty() {
            message += "\n  pass credentials with --header 'Authorization: Bearer …'";
        }
        let reply: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        Refusal { status: Some(head.status.as_u16()), error: reply["error"].clone(), message }
    }

    /// Servers quote the credentials that they refuse, and errors end up in the logs of CI.
    fn without_secrets(&self, text: &str) -> String {
        let values = self.user_headers.values().filter_map(|value| value.to_str().ok());
        let query = self.uri.query().into_iter().flat_map(|query| query.split('&'));
        let secrets = values
            .filter_map(|value| value.rsplit(' ').next())
            .chain(query.filter_map(|pair| Some(pair.split_once('=')?.1)));
        // A short value would match ordinary words.
        secrets
            .filter(|it| it.len() >= 6)
            .fold(text.to_owned(), |text, it| text.replace(it, "[hidden]"))
    }
}

impl Drop for Endpoint {
    /// A courtesy to the server: the work is done whether or not this works.
    fn drop(&mut self) {
        if self.has_session()
            && let Ok(request) = self.builder(Method::DELETE).body(())
        {
            _ = self.run(request, &Budget::new(FAREWELL));
        }
    }
}

fn is_modern(request: &Value) -> bool {
    request["params"].get("_meta").is_some()
}

#[allow(deprecated, reason = "ring builds in a fraction of the time that aws-lc takes")]
fn agent(proxy: Option<Proxy>) -> Agent {
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    Agent::config_builder()
        .tls_config(tls.build())
        .proxy(proxy)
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
