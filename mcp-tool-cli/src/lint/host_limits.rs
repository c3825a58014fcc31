//! The limits that hosts put on names and sizes.

use serde_json::Value;

use crate::schema::{Document, Place};
use crate::text::quoted;
use crate::tool::Tool;

pub struct Naming {
    /// What it may hold besides letters and digits, if that is limited.
    pub punctuation: Option<&'static str>,
    pub starts_with_letter: bool,
    pub most: usize,
    /// How many characters the host puts in front, given the length of the server's name.
    pub prefix: fn(Option<usize>) -> usize,
}

#[derive(Clone, Copy)]
pub enum Measure {
    Tools,
    DescriptionBytes,
    SchemaBytes,
    Properties,
    OptionalProperties,
    UnionProperties,
    Levels,
    EnumValues,
    NameCharacters,
}

impl Naming {
    pub fn fault(&self, name: &str, server_name_length: Option<usize>) -> Option<String> {
        let is_foreign = |c: &char| {
            !c.is_ascii_alphanumeric() && self.punctuation.is_some_and(|it| !it.contains(*c))
        };
        let (length, room) =
            (name.chars().count(), self.most.saturating_sub((self.prefix)(server_name_length)));
        let fault = if let Some(c) = name.chars().find(is_foreign) {
            format!("holds {}", quoted(&c.to_string()))
        } else if self.starts_with_letter
            && !name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        {
            "does not start with a letter or `_`".to_owned()
        } else if length > room || length == 0 {
            format!("has {length} characters, where 1 to {room} fit")
        } else {
            return None;
        };
        Some(format!("the name {} {fault}", quoted(name)))
    }
}

impl Measure {
    pub fn of(self, tool: Tool, document: &Document) -> (usize, &'static str) {
        let schemas = || document.places.iter().map(|place| place.schema);
        let properties = || document.places.iter().filter(|place| place.keyword == "properties");
        let literals = || {
            schemas()
                .flat_map(|it| it["enum"].as_array().into_iter().flatten().chain(it.get("const")))
        };
        match self {
            Self::Tools => (1, "tools"),
            Self::DescriptionBytes => {
                (tool.description().map_or(0, str::len), "bytes of description")
            }
            Self::SchemaBytes => (document.root.to_string().len(), "bytes of input schema"),
            Self::Properties => (properties().count(), "properties"),
            Self::OptionalProperties => {
                (schemas().map(|it| optional_properties(it).len()).sum(), "optional parameters")
            }
            Self::UnionProperties => {
                let is_union = |place: &&Place| {
                    place.schema.get("anyOf").is_some() || place.schema["type"].is_array()
                };
                (properties().filter(is_union).count(), "parameters with a union type")
            }
            Self::Levels => {
                let levels = |index| {
                    document.ancestry(index).filter(|it| it.keyword == "properties").count()
                };
                ((0..document.places.len()).map(levels).max().unwrap_or(0), "levels of objects")
            }
            Self::EnumValues => (literals().count(), "enum values"),
            Self::NameCharacters => {
                let names = document.places.iter().filter_map(|place| place.name);
                let texts = names.chain(literals().filter_map(Value::as_str));
                (texts.map(|text| text.chars().count()).sum(), "characters of names and values")
            }
        }
    }
}

pub fn optional_properties(schema: &Value) -> Vec<&str> {
    let required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let required: std::collections::HashSet<_> = required.collect();
    let names = schema["properties"].as_object().into_iter().flat_map(|it| it.keys());
    names.map(String::as_str).filter(|name| !required.contains(name)).collect()
}
