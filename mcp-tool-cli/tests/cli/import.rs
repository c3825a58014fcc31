use mcp_tool::McpTool;
use serde_json::{Value, json};

use crate::support::{
    Ran, assert_snapshot, library, object, package_path, read_json, run_on, tool,
};

// The snapshots are compiled too, as they were printed.
#[rustfmt::skip]
#[allow(dead_code)]
#[path = "../snapshots/library.rs"]
mod imported;
#[rustfmt::skip]
#[allow(dead_code)]
#[path = "../snapshots/awkward.rs"]
mod awkward;

fn import(tools: &Value) -> Ran {
    run_on(tools, "import", &[])
}

#[test]
fn a_module_reads_as_if_written_by_hand() {
    let ran = import(&library());
    assert_snapshot("library.rs", &ran.stdout);
    assert_snapshot("library-notes.txt", &ran.stderr);

    let call = json!({ "branchId": "AB-123", "query": "whales", "type": "e-book" });
    let search = imported::SearchBooks::from_value(&call).unwrap();
    assert_eq!((search.limit, search.r#type), (10, Some(imported::Type::EBook)));
    assert!(
        imported::SearchBooks::from_value(
            &json!({ "branchId": "AB-123", "query": "a", "limt": 1 })
        )
        .is_err()
    );
}

#[test]
fn awkward_text_stays_text() {
    let tools = read_json(&package_path("tests/fixtures/awkward.json"));
    let ran = run_on(&tools, "import", &["--faithful"]);
    assert_snapshot("awkward.rs", &ran.stdout);
    assert_snapshot("awkward-notes.txt", &ran.stderr);

    let (old, new) =
        (&tools[0], &serde_json::from_str::<Value>(awkward::TOOLS.json()).unwrap()["tools"][0]);
    for pointer in [
        "/name",
        "/title",
        "/description",
        "/icons",
        "/_meta",
        "/inputSchema/properties/type/description",
    ] {
        assert_eq!(new.pointer(pointer), old.pointer(pointer));
    }
    for (key, property) in old["inputSchema"]["properties"].as_object().unwrap() {
        let published = &new["inputSchema"]["properties"][key];
        assert!(
            published.is_object()
                && jsonschema::json::cmp::equal(&published["default"], &property["default"]),
            "{key}"
        );
    }
}

#[test]
fn faithful_keeps_open_objects_and_null() {
    let loose = tool(
        json!({ "type": "object", "properties": { "a": { "type": ["string", "null"] }, "b": { "type": ["string", "null"] } } }),
    );
    let (closed, faithful) = (import(&loose), run_on(&loose, "import", &["--faithful"]));
    assert!(
        !closed.stdout.contains("#[mcp(") && closed.stderr.matches("--faithful").count() == 2,
        "{closed:?}"
    );
    assert!(
        faithful.stdout.contains("#[mcp(open)]") && faithful.stdout.contains("#[mcp(nullable)]")
    );
    assert_eq!(faithful.stderr, "");
}

#[test]
fn equal_definitions_become_one_type_and_different_ones_two() {
    let user = |name: &str, id: &str| {
        let mut input = object(json!({ "owner": { "$ref": "#/$defs/app.User" } }));
        input["$defs"] = json!({ "app.User": object(json!({ "id": { "type": id } })) });
        json!({ "name": name, "description": "A tool.", "inputSchema": input, "outputSchema": input })
    };
    let shared = import(&json!([user("open", "string"), user("close", "string")])).success();
    assert!(
        shared.matches("pub id:").count() == 1
            && shared.contains("McpInput, McpOutput, Serialize)]\npub struct User {"),
        "{shared}"
    );
    let apart = import(&json!([user("open", "string"), user("close", "integer")])).success();
    assert!(
        apart.contains("pub struct OpenUser {") && apart.contains("pub struct CloseUser {"),
        "{apart}"
    );
}

#[test]
fn the_derive_s_spelling_of_any_value_comes_back_as_value() {
    let source = import(&serde_json::from_str(awkward::Nulls::DEFINITION).unwrap()).success();
    assert!(source.contains("pub d: Option<Value>,"), "{source}");
}

#[test]
fn nothing_is_left_out_silently() {
    for (argument, note) in [
        (json!({ "type": "string", "format": "color" }), "the format \"color\""),
        (
            json!({ "type": "array", "items": { "default": 1 } }),
            "`default` is kept only on a property",
        ),
        (json!({ "type": "string", "x-order": 1 }), "the annotation \"x-order\""),
        (json!({ "type": "string", "pattern": "(a)\\1" }), "cannot run in linear time"),
        (json!({ "type": "string", "pattern": "(?P<n>a)" }), "is respelled"),
        (json!({ "type": "string", "pattern": "a++" }), "the pattern \"a++\" is refused"),
        (json!({ "type": "string", "default": 5 }), "find_books.a = 5"),
        (json!({ "type": "number", "x-mcp-header": "A" }), "headers that would make clients drop"),
        (
            json!({ "type": "array", "contains": {} }),
            "find_books.a keeps a hand-written schema, because of `contains`",
        ),
        (json!({ "type": "string", "format": "json-pointer" }), "because of the format"),
        (
            json!({ "type": "object", "properties": { "b": {} }, "allOf": [{ "unevaluatedProperties": false }] }),
            "because of `unevaluatedProperties`",
        ),
        (json!({ "type": "integer", "maximum": 1e30 }), "find_books.a keeps a hand-written schema"),
    ] {
        let ran = import(&tool(object(json!({ "a": argument }))));
        assert!(ran.status == 0 && ran.stderr.contains(note), "{ran:?}");
    }
}

#[test]
fn an_illegal_name_becomes_the_nearest_free_one() {
    let ran = import(&json!([{ "name": "Find books!", "inputSchema": {} }, tool(json!({}))]));
    assert!(ran.stdout.contains(r#"name = "find_books2""#), "{ran:?}");
    assert!(ran.stderr.contains(r#""Find books!" is now find_books2"#), "{ran:?}");
}

#[test]
fn what_could_not_compile_is_refused() {
    import(&json!([tool(json!({})), tool(json!({}))])).assert_refused("two tools named");
    import(&tool(object(json!({ "a": { "$ref": "#/no" } })))).assert_refused("points at nothing");
    import(&tool(json!({ "type": "string" }))).assert_refused("not of type object");
}

#[test]
fn a_tool_that_cannot_be_imported_leaves_the_others() {
    let bad =
        json!({ "name": "lose_books", "inputSchema": object(json!({ "a": { "type": "text" } })) });
    let good = tool(object(json!({ "b": { "type": "boolean" } })));
    let ran = import(&json!([bad, good, { "name": "bare" }, 7]));
    assert_eq!((ran.status, &ran.stdout), (1, &import(&good).success()));
    for cause in [
        "\"lose_books\" is not a valid schema",
        "\"bare\" has no inputSchema",
        "index 3 has no name",
    ] {
        assert!(ran.stderr.contains(cause), "{ran:?}");
    }
}
