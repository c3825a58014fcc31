//! A rendered schema as part of a document that schemars generates.

use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::Value;

/// Whether the schema may refer to its own parts, and so needs an address in the document.
pub fn has_references(schema: &str) -> bool {
    schema.contains(r#""$ref""#)
}

/// The schema `json`, with references that hold wherever `generator` puts the type `W`.
pub fn embed<W: JsonSchema>(json: &str, generator: &mut SchemaGenerator) -> Schema {
    let mut schema: Schema = serde_json::from_str(json).expect("a derived schema is a schema");
    // The key belongs at the document's root, where the generator writes its own.
    schema.ensure_object().retain(|key, _| key != "$schema");
    // Under an `$id`, references are already relative to this schema.
    if has_references(json) && schema.get("$id").is_none() {
        let own = generator.subschema_for::<W>();
        let address = own.get("$ref").and_then(Value::as_str).unwrap_or("#");
        RecursiveTransform(|part: &mut Schema| rebase(part, address)).transform(&mut schema);
    }
    schema
}

fn rebase(schema: &mut Schema, address: &str) {
    if let Some(Value::String(reference)) = schema.get_mut("$ref")
        && (reference == "#" || reference.starts_with("#/"))
    {
        reference.replace_range(..1, address);
    }
}
