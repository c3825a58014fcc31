//! Running servers as sources, against mocks on the loopback interface and in `sh`.

use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};
use tiny_http::{Header, Response, Server};

use crate::support::{Folder, Ran, items, object, run_on, tool};

/// What the mock saw of one request.
#[derive(Clone)]
struct Seen {
    verb: String,
    headers: Value,
    body: Value,
}

/// A status, headers and a body.
type Answer = (u16, Vec<(&'static str, &'static str)>, String);

fn serve(answer: impl Fn(&Seen) -> Answer + Send + 'static) -> (String, Arc<Mutex<Vec<Seen>>>) {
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
            let mut response = Response::from_string(body).with_status_code(status);
            headers.iter().for_each(|(name, value)| {
                response.add_header(Header::from_bytes(*name, *value).unwrap())
            });
            _ = request.respond(response);
        }
    });
    (url, log)
}

fn reply(seen: &Seen, result: Value) -> String {
    json!({ "jsonrpc": "2.0", "id": seen.body["id"], "result": result }).to_string()
}

fn named(name: &str) -> Value {
    json!({ "name": name, "inputSchema": { "type": "object" } })
}

#[track_caller]
fn names(ran: &Ran) -> Vec<Value> {
    items(&ran.json()["tools"]).iter().map(|tool| tool["name"].clone()).collect()
}

#[test]
fn http_pages_are_followed_with_the_headers() {
    let (url, log) = serve(|seen| match seen.body["params"]["cursor"].as_str() {
        None => (200, vec![], reply(seen, json!({ "tools": [named("a")], "nextCursor": "" }))),
        Some("") => (200, vec![], reply(seen, json!({ "tools": [named("b")], "nextCursor": "2" }))),
        Some(_) => {
            let progress = json!({ "jsonrpc": "2.0", "method": "notifications/progress" });
            let last = reply(seen, json!({ "tools": [named("c")] }));
            let events = format!(
                ": hello\r\n\r\nid: 1\ndata:\n\ndata: {progress}\n\nevent: message\ndata: {last}\n\n"
            );
            (200, vec![("Content-Type", "text/event-stream")], events)
        }
    });
    assert_eq!(
        names(&Folder::new().run(&["list", &url, "--header", "Authorization: Bearer x"])),
        ["a", "b", "c"]
    );
    for Seen { headers, body, .. } in log.lock().unwrap().iter() {
        assert_eq!(headers["authorization"], "Bearer x");
        assert_eq!(headers["mcp-method"], "tools/list");
        assert_eq!(
            headers["mcp-protocol-version"],
            body["params"]["_meta"]["io.modelcontextprotocol/protocolVersion"]
        );
    }
}

#[test]
fn an_older_http_server_gets_a_session() {
    let (url, log) =
        serve(|seen| match (seen.body["method"].as_str(), seen.headers.get("mcp-session-id")) {
            (Some("initialize"), _) => (
                200,
                vec![("Mcp-Session-Id", "s1")],
                reply(seen, json!({ "protocolVersion": "2025-06-18" })),
            ),
            (_, None) => (400, vec![], "no session".to_owned()),
            (Some("tools/list"), _) => (200, vec![], reply(seen, json!({ "tools": [named("a")] }))),
            _ => (202, vec![], String::new()),
        });
    assert_eq!(names(&Folder::new().run(&["list", &url])), ["a"]);
    let log = log.lock().unwrap();
    let steps: Vec<_> =
        log.iter().map(|seen| seen.body["method"].as_str().unwrap_or(&seen.verb)).collect();
    assert_eq!(
        steps,
        ["tools/list", "initialize", "notifications/initialized", "tools/list", "DELETE"]
    );
    assert_eq!(log[3].headers["mcp-protocol-version"], "2025-06-18");
}

#[test]
fn a_tool_that_clients_drop_is_linted() {
    let dropped = tool(object(json!({ "ratio": { "type": "number", "x-mcp-header": "Ratio" } })));
    let (url, _) = serve(move |seen| (200, vec![], reply(seen, json!({ "tools": [dropped] }))));
    let ran = Folder::new().run(&["lint", &url]);
    assert!(ran.status == 1 && ran.stdout.contains("error[header-type]"), "{ran:?}");
}

#[test]
fn an_empty_cursor_that_meant_the_end_lists_once() {
    let (url, _) = serve(|seen| {
        (200, vec![], reply(seen, json!({ "tools": [named("a")], "nextCursor": "" })))
    });
    assert_eq!(names(&Folder::new().run(&["list", &url])), ["a"]);
}

#[test]
fn http_failures_name_their_cause_and_no_secret() {
    let refused = |answer: fn(&Seen) -> Answer, cause| {
        let ran = Folder::new().run(&["list", &format!("{}?key=hunter2", serve(answer).0)]);
        ran.assert_refused(cause);
        assert!(!ran.stderr.contains("hunter2"));
    };
    refused(|_| (401, vec![], String::new()), "--header 'Authorization");
    refused(|_| (307, vec![("Location", "/mcp/")], String::new()), "it points to /mcp/");
    refused(|_| (500, vec![], "out of order".to_owned()), "out of order");
    refused(|_| (200, vec![], "<html>".to_owned()), "not JSON");
    refused(
        |seen| (200, vec![], reply(seen, json!({ "tools": [], "nextCursor": "x" }))),
        "the pages loop",
    );
}

#[test]
fn a_silent_http_server_times_out() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    Folder::new().run(&["list", &url, "--timeout", "0.2"]).assert_refused("timed out");
}

#[test]
fn a_remote_reference_is_never_fetched() {
    let (url, log) = serve(|_| (200, vec![], "{}".to_owned()));
    let remote =
        tool(json!({ "type": "object", "properties": { "a": { "$ref": url, "default": 1 } } }));
    assert!(run_on(&remote, "lint", &[]).stdout.contains("error[unresolved-ref]"));
    assert!(run_on(&remote, "docs", &[]).success().contains(&url));
    run_on(&remote, "validate", &["--tool", "find_books", "tools.json"]).assert_refused("unusable");
    let folder = Folder::new()
        .with_json("old.json", &tool(object(json!({ "a": {} }))))
        .with_json("new.json", &remote);
    assert!(folder.run(&["diff", "old.json", "new.json"]).stdout.contains("unclassed"));
    assert!(log.lock().unwrap().is_empty());
}

#[cfg(unix)]
mod stdio {
    use super::*;

    /// A server that runs `prelude`, treats `server/discover` as `discover` says, and has two pages.
    fn script(prelude: &str, discover: &str) -> String {
        format!(
            r#"{prelude}
            reply() {{ echo "{{\"jsonrpc\":\"2.0\",\"id\":$id,$1}}"; }}
            while read -r line; do
              id=$(echo "$line" | sed 's/.*"id":\([0-9]*\).*/\1/')
              case $line in
                *server/discover*) {discover} ;;
                *'"initialize"'*) [ -n "$modern" ] && exit 9; ready=1; reply '"result":{{}}' ;;
                *tools/list*cursor*) reply '"result":{{"tools":[{{"name":"b"}}]}}' ;;
                *tools/list*) [ -n "$ready" ] && reply '"result":{{"tools":[{{"name":"a"}}],"nextCursor":"2"}}' ;;
              esac
            done"#
        )
    }

    const MODERN: &str = r#"reply '"result":{"supportedVersions":["2026-07-28"]}'"#;

    #[test]
    fn servers_of_both_eras_are_listed() {
        let servers = [
            script("modern=1 ready=1; echo Starting up", MODERN),
            script("modern=1 ready=1; [ -e warm ] || sleep 2.5; touch warm", MODERN),
            script("", r#"reply '"error":{"code":-32601,"message":"no"}'"#),
            script("", "exit 1"),
            script("", ":"),
        ];
        thread::scope(|scope| {
            for server in &servers {
                scope.spawn(|| {
                    assert_eq!(
                        names(&Folder::new().run(&["list", "--", "sh", "-c", server])),
                        ["a", "b"]
                    )
                });
            }
        });
    }

    #[test]
    fn a_command_can_be_the_new_side_of_a_diff() {
        let folder = Folder::new().with_json("old.json", &json!([{ "name": "a" }]));
        let ran = folder.run(&["diff", "old.json", "--", "sh", "-c", &script("ready=1", MODERN)]);
        assert!(ran.success().starts_with("b\n  compatible  tool added"));
    }

    #[test]
    fn failures_name_their_cause() {
        let list =
            |script| Folder::new().run(&["list", "--timeout", "1", "--", "sh", "-c", script]);
        list("echo no token >&2; exit 3").assert_refused("(exit status 3)\n  server: no token");
        list("exec sleep 60").assert_refused("timed out");
        Folder::new().run(&["list", "--", "./absent"]).assert_refused("cannot be started");
    }
}
