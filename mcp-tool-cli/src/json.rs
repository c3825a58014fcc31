//! Parsing JSON without losing any of it: a repeated key is refused, not overwritten.

use std::fmt;

use anyhow::{Result, anyhow, ensure};
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value, map::Entry};

use crate::text::{clip, quoted};

/// The one JSON value in `text`.
pub fn parse(text: &str) -> Result<Value> {
    ensure!(!text.trim().is_empty(), "it is empty");
    let Unambiguous(value) = serde_json::from_str(text).map_err(|error| explain(&error, text))?;
    Ok(value)
}

/// The JSON values that follow one another in `text`, as in JSON Lines.
pub fn parse_many(text: &str) -> Result<Vec<Value>> {
    ensure!(!text.trim().is_empty(), "it is empty");
    let values = serde_json::Deserializer::from_str(text).into_iter();
    values
        .map(|value| value.map(|Unambiguous(value)| value).map_err(|error| explain(&error, text)))
        .collect()
}

/// serde_json's message, with the text at the place that it names.
fn explain(error: &serde_json::Error, text: &str) -> anyhow::Error {
    let too_deep = "nested deeper than the limit of 128 levels";
    let message = error.to_string().replace("recursion limit exceeded", too_deep);
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let near = &line[line.floor_char_boundary(error.column().saturating_sub(20))..];
    anyhow!("{message}, near: {}", clip(near.trim(), 50))
}

struct Unambiguous(Value);

impl<'de> Deserialize<'de> for Unambiguous {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Builder).map(Unambiguous)
    }
}

struct Builder;

macro_rules! scalars {
    ($($method:ident($type:ty)),*) => {$(
        fn $method<E>(self, scalar: $type) -> Result<Value, E> {
            Ok(scalar.into())
        }
    )*};
}

impl<'de> Visitor<'de> for Builder {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    scalars!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(Unambiguous(item)) = access.next_element()? {
            items.push(item);
        }
        Ok(items.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut members = Map::new();
        while let Some(key) = access.next_key::<String>()? {
            match members.entry(key) {
                Entry::Vacant(slot) => slot.insert(access.next_value::<Unambiguous>()?.0),
                Entry::Occupied(slot) => {
                    return Err(Error::custom(format!(
                        "the key {} is repeated",
                        quoted(slot.key())
                    )));
                }
            };
        }
        Ok(members.into())
    }
}
