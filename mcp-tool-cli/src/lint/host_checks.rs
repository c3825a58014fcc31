//! The kinds of check that the hosts' rules are made of.

use std::collections::HashMap;

use jsonschema::Draft;
use mcp_tool_rules::protocol::MAX_SAFE_INTEGER;
use serde_json::{Map, Value};

use super::host_limits::{Measure, Naming, optional_properties};
use crate::schema::{Address, Bound, Document, HEADER, JsonType, Node, Place, address, subschemas};
use crate::text::{quoted, some_of};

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
    /// A bound on a length or a number of items that is larger than this.
    CountAbove(u64),
    AdvancedPattern,
    EmptyObject,
    LargeInteger,
    Names2020,
    RootNotObject,
    RootWithoutProperties,
    TitleAndHints,
    UnanchoredPattern,
    UnknownNumberFormat,
    UntypedBranch,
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
        Check::CountAbove(most) => uses(&|key| {
            matches!(key, "minLength" | "maxLength" | "minItems" | "maxItems")
                && schema[key].as_f64().is_some_and(|count| count > *most as f64)
        })
        .map(|fault| format!("{fault} above {most}")),
        Check::EmptyObject => {
            let is_empty = schema["properties"].as_object().is_none_or(Map::is_empty);
            fault_if(is(JsonType::Object) && is_empty, "this object has no properties")
        }
        Check::LargeInteger if is(JsonType::Integer) => {
            let node = Node::new(document, [schema]);
            let is_wide = matches!(node.text("format"), Some("int64" | "uint64"));
            let is_large = |bound: Option<Bound>| {
                bound.map_or(is_wide, |it| it.value().abs() > MAX_SAFE_INTEGER as f64)
            };
            fault_if(
                is_large(node.lower_bound()) || is_large(node.upper_bound()),
                "this integer may be past 2^53",
            )
        }
        Check::Names2020 => fault_if(
            is_root && has("$schema") && document.draft == Draft::Draft202012,
            "this schema names 2020-12 in $schema",
        ),
        Check::RootNotObject => fault_if(
            is_root && schema["type"] != "object",
            "this schema's root is not of type object",
        ),
        Check::RootWithoutProperties => fault_if(
            is_root && is(JsonType::Object) && !has("properties"),
            "this schema has no `properties`",
        ),
        Check::UnanchoredPattern => {
            let pattern = schema["pattern"].as_str()?;
            fault_if(
                !(pattern.starts_with('^') && pattern.ends_with('$')),
                "this pattern is not anchored at both ends",
            )
        }
        Check::UnknownNumberFormat if is(JsonType::Integer) || is(JsonType::Number) => {
            let format = schema["format"]
                .as_str()
                .filter(|it| !matches!(*it, "int32" | "int64" | "float" | "double"))?;
            Some(format!("this number has the format {}", quoted(format)))
        }
        Check::UntypedBranch => fault_if(
            place.keyword == "anyOf" && !has("type") && !has("required"),
            "this branch has no type of its own",
        ),
        Check::TypeArray => fault_if(schema["type"].is_array(), "this type is a list"),
        Check::Untyped => fault_if(
            is_value && Node::new(document, [schema]).is_anything(),
            "this schema has no type",
        ),
        _ => None,
    }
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
