//! Scalars that are plainly valid. They need no decoder, since there is nothing to report.

use serde_json::Value;

use super::{Kind, Shape};
use crate::decode::same_key;

impl Shape {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn plainly_takes(&self, value: &Value) -> bool {
        match (value, &self.kind) {
            (Value::String(text), Kind::String) => self.is_safe_length(text.len()),
            (Value::String(text), Kind::Choice(choices)) => {
                choices.iter().any(|choice| same_key(choice.name.as_bytes(), text.as_bytes()))
            }
            (Value::Number(_), Kind::Integer { .. }) => self.plain_integer(value).is_some(),
            (Value::Number(_), Kind::Number { .. }) => self.plain_float(value).is_some(),
            (Value::Bool(_), Kind::Boolean) => true,
            _ => false,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn plain_integer(&self, value: &Value) -> Option<i64> {
        value.as_i64().filter(|int| self.rules.safe.contains(*int))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn plain_float(&self, value: &Value) -> Option<f64> {
        value.as_f64().filter(|float| self.rules.safe_floats.contains(*float))
    }

    /// Whether a string of this many bytes, or a collection of this many items, passes every rule
    /// but `unique`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_safe_length(&self, length: usize) -> bool {
        self.rules.safe.contains(length as i64)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn takes_text(&self, text: &str) -> bool {
        self.is_safe_length(text.len()) || self.breaks_no_rule(text)
    }

    #[inline(never)]
    fn breaks_no_rule(&self, text: &str) -> bool {
        let mut passes = true;
        self.rules.find_broken(text, |_| passes = false);
        passes
    }
}
