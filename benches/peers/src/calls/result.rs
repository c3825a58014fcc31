//! The routes from a handler's value to a `CallToolResult`.

use harness::contender::{Contender, Role};
use harness::timing::Race;
use harness::validator;
use jsonschema::json::SerdeJson;
use mcp_tool::McpTool;
use serde_json::Value;

use crate::precompiled::Precompiled;
use crate::workloads::output::{ListDeployments, Page, page, page_out_of_bounds};

pub fn race(workload: &'static str, deployments: usize) -> Race {
    let on_value = validator::<SerdeJson>(&Page::shared_schema());
    let finished = ListDeployments::result(&page(deployments)).expect("a page is valid");
    let contenders = vec![
        Contender::borrowing("floor", Role::Floor, finished, Value::clone),
        encoding("unchecked", Role::Unchecked, deployments, |page| with_serde(page, |_| true)),
        encoding("ours", Role::Ours, deployments, |page| ListDeployments::result(page).ok()),
        encoding("jsonschema", Role::Jsonschema, deployments, move |page| {
            with_serde(page, |value| on_value.is_valid(value))
        }),
        encoding("jsonschema-macro", Role::Jsonschema, deployments, |page| {
            with_serde(page, Page::macro_is_valid)
        }),
    ];
    let bytes = serde_json::to_string(&page(deployments)).expect("a page serializes").len();
    Race { workload, bytes, contenders }
}

/// Writes the text from the typed value, which is quicker than from the `Value`.
fn with_serde(page: &Page, is_valid: impl Fn(&Value) -> bool) -> Option<Value> {
    let structured = serde_json::to_value(page).ok().filter(is_valid)?;
    Some(call_result(serde_json::to_string(page).ok()?.into(), structured))
}

/// Avoids `json!`, which would copy both.
fn call_result(text: Value, structured: Value) -> Value {
    let block = object([("type", "text".into()), ("text", text)]);
    object([
        ("resultType", "complete".into()),
        ("content", Value::Array(vec![block])),
        ("structuredContent", structured),
    ])
}

fn object<const N: usize>(members: [(&str, Value); N]) -> Value {
    let mut map = serde_json::Map::new();
    for (key, value) in members {
        map.insert(key.to_owned(), value);
    }
    Value::Object(map)
}

fn encoding(
    name: &'static str,
    role: Role,
    deployments: usize,
    encode: impl Fn(&Page) -> Option<Value> + 'static,
) -> Contender {
    let page = page(deployments);
    let expected = serde_json::to_value(&page).expect("a page serializes");
    let result = encode(&page).unwrap_or_default();
    // The text blocks may differ in the order of their keys.
    let text = result["content"][0]["text"].as_str().unwrap_or_default();
    assert!(
        serde_json::from_str(text).ok().as_ref() == Some(&expected),
        "{name} writes other text"
    );
    assert!(result == call_result(text.into(), expected), "{name} gives another result");
    assert_eq!(
        encode(&page_out_of_bounds()).is_some(),
        role == Role::Unchecked,
        "{name} misjudges a bad page"
    );
    Contender::borrowing(name, role, page, encode)
}
