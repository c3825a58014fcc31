//! Recognising, without reading a definition, a schema that is just a use of it.

use serde_json::{Value, json};

use super::document::Document;
use super::walk::{Address, address, is_annotation};

/// A use of a definition that adds no rule to it, but may allow null.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BareReference {
    pub target: Address,
    pub is_nullable: bool,
}

impl BareReference {
    pub(super) fn of(schema: &Value, document: &Document) -> Option<Self> {
        let mut rules = schema.as_object()?.iter().filter(|(keyword, _)| !is_annotation(keyword));
        let (keyword, value) = rules.next().filter(|_| rules.next().is_none())?;
        match (keyword.as_str(), value.as_array().map(Vec::as_slice)) {
            ("$ref", _) => {
                Some(Self { target: address(document.target(schema)?), is_nullable: false })
            }
            ("allOf", Some([only])) => Self::of(only, document),
            ("anyOf", Some([inner, null] | [null, inner]))
                if *null == json!({ "type": "null" }) =>
            {
                Some(Self { is_nullable: true, ..Self::of(inner, document)? })
            }
            _ => None,
        }
    }
}
