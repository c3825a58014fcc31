//! A schema as text, with its keys in the author's order.
//!
//! serde_json's `preserve_order` would keep that order, but Cargo's first resolver would turn it on
//! for the author's whole program.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde_json::Value;
use serde_json::value::RawValue;

/// `source` is the text that `value` was parsed from. Keys that were added since come last.
pub(super) fn minify(value: &Value, source: &str) -> String {
    match value {
        Value::Object(members) => {
            let written: HashMap<String, &RawValue> =
                serde_json::from_str(source).unwrap_or_default();
            let mut members: Vec<_> = members
                .iter()
                .map(|(key, value)| (key, value, written.get(key).map(|source| source.get())))
                .collect();
            // Reversed, so that `minimum` comes before `maximum`.
            members.sort_by_key(|(key, _, source)| {
                (source.is_none(), source.map(str::as_ptr), Reverse(*key))
            });
            let members = members.into_iter().map(|(key, value, source)| {
                format!("{}:{}", Value::from(key.as_str()), minify(value, source.unwrap_or("")))
            });
            format!("{{{}}}", members.collect::<Vec<_>>().join(","))
        }
        Value::Array(items) => {
            let written: Vec<&RawValue> = serde_json::from_str(source).unwrap_or_default();
            let sources = written.iter().map(|source| source.get()).chain(std::iter::repeat(""));
            let items = items.iter().zip(sources).map(|(item, source)| minify(item, source));
            format!("[{}]", items.collect::<Vec<_>>().join(","))
        }
        scalar => scalar.to_string(),
    }
}
