//! Ordinary calls, as a model writes them: small, with most optional arguments left out.

use fastrand::Rng;
use harness::real::CALLS;
use harness::validator;
use jsonschema::json::SerdeJson;
use serde_json::Value;

use super::json::Json;
use super::strings;
use crate::Outcome;
use crate::workloads::words::{amount, word};

/// Below this many objects and arrays, only what is required is sent.
const OPTIONAL_DEPTH: usize = 4;
/// Names of numbers that are not whole. Many servers say `number` for counts and IDs too.
const FRACTIONS: [&str; 8] = ["x", "y", "z", "w", "amount", "price", "rate", "quantity"];

/// The calls depend only on the tool's name and its original schema, never on the library.
pub fn generate(tool: &str, schema: &Json) -> Outcome<Vec<String>> {
    let checker = validator::<SerdeJson>(&serde_json::to_value(schema)?);
    let seed = tool.bytes().fold(0, |seed: u64, byte| seed.wrapping_mul(31) ^ u64::from(byte));
    let mut writer = Writer { root: schema, rng: Rng::with_seed(seed), order: Order::Declared };
    let call = |index: usize| {
        // One minified call and one spaced call are out of order.
        writer.order = if index + 2 < CALLS { Order::Declared } else { Order::Shuffled };
        let call = writer.value(schema, "", 0)?;
        let text = if index.is_multiple_of(2) { call.minified() } else { call.spaced() };
        checker
            .validate(&serde_json::from_str(&text)?)
            .map_err(|error| format!("{text} is not a valid call of {tool}: {error}"))?;
        Ok(text)
    };
    (0..CALLS).map(call).collect()
}

enum Order {
    Declared,
    Shuffled,
}

struct Writer<'a> {
    root: &'a Json,
    rng: Rng,
    order: Order,
}

impl Writer<'_> {
    /// `key` is the name of the nearest argument, which suggests what a model would put there.
    fn value(&mut self, schema: &Json, key: &str, depth: usize) -> Outcome<Json> {
        if let Some(reference) = schema.text("$ref") {
            let target = reference.split('/').skip(1).try_fold(self.root, Json::get);
            return self.value(target.ok_or(format!("{reference} is not found"))?, key, depth);
        }
        let listed = schema.list("enum").iter().chain(schema.get("const"));
        let listed: Vec<_> = listed.filter(|it| !matches!(it, Json::Scalar(Value::Null))).collect();
        if let Some(value) = self.pick(&listed) {
            return Ok(value.clone());
        }
        let branches = schema.list("anyOf").iter().chain(schema.list("oneOf"));
        let branches: Vec<_> = branches.filter(|it| it.text("type") != Some("null")).collect();
        if let Some(branch) = self.pick(&branches) {
            return self.value(branch, key, depth);
        }
        let kind = schema.list("type").iter().filter_map(Json::as_str).find(|it| *it != "null");
        Ok(match kind {
            Some("object") => self.object(schema, depth)?,
            Some("array") => self.array(schema, key, depth)?,
            Some("boolean") => Json::Scalar(self.rng.bool().into()),
            Some("number") if FRACTIONS.contains(&key) => {
                Json::Scalar(amount(&mut self.rng).into())
            }
            Some("number" | "integer") => Json::Scalar(self.integer(schema, key).into()),
            _ => Json::Scalar(strings::plausible(&mut self.rng, schema, key).into()),
        })
    }

    /// Draws a `u32`, since a `usize` would give other calls on another platform.
    fn pick<'a>(&mut self, options: &[&'a Json]) -> Option<&'a Json> {
        options.get(self.rng.u32(..options.len().max(1) as u32) as usize).copied()
    }

    fn object(&mut self, schema: &Json, depth: usize) -> Outcome<Json> {
        let Some(properties) = schema.get("properties") else { return self.map(schema, depth) };
        let required = schema.list("required");
        let optional = properties.members().count().saturating_sub(required.len());
        // A third of a few optional arguments, or about two of many.
        let chance = if depth < OPTIONAL_DEPTH { (2.0 / optional as f64).min(0.33) } else { 0.0 };
        let mut members = Vec::new();
        for (key, property) in properties.members() {
            let is_required = required.iter().any(|name| name.as_str() == Some(key));
            let is_forbidden = property.get("not").is_some();
            if is_required || (!is_forbidden && self.rng.f64() < chance) {
                members.push((key.clone(), self.value(property, key, depth + 1)?));
            }
        }
        if matches!(self.order, Order::Shuffled) {
            self.rng.shuffle(&mut members);
        }
        Ok(Json::Object(members.into_iter().collect()))
    }

    fn map(&mut self, schema: &Json, depth: usize) -> Outcome<Json> {
        let anything = Json::Scalar(true.into());
        let values = schema.get("additionalProperties").unwrap_or(&anything);
        // At the root, an object without properties is a tool without arguments.
        let is_empty = depth == 0 || matches!(values, Json::Scalar(Value::Bool(false)));
        let entries = if is_empty { 0 } else { self.rng.u32(1..=3) };
        let entry = |_| {
            let key = word(&mut self.rng);
            Ok((key.to_owned(), self.value(values, key, depth + 1)?))
        };
        Ok(Json::Object((0..entries).map(entry).collect::<Outcome<_>>()?))
    }

    fn array(&mut self, schema: &Json, key: &str, depth: usize) -> Outcome<Json> {
        let anything = Json::Scalar(true.into());
        let items = schema.get("items").unwrap_or(&anything);
        let usual = if depth < OPTIONAL_DEPTH { self.rng.choice([1, 1, 2, 3]) } else { None };
        let length = bounded(usual.unwrap_or(0), schema, ["minItems", "maxItems"]);
        let key = key.strip_suffix('s').unwrap_or(key);
        let items = (0..length).map(|_| self.value(items, key, depth + 1));
        Ok(Json::Array(items.collect::<Outcome<_>>()?))
    }

    fn integer(&mut self, schema: &Json, key: &str) -> i64 {
        let key = key.to_lowercase();
        let most = if key.ends_with("id") || key.ends_with("number") { 20_000 } else { 50 };
        bounded(self.rng.i64(1..=most), schema, ["minimum", "maximum"])
    }
}

fn bounded(usual: i64, schema: &Json, keywords: [&str; 2]) -> i64 {
    let [least, most] = keywords.map(|keyword| schema.number(keyword).map(|bound| bound as i64));
    usual.clamp(least.unwrap_or(i64::MIN), most.unwrap_or(i64::MAX))
}
