//! Holds a provider's schema to its promise: with the rules that it states in words, it allows just
//! what the type reads. `jsonschema` judges, once those words have been turned back into keywords.

use mcp_tool::InvalidArguments;
use serde_json::{Value, json};

use crate::values::Generator;

/// A part of each format's words, and its name.
const FORMATS: &[(&str, &str)] = &[
    ("a date, ", "date"),
    ("a date and time", "date-time"),
    ("a time ", "time"),
    ("an ISO 8601 duration", "duration"),
    ("an email address", "email"),
    ("a host name", "hostname"),
    ("an IPv4", "ipv4"),
    ("an IPv6", "ipv6"),
    ("an absolute URI", "uri"),
    ("a UUID", "uuid"),
];

/// How the values that a schema allows have fared.
#[derive(Debug, Default)]
pub struct Tally {
    pub read: usize,
    pub refused_by_words: usize,
}

/// Generates `count` values, and calls `read` on those that the schema allows.
pub fn check(
    schema: &str,
    read: fn(&Value) -> Result<(), InvalidArguments>,
    count: usize,
    tally: &mut Tally,
) {
    let mut keywords: Value = serde_json::from_str(schema).unwrap();
    visit(&mut keywords, &spell_out_nullable);
    let mut with_words = keywords.clone();
    let is_closed = lines(&keywords).any(|line| line.starts_with("Send only the keys"));
    visit(&mut with_words, &|node| restore(node, is_closed));
    let (allows, allows_with_words) = (validator(&keywords), validator(&with_words));
    let has_null = |schema: &Value| {
        schema["anyOf"].as_array().is_some_and(|it| it.contains(&json!({ "type": "null" })))
    };
    let properties = keywords["properties"].as_object().unwrap().iter();
    let takes_null: Vec<_> =
        properties.filter(|it| has_null(it.1)).map(|it| it.0.clone()).collect();

    // Values for the first break the words more often, and values for the second keep them.
    let mut generators = [Generator::new(keywords, 1), Generator::new(with_words, 2)];
    let mut rng = fastrand::Rng::with_seed(3);
    for index in 0..count {
        let mut value = generators[index % 2].arguments();
        // A model that must send every key sends null for most of them.
        for (key, member) in value.as_object_mut().unwrap() {
            if rng.bool() && takes_null.contains(key) {
                *member = Value::Null;
            }
        }
        if !allows.is_valid(&value) || has_wide_number(&value) {
            continue;
        }
        match (read(&value), allows_with_words.is_valid(&value)) {
            (Ok(()), true) => tally.read += 1,
            (Err(_), false) => tally.refused_by_words += 1,
            (Err(error), true) => panic!("{schema}\nallows {value}\n{error}"),
            // An open object drops the keys that no schema without `additionalProperties` rules out.
            (Ok(()), false) if is_closed && has_only_stray_keys(&allows_with_words, &value) => {}
            (Ok(()), false) => panic!("{schema}\nrules out {value}, which was read"),
        }
    }
}

fn validator(schema: &Value) -> jsonschema::Validator {
    jsonschema::draft202012::options().should_validate_formats(true).build(schema).unwrap()
}

fn has_only_stray_keys(validator: &jsonschema::Validator, value: &Value) -> bool {
    validator.iter_errors(value).all(|error| error.kind().keyword() == "additionalProperties")
}

/// No schema states what a 32-bit type can hold.
fn has_wide_number(value: &Value) -> bool {
    match value {
        Value::Number(number) => number.as_f64().unwrap().abs() > f64::from(i32::MAX),
        Value::Array(items) => items.iter().any(has_wide_number),
        Value::Object(members) => members.values().any(has_wide_number),
        _ => false,
    }
}

/// Calls `change` on each schema, from the inside out.
fn visit(node: &mut Value, change: &dyn Fn(&mut Value)) {
    for (keyword, inner) in node.as_object_mut().unwrap() {
        match (keyword.as_str(), inner) {
            ("properties" | "$defs", Value::Object(all)) => {
                all.values_mut().for_each(|it| visit(it, change))
            }
            ("anyOf", Value::Array(all)) => all.iter_mut().for_each(|it| visit(it, change)),
            ("items", item) => visit(item, change),
            _ => {}
        }
    }
    change(node);
}

fn spell_out_nullable(node: &mut Value) {
    if node.as_object_mut().unwrap().remove("nullable").is_some() {
        *node = json!({ "anyOf": [node, { "type": "null" }] });
    }
}

fn lines(node: &Value) -> impl Iterator<Item = &str> {
    node["description"].as_str().unwrap_or_default().lines()
}

fn restore(node: &mut Value, is_closed: bool) {
    for (keyword, value) in Vec::from_iter(lines(node).flat_map(keywords_of)) {
        node[keyword] = value;
    }
    if let Some(properties) = node["properties"].as_object() {
        let rules = properties.keys().flat_map(|tag| variant_rules(node, tag));
        node["allOf"] = rules.chain([json!({})]).collect();
        if is_closed {
            node["additionalProperties"] = false.into();
        }
    }
}

fn keywords_of(line: &str) -> Vec<(String, Value)> {
    let parse = |text: &str| serde_json::from_str::<Value>(text).ok();
    let one = |keyword: &str, value: Value| vec![(keyword.to_owned(), value)];
    if let Some(pattern) = line.strip_prefix("Must match the regular expression ") {
        return one("pattern", pattern.into());
    }
    let Some(rule) = line.strip_prefix("Must ").and_then(|it| it.strip_suffix('.')) else {
        return Vec::new();
    };
    if let Some(values) = rule.strip_prefix("be one of ").and_then(|it| parse(&format!("[{it}]"))) {
        return one("enum", values);
    }
    if let Some((_, name)) = FORMATS.iter().find(|it| rule.starts_with(&format!("be {}", it.0))) {
        return one("format", json!(name));
    }
    let (lower, upper, extent) = match *Vec::from_iter(rule.split(' ')) {
        ["not", "be", "0"] => return one("not", json!({ "const": 0 })),
        ["not", "repeat", "an", "item"] => return one("uniqueItems", true.into()),
        ["be", "a", "multiple", "of", divisor] => {
            return one("multipleOf", parse(divisor).unwrap());
        }
        ["be", ref extent @ ..] => ("minimum", "maximum", extent.to_vec()),
        ["have", ref extent @ .., "item" | "items"] => ("minItems", "maxItems", extent.to_vec()),
        ["have", ref extent @ .., "character" | "characters"] => {
            ("minLength", "maxLength", extent.to_vec())
        }
        _ => return Vec::new(),
    };
    let bounds = extent.windows(2).filter_map(|pair| Some((pair[0], parse(pair[1])?)));
    let keywords = |(word, number): (&str, Value)| match word {
        "from" | "least" => one(lower, number),
        "to" | "most" => one(upper, number),
        "above" => one("exclusiveMinimum", number),
        "below" => one("exclusiveMaximum", number),
        "exactly" => [one(lower, number.clone()), one(upper, number)].concat(),
        _ => Vec::new(),
    };
    bounds.flat_map(keywords).collect()
}

/// What the words say of each variant, where `tag` is the tag of an enum that is merged into `object`.
fn variant_rules(object: &Value, tag: &str) -> Vec<Value> {
    let properties = &object["properties"];
    // The tag of an enum within a variant takes null too.
    let listing = properties[tag]["anyOf"].get(0).unwrap_or(&properties[tag]);
    let keys_of = |name: &Value| {
        let opening = format!("- {}:", name.as_str().unwrap_or_default());
        let line = lines(listing).find(|line| line.starts_with(&opening));
        let keys = line.and_then(|line| line.rsplit_once(" Takes ")?.1.strip_suffix('.'));
        Vec::from_iter(keys.into_iter().flat_map(|keys| keys.split(", ")))
    };
    if !lines(listing).any(|line| line.ends_with("unless the chosen value takes it.")) {
        return Vec::new();
    }
    let names = listing["enum"].as_array().unwrap();
    let rule = |name: &Value| {
        let (mut forms, mut required) = (json!({}), Vec::new());
        for key in names.iter().flat_map(keys_of) {
            forms[key.trim_end_matches(" (optional)")] = json!({ "type": "null" });
        }
        for listed in keys_of(name) {
            let key = listed.trim_end_matches(" (optional)");
            let ending = format!(" when {tag} is {name}.");
            let position = lines(&properties[key]).find_map(|line| {
                line.strip_prefix("Use form ")?.strip_suffix(&ending)?.parse::<usize>().ok()
            });
            let form = position.map_or(json!({}), |it| properties[key]["anyOf"][it - 1].clone());
            forms[key] = match key == listed {
                true => json!({ "allOf": [form, { "not": { "type": "null" } }] }),
                false => json!({ "anyOf": [form, { "type": "null" }] }),
            };
            required.extend((key == listed).then_some(key));
        }
        let must_be_sent = if name.is_null() { json!([]) } else { json!([tag]) };
        json!({
            "if": { "properties": { tag: { "const": name } }, "required": must_be_sent },
            "then": { "properties": forms, "required": required },
        })
    };
    names.iter().chain([&Value::Null]).map(rule).collect()
}
