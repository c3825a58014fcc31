//! The rules on one value, and for each a value that breaks it and no other.

use jsonschema::ValidationError;
use mcp_tool_rules::protocol::MAX_SAFE_INTEGER;
use serde_json::{Value, json};

use crate::schema::{Bound, Examples, JsonType, Node, matching_string};
use crate::text::{brief, quoted};

/// The longest string, and the most items or keys, that a call is made to hold.
const MOST_CHARACTERS: u64 = 100_000;
const MOST_MEMBERS: u64 = 2_000;

/// The keywords that can be broken at a value itself, by the type that they apply to. `format` is
/// not one: it only annotates.
const KEYWORDS: [(Option<JsonType>, &[&str]); 5] = [
    (None, &["type", "enum", "const", "not", "if", "anyOf", "oneOf"]),
    (
        Some(JsonType::Number),
        &["minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf"],
    ),
    (Some(JsonType::String), &["minLength", "maxLength", "pattern"]),
    (Some(JsonType::Array), &["minItems", "maxItems", "uniqueItems", "contains"]),
    (
        Some(JsonType::Object),
        &[
            "additionalProperties",
            "unevaluatedProperties",
            "minProperties",
            "maxProperties",
            "propertyNames",
            "dependentRequired",
            "dependentSchemas",
            "dependencies",
        ],
    ),
];

#[derive(Clone, Copy)]
pub enum Rule<'a> {
    Keyword(&'static str),
    Required(&'a str),
    /// The part of `"type": "integer"` that a server may forget while it checks for a number.
    Whole,
}

impl<'a> Rule<'a> {
    /// The rules of `node`, which has no union left in it.
    pub fn all(node: &Node<'a>) -> Vec<Self> {
        let is_integer = node.kind() == Some(JsonType::Integer);
        let kind = if is_integer { Some(JsonType::Number) } else { node.kind() };
        let applies = |only: Option<JsonType>| only.is_none() || kind.is_none() || only == kind;
        let keywords = KEYWORDS.iter().filter(|(only, _)| applies(*only)).flat_map(|(_, it)| *it);
        let mut rules: Vec<_> =
            keywords.filter(|it| can_refuse(node, it)).map(|it| Self::Keyword(it)).collect();
        rules.extend((is_integer && node.literals().is_none()).then_some(Self::Whole));
        if applies(Some(JsonType::Object)) {
            rules.extend(node.required().into_iter().map(Self::Required));
        }
        rules
    }

    /// Such as `maximum 50`.
    pub fn describe(self, node: &Node) -> String {
        match self {
            Self::Required(name) => format!("required {}", quoted(name)),
            Self::Whole => "no fraction".to_owned(),
            Self::Keyword(keyword) => {
                let values: Vec<_> = node.all(keyword).map(brief).collect();
                format!("{keyword} {}", values.join(" and "))
            }
        }
    }

    /// Values near `valid` in which `jsonschema` finds this rule of `node` broken, and no other.
    pub fn breakers(self, node: &Node, valid: &Value) -> Vec<Value> {
        let (keyword, mut values) = match self {
            Self::Required(name) => ("required", vec![without(valid, name)]),
            Self::Whole => ("type", shifted(valid, &[0.5, -0.5])),
            Self::Keyword(keyword) => (keyword, candidates(keyword, node, valid)),
        };
        // JavaScript would round a larger number, perhaps to one that is allowed.
        values.retain(|it| it.as_f64().is_none_or(|it| it.abs() <= (MAX_SAFE_INTEGER + 1) as f64));
        let mut judged: Vec<_> =
            values.into_iter().map(|it| (broken_keywords(node, &it), it)).collect();
        judged.retain(|(broken, _)| broken.iter().filter(|it| *it != "format").eq([keyword]));
        // One that keeps the format too leaves the server just one reason to refuse.
        judged.sort_by_key(|(broken, _)| broken.len());
        judged.into_iter().map(|(_, value)| value).collect()
    }
}

fn can_refuse(node: &Node, keyword: &str) -> bool {
    node.all(keyword).any(|value| match keyword {
        "type" => node.literals().is_none(),
        "anyOf" | "oneOf" => !node.conditions(keyword).is_empty(),
        "minLength" | "minItems" | "minProperties" => *value != 0,
        "uniqueItems" => *value == true,
        "additionalProperties" | "unevaluatedProperties" => node.child([value]).is_nothing(),
        "propertyNames" => *value != json!({ "type": "string" }),
        _ => true,
    })
}

/// The keywords of `node` that refuse `value`, apart from the unions that it is a branch of.
fn broken_keywords(node: &Node, value: &Value) -> Vec<String> {
    let outermost = |error: ValidationError| {
        let is_plumbing =
            |step: &&str| matches!(*step, "" | "$ref" | "allOf") || step.parse::<usize>().is_ok();
        let keyword =
            error.evaluation_path().as_str().split('/').find(|step| !is_plumbing(step))?;
        match keyword {
            "anyOf" | "oneOf" if node.conditions(keyword).is_empty() => None,
            "then" | "else" => Some("if".to_owned()),
            "minContains" | "maxContains" => Some("contains".to_owned()),
            _ => Some(keyword.to_owned()),
        }
    };
    let mut keywords = Vec::new();
    for part in node.parts() {
        node.document.with_validator(part, |it| {
            keywords.extend(it.iter_errors(value).filter_map(outermost))
        });
    }
    keywords.sort();
    keywords.dedup();
    keywords
}

/// Values that are likely to break `keyword` alone.
fn candidates(keyword: &str, node: &Node, valid: &Value) -> Vec<Value> {
    let too_few =
        |kind| node.count(kind).min.checked_sub(1).map(|size| sized(node, valid, kind, size));
    let too_many =
        |kind| node.count(kind).max.map(|max| sized(node, valid, kind, max.saturating_add(1)));
    let found = match keyword {
        // None is null, or text that reads as the right type: a server may forgive those on purpose.
        "type" if valid.is_array() || valid.is_object() => {
            Some(vec![json!(true), json!("text"), json!({}), json!([])])
        }
        "type" => Some(vec![json!("text"), json!({ "key": "value" }), json!([[]]), json!(true)]),
        "enum" | "const" => Some(unlisted(node, valid)),
        "minimum" | "exclusiveMinimum" => node.lower_bound().map(|bound| beyond(&bound, node)),
        "maximum" | "exclusiveMaximum" => node.upper_bound().map(|bound| beyond(&bound, node)),
        "multipleOf" => {
            step(node).map(|step| shifted(valid, &[1.0, -1.0, step / 2.0, -step / 2.0]))
        }
        "minLength" => too_few(JsonType::String),
        "maxLength" => too_many(JsonType::String),
        "minItems" => too_few(JsonType::Array),
        "maxItems" => too_many(JsonType::Array),
        "minProperties" => too_few(JsonType::Object),
        "maxProperties" => too_many(JsonType::Object),
        "pattern" => Some(mismatches(node, valid)),
        "uniqueItems" => {
            let length = node.count(JsonType::Array).nearest(2) as u64;
            Some(
                sized(node, valid, JsonType::Array, length)
                    .into_iter()
                    .filter_map(with_repeat)
                    .collect(),
            )
        }
        "additionalProperties" | "unevaluatedProperties" => {
            Some(vec![with(valid, "undeclared_key", json!(1))])
        }
        _ => Some(variations(node, valid)),
    };
    found.unwrap_or_default()
}

fn step(node: &Node) -> Option<f64> {
    node.get("multipleOf")?.as_f64()
}

/// A whole number is spelled without a fraction, which some servers would refuse for itself.
fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e18 { json!(value as i64) } else { json!(value) }
}

fn shifted(valid: &Value, shifts: &[f64]) -> Vec<Value> {
    valid.as_f64().into_iter().flat_map(|it| shifts.iter().map(move |by| number(it + by))).collect()
}

/// Numbers just past `bound`.
fn beyond(bound: &Bound, node: &Node) -> Vec<Value> {
    let outwards = if bound.is_upper { 1.0 } else { -1.0 };
    let step = step(node).unwrap_or(1.0);
    let nearest = (bound.value() / step).round();
    [0.0, 1.0, 2.0].map(|steps| number((nearest + steps * outwards) * step)).into()
}

fn unlisted(node: &Node, valid: &Value) -> Vec<Value> {
    let largest = node.literals().into_iter().flatten().filter_map(Value::as_f64).reduce(f64::max);
    let mut values = match valid {
        Value::Bool(boolean) => vec![json!(!boolean)],
        Value::Number(_) => shifted(&json!(largest), &[1.0]),
        _ => Vec::new(),
    };
    values.extend([json!("unlisted"), json!("z")]);
    values
}

/// A `kind` with `size` characters, items or keys, made from `valid` if that can be done.
fn sized(node: &Node, valid: &Value, kind: JsonType, size: u64) -> Vec<Value> {
    if size > if kind == JsonType::String { MOST_CHARACTERS } else { MOST_MEMBERS } {
        return Vec::new();
    }
    let size = size as usize;
    let mut values = match valid {
        Value::String(text) => {
            let kept: String = text.chars().take(size).collect();
            let padding = "a".repeat(size - kept.chars().count());
            vec![json!(format!("{kept}{padding}")), json!(format!("{padding}{kept}"))]
        }
        Value::Array(items) => vec![items.iter().cycle().take(size).cloned().collect()],
        _ => Vec::new(),
    };
    values.extend(Examples::careful().sized(node, kind, size));
    values
}

fn mismatches(node: &Node, valid: &Value) -> Vec<Value> {
    let length = format!("^.{{{}}}$", node.count(JsonType::String).nearest(1).min(1_000));
    let patterns = node.all("pattern").filter_map(Value::as_str);
    let solved = patterns.filter_map(|pattern| matching_string(&[&length], &[pattern]));
    let text = valid.as_str().unwrap_or_default();
    solved.chain([format!("!{text}!"), "!".to_owned(), String::new()]).map(Value::from).collect()
}

fn with_repeat(mut array: Value) -> Option<Value> {
    let first = array.get(0)?.clone();
    *array.get_mut(1)? = first;
    Some(array)
}

/// Small changes to `valid`, for the keywords that have no method of their own.
fn variations(node: &Node, valid: &Value) -> Vec<Value> {
    let mut examples = Examples::careful();
    let mut values = examples.several(&node.child(node.all("not")));
    let keys = valid.as_object().into_iter().flat_map(|members| members.keys());
    values.extend(keys.map(|key| without(valid, key)));
    for name in node.property_names().into_iter().take(100) {
        values.extend(examples.one(&node.property(name)).map(|member| with(valid, name, member)));
    }
    if let Some(member) = examples.one(&node.other_properties()) {
        values.extend(["!", "", "a", &"a".repeat(300)].map(|key| with(valid, key, member.clone())));
    }
    values
}

fn with(object: &Value, key: &str, member: Value) -> Value {
    let mut members = object.as_object().cloned().unwrap_or_default();
    members.insert(key.to_owned(), member);
    members.into()
}

fn without(object: &Value, key: &str) -> Value {
    let mut members = object.as_object().cloned().unwrap_or_default();
    members.shift_remove(key);
    members.into()
}
