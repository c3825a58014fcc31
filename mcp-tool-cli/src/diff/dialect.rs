//! What can change the meaning of a keyword while it is written the same.

use jsonschema::Draft;
use serde_json::Value;

use super::pair::Pair;
use super::sameness::equivalent;
use crate::schema::{Document, is_annotation, validator_options};

/// Why comparing the two versions keyword by keyword may have missed something.
pub fn doubt(root: &Pair) -> Option<&'static str> {
    let (old, new) = root.both(|node| node.document);
    let uses = |wanted: &dyn Fn(&Document, &str, &Value) -> bool| {
        [old, new].into_iter().any(|it| keywords(it).any(|(key, value)| wanted(it, key, value)))
    };
    let is_inner_dialect = |document: &Document, key: &str, value: &Value| {
        key == "$schema" && document.root[key] != *value
    };
    let is_foreign = |document: &Document, key: &str, _: &Value| {
        !is_annotation(key) && !document.draft.is_known_keyword(key)
    };
    let is_read_differently = |_: &Document, key: &str, value: &Value| match key {
        "format" => {
            let name = value.as_str().unwrap_or_default();
            let is_known = |it: &Document| validator_options().is_known_format(it.draft, name);
            is_known(old) != is_known(new)
        }
        "contentEncoding" | "contentMediaType" => true,
        _ => false,
    };
    let is_odd = |document: &Document| matches!(document.draft, Draft::Draft4 | Draft::Unknown);

    if uses(&|_, key, _| matches!(key, "$dynamicRef" | "$recursiveRef")) {
        Some("a schema with dynamic references changed")
    } else if uses(&is_inner_dialect) {
        Some("a schema that mixes dialects changed")
    } else if old.draft != new.draft
        && (is_odd(old) || is_odd(new) || uses(&is_foreign) || uses(&is_read_differently))
    {
        Some("the dialect changed")
    } else if uses(&is_foreign) && !equivalent(&root.old, &root.new) {
        Some("a schema with keywords from another dialect changed")
    } else {
        None
    }
}

fn keywords<'a>(document: &Document<'a>) -> impl Iterator<Item = (&'a str, &'a Value)> {
    let schemas = document.places.iter().filter_map(|place| place.schema.as_object());
    schemas.flatten().map(|(key, value)| (key.as_str(), value))
}
