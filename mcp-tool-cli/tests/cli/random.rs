//! Seeded schemas, and values on and around the edges of what a schema allows.

use fastrand::Rng;
use serde_json::{Map, Value, json};

pub struct Random {
    pub rng: Rng,
    /// Whether objects are always closed, so that undeclared keys play no part.
    pub closed: bool,
}

const STRINGS: [&str; 12] = [
    "",
    "a",
    "b",
    "ab",
    "abc1",
    "é📚",
    "#00ff7f",
    "2026-01-31",
    "2026-01-31T09:30:00Z",
    "a@example.com",
    "https://example.com/a",
    "123e4567-e89b-42d3-a456-426614174000",
];

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), closed: false }
    }

    fn pick(&mut self, choices: &Value) -> Value {
        self.rng.choice(choices.as_array().unwrap()).cloned().unwrap_or_default()
    }

    fn one_in(&mut self, odds: u8) -> bool {
        self.rng.u8(..odds) == 0
    }

    /// An input schema with two definitions, which may be recursive.
    pub fn root(&mut self) -> Value {
        let mut root = self.object(3);
        root["$defs"] = json!({ "d": self.object(2), "e": self.object(2) });
        root
    }

    fn object(&mut self, depth: u8) -> Value {
        let names: Vec<_> = ["a", "b", "c"].into_iter().filter(|_| !self.one_in(3)).collect();
        let properties: Map<_, _> =
            names.iter().map(|name| ((*name).to_owned(), self.schema(depth - 1))).collect();
        let required: Vec<_> = names.into_iter().filter(|_| self.one_in(3)).collect();
        let mut object =
            json!({ "type": "object", "properties": properties, "required": required });
        if self.closed || self.rng.bool() {
            object["additionalProperties"] = json!(false);
        }
        object
    }

    fn variant(&mut self, tag: &str, depth: u8) -> Value {
        let mut object = self.object(depth);
        object["properties"]["op"] = json!({ "const": tag });
        object["required"].as_array_mut().unwrap().push(json!("op"));
        object
    }

    pub fn schema(&mut self, depth: u8) -> Value {
        let (mut schema, options) = match self.rng.u8(..if depth == 0 { 5 } else { 13 }) {
            0 | 1 => (
                json!({ "type": self.pick(&json!(["string", "string", ["string", "null"]])) }),
                json!({ "minLength": [1, 2], "maxLength": [2, 3, 10], "pattern": ["^a", "^[a-z]+$"], "format": ["date"] }),
            ),
            2 | 3 => (
                json!({ "type": self.pick(&json!(["integer", "number", ["integer", "string"]])) }),
                json!({ "minimum": [0, 1, -2], "maximum": [3, 4.5, 10], "exclusiveMinimum": [0], "multipleOf": [2, 4] }),
            ),
            4 => {
                let plain = json!([{ "enum": ["a", "b"] }, { "enum": ["a", 1, null] }, { "const": "a" }, { "type": "boolean" }, {}]);
                (self.pick(&plain), json!({}))
            }
            5 => (
                json!({ "type": "array", "items": self.schema(depth - 1) }),
                json!({ "minItems": [1, 2], "maxItems": [2, 3], "uniqueItems": [true], "prefixItems": [[{ "type": "string" }]] }),
            ),
            6 | 7 => (self.object(depth), json!({})),
            8 => (
                json!({ "type": "object", "additionalProperties": self.schema(depth - 1) }),
                json!({ "maxProperties": [1] }),
            ),
            9 => (json!({ "$ref": self.pick(&json!(["#/$defs/d", "#/$defs/e"])) }), json!({})),
            10 => (
                json!({ "oneOf": [self.variant("x", depth), self.variant("y", depth)] }),
                json!({}),
            ),
            _ => {
                let keyword = self.rng.choice(["anyOf", "anyOf", "oneOf", "allOf"]).unwrap();
                (
                    json!({ keyword: [self.schema(depth - 1), self.schema(depth - 1)] }),
                    json!({ "not": [{ "const": "a" }] }),
                )
            }
        };
        for (keyword, choices) in options.as_object().unwrap() {
            if self.one_in(4) {
                schema[keyword] = self.pick(choices);
            }
        }
        if self.one_in(6) {
            schema["default"] = self.pick(&json!(["a", "ab", 2, 4.0, null, true, [], ["a"], {}]));
        }
        schema
    }

    /// Changes one thing somewhere in `schema`.
    pub fn mutate(&mut self, schema: &mut Value) {
        let holders = ["properties", "$defs", "anyOf", "oneOf", "allOf", "items"];
        let is_root = schema.get("$defs").is_some();
        let Some(members) = schema.as_object_mut() else {
            return;
        };
        let inner = members.iter_mut().filter(|(key, _)| holders.contains(&key.as_str()));
        let mut inner: Vec<&mut Value> = inner
            .flat_map(|(key, value)| match (key == "items", value) {
                (false, Value::Object(named)) => named.values_mut().collect(),
                (false, Value::Array(listed)) => listed.iter_mut().collect(),
                (_, one) => vec![one],
            })
            .collect();
        if !inner.is_empty() && (is_root || !self.one_in(4)) {
            let index = self.rng.usize(..inner.len());
            return self.mutate(inner[index]);
        }
        let (other, key) =
            (self.schema(1), self.rng.choice(members.keys()).cloned().unwrap_or_default());
        match self.rng.u8(..4) {
            0 if key != "additionalProperties" && key != "properties" => {
                _ = members.shift_remove(&key)
            }
            1 if members.contains_key("properties") => members["properties"]["z"] = other,
            1 => *schema = json!({ "anyOf": [schema.take(), self.schema(0)] }),
            2 => *schema = self.schema(0),
            _ => members.extend(self.schema(0).as_object().unwrap().clone().into_iter().skip(1)),
        }
    }

    /// A value that `schema` accepts, or one that it nearly accepts.
    pub fn instance(&mut self, schema: &Value) -> Value {
        let faults = self.rng.choice([0, 10, 30]).unwrap();
        self.value(schema, schema, 0, faults)
    }

    /// One in `faults` of the choices, if that is not 0, pays no heed to the schema.
    fn value(&mut self, schema: &Value, root: &Value, depth: u8, faults: u8) -> Value {
        let slips = |this: &mut Self| faults > 0 && this.one_in(faults);
        if depth > 12 || slips(self) {
            return self.anything();
        }
        let target = schema["$ref"].as_str().and_then(|uri| root.pointer(&uri[1..]));
        let union = ["anyOf", "oneOf", "allOf"].iter().find_map(|keyword| schema.get(keyword));
        if let Some(inner) = target.cloned().or_else(|| {
            union.filter(|_| schema.get("properties").is_none()).map(|it| self.pick(it))
        }) {
            return self.value(&inner, root, depth + 1, faults);
        }
        if let Some(literal) =
            schema.get("const").cloned().or_else(|| schema.get("enum").map(|it| self.pick(it)))
        {
            return literal;
        }
        let kind = if schema["type"].is_array() {
            self.pick(&schema["type"])
        } else {
            schema["type"].clone()
        };
        let edge = |this: &mut Self, keywords: &[&str]| {
            let limit = this.rng.choice(keywords).and_then(|keyword| schema[keyword].as_f64())?;
            Some(limit + if faults > 0 { f64::from(this.rng.i8(-1..=1)) } else { 0.0 })
        };
        match kind.as_str().or(schema.get("properties").map(|_| "object")) {
            Some("string") => {
                match edge(self, &["minLength", "maxLength", ""]).filter(|length| *length < 1e5) {
                    Some(length) => json!("a".repeat(length as usize)),
                    None => {
                        let mut fitting = STRINGS
                            .iter()
                            .filter(|text| faults > 0 || fits_text(schema, text))
                            .collect::<Vec<_>>();
                        self.rng.shuffle(&mut fitting);
                        json!(fitting.first().unwrap_or(&&""))
                    }
                }
            }
            Some(kind @ ("integer" | "number")) => {
                let near =
                    edge(self, &["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"]);
                let number = near.unwrap_or(f64::from(self.rng.i8(-1..12)));
                if (kind == "number" && self.one_in(4)) || slips(self) {
                    json!(number + 0.5)
                } else {
                    json!(number as i64)
                }
            }
            Some("array") => {
                let length = edge(self, &["minItems", "maxItems"])
                    .filter(|length| *length < 120.0 && depth < 5);
                let length = length
                    .map_or(self.rng.usize(..if depth < 6 { 3 } else { 1 }), |it| it as usize);
                let item =
                    |index: usize| schema["prefixItems"].get(index).unwrap_or(&schema["items"]);
                (0..length)
                    .map(|index| {
                        self.value(
                            item(index),
                            root,
                            depth + 1,
                            faults / if length > 9 { 255 } else { 1 },
                        )
                    })
                    .collect()
            }
            Some("object") => {
                let mut members = Map::new();
                for (name, property) in schema["properties"].as_object().into_iter().flatten() {
                    let is_required =
                        schema["required"].as_array().is_some_and(|it| it.contains(&json!(name)));
                    if if is_required { !slips(self) } else { self.one_in(2 + depth) } {
                        members.insert(name.clone(), self.value(property, root, depth + 1, faults));
                    }
                }
                let others = &schema["additionalProperties"];
                if slips(self)
                    || *others != false && self.one_in(if others.is_object() { 2 } else { 8 })
                {
                    members.insert(
                        format!("extra{}", self.rng.u8(..2)),
                        self.value(others, root, depth + 1, faults),
                    );
                }
                members.into()
            }
            Some("boolean") => json!(self.rng.bool()),
            Some(_) => Value::Null,
            None => self.anything(),
        }
    }

    fn anything(&mut self) -> Value {
        self.pick(&json!([null, null, true, 0, -1, 7, 2.5, "", "a", "text", [], ["a"], [1, 1], {}, { "k": [null] }]))
    }
}

fn fits_text(schema: &Value, text: &str) -> bool {
    let rules: Map<_, _> = ["pattern", "format"]
        .iter()
        .filter_map(|key| Some((key.to_string(), schema.get(key)?.clone())))
        .collect();
    thread_local!(static JUDGES: std::cell::RefCell<std::collections::HashMap<Map<String, Value>, jsonschema::Validator>> = Default::default());
    JUDGES.with_borrow_mut(|judges| {
        let judge = judges
            .entry(rules)
            .or_insert_with_key(|rules| crate::support::validator(&rules.clone().into()));
        judge.is_valid(&json!(text))
    })
}
