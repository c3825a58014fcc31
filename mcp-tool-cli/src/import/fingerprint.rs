//! Recognising a schema that has been met before.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::Value;

use super::site::Site;
use crate::schema::{Node, address, subschemas};

/// Equal for schemas that make the same item, in one tool or in several.
pub fn fingerprint(node: &Node, name: &str, site: Option<&Site>) -> u64 {
    let mut hasher = DefaultHasher::new();
    (name, site.map(|_| node.types())).hash(&mut hasher);
    let (mut pending, mut seen) = (Vec::new(), HashSet::new());
    for part in node.parts() {
        // What is said at the place of use goes on the field, not on the item.
        let members = part.as_object().into_iter().flatten();
        members
            .filter(|(key, value)| node.is_assertion(key, value) && *key != "type")
            .for_each(|member| member.hash(&mut hasher));
        let inner = subschemas(part)
            .into_iter()
            .filter(|(keyword, ..)| node.is_assertion(keyword, &part[keyword]));
        pending.extend(inner.map(|(.., schema)| schema));
    }
    let (mut depends_on_side, mut has_header) = (false, false);
    while let Some(schema) = pending.pop() {
        let mentions_null = |value: &Value| {
            value == "null"
                || value
                    .as_array()
                    .is_some_and(|all| all.iter().any(|it| it == "null" || it.is_null()))
        };
        depends_on_side |= schema.get("default").is_some()
            || mentions_null(&schema["type"])
            || mentions_null(&schema["enum"]);
        has_header |= schema.get(crate::schema::HEADER).is_some();
        pending.extend(subschemas(schema).into_iter().map(|(.., inner)| inner));
        if let Some(target) =
            node.document.target(schema).filter(|target| seen.insert(address(target)))
        {
            target.hash(&mut hasher);
            pending.push(target);
        }
    }
    site.map(|site| (depends_on_side.then_some(site.side), has_header && site.allows_headers))
        .hash(&mut hasher);
    hasher.finish()
}
