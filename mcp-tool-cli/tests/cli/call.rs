use serde_json::{Value, json};

use crate::mock::{Answer, Seen, ok, protocol_error, serve_tools, tool_error};
use crate::support::{Folder, Ran, object, tool};

fn call(arguments: &Value, answer: fn(&Seen) -> Answer) -> (Ran, Vec<Seen>) {
    let header = |kind, name| json!({ "type": kind, "x-mcp-header": name });
    let mut tool = tool(object(json!({
        "city": header("string", "City"),
        "page": object(json!({ "size": header("integer", "Size"), "all": header("boolean", "All") })),
    })));
    tool["outputSchema"] = object(json!({ "count": { "type": "integer" } }));
    let (url, log) = serve_tools(json!([tool]), answer);
    let ran = Folder::new().with_json("call.json", arguments).run(&[
        "call",
        "--tool",
        "find_books",
        "call.json",
        &url,
    ]);
    (ran, log.lock().unwrap().clone())
}

fn counted(seen: &Seen) -> Answer {
    ok(seen, json!({ "content": [], "structuredContent": { "count": 2 } }))
}

#[test]
fn a_call_carries_its_headers() {
    let arguments = json!({ "city": "Oslo", "page": { "size": 10.0, "all": false } });
    let (ran, log) = call(&arguments, counted);
    assert_eq!(
        (ran.status, &*ran.stderr, &ran.json()["structuredContent"]["count"]),
        (0, "", &json!(2))
    );
    assert_eq!((log.len(), &log[1].body["params"]["arguments"]), (2, &arguments));
    let names = ["mcp-method", "mcp-name", "mcp-param-city", "mcp-param-size", "mcp-param-all"];
    assert_eq!(
        names.map(|name| &log[1].headers[name]),
        ["tools/call", "find_books", "Oslo", "10", "false"]
    );
}

#[test]
fn header_values_are_encoded_as_in_the_specification() {
    for (city, header) in [
        (json!("Hello, 世界"), json!("=?base64?SGVsbG8sIOS4lueVjA==?=")),
        (json!(" padded "), json!("=?base64?IHBhZGRlZCA=?=")),
        (json!("line1\nline2"), json!("=?base64?bGluZTEKbGluZTI=?=")),
        (json!("=?base64?literal?="), json!("=?base64?PT9iYXNlNjQ/bGl0ZXJhbD89?=")),
        (json!(null), json!(null)),
    ] {
        assert_eq!(call(&json!({ "city": city }), counted).1[1].headers["mcp-param-city"], header);
    }
}

#[test]
fn only_a_result_that_keeps_its_schema_is_clean() {
    let finding = |answer, text| {
        let (ran, _) = call(&json!({}), answer);
        assert!(ran.status == 1 && ran.stderr.contains(text) && ran.json().is_object(), "{ran:?}");
    };
    finding(
        |seen| ok(seen, json!({ "structuredContent": { "count": "2" } })),
        "output schema at /count",
    );
    finding(|seen| ok(seen, json!({ "content": [] })), "no structuredContent");
    finding(|seen| tool_error(seen, "No."), "reported an error");
    finding(|seen| ok(seen, json!({ "resultType": "input_required" })), "more input");
    finding(|seen| protocol_error(seen, 200, -32602), "protocol error");
    call(&json!({}), |_| (503, vec![], String::new())).0.assert_refused("503");
}

#[test]
fn bad_arguments_are_noted_and_sent() {
    let (ran, log) = call(&json!({ "city": 5 }), |seen| tool_error(seen, "No."));
    assert!(ran.stderr.contains("input schema at /city") && log.len() == 2, "{ran:?}");
    call(&json!([]), counted).0.assert_refused("arguments are a JSON object");
}
