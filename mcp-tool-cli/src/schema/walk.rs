//! Which keywords hold subschemas, and where each subschema stands.

use jsonschema::Draft;
use serde_json::Value;

/// Tells one subschema from an equal one elsewhere in the same document.
pub type Address = usize;

pub fn address(value: &Value) -> Address {
    std::ptr::from_ref(value).addr()
}

/// A subschema, and how its parent holds it.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub schema: &'a Value,
    /// The parent's keyword, such as `properties`. Empty for the root, and `$ref` for a schema
    /// that only a reference leads to.
    pub keyword: &'a str,
    /// Its name under a keyword that holds named schemas.
    pub name: Option<&'a str>,
    /// The parent's index among the document's places.
    pub parent: Option<usize>,
}

/// What the value of a keyword is made of.
pub enum Holds {
    NamedSchemas,
    /// One schema, or an array of them.
    Schemas,
    Data,
}

impl Holds {
    pub fn of(keyword: &str) -> Self {
        match keyword {
            "properties" | "patternProperties" | "dependentSchemas" | "dependencies" | "$defs"
            | "definitions" => Self::NamedSchemas,
            "allOf"
            | "anyOf"
            | "oneOf"
            | "prefixItems"
            | "items"
            | "additionalItems"
            | "unevaluatedItems"
            | "contains"
            | "additionalProperties"
            | "unevaluatedProperties"
            | "propertyNames"
            | "not"
            | "if"
            | "then"
            | "else"
            | "contentSchema" => Self::Schemas,
            _ => Self::Data,
        }
    }
}

/// The schemas directly inside `schema`, each with its keyword and its name if it has one.
pub fn subschemas(schema: &Value) -> Vec<(&str, Option<&str>, &Value)> {
    let mut found = Vec::new();
    for (keyword, value) in schema.as_object().into_iter().flatten() {
        let keyword = keyword.as_str();
        match (Holds::of(keyword), value) {
            (Holds::NamedSchemas, Value::Object(named)) => {
                found.extend(named.iter().map(|(name, it)| (keyword, Some(name.as_str()), it)));
            }
            (Holds::Schemas, Value::Array(listed)) => {
                found.extend(listed.iter().map(|it| (keyword, None, it)))
            }
            (Holds::Schemas, _) => found.push((keyword, None, value)),
            _ => {}
        }
    }
    found.retain(|(_, _, schema)| schema.is_object() || schema.is_boolean());
    found
}

/// Whether `keyword` by itself has no say in which values a schema accepts.
pub fn is_annotation(keyword: &str) -> bool {
    let describes = matches!(
        keyword,
        "title"
            | "description"
            | "default"
            | "examples"
            | "deprecated"
            | "readOnly"
            | "writeOnly"
            | "$comment"
            | "$schema"
            | "$id"
            | "id"
            | "$anchor"
            | "$defs"
            | "definitions"
            | "contentEncoding"
            | "contentMediaType"
            | "contentSchema"
    );
    let known = |draft: &Draft| draft.is_known_keyword(keyword);
    describes || ![Draft::Draft202012, Draft::Draft201909, Draft::Draft7].iter().any(known)
}
