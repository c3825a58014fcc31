//! Patterns as the derive takes them: in JavaScript's spelling, and able to run in linear time.

use jsonschema_regex::split_leading_lookaheads;
use mcp_tool_rules::pattern::{Error, Matcher, Pattern};
use serde_json::{Value, json};

/// The text for `pattern = ".."`.
pub fn for_attribute(source: &str) -> Result<String, Error> {
    portable(source, Matcher::new)
}

/// The text for a hand-written schema.
pub fn for_schema(source: &str) -> Result<String, Error> {
    portable(source, Matcher::for_hand_written_schema)
}

fn portable(
    source: &str,
    compile: fn(&Pattern) -> Result<Matcher, Error>,
) -> Result<String, Error> {
    let pattern = match Pattern::new(source) {
        Err(Error::Spelling { portable, .. }) => Pattern::new(&portable)?,
        read => read?,
    };
    compile(&pattern).map(|_| pattern.published().to_owned())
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
        for_schema(&pattern).ok().filter(|_| !pattern.contains('\0')).map(
            |pattern| match is_negated {
                true => json!({ "not": { "type": "string", "pattern": pattern } }),
                false => json!({ "pattern": pattern }),
            },
        )
    });
    schemas.collect()
}
