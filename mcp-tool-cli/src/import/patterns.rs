//! The derive runs patterns in linear time, so it takes no lookaround and no backreferences.

use jsonschema_regex::{is_valid_ecma_regex, split_leading_lookaheads, to_standard_regex};
use serde_json::{Value, json};

pub fn is_linear(pattern: &str) -> bool {
    is_valid_ecma_regex(pattern)
        && to_standard_regex(pattern).is_ok_and(|it| regex::Regex::new(&it).is_ok())
}

/// Schemas that together say what `pattern` does, if all its lookaround is at its start.
pub fn without_lookaheads(pattern: &str) -> Option<Vec<Value>> {
    // The library splits off positive lookaheads, so a negative one passes as a marked one.
    let parts = split_leading_lookaheads(&pattern.replace("(?!", "(?=\0"))?;
    let schema = |part: &String| match part.strip_prefix("^(?:\0") {
        Some(rest) => (format!("^(?:{rest}"), true),
        None => (part.clone(), false),
    };
    let schemas = parts.iter().map(schema).map(|(pattern, is_negated)| {
        (!pattern.contains('\0') && is_linear(&pattern)).then(|| match is_negated {
            true => json!({ "not": { "type": "string", "pattern": pattern } }),
            false => json!({ "pattern": pattern }),
        })
    });
    schemas.collect()
}
