//! Warnings about schemas that are valid, but leave a model guessing or a server exposed.

use std::collections::{HashMap, HashSet};

use mcp_tool_rules::Format;
use mcp_tool_rules::pattern::Pattern;
use serde_json::Value;

use super::findings::{Findings, Schema};
use super::rules::{self, Rule};
use crate::schema::{JsonType, Node, Place, address};
use crate::text::{brief, quoted, suggestion};

/// Past this, Codex strips a schema of its descriptions and then of its structure.
pub const LARGE_SCHEMA_BYTES: usize = 5_000;

/// Keywords whose subschemas apply to the same value as the schema that holds them.
const IN_PLACE: [&str; 9] =
    ["allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependentSchemas", "dependencies"];

/// Where a schema contradicts itself.
pub fn check_consistency(schema: &Schema, findings: &mut Findings) {
    let mut declared_at = HashMap::new();
    for (index, place) in schema.document.places.iter().enumerate() {
        if place.schema.get("nullable").is_some() {
            let reason = "`nullable` is OpenAPI's word, which validators ignore or refuse";
            let fix = "remove it; if null is a value here, add a branch of type null";
            findings.add(
                &rules::NULLABLE_KEYWORD,
                &schema.at_keyword(place.schema, "nullable"),
                reason,
                fix,
            );
        }
        if let Some(default) = place.schema.get("default")
            && !Node::new(schema.document, [place.schema]).may_accept(default)
        {
            let reason =
                format!("the default {} is not valid against its own schema", brief(default));
            let fix = if default.is_null() {
                "remove it, or allow null"
            } else {
                "correct the default or the schema"
            };
            findings.add(
                &rules::INVALID_DEFAULT,
                &schema.at_keyword(place.schema, "default"),
                reason,
                fix,
            );
        }
        if let Some(required) = place.schema["required"].as_array()
            && let holder = past_all_of(schema, index)
            && let Some(declared) =
                declared_at.entry(holder).or_insert_with(|| declared_names(schema, holder))
        {
            for (position, name) in required.iter().enumerate() {
                let Some(name) = name.as_str().filter(|name| !declared.contains(name)) else {
                    continue;
                };
                let hint = suggestion(name, declared.iter().copied().take(100));
                let reason =
                    format!("{} is required, but no property has that name{hint}", quoted(name));
                let pointer = format!("{}/{position}", schema.at_keyword(place.schema, "required"));
                findings.add(
                    &rules::UNDECLARED_REQUIRED,
                    &pointer,
                    reason,
                    "declare the property, or remove the name",
                );
            }
        }
    }
}

/// The place at `index`, or the one that it is merged into. All the members of an `allOf` share it.
fn past_all_of(schema: &Schema, index: usize) -> usize {
    match schema.document.places[index] {
        Place { keyword: "allOf", parent: Some(parent), .. } => past_all_of(schema, parent),
        _ => index,
    }
}

/// The properties declared for the value that the place at `index` applies to. `None` where
/// undeclared names are expected, or may be declared by whatever refers to this place.
fn declared_names<'a>(schema: &'a Schema, index: usize) -> Option<indexmap::IndexSet<&'a str>> {
    let mut around = Vec::new();
    for place in schema.document.ancestry(index) {
        around.push(place.schema);
        let is_mixin = matches!(place.keyword, "$defs" | "definitions")
            && place.schema.get("properties").is_none();
        if place.keyword == "not" || is_mixin {
            return None;
        } else if !IN_PLACE.contains(&place.keyword) {
            break;
        }
    }
    let is_outermost = around.len() == 1;
    let node = Node::new(schema.document, around);
    let others = node.other_properties();
    if node.get("patternProperties").is_some() || !(others.is_anything() || others.is_nothing()) {
        return None;
    }
    let branches = is_outermost.then(|| node.branches()).flatten().unwrap_or_default();
    Some(branches.iter().chain([&node]).flat_map(Node::property_names).collect())
}

/// What a model is not told about the arguments, and what they leave unlimited.
pub fn check_arguments(schema: &Schema, findings: &mut Findings) {
    let document = schema.document;
    let bytes = document.root.to_string().len();
    if bytes > LARGE_SCHEMA_BYTES {
        let reason = format!(
            "the input schema takes {bytes} bytes; past {LARGE_SCHEMA_BYTES}, some hosts cut it down"
        );
        findings.add(
            &rules::LARGE_SCHEMA,
            &schema.at(document.root),
            reason,
            "split the tool, or shorten its descriptions",
        );
    }
    let (mut reported, mut is_described_inside) = (HashSet::new(), HashMap::new());
    for (index, place) in document.places.iter().enumerate() {
        if !describes_a_value(schema, index) {
            continue;
        }
        let node = Node::new(document, [place.schema]);
        // A definition is looked into once, however many uses it has.
        let reference = node.bare_reference();
        let known = reference.and_then(|it| is_described_inside.get(&it)).copied();
        let alternatives =
            known.is_none().then(|| node.alternatives()).flatten().unwrap_or_default();
        let has_text =
            |part: &&Value| part["description"].as_str().is_some_and(|it| !it.trim().is_empty());
        let is_explained = known.unwrap_or_else(|| {
            node.literals().is_some_and(|values| values.len() == 1)
                || node.is_nothing()
                || alternatives
                    .iter()
                    .chain([&node])
                    .any(|it| it.parts().iter().skip(1).any(has_text))
        });
        is_described_inside.extend(reference.zip(Some(is_explained)));
        if let Place { keyword: "properties", name: Some(name), .. } = place
            && !(is_explained || has_text(&place.schema))
        {
            let reason = format!("the argument {} has no description", quoted(name));
            findings.add(
                &rules::UNDESCRIBED_ARGUMENT,
                &schema.at(place.schema),
                reason,
                "say what it means and what form it takes",
            );
        }
        if Node::are_every_type(&alternatives) {
            let reason = "this may be any JSON value, so a model has to guess its form";
            let fix = "give it a concrete type, such as a struct or an enum";
            findings.add(&rules::ANY_VALUE, &schema.at(place.schema), reason, fix);
            continue;
        }
        for alternative in alternatives.iter().filter(|it| it.literals().is_none()) {
            // Reported where the type is written, so once for a definition however often it is used.
            let typed = alternative.parts().iter().rev().find(|part| part.get("type").is_some());
            let owner: &Value = typed.unwrap_or(&place.schema);
            if let Some((rule, reason, fix)) = looseness(alternative, index == 0)
                && reported.insert((rule.id, address(owner)))
            {
                findings.add(rule, &schema.at(owner), reason, fix);
            }
        }
    }
}

/// Whether the place at `index` introduces a value, and does not just add a condition to one.
fn describes_a_value(schema: &Schema, index: usize) -> bool {
    let mut keywords = schema.document.ancestry(index).map(|place| place.keyword);
    let holds_values = |keyword| {
        matches!(
            keyword,
            "" | "properties"
                | "patternProperties"
                | "additionalProperties"
                | "items"
                | "prefixItems"
        )
    };
    let holds_types =
        |keyword| matches!(keyword, "allOf" | "anyOf" | "oneOf" | "$defs" | "definitions" | "$ref");
    keywords.next().is_some_and(holds_values)
        && keywords.all(|it| holds_values(it) || holds_types(it))
}

fn looseness(node: &Node, is_root: bool) -> Option<(&'static Rule, &'static str, &'static str)> {
    let kind = node.likely_kind()?;
    let is_limited = node.count(kind).max.is_some();
    match kind {
        JsonType::String if !is_limited && !is_short_text(node) => Some((
            &rules::UNBOUNDED_STRING,
            "this string may be of any length",
            "add maxLength, or list its values in enum",
        )),
        JsonType::Integer | JsonType::Number => {
            let (reason, fix) = match (node.lower_bound(), node.upper_bound()) {
                (None, None) => ("this number has no bounds", "add minimum and maximum"),
                (None, Some(_)) => ("this number has no lower bound", "add minimum"),
                (Some(_), None) => ("this number has no upper bound", "add maximum"),
                (Some(_), Some(_)) => return None,
            };
            Some((&rules::UNBOUNDED_NUMBER, reason, fix))
        }
        JsonType::Array => {
            let items = node.other_items();
            let is_small_set = node.is("uniqueItems") && items.literals().is_some();
            let is_unbounded = !(is_limited || is_small_set || items.is_nothing());
            is_unbounded.then_some((
                &rules::UNBOUNDED_ARRAY,
                "this array may have any number of items",
                "add maxItems",
            ))
        }
        JsonType::Object => {
            let is_free_form = !is_root
                && node.get("additionalProperties").is_some()
                && node.property_names().is_empty();
            (node.other_properties().is_anything() && !is_free_form).then_some((
                &rules::OPEN_OBJECT,
                "this object allows undeclared keys, so a misspelled one goes unnoticed",
                r#"add "additionalProperties": false"#,
            ))
        }
        _ => None,
    }
}

fn is_short_text(node: &Node) -> bool {
    let is_finite = |pattern: &str| {
        let hir = Pattern::new(pattern).ok().and_then(|it| regex_syntax::parse(it.regex()).ok());
        pattern.starts_with('^')
            && pattern.ends_with('$')
            && hir.is_some_and(|it| it.properties().maximum_len().is_some())
    };
    node.text("format").and_then(Format::from_name).is_some_and(|format| format != Format::Uri)
        || node.text("pattern").is_some_and(is_finite)
}
