//! `diff` never passes a random change for which `jsonschema` finds a value that breaks.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::diff::{breaks, check_evidence, diff};
use crate::random::Random;
use crate::support::{items, validator};

const DIALECTS: [&str; 4] = [
    "http://json-schema.org/draft-06/schema#",
    "http://json-schema.org/draft-07/schema#",
    "https://json-schema.org/draft/2019-09/schema",
    "https://json-schema.org/draft/2020-12/schema",
];

/// The key that `Random::instance` gives to undeclared members.
const EXTRA: &str = "extra0";

/// The pointers to `schema` and the schemas in it that describe values.
fn places(schema: &Value, pointer: String, found: &mut Vec<String>) {
    for keyword in ["properties", "$defs"] {
        for (name, inner) in schema[keyword].as_object().into_iter().flatten() {
            places(inner, format!("{pointer}/{keyword}/{name}"), found);
        }
    }
    for keyword in ["anyOf", "oneOf", "allOf"] {
        for (index, inner) in schema[keyword].as_array().into_iter().flatten().enumerate() {
            places(inner, format!("{pointer}/{keyword}/{index}"), found);
        }
    }
    for keyword in ["items", "additionalProperties"].into_iter().filter(|it| schema[it].is_object())
    {
        places(&schema[keyword], format!("{pointer}/{keyword}"), found);
    }
    found.push(pointer);
}

/// One of the schemas in `root` that are `wanted`.
fn somewhere<'a>(
    random: &mut Random,
    root: &'a mut Value,
    wanted: impl Fn(&Value) -> bool,
) -> Option<&'a mut Value> {
    let mut found = Vec::new();
    places(root, String::new(), &mut found);
    found.retain(|pointer| root.pointer(pointer).is_some_and(&wanted));
    root.pointer_mut(&random.rng.choice(found)?)
}

/// Adds a keyword that is rare, or that the dialects read differently.
fn add_rare_keyword(random: &mut Random, root: &mut Value) {
    let reference = json!({ "$ref": "#/$defs/e" });
    let rare = json!({
        "required": ["a"], "maxProperties": 1, "minProperties": 1, "propertyNames": { "maxLength": 1 },
        "unevaluatedProperties": false, "patternProperties": { "^e": random.schema(0) },
        "dependentRequired": { "a": ["b"] }, "dependencies": { "b": ["c"] },
        "contains": random.schema(0), "unevaluatedItems": false, "format": "uuid", "contentEncoding": "base64",
        "anyOf": [{ "required": ["a"], "not": { "properties": { "a": reference } } }, { "required": ["b"] }],
        "if": { "required": ["a"] }, "then": { "required": ["c"] }, "not": random.schema(0),
    });
    let (keyword, value) = random.rng.choice(rare.as_object().unwrap()).unwrap();
    let is_reference = random.rng.u8(..4) == 0;
    if let Some(schema) = somewhere(random, root, |it| it.get("$ref").is_some() == is_reference) {
        schema[keyword] = value.clone();
    }
}

fn change(random: &mut Random, root: &mut Value, side: &str) {
    match random.rng.u8(..6) {
        0 => root["$schema"] = json!(random.rng.choice(DIALECTS)),
        1 => add_rare_keyword(random, root),
        2 | 3 => {
            // A new optional argument in an open object that is no map is the stated exception.
            let may_grow = |it: &Value| {
                it["type"] == "object"
                    && (side == "outputSchema" || it.get("additionalProperties").is_some())
            };
            let property = random.schema(1);
            if let Some(object) = somewhere(random, root, may_grow) {
                object["properties"][EXTRA] = property;
            }
        }
        _ => random.mutate(root),
    }
}

/// The changes to each of many tools, whose schemas on one `side` are these pairs.
fn diff_all(side: &str, pairs: &[[Value; 2]]) -> Vec<Vec<Value>> {
    let [old, new] = [0, 1].map(|version| -> Value {
        let tool = |(index, pair): (usize, &[Value; 2])| {
            let mut tool =
                json!({ "name": index.to_string(), "inputSchema": { "type": "object" } });
            tool[side] = pair[version].clone();
            tool
        };
        pairs.iter().enumerate().map(tool).collect()
    });
    let mut changes = vec![Vec::new(); pairs.len()];
    for change in items(&diff(&old, &new, "json").json()["changes"]) {
        let index: usize = change["tool"].as_str().unwrap().parse().unwrap();
        check_evidence(change, &old[index], &new[index]);
        changes[index].push(change.clone());
    }
    changes
}

fn no_break_is_missed(side: &str, seed: u64) {
    // SEED=n tries other cases.
    let mut random = Random::new(std::env::var("SEED").map_or(seed, |it| it.parse().unwrap()));
    let mut pair = || {
        let mut old = random.root();
        (0..random.rng.u8(..3)).for_each(|_| add_rare_keyword(&mut random, &mut old));
        if random.rng.u8(..3) == 0 {
            old["$schema"] = json!(random.rng.choice(DIALECTS));
        }
        let mut new = old.clone();
        change(&mut random, &mut new, side);
        [old, new]
    };
    let pairs: Vec<_> = (0..600).map(|_| pair()).collect();
    let mut passed = 0;
    for ([old, new], changes) in pairs.iter().zip(diff_all(side, &pairs)) {
        if changes.iter().any(breaks) {
            continue;
        }
        passed += 1;
        let (sent, received) = if side == "inputSchema" { (old, new) } else { (new, old) };
        let (sends, receives) = (validator(sent), validator(received));
        for value in (0..200).map(|_| random.instance(sent)) {
            let is_refused = sends.is_valid(&value) && !receives.is_valid(&value);
            assert!(!is_refused, "{old}\n{new}\n{value}\n{changes:?}");
        }
    }
    assert!((200..570).contains(&passed), "{passed} of 600 changes passed");
}

#[test]
fn no_call_that_worked_is_refused_unnoticed() {
    no_break_is_missed("inputSchema", 11);
}

#[test]
fn no_new_result_is_refused_unnoticed() {
    no_break_is_missed("outputSchema", 12);
}

/// The headers that a client sends with `arguments`.
fn headers(schema: &Value, arguments: &Value) -> HashMap<String, Value> {
    let mut sent = HashMap::new();
    for (key, property) in schema["properties"].as_object().into_iter().flatten() {
        let Some(value) = arguments.get(key) else { continue };
        sent.extend(
            property["x-mcp-header"].as_str().map(|name| (name.to_lowercase(), value.clone())),
        );
        sent.extend(headers(property, value));
    }
    sent
}

#[test]
fn no_call_lacks_a_header_unnoticed() {
    let mut random = Random::new(13);
    let add_header = |random: &mut Random, root: &mut Value, key: &str| {
        let header =
            json!({ "type": "string", "x-mcp-header": random.rng.choice(["A", "a", "B"]) });
        let mut object = root;
        while object["properties"]["a"]["type"] == "object" && random.rng.bool() {
            object = &mut object["properties"]["a"];
        }
        object["properties"][key] = header;
    };
    let mut pair = || {
        let mut old = random.root();
        old["properties"]["a"] = json!({ "type": "object", "properties": { "a": {} } });
        old["properties"]["b"] = json!({ "type": "string" });
        if random.rng.bool() {
            add_header(&mut random, &mut old, "b");
        }
        let mut new = old.clone();
        let key = random.rng.choice(["b", EXTRA]).unwrap();
        add_header(&mut random, &mut new, key);
        [old, new]
    };
    let pairs: Vec<_> = (0..200).map(|_| pair()).collect();
    let mut passed = 0;
    for ([old, new], changes) in pairs.iter().zip(diff_all("inputSchema", &pairs)) {
        if !changes.iter().any(breaks) {
            passed += 1;
            let was = validator(old);
            for call in (0..100).map(|_| random.instance(old)).filter(|call| was.is_valid(call)) {
                assert_eq!(headers(old, &call), headers(new, &call), "{old}\n{new}\n{call}");
            }
        }
    }
    assert!((10..150).contains(&passed), "{passed} of 200 changes passed");
}
