//! The rules that attributes add, and those of integers.

use std::net::Ipv4Addr;

use serde_json::{Value, json};

use super::{BY_ALL, BY_SCHEMA, BY_SERDE, BY_US, Reader, Reading, Verdict};
use crate::datum::Datum;
use crate::types::model::Rule;

/// From here up, a float does not say which integer it is.
const INEXACT: f64 = (1u64 << 53) as f64;

impl Reader<'_> {
    pub(super) fn check(self, rules: &[Rule], reading: Reading) -> Verdict {
        // Items that differ only in keys that an open struct drops are distinct to the schema.
        let may_drop_keys = self.family.definitions.iter().any(|it| it.is_open);
        match hold(rules, &reading.for_schema) {
            true => Ok(reading),
            false if may_drop_keys && rules.contains(&Rule::Unique) => Err(BY_US),
            false => Err(BY_SCHEMA),
        }
    }
}

pub fn integer(value: &Value, min: i128, max: i128) -> Verdict {
    let float = value.as_f64().unwrap();
    let integer = match value.as_number().unwrap().as_i128() {
        Some(integer) => integer,
        None if float.fract() != 0.0 => return Err(BY_ALL),
        None if float.abs() >= INEXACT => return Err(BY_SERDE),
        None => float as i128,
    };
    // Only a narrow range is published, and an unsigned type's minimum.
    match (min..=max).contains(&integer) {
        true => Ok(Reading::of(Datum::Integer(integer), &json!(integer))),
        false if max <= 255 || integer < 0 && min == 0 => Err(BY_ALL),
        false => Err(BY_SERDE),
    }
}

fn hold(rules: &[Rule], value: &Value) -> bool {
    let (size, items) = match value {
        Value::Null => return true,
        Value::String(text) => (text.chars().count() as f64, Vec::new()),
        Value::Array(items) => (items.len() as f64, items.iter().collect()),
        Value::Object(members) => (members.len() as f64, members.values().collect()),
        _ => (value.as_f64().unwrap_or_default(), Vec::new()),
    };
    let text = value.as_str().unwrap_or_default();
    rules.iter().all(|rule| match rule {
        Rule::Min(bound) => size >= f64::from(*bound),
        Rule::Max(bound) => size <= f64::from(*bound),
        Rule::ExclusiveMin(bound) => size > f64::from(*bound),
        Rule::ExclusiveMax(bound) => size < f64::from(*bound),
        Rule::MultipleOf(by) => {
            value.as_number().unwrap().as_i128().unwrap() % i128::from(*by) == 0
        }
        Rule::Lowercase => !text.is_empty() && text.bytes().all(|it| it.is_ascii_lowercase()),
        Rule::Ipv4 => text.parse::<Ipv4Addr>().is_ok(),
        Rule::Values(values) => serde_json::from_str::<Vec<Value>>(values).unwrap().contains(value),
        Rule::Unique => {
            (0..items.len()).all(|at| !items[..at].iter().any(|it| same(it, items[at])))
        }
        Rule::Each(rules) => items.iter().all(|item| hold(rules, item)),
        Rule::Keys(rules) => value.as_object().unwrap().keys().all(|key| hold(rules, &json!(key))),
    })
}

/// Equality as JSON Schema has it, where `1.0` is `1`.
fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| same(a, b)))
        }
        (Value::Number(x), Value::Number(y)) if x.is_f64() != y.is_f64() => {
            let whole = |it: &serde_json::Number| it.as_i128().or(it.as_f64().map(|it| it as i128));
            x.as_f64() == y.as_f64() && whole(x) == whole(y)
        }
        _ => a == b,
    }
}
