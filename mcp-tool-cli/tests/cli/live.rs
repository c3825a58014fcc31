//! Running servers as sources, against mocks on the loopback interface and in `sh`.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use serde_json::{Value, json};

use crate::mock::{Answer, Seen, named, names, reply, serve};
use crate::support::{Folder, object, run_on, tool};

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

fn error(code: i64, data: Value) -> String {
    json!({ "jsonrpc": "2.0", "id": 1, "error": { "code": code, "message": "No.", "data": data } })
        .to_string()
}

/// An older server that gives `first` to the first request, and `list` to `tools/list` in a session.
fn older(
    first: Answer,
    list: impl Fn(&Seen) -> Answer + Send + 'static,
) -> impl Fn(&Seen) -> Answer + Send {
    move |seen| match seen.body["method"].as_str() {
        _ if seen.body["params"].get("_meta").is_some() => first.clone(),
        Some("initialize") => {
            let result = json!({ "protocolVersion": seen.body["params"]["protocolVersion"] });
            (200, vec![("Mcp-Session-Id", "s1")], reply(seen, result))
        }
        Some("tools/list") => list(seen),
        None if seen.verb == "GET" => list(seen),
        _ => (202, vec![], String::new()),
    }
}

fn one_tool(seen: &Seen) -> Answer {
    (200, vec![], reply(seen, json!({ "tools": [named("a")] })))
}

#[test]
fn only_a_server_that_is_older_is_treated_as_one() {
    let versions = |list: Value| error(-32022, json!({ "supported": list }));
    for (status, body, cause) in [
        (503, "Soon.".to_owned(), Some("503")),
        (429, String::new(), Some("429")),
        (500, String::new(), Some("500")),
        (200, error(-32603, json!(null)), Some("-32603")),
        (404, error(-32601, json!(null)), Some("-32601")),
        (400, error(-32020, json!(null)), Some("-32020")),
        (400, versions(json!(["2099-01-01"])), Some("2099-01-01")),
        (400, versions(json!(["2099-01-01", "2025-06-18"])), None),
        (400, error(-32000, json!(null)), None),
        (405, String::new(), None),
        (200, error(-32600, json!(null)), None),
    ] {
        let (url, log) = serve(older((status, vec![], body), one_tool));
        let ran = Folder::new().run(&["list", &url]);
        match cause {
            Some(cause) => {
                ran.assert_refused(cause);
                assert_eq!(log.lock().unwrap().len(), 1);
            }
            None => assert_eq!(names(&ran), ["a"]),
        }
    }
}

#[test]
fn an_older_server_may_ping_break_off_and_batch() {
    let stream =
        |events: String| (200, vec![("Content-Type", "Text/Event-Stream; charset=utf-8")], events);
    let (url, log) = serve(older((400, vec![], String::new()), move |seen| {
        if seen.verb == "POST" {
            let ping = json!({ "jsonrpc": "2.0", "id": "p", "method": "ping" });
            return stream(format!(
                "event: ping\ndata: hello\n\nid: e7\nretry: 10\ndata: {ping}\n\n"
            ));
        }
        let result = json!({ "jsonrpc": "2.0", "id": 3, "result": { "tools": [named("a")] } });
        stream(format!(
            "data: [{{\"jsonrpc\":\"2.0\",\"method\":\"notifications/message\"}},{result}]\n\n"
        ))
    }));
    assert_eq!(names(&Folder::new().run(&["list", &url])), ["a"]);
    let log = log.lock().unwrap();
    assert_eq!(log[4].body, json!({ "jsonrpc": "2.0", "id": "p", "result": {} }));
    assert_eq!([&log[5].headers["last-event-id"], &log[5].headers["mcp-session-id"]], ["e7", "s1"]);
}

#[test]
fn an_expired_session_is_replaced() {
    let lists = AtomicUsize::new(0);
    let (url, log) = serve(older((400, vec![], String::new()), move |seen| {
        if lists.fetch_add(1, Ordering::Relaxed) == 0 {
            (404, vec![], String::new())
        } else {
            one_tool(seen)
        }
    }));
    assert_eq!(names(&Folder::new().run(&["list", &url])), ["a"]);
    let log = log.lock().unwrap();
    assert!(
        log[4].body["method"] == "initialize" && log[4].headers.get("mcp-session-id").is_none()
    );
}

#[test]
fn refused_credentials_come_with_the_server_s_reason() {
    let challenge = ("WWW-Authenticate", "Bearer error=\"insufficient_scope\"");
    let (url, _) = serve(move |_| (403, vec![challenge], "hunter2 cannot read tools".to_owned()));
    let ran = Folder::new().run(&["list", &url, "-H", "Authorization: Bearer hunter2"]);
    ran.assert_refused(
        "[hidden] cannot read tools\n  WWW-Authenticate: Bearer error=\"insufficient_scope\"",
    );
    assert!(!ran.stderr.contains("pass credentials"));
}

#[test]
fn a_reply_must_be_for_the_request_and_of_a_known_type() {
    for (body, cause) in [
        (json!({ "jsonrpc": "2.0", "id": 99, "result": { "tools": [] } }), "has the id 99"),
        (json!({ "jsonrpc": "2.0", "result": { "tools": [] } }), "has the id null"),
        (
            json!({ "jsonrpc": "2.0", "id": 1, "result": { "tools": [], "resultType": "partial" } }),
            "\"partial\"",
        ),
    ] {
        let (url, _) = serve(move |_| (200, vec![], body.to_string()));
        Folder::new().run(&["list", &url]).assert_refused(cause);
    }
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
            script(
                "modern=1 ready=1; echo '{\"level\":\"error\",\"error\":\"cache miss\"}'",
                MODERN,
            ),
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
    fn a_slow_server_that_answers_out_of_order_is_still_modern() {
        let server = r#"[ -e warm ] || sleep 2.5; touch warm
            reply() { echo "{\"jsonrpc\":\"2.0\",\"id\":$id,\"result\":$1}"; }
            while read -r line; do
              id=$(echo "$line" | sed 's/.*"id":\([0-9]*\).*/\1/')
              case $line in
                *server/discover*) (sleep 0.3; reply '{"supportedVersions":["2026-07-28"]}') & ;;
                *'"initialize"'*) reply '{}' ;;
                *tools/list*_meta*) reply '{"tools":[{"name":"modern"}]}' ;;
                *tools/list*) reply '{"tools":[{"name":"older"}]}' ;;
              esac
            done"#;
        assert_eq!(names(&Folder::new().run(&["list", "--", "sh", "-c", server])), ["modern"]);
    }

    #[test]
    fn a_newer_server_is_not_taken_for_an_older_one() {
        let refusal =
            r#"reply '"error":{"code":-32022,"message":"no","data":{"supported":["2099-01-01"]}}'"#;
        Folder::new()
            .run(&["list", "--", "sh", "-c", &script("", refusal)])
            .assert_refused("2099-01-01");
    }

    /// A server whose child ignores the end of its input and TERM, and holds the pipe `held` open.
    /// Reading that pipe ends only once the child is gone.
    fn stubborn(folder: &Folder, then: &str) -> (String, thread::JoinHandle<String>) {
        let pipe = folder.path("held");
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let child = r#"sh -c 'trap "" TERM; : >started; for _ in $(seq 300); do sleep 0.1; done; echo survived' >held 2>/dev/null &"#;
        let server = format!("{child} until [ -e started ]; do sleep 0.05; done\n{then}");
        (server, thread::spawn(move || std::fs::read_to_string(pipe).unwrap()))
    }

    #[test]
    fn the_server_s_children_end_with_it() {
        let folder = Folder::new();
        let (server, heard) = stubborn(&folder, &script("ready=1", MODERN));
        assert_eq!(names(&folder.run(&["list", "--", "sh", "-c", &server])), ["a", "b"]);
        assert_eq!(heard.join().unwrap(), "");
    }

    #[test]
    fn an_interrupted_command_ends_the_server() {
        let folder = Folder::new();
        let (server, heard) = stubborn(&folder, "kill -TERM $PPID; wait");
        let output = folder.command(&["list", "--", "sh", "-c", &server]).output().unwrap();
        assert!(!output.status.success());
        assert_eq!(heard.join().unwrap(), "");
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
