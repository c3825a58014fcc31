//! Real tools, real changes and the protocol's own schema, from `../shared`.

use serde_json::{Value, json};

use crate::diff::{breaks, changes};
use crate::docs::example_calls;
use crate::probe::check_planned_calls;
use crate::support::{
    Folder, items, library, numbered, read_json, run_on, shared, shared_files, validator,
};

const HOSTS: &str = "openai,openai-strict,codex,anthropic,anthropic-strict,claude-code,gemini,gemini-parameters,gemini-cli,vscode,cursor";

/// Each server's name and its tools.
pub fn servers() -> Vec<(String, Value)> {
    let server = |path: std::path::PathBuf| {
        (
            path.file_stem().unwrap().to_str().unwrap().replace('-', "_"),
            read_json(&path)["tools"].take(),
        )
    };
    shared_files("corpus/tools").into_iter().map(server).collect()
}

/// Each schema of the JSON Schema test suite as the one argument of an input, with its calls.
/// One without a type also comes with the type of its first value.
pub fn suite_cases() -> Vec<(Value, Vec<Value>)> {
    let mut paths =
        [shared_files("json-schema-suite"), shared_files("json-schema-suite/format")].concat();
    paths.retain(|path| path.extension().is_some_and(|it| it == "json"));
    let mut cases = Vec::new();
    for group in paths.iter().flat_map(|path| items(&read_json(path)).to_vec()) {
        let calls: Vec<_> =
            items(&group["tests"]).iter().map(|test| json!({ "a": test["data"] })).collect();
        let mut add = |schema: &Value| {
            cases.push((
                json!({ "type": "object", "properties": { "a": schema }, "required": ["a"] }),
                calls.clone(),
            ));
        };
        let mut schema = group["schema"].clone();
        // As a resource of its own, so that `#` still means it.
        schema.as_object_mut().map(|it| it.entry("$id").or_insert(json!("https://example.com/a")));
        add(&schema);
        if schema.is_object() && schema.get("type").is_none() {
            let first = jsonschema::JsonType::from(&group["tests"][0]["data"]);
            schema["type"] =
                json!(if schema.get("format").is_some() { "string" } else { first.as_str() });
            add(&schema);
        }
    }
    cases
}

#[test]
#[ignore = "reads ../shared"]
fn no_break_between_schemas_of_the_test_suite_is_missed() {
    let mut cases = suite_cases();
    cases.retain(|(schema, _)| jsonschema::validator_for(schema).is_ok());
    // Neighbours are about the same keyword, so they differ in small ways.
    let shifts = [1, 2, 3, cases.len() - 1, cases.len() - 2];
    let pairs: Vec<_> = shifts
        .iter()
        .flat_map(|shift| cases.iter().zip(cases.iter().cycle().skip(*shift)))
        .collect();
    let (old, new) = (
        numbered(pairs.iter().map(|it| it.0.0.clone())),
        numbered(pairs.iter().map(|it| it.1.0.clone())),
    );
    let folder = Folder::new().with_json("old.json", &old).with_json("new.json", &new);
    let report = folder.run(&["diff", "old.json", "new.json", "--format", "json"]).json();
    for (tool, ((old, old_calls), (new, new_calls))) in items(&old).iter().zip(pairs) {
        let changes: Vec<_> = items(&report["changes"])
            .iter()
            .filter(|change| change["tool"] == tool["name"])
            .collect();
        // A key that becomes declared counts as a new argument, whatever it held before.
        let is_excused =
            changes.iter().any(|change| breaks(change) || change["message"] == "added, optional");
        let (was, is) = (validator(old), validator(new));
        let broken =
            old_calls.iter().chain(new_calls).find(|call| was.is_valid(call) && !is.is_valid(call));
        assert!(is_excused || broken.is_none(), "{old}\n{new}\n{broken:?}\n{changes:?}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn schemas_of_the_test_suite_lint_and_get_examples() {
    let mut cases = suite_cases();
    cases.retain(|(schema, _)| jsonschema::validator_for(schema).is_ok());
    let tools = numbered(cases.iter().map(|(schema, _)| schema.clone()));
    run_on(&tools, "lint", &["--host", HOSTS]).success();
    let calls = example_calls(&run_on(&tools, "docs", &[]).success());
    let mut missing = Vec::new();
    for (tool, (schema, values)) in items(&tools).iter().zip(&cases) {
        let judge = validator(schema);
        match calls.iter().find(|call| call["name"] == tool["name"]) {
            Some(call) => assert!(judge.is_valid(&call["arguments"]), "{schema} {call}"),
            None => missing.extend(
                values.iter().any(|value| judge.is_valid(value)).then(|| schema.to_string()),
            ),
        }
    }
    assert!(missing.is_empty(), "{}", missing.join("\n"));
}

#[test]
#[ignore = "reads ../shared"]
fn real_tools_have_no_errors_and_valid_examples() {
    let mut count = 0;
    for (_, tools) in servers() {
        run_on(&tools, "lint", &["--host", HOSTS, "--reported"]).success();
        let page = run_on(&tools, "docs", &["--format", "html"]).success();
        assert_eq!(page.matches("<article").count(), items(&tools).len());
        let calls = example_calls(&run_on(&tools, "docs", &[]).success());
        for tool in items(&tools) {
            let call = calls.iter().find(|call| call["name"] == tool["name"]).unwrap();
            assert!(validator(&tool["inputSchema"]).is_valid(&call["arguments"]), "{call}");
            count += 1;
        }
    }
    assert_eq!(count, 430);
}

#[test]
#[ignore = "reads ../shared"]
fn real_changes_are_classed() {
    let mut breaking = Vec::new();
    let paths = shared_files("corpus/changes");
    for (index, pair) in paths.chunks_exact(2).enumerate() {
        let changes = changes(&read_json(&pair[1]), &read_json(&pair[0]));
        assert!(
            !changes.is_empty() && changes.iter().all(|change| change["class"] != "unclassed"),
            "{pair:?}"
        );
        breaking.extend(changes.iter().any(breaks).then_some(index + 1));
    }
    // Model-labelled, by reading each pair's changes.
    assert_eq!(
        breaking,
        [1, 4, 7, 9, 10, 11, 12, 13, 14, 17, 28, 30, 31, 32, 37, 39, 42, 44, 45, 46, 48]
    );
}

#[test]
#[ignore = "reads ../shared"]
fn structure_is_judged_as_the_protocol_s_schema_judges_it() {
    let mut schema = read_json(&shared("spec/mcp-2026-07-28.schema.json"));
    schema["$ref"] = json!("#/$defs/Tool");
    let judge = jsonschema::validator_for(&schema).unwrap();

    let mut whole = library()["tools"][0].take();
    whole["icons"] = json!([{ "src": "https://example.com/a.png", "mimeType": "image/png", "sizes": ["any"], "theme": "dark" }]);
    whole["annotations"] = json!({ "title": "A", "readOnlyHint": true, "destructiveHint": false, "idempotentHint": true, "openWorldHint": true });
    whole["_meta"] = json!({});
    whole["inputSchema"] =
        json!({ "type": "object", "$schema": "https://json-schema.org/draft/2020-12/schema" });
    whole["outputSchema"] = json!({});
    let mut tools = Vec::new();
    let mut pending = vec![String::new()];
    while let Some(parent) = pending.pop() {
        let keys: Vec<_> = match whole.pointer(&parent).unwrap() {
            Value::Object(members) => members.keys().cloned().collect(),
            Value::Array(_) => vec!["0".to_owned()],
            _ => continue,
        };
        for key in keys {
            let pointer = format!("{parent}/{key}");
            for wrong in [json!(null), json!(1), json!(true), json!([]), json!({})] {
                *tools.push_mut(whole.clone()).pointer_mut(&pointer).unwrap() = wrong;
            }
            tools
                .push_mut(whole.clone())
                .pointer_mut(&parent)
                .unwrap()
                .as_object_mut()
                .map(|it| it.remove(&key));
            pending.push(pointer);
        }
    }
    let report =
        run_on(&json!(tools), "lint", &["--format", "json", "--allow", "duplicate-name"]).json();
    for (index, tool) in tools.iter().enumerate() {
        let is_own = |finding: &&Value| {
            finding["pointer"].as_str().unwrap().split('/').nth(1) == Some(&index.to_string())
        };
        let has_error = items(&report["findings"])
            .iter()
            .filter(is_own)
            .any(|finding| finding["level"] == "error");
        assert_eq!(has_error, !judge.is_valid(tool), "{tool}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn real_tools_get_calls_that_are_valid_or_bad_as_they_claim() {
    let bad: usize = servers().iter().map(|(_, tools)| check_planned_calls(tools)).sum();
    assert!(bad > 2_000, "{bad}");
}
