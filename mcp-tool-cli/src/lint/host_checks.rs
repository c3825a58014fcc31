//! The kinds of check that the hosts' rules are made of.

use std::collections::HashMap;

use jsonschema::Draft;
use serde_json::Value;

use crate::schema::{Address, Document, HEADER, JsonType, Node, Place, address, subschemas};
use crate::text::{quoted, some_of};
use crate::tool::Tool;

pub enum Check {
    Name(Naming),
    /// The names of the top-level properties.
    ArgumentNames(Naming),
    MetaSchema(Draft),
    PerTool(Measure, usize),
    /// Reported once, at the tool that takes the sum past the limit.
    PerServer(Measure, usize),
    RootKeywords(&'static [&'static str]),
    ClosedAgainst(&'static str),
    Keywords(&'static [&'static str]),
    KeywordsOutside(&'static [&'static str]),
    /// A keyword, and which others may not stand beside it.
    Beside(&'static str, fn(&str) -> bool),
    /// The values that may not be in an `enum` or a `const`, in words and as a test.
    EnumOf(&'static str, fn(&Value) -> bool),
    FormatOutside(&'static [&'static str]),
    LongDescription(usize),
    AdvancedPattern,
    ArrayWithoutItems,
    BooleanSchema,
    MinItemsAboveOne,
    NewerThanDraft7,
    OpenObject,
    OptionalProperty,
    Recursion,
    TypeArray,
    Untyped,
}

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

pub fn fault_at(check: &Check, place: &Place, document: &Document) -> Option<String> {
    let (schema, is_root) = (place.schema, place.parent.is_none());
    let has = |keyword: &str| schema.get(keyword).is_some();
    let uses = |wanted: &dyn Fn(&str) -> bool| {
        let keys = schema.as_object()?.keys().filter(|key| wanted(key));
        let keys = some_of(keys.map(|key| quoted(key)));
        (!keys.is_empty()).then(|| format!("this schema uses {keys}"))
    };
    let fault_if = |holds: bool, fault: &str| holds.then(|| fault.to_owned());
    let is = |kind| {
        has("type") && Node::new(document, [schema]).types().is_some_and(|it| it.contains(&kind))
    };
    let is_value =
        matches!(place.keyword, "properties" | "items" | "prefixItems" | "anyOf" | "oneOf");
    match check {
        Check::ArgumentNames(naming)
            if place.keyword == "properties" && place.parent == Some(0) =>
        {
            naming.fault(place.name?, None)
        }
        Check::RootKeywords(keywords) if is_root => {
            uses(&|key| keywords.contains(&key)).map(|fault| fault + " at its root")
        }
        Check::ClosedAgainst(name) if is_root && document.node().property(name).is_nothing() => {
            Some(format!("this schema refuses {}", quoted(name)))
        }
        Check::Keywords(keywords) => uses(&|key| keywords.contains(&key)),
        // A header is for the client, so a model loses nothing with it.
        Check::KeywordsOutside(keywords) => {
            uses(&|key| !keywords.contains(&key) && (key != HEADER || !keywords.contains(&"$ref")))
        }
        Check::Beside(keyword, is_refused) if has(keyword) => {
            uses(&|key| key != *keyword && is_refused(key))
                .map(|fault| format!("{fault} beside {keyword}"))
        }
        Check::NewerThanDraft7 if document.root.get("$schema").is_none() => uses(&|key| {
            matches!(
                key,
                "prefixItems"
                    | "dependentRequired"
                    | "dependentSchemas"
                    | "minContains"
                    | "maxContains"
            ) || key.starts_with("unevaluated")
        }),
        Check::EnumOf(what, is_refused) => {
            let mut values =
                schema["enum"].as_array().into_iter().flatten().chain(schema.get("const"));
            values.any(is_refused).then(|| format!("this enum holds {what}"))
        }
        Check::FormatOutside(formats) => {
            let format = schema["format"].as_str().filter(|format| !formats.contains(format))?;
            Some(format!("this schema has the format {}", quoted(format)))
        }
        Check::LongDescription(most) => (schema["description"].as_str()?.chars().count() > *most)
            .then(|| format!("this description is longer than {most} characters")),
        Check::AdvancedPattern => {
            let pattern = schema["pattern"].as_str()?.replace(r"\\", "");
            let marks = [r"\p{", r"\P{", "(?=", "(?!", "(?<=", "(?<!", r"\1", r"\k<"];
            fault_if(
                marks.iter().any(|mark| pattern.contains(mark)),
                "this pattern has lookaround, a backreference or a Unicode property",
            )
        }
        Check::ArrayWithoutItems => {
            fault_if(is(JsonType::Array) && !has("items"), "this array has no items")
        }
        Check::BooleanSchema => {
            fault_if(is_value && schema.is_boolean(), "this schema is a boolean")
        }
        Check::MinItemsAboveOne => {
            fault_if(schema["minItems"].as_f64()? > 1.0, "minItems is above 1")
        }
        Check::OpenObject => {
            let is_object =
                is(JsonType::Object) && !has("anyOf") && !has("oneOf") || has("properties");
            fault_if(is_object && schema["additionalProperties"] != false, "this object is open")
        }
        Check::OptionalProperty => {
            let optional = optional_properties(schema);
            (!optional.is_empty()).then(|| {
                format!(
                    "this object does not require {}",
                    some_of(optional.into_iter().map(quoted))
                )
            })
        }
        Check::TypeArray => fault_if(schema["type"].is_array(), "this type is a list"),
        Check::Untyped => fault_if(
            is_value && Node::new(document, [schema]).is_anything(),
            "this schema has no type",
        ),
        _ => None,
    }
}

fn optional_properties(schema: &Value) -> Vec<&str> {
    let required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let required: std::collections::HashSet<_> = required.collect();
    let names = schema["properties"].as_object().into_iter().flat_map(|it| it.keys());
    names.map(String::as_str).filter(|name| !required.contains(name)).collect()
}

/// A schema below `schema` that leads back to one around it. `is_open` remembers the visits.
pub fn recursive_reference<'a>(
    document: &Document<'a>,
    schema: &'a Value,
    is_open: &mut HashMap<Address, bool>,
) -> Option<&'a Value> {
    is_open.insert(address(schema), true);
    let inner = subschemas(schema).into_iter().map(|it| it.2).chain(document.target(schema));
    let found = inner.into_iter().find_map(|inner| match is_open.get(&address(inner)) {
        Some(open) => open.then_some(schema),
        None => recursive_reference(document, inner, is_open),
    });
    is_open.insert(address(schema), false);
    found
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
