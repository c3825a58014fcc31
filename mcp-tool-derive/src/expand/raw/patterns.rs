//! The patterns of a hand-written schema, held to the same dialect as `pattern = ".."`.

use std::collections::HashSet;

use mcp_tool_rules::pattern::{Matcher, Pattern};
use serde_json::{Map, Value};

/// Keywords whose value is a schema, or an array of them.
const HOLD_SCHEMAS: &str = "additionalProperties allOf anyOf contains contentSchema else if items \
    not oneOf prefixItems propertyNames then unevaluatedItems unevaluatedProperties";
/// Keywords whose value is an object of schemas.
const NAME_SCHEMAS: &str =
    "$defs definitions dependencies dependentSchemas patternProperties properties";

/// Checks each `pattern` and each key of `patternProperties`, and spells it as it is published.
///
/// Under any other keyword, a member named `pattern` is data, unless a `$ref` leads there.
pub(super) fn make_portable(root: &mut Value) -> Result<(), String> {
    let (mut pending, mut seen) = (vec![String::new()], HashSet::new());
    while let Some(pointer) = pending.pop() {
        if let Some(Value::Object(schema)) = root.pointer_mut(&pointer)
            && seen.insert(pointer.clone())
        {
            respell(schema, &pointer)?;
            pending.extend(subschemas(schema, &pointer).into_iter().rev());
        }
    }
    Ok(())
}

fn respell(schema: &mut Map<String, Value>, pointer: &str) -> Result<(), String> {
    if let Some(Value::String(pattern)) = schema.get_mut("pattern") {
        *pattern = published(pattern).map_err(|error| format!("at {pointer}/pattern, {error}"))?;
    }
    if let Some(Value::Object(members)) = schema.get_mut("patternProperties") {
        for (key, member) in std::mem::take(members) {
            let fail = |error: &str| format!("at `{key}` in {pointer}/patternProperties, {error}");
            if members.insert(published(&key).map_err(|error| fail(&error))?, member).is_some() {
                return Err(fail("the pattern repeats another; merge their schemas"));
            }
        }
    }
    Ok(())
}

fn published(source: &str) -> Result<String, String> {
    let pattern = Pattern::new(source).map_err(|error| error.to_string())?;
    Matcher::for_hand_written_schema(&pattern).map_err(|error| error.to_string())?;
    Ok(pattern.published().to_owned())
}

/// The JSON pointers of the schemas that `schema` holds or refers to.
fn subschemas(schema: &Map<String, Value>, pointer: &str) -> Vec<String> {
    let mut found = Vec::new();
    for (keyword, value) in schema {
        let is_in = |keywords: &str| keywords.split(' ').any(|known| known == keyword);
        let here = format!("{pointer}/{keyword}");
        match value {
            Value::String(target) if keyword == "$ref" || keyword == "$dynamicRef" => {
                found.extend(target.strip_prefix('#').map(str::to_owned));
            }
            Value::Object(members) if is_in(NAME_SCHEMAS) => {
                let step = |key: &String| key.replace('~', "~0").replace('/', "~1");
                found.extend(members.keys().map(|key| format!("{here}/{}", step(key))));
            }
            Value::Array(items) if is_in(HOLD_SCHEMAS) => {
                found.extend((0..items.len()).map(|index| format!("{here}/{index}")));
            }
            _ if is_in(HOLD_SCHEMAS) => found.push(here),
            _ => {}
        }
    }
    found
}
