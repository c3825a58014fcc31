//! A rendered schema as part of a document that schemars generates.

use std::borrow::Cow;
use std::marker::PhantomData;

use mcp_tool_rules::protocol::HEADER_KEYWORD;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::Value;

use crate::__private::reparse;

/// Whether the schema may refer to its own parts, and so needs an address in the document.
pub fn has_references(schema: &str) -> bool {
    schema.contains(r#""$ref""#)
}

/// The schema `json`, with references that hold wherever `generator` puts the type `W`.
///
/// `complete` adds what only the running program knows.
pub fn embed<W: JsonSchema>(
    json: &str,
    complete: fn(&mut Value),
    generator: &mut SchemaGenerator,
) -> Schema {
    let mut parsed = reparse(json);
    complete(&mut parsed);
    let mut schema = Schema::try_from(parsed).expect("a derived schema is a schema");
    // The key belongs at the document's root, where the generator writes its own.
    schema.ensure_object().retain(|key, _| key != "$schema");
    // Under an `$id`, references are already relative to this schema.
    if has_references(json) && schema.get("$id").is_none() {
        let own = generator.subschema_for::<W>();
        let address = own.get("$ref").and_then(Value::as_str).unwrap_or("#");
        RecursiveTransform(|part: &mut Schema| rebase(part, address)).transform(&mut schema);
    }
    // A client drops a tool with a header under `items`, `anyOf` or `$defs`, and a generator does
    // not tell where a schema will stand, unless it is the root.
    if json.contains(HEADER_KEYWORD) && !is_root::<W>(generator) {
        RecursiveTransform(remove_header).transform(&mut schema);
    }
    schema
}

fn remove_header(schema: &mut Schema) {
    if let Some(keywords) = schema.as_object_mut() {
        keywords.retain(|keyword, _| keyword != HEADER_KEYWORD);
    }
}

/// Asks for a reference to `W`, which is `#` only at the root.
pub fn is_root<W: JsonSchema>(generator: &mut SchemaGenerator) -> bool {
    let reference = generator.subschema_for::<Referenced<W>>();
    let placeholder = Referenced::<W>::json_schema(generator);
    generator.definitions_mut().retain(|_, definition| definition != placeholder.as_value());
    reference.get("$ref").is_some_and(|address| address == "#")
}

/// Passes for `W`, but is never inlined.
struct Referenced<W>(PhantomData<W>);

impl<W: JsonSchema> JsonSchema for Referenced<W> {
    fn schema_name() -> Cow<'static, str> {
        W::schema_name()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "$comment": "a placeholder of mcp-tool" })
    }
}

fn rebase(schema: &mut Schema, address: &str) {
    if let Some(Value::String(reference)) = schema.get_mut("$ref")
        && (reference == "#" || reference.starts_with("#/"))
    {
        reference.replace_range(..1, address);
    }
}
