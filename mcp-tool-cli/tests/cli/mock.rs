//! An HTTP server on the loopback interface that answers as a test says.

use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};
use tiny_http::{Header, Response, Server};

use crate::support::{Ran, items};

/// What the mock saw of one request.
#[derive(Clone)]
pub struct Seen {
    pub verb: String,
    pub headers: Value,
    pub body: Value,
}

/// A status, headers and a body.
pub type Answer = (u16, Vec<(&'static str, &'static str)>, String);

pub fn serve(answer: impl Fn(&Seen) -> Answer + Send + 'static) -> (String, Arc<Mutex<Vec<Seen>>>) {
    let server = Server::http("127.0.0.1:0").unwrap();
    let url = format!("http://{}/mcp", server.server_addr());
    let log = Arc::new(Mutex::new(Vec::new()));
    let shared = Arc::clone(&log);
    thread::spawn(move || {
        for mut request in server.incoming_requests() {
            let headers = request
                .headers()
                .iter()
                .map(|it| (it.field.to_string().to_lowercase(), it.value.to_string()));
            let (verb, headers) = (request.method().to_string(), headers.collect());
            let seen = Seen {
                verb,
                headers,
                body: serde_json::from_reader(request.as_reader()).unwrap_or_default(),
            };
            shared.lock().unwrap().push(seen.clone());
            let (status, headers, body) = answer(&seen);
            let mut response = Response::from_data(body).with_status_code(status);
            headers.iter().for_each(|(name, value)| {
                response.add_header(Header::from_bytes(*name, *value).unwrap())
            });
            _ = request.respond(response);
        }
    });
    (url, log)
}

pub fn reply(seen: &Seen, result: Value) -> String {
    json!({ "jsonrpc": "2.0", "id": seen.body["id"], "result": result }).to_string()
}

pub fn named(name: &str) -> Value {
    json!({ "name": name, "inputSchema": { "type": "object" } })
}

#[track_caller]
pub fn names(ran: &Ran) -> Vec<Value> {
    items(&ran.json()["tools"]).iter().map(|tool| tool["name"].clone()).collect()
}

/// A server with these `tools`, which answers calls with `call`.
pub fn serve_tools(
    tools: Value,
    call: impl Fn(&Seen) -> Answer + Send + 'static,
) -> (String, Arc<Mutex<Vec<Seen>>>) {
    serve(move |seen| match seen.body["method"].as_str() {
        Some("tools/call") => call(seen),
        _ => ok(seen, json!({ "tools": tools })),
    })
}

pub fn ok(seen: &Seen, result: Value) -> Answer {
    (200, vec![], reply(seen, result))
}

pub fn tool_error(seen: &Seen, text: &str) -> Answer {
    ok(seen, json!({ "isError": true, "content": [{ "type": "text", "text": text }] }))
}

pub fn protocol_error(seen: &Seen, status: u16, code: i64) -> Answer {
    let error = json!({ "code": code, "message": "No." });
    (status, vec![], json!({ "jsonrpc": "2.0", "id": seen.body["id"], "error": error }).to_string())
}
