use serde_json::{Value, json};

use crate::support::{Folder, Ran, library, object, tool};

fn validate(tools: &Value, name: &str, value: &Value, options: &[&str]) -> Ran {
    let folder = Folder::new().with_json("tools.json", tools).with_json("value.json", value);
    folder.run(&[&["validate", "tools.json", "--tool", name, "value.json"], options].concat())
}

fn search(value: &Value, options: &[&str]) -> Ran {
    validate(&library(), "search_books", value, options)
}

#[test]
fn arguments_may_come_bare_or_in_a_call() {
    let arguments = json!({ "branchId": "AB-123", "query": "whales", "limit": 5.0 });
    let params = json!({ "name": "search_books", "arguments": arguments });
    let request = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params });
    for value in [arguments, params, request] {
        assert_eq!(search(&value, &[]).success(), "Valid arguments for search_books.\n");
    }
}

#[test]
fn a_declared_property_is_not_taken_for_an_envelope() {
    let proxy = tool(object(json!({ "name": {}, "arguments": { "type": "string" } })));
    let ran =
        validate(&proxy, "find_books", &json!({ "name": "find_books", "arguments": {} }), &[]);
    assert!(ran.stdout.contains("- /arguments: {} is not of type"), "{ran:?}");
}

#[test]
fn every_problem_is_listed_from_the_branch_that_was_meant() {
    let ran = search(
        &json!({ "query": "", "filter": { "op": "all", "of": [{ "op": "has_tag", "tag": 1 }] } }),
        &[],
    );
    assert_eq!(ran.status, 1);
    let mut lines: Vec<_> = ran.stdout.lines().collect();
    lines.sort_unstable();
    let expected = [
        "- (root): \"branchId\" is a required property",
        "- /filter/of/0/tag: 1 is not of type \"string\"",
        "- /query: \"\" is shorter than 1 character",
        "Invalid arguments for search_books:",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn a_result_may_come_bare_or_wrapped() {
    for (rating, status) in [(json!(4.5), 0), (json!("good"), 1)] {
        let books = json!([{ "title": "Moby-Dick", "rating": rating }]);
        let result = json!({ "content": [], "structuredContent": books });
        let reply = json!({ "jsonrpc": "2.0", "id": 1, "result": result });
        for value in [books, result, reply] {
            assert_eq!(search(&value, &["--output"]).status, status, "{value}");
        }
    }
    let unstructured = search(&json!({ "resultType": "complete", "content": [] }), &["--output"]);
    assert!(unstructured.stdout.contains("structuredContent is missing"));
    let error = search(&json!({ "content": [], "isError": true }), &["--output"]);
    assert!(error.status == 0 && error.stderr.contains("error result"), "{error:?}");
}

#[test]
fn a_broken_format_is_noted_and_fails_when_asked() {
    let arguments = json!({ "branchId": "AB-123", "query": "whales", "since": "Monday" });
    let noted = search(&arguments, &[]);
    assert!(noted.status == 0 && noted.stderr.contains("/since"), "{noted:?}");
    assert_eq!(search(&arguments, &["--assert-formats"]).status, 1);
}

#[test]
fn the_report_stays_short() {
    let numbers = tool(object(json!({ "a": { "items": { "type": "number" } } })));
    let ran =
        validate(&numbers, "find_books", &json!({ "a": vec!["x".repeat(2_000); 2_000] }), &[]);
    assert!(ran.status == 1 && ran.stdout.len() < 8_000 && ran.stdout.ends_with("and more\n"));
}

#[test]
fn what_cannot_be_checked_is_refused() {
    validate(&library(), "serach_books", &json!({}), &[])
        .assert_refused("did you mean \"search_books\"");
    validate(&library(), "lend-book", &json!({}), &["--output"])
        .assert_refused("has no outputSchema");
    validate(&tool(json!({ "type": 1 })), "find_books", &json!({}), &[]).assert_refused("unusable");
    Folder::new().run(&["validate", "-", "--tool", "a", "-"]).assert_refused("only one");
}
