//! Files as sources: their forms, their encodings and the limits.

use std::fs::File;
use std::process::Stdio;

use serde_json::{Map, Value, json};

use crate::support::{Folder, finish, library, numbered, object, run_on, tool};

#[test]
fn every_form_of_file_lists_the_same() {
    let one = tool(object(json!({})));
    let reply = json!({ "jsonrpc": "2.0", "id": 1, "result": { "tools": [one] } });
    for form in [&one, &json!([one]), &reply["result"], &reply] {
        assert_eq!(run_on(form, "list", &[]).success(), format!("{:#}\n", reply["result"]));
    }
}

#[test]
fn a_listing_is_sorted_and_lists_as_itself() {
    let listed = run_on(&library(), "list", &[]);
    assert_eq!(listed.json()["tools"], json!([library()["tools"][1], library()["tools"][0]]));
    assert_eq!(run_on(&listed.json(), "list", &[]).stdout, listed.stdout);
}

#[test]
fn every_way_of_saving_gives_the_same_findings() {
    let text = format!(
        "{:#}",
        tool(json!({ "description": "naïve 📚", "type": "object", "properties": { "é": {} } }))
    );
    let windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
    let utf16 =
        |order: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let lint = |bytes: &[u8]| {
        Folder::new().with("tools.json", bytes).run(&["lint", "tools.json"]).success()
    };
    let clean = lint(text.as_bytes());
    assert!(clean.contains("tools.json:8:12 /inputSchema/properties/é"), "{clean}");
    for saved in [windows.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(lint(&saved), clean);
    }
}

#[test]
fn a_dash_reads_standard_input() {
    let folder = Folder::new().with_json("tools.json", &library());
    let piped = finish(
        folder.command(&["list", "-"]).stdin(File::open(folder.path("tools.json")).unwrap()),
    );
    assert_eq!(piped.success(), folder.run(&["list", "tools.json"]).success());
}

#[test]
fn bad_files_are_refused_with_the_cause() {
    let deep = "[".repeat(100_000);
    for (contents, cause) in [
        (&b"{\n  \"tools\": [,]\n}"[..], r#"line 2 column 13, near: "tools": [,]"#),
        (b"", "it is empty"),
        (b"{\"name\": \"a\",\n\"name\": \"b\"}", "the key \"name\" is repeated at line 2"),
        (b"{\n\"name\": \"caf\xe9\"}", "line 2 is not UTF-8"),
        (b"[\0]\0", "byte-order mark"),
        (b"{\"items\": []}", "expected a tool"),
        (b"{\"jsonrpc\": \"2.0\", \"error\": {\"message\": \"no\"}}", "an error reply"),
        (deep.as_bytes(), "limit of 128 levels"),
    ] {
        Folder::new()
            .with("tools.json", contents)
            .run(&["list", "tools.json"])
            .assert_refused(cause);
    }
    Folder::new().run(&["lint", "absent.json"]).assert_refused("cannot read absent.json");
}

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let folder = Folder::new();
    File::create(folder.path("huge.json")).unwrap().set_len((64 << 20) + 1).unwrap();
    folder.run(&["list", "huge.json"]).assert_refused("limit of 64 MiB");
}

/// A chain of `length` definitions, each made by `link` from a reference to the next.
fn chain(length: usize, link: fn(Value) -> Value) -> Value {
    let to = |index: usize| json!({ "$ref": format!("#/$defs/d{index}") });
    let mut definitions: Map<_, _> =
        (0..length).map(|at| (format!("d{at}"), link(to(at + 1)))).collect();
    definitions.insert(format!("d{length}"), json!({ "type": "string" }));
    tool(
        json!({ "type": "object", "properties": { "a": to(0) }, "required": ["a"], "$defs": definitions }),
    )
}

#[test]
fn references_past_the_limits_are_refused() {
    let doubling = chain(60, |next| json!({ "allOf": [next, next] }));
    let long = chain(2_000, |next| json!({ "type": "array", "items": next }));
    for subcommand in ["lint", "docs"] {
        run_on(&doubling, subcommand, &[]).assert_refused("expand past the limit");
        run_on(&long, subcommand, &[]).assert_refused("deeper than the limit");
    }
}

#[test]
fn references_within_the_limits_are_read_once() {
    let doubling = chain(16, |next| object(json!({ "left": next, "right": next })));
    assert_eq!(run_on(&doubling, "docs", &[]).success().matches("`left`").count(), 16);
    let circle =
        tool(json!({ "type": "object", "allOf": [{ "$ref": "#" }], "anyOf": [{ "$ref": "#" }] }));
    assert!(run_on(&circle, "docs", &[]).success().contains("find_books"));
}

#[test]
fn types_that_all_refer_to_one_another_are_within_the_limits() {
    let names = || (0..30).map(|index| format!("d{index}"));
    let each = object(
        names().map(|name| (name.clone(), json!({ "$ref": format!("#/$defs/{name}") }))).collect(),
    );
    let mut input = each.clone();
    input["$defs"] = names().map(|name| (name, each.clone())).collect();
    assert_eq!(run_on(&tool(input), "docs", &[]).success().matches("\nObject `d").count(), 30);
}

#[test]
fn an_overlong_key_is_refused() {
    run_on(&tool(object(json!({ "k".repeat(9_000): {} }))), "lint", &[])
        .assert_refused("limit of 8192 bytes");
}

#[test]
fn a_closed_pipe_leaves_the_verdict() {
    let folder = Folder::new().with_json("tools.json", &numbered(vec![json!({}); 2_000]));
    let mut command = folder.command(&["lint", "tools.json", "--all"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(1), &[][..]));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let noisy = "a\u{1b}[2J\u{9b}\u{202e}\r";
    let old = json!({ "name": noisy, "description": noisy, "inputSchema": object(json!({ noisy: { "enum": [noisy] } })) });
    let new = json!({ "name": noisy, "inputSchema": object(json!({})) });
    let folder = Folder::new().with_json("old.json", &old).with_json("new.json", &new);
    for arguments in [
        &["list", "old.json"][..],
        &["lint", "old.json"],
        &["lint", "old.json", "--format", "json"],
        &["docs", "old.json"],
        &["docs", "old.json", "--format", "html"],
        &["diff", "old.json", "new.json"],
        &["diff", "old.json", "new.json", "--format", "markdown"],
        &["validate", "old.json", "--tool", noisy, "new.json"],
    ] {
        let ran = folder.run(arguments);
        assert!(ran.stdout.contains("u001b"), "{ran:?}");
        assert!(
            !(ran.stdout + &ran.stderr).contains(['\u{1b}', '\u{9b}', '\u{202e}', '\r']),
            "{arguments:?}"
        );
    }
    assert_eq!(folder.run(&["list", "old.json"]).json()["tools"][0], old);
}

#[test]
fn python_s_and_the_providers_spellings_are_the_same_tools() {
    let input = object(json!({ "a": { "type": "text", "default": null } }));
    let (name, description) = ("find_books", "Find books.");
    let function =
        json!({ "name": name, "description": description, "parameters": input, "strict": true });
    for (spelled, pointer) in [
        (
            json!({ "name": name, "title": null, "description": description, "input_schema": input, "output_schema": null }),
            "/0/input_schema",
        ),
        (
            json!({ "name": name, "description": description, "inputSchema": input, "icons": null, "meta": null }),
            "/0/inputSchema",
        ),
        (json!({ "type": "function", "function": function }), "/0/function/parameters"),
        (function.clone(), "/0/parameters"),
    ] {
        let tools = json!([spelled]);
        assert_eq!(run_on(&tools, "list", &[]).json()["tools"], json!([tool(input.clone())]));
        let report = run_on(&tools, "lint", &["--format", "json"]).json();
        assert_eq!(report["findings"][0]["pointer"], format!("{pointer}/properties/a/type"));
    }
    let hinted = json!({ "name": name, "input_schema": input, "annotations": { "read_only_hint": true, "title": null } });
    assert_eq!(
        run_on(&hinted, "list", &[]).json()["tools"][0]["annotations"],
        json!({ "readOnlyHint": true })
    );
}

#[test]
fn hidden_characters_are_shown_everywhere() {
    let (old, mut new) = (tool(object(json!({}))), tool(object(json!({}))));
    new["description"] = json!("Find books.\u{e0061}\u{200b}");
    let folder = Folder::new().with_json("old.json", &old).with_json("new.json", &new);
    for command in [
        &["list", "new.json"][..],
        &["docs", "new.json"],
        &["docs", "new.json", "--format", "html"],
    ] {
        let output = folder.run(command).success();
        assert!(
            output.contains("udc61") && !output.contains(['\u{e0061}', '\u{200b}']),
            "{output}"
        );
    }
    assert_eq!(folder.run(&["list", "new.json"]).json()["tools"][0], new);
    let changes = folder.run(&["diff", "old.json", "new.json"]).success();
    assert!(changes.contains("flagged") && changes.contains("U+E0061, U+200B"), "{changes}");
}
