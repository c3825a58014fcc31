//! JSON that keeps its keys in order.
//!
//! serde_json's `preserve_order` would do that too, but would change the `Value` that we time.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Deserialize, Serialize)]
#[serde(untagged)]
pub enum Json {
    Object(IndexMap<String, Json>),
    Array(Vec<Json>),
    Scalar(Value),
}

impl Json {
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.members().find(|(name, _)| *name == key).map(|(_, member)| member)
    }

    pub fn members(&self) -> impl Iterator<Item = (&String, &Self)> {
        let members = if let Self::Object(members) = self { Some(members) } else { None };
        members.into_iter().flatten()
    }

    /// The items of the array under `key`, or the value there if it is not an array.
    pub fn list(&self, key: &str) -> &[Self] {
        match self.get(key) {
            Some(Self::Array(items)) => items,
            other => other.map(std::slice::from_ref).unwrap_or_default(),
        }
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        if let Self::Scalar(value) = self.get(key)? { value.as_f64() } else { None }
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str()
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::Scalar(value) = self { value.as_str() } else { None }
    }

    pub fn minified(&self) -> String {
        serde_json::to_string(self).expect("JSON serializes")
    }

    /// With a space after each comma and colon, as Python's `json.dumps` writes.
    pub fn spaced(&self) -> String {
        match self {
            Self::Object(members) => {
                let member = |(key, value): (&String, &Self)| {
                    format!("{}: {}", Value::from(&**key), value.spaced())
                };
                format!("{{{}}}", members.iter().map(member).collect::<Vec<_>>().join(", "))
            }
            Self::Array(items) => {
                format!("[{}]", items.iter().map(Self::spaced).collect::<Vec<_>>().join(", "))
            }
            Self::Scalar(value) => value.to_string(),
        }
    }
}
