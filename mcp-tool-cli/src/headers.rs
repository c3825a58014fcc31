//! The arguments that a client mirrors into HTTP headers.

use base64::prelude::{BASE64_STANDARD, Engine};
use mcp_tool_rules::protocol::is_header_name;
use serde_json::Value;

use crate::schema::HEADER;

/// An argument with `x-mcp-header`.
pub struct Mirrored<'a> {
    /// The keys that lead to it from the arguments.
    pub path: Vec<&'a str>,
    /// The header's name, without `Mcp-Param-`.
    pub name: &'a str,
}

/// A header's whole name, and its value as it is sent.
pub type Header = (String, String);

impl Mirrored<'_> {
    /// The header that goes with `arguments`, if they hold a value that a header can.
    pub fn for_call(&self, arguments: &Value) -> Option<Header> {
        let value = match self.path.iter().try_fold(arguments, |value, key| value.get(key))? {
            Value::String(text) => encode(text),
            Value::Bool(boolean) => boolean.to_string(),
            // Rust prints the float 42.0 as `42`, which is how the protocol spells that integer.
            Value::Number(number) if number.is_f64() => number.as_f64()?.to_string(),
            Value::Number(number) => number.to_string(),
            _ => return None,
        };
        is_header_name(self.name).then(|| (format!("Mcp-Param-{}", self.name), value))
    }
}

/// The headers that go with `arguments`, for a tool with the schema `input`.
pub fn for_call(input: &Value, arguments: &Value) -> Vec<Header> {
    mirrored(input).iter().filter_map(|header| header.for_call(arguments)).collect()
}

/// `text` as a header's value: as it is where HTTP would keep it so, and otherwise in Base64.
pub fn encode(text: &str) -> String {
    let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~'))
        && text.trim() == text
        && !(text.starts_with("=?base64?") && text.ends_with("?="));
    if is_plain { text.to_owned() } else { format!("=?base64?{}?=", BASE64_STANDARD.encode(text)) }
}

/// The headers in `input` that are reached through `properties` alone, as the protocol demands.
pub fn mirrored(input: &Value) -> Vec<Mirrored<'_>> {
    let mut found = Vec::new();
    collect(input, &mut Vec::new(), &mut found);
    found
}

fn collect<'a>(schema: &'a Value, path: &mut Vec<&'a str>, found: &mut Vec<Mirrored<'a>>) {
    for (key, property) in schema["properties"].as_object().into_iter().flatten() {
        path.push(key);
        found.extend(property[HEADER].as_str().map(|name| Mirrored { path: path.clone(), name }));
        collect(property, path, found);
        path.pop();
    }
}
