//! The arguments that a client mirrors into HTTP headers.

use serde_json::Value;

use crate::schema::HEADER;

/// An argument with `x-mcp-header`.
pub struct Mirrored<'a> {
    /// The keys that lead to it from the arguments.
    pub path: Vec<&'a str>,
    /// The header's name, without `Mcp-Param-`.
    pub name: &'a str,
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
