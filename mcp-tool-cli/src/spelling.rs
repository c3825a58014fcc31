//! Tools as Python's SDK dumps them, or as a model provider takes them.

use heck::{ToLowerCamelCase, ToSnakeCase};
use serde_json::{Map, Value, json};

use crate::pointer;

/// The keys that only a provider has a use for.
const PROVIDER_KEYS: [&str; 3] = ["type", "strict", "cache_control"];

/// `tool` as the protocol spells it, if it is spelled in another way.
pub fn respell(tool: &Value) -> Option<Value> {
    let members = tool.get("function").unwrap_or(tool).as_object()?;
    let is_foreign = match members.get("inputSchema") {
        // Before version 2, Python's fields had the protocol's names but for this one.
        Some(_) => members.contains_key("meta") && !members.contains_key("_meta"),
        None => {
            tool["type"] == "function"
                || ["input_schema", "parameters"].iter().any(|key| members.contains_key(*key))
        }
    };
    if !is_foreign {
        return None;
    }
    let mut respelled = Map::new();
    for (key, value) in present(members).filter(|(key, _)| !PROVIDER_KEYS.contains(&key.as_str())) {
        let (key, value) = match key.as_str() {
            "parameters" | "input_schema" => ("inputSchema", value.clone()),
            "output_schema" => ("outputSchema", value.clone()),
            "meta" => ("_meta", value.clone()),
            key @ ("annotations" | "icons" | "execution") => (key, camel_cased(value)),
            key => (key, value.clone()),
        };
        respelled.insert(key.to_owned(), value);
    }
    // A provider's function without parameters takes none.
    respelled.entry("inputSchema").or_insert(json!({ "type": "object", "properties": {} }));
    Some(respelled.into())
}

fn present(members: &Map<String, Value>) -> impl Iterator<Item = (&String, &Value)> {
    members.iter().filter(|(_, value)| !value.is_null())
}

fn camel_cased(value: &Value) -> Value {
    match value {
        Value::Object(members) => {
            present(members).map(|(key, it)| (key.to_lower_camel_case(), it.clone())).collect()
        }
        Value::Array(items) => items.iter().map(camel_cased).collect(),
        other => other.clone(),
    }
}

/// The pointer into `written` for what `pointer` points at once that is respelled. It stops short
/// where the rest was not written.
pub fn as_written(written: &Value, pointer: &str) -> String {
    let (mut value, mut found) = match written.get("function") {
        Some(function) => (function, "/function".to_owned()),
        None => (written, String::new()),
    };
    for step in pointer.split('/').skip(1).map(referencing::unescape_segment) {
        let alias = if step == "inputSchema" { "parameters" } else { &step };
        let child = |key: &str| value.get(key).or_else(|| value.get(key.parse::<usize>().ok()?));
        let spellings = [&*step, &step.to_snake_case(), alias].map(str::to_owned);
        let Some((key, inner)) = spellings.iter().find_map(|key| Some((key, child(key)?))) else {
            break;
        };
        (value, found) = (inner, pointer::join(&found, key));
    }
    found
}
