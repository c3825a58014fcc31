//! Real tools, real changes and the protocol's own schema, from `../shared`.

use serde_json::{Value, json};

use crate::diff::{breaks, changes};
use crate::docs::example_calls;
use crate::support::{items, library, read_json, run_on, shared, shared_files, validator};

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
