//! The limits that a schema puts on numbers, lengths and counts.

use std::cmp::Ordering;
use std::fmt;

use jsonschema::JsonType;
use serde_json::{Number, Value};

use super::node::Node;

/// One end of a range of numbers.
#[derive(Clone)]
pub struct Bound {
    pub limit: Number,
    pub exclusive: bool,
    pub is_upper: bool,
}

impl Bound {
    pub fn value(&self) -> f64 {
        self.limit.as_f64().unwrap_or_default()
    }

    /// `Greater` when this lets fewer numbers through than `other`, a bound at the same end.
    pub fn tightness(&self, other: &Self) -> Ordering {
        // Integers past 2^53 can differ though they round to the same float.
        let whole = |bound: &Self| bound.limit.as_i128().unwrap_or(bound.value() as i128);
        let by_float = self.value().partial_cmp(&other.value()).unwrap_or(Ordering::Equal);
        let by_value = by_float.then(whole(self).cmp(&whole(other)));
        let inwards = if self.is_upper { by_value.reverse() } else { by_value };
        inwards.then(self.exclusive.cmp(&other.exclusive))
    }

    /// Whether this and `other`, a bound at the same end, let the same integers through.
    pub fn has_same_integers(&self, other: &Self) -> bool {
        self.value().abs() < i128::MAX as f64 && self.last_integer() == other.last_integer()
    }

    /// The outermost integer that this lets through, or the nearest that an `i128` holds.
    pub fn last_integer(&self) -> i128 {
        let rounded = if self.is_upper { self.value().floor() } else { self.value().ceil() };
        let whole = self.limit.as_i128().unwrap_or(rounded as i128);
        let step = i128::from(self.exclusive && rounded == self.value());
        whole.saturating_add(if self.is_upper { -step } else { step })
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let relation = match (self.is_upper, self.exclusive) {
            (false, false) => "at least",
            (false, true) => "above",
            (true, false) => "at most",
            (true, true) => "below",
        };
        write!(f, "{relation} {}", self.limit)
    }
}

/// How many characters, items or properties a value may have.
#[derive(Clone, Copy, PartialEq)]
pub struct Count {
    pub min: u64,
    pub max: Option<u64>,
}

impl Count {
    /// The keywords that bound the size of a `kind`, and the word for what they count.
    pub fn terms(kind: JsonType) -> Option<([&'static str; 2], &'static str)> {
        match kind {
            JsonType::String => Some((["minLength", "maxLength"], "character")),
            JsonType::Array => Some((["minItems", "maxItems"], "item")),
            JsonType::Object => Some((["minProperties", "maxProperties"], "key")),
            _ => None,
        }
    }

    /// The allowed count nearest to `wanted`.
    pub fn nearest(self, wanted: usize) -> usize {
        let count = (wanted as u64).min(self.max.unwrap_or(u64::MAX)).max(self.min);
        count.try_into().unwrap_or(usize::MAX)
    }
}

impl Node<'_> {
    pub fn lower_bound(&self) -> Option<Bound> {
        self.bound("minimum", "exclusiveMinimum", false)
    }

    pub fn upper_bound(&self) -> Option<Bound> {
        self.bound("maximum", "exclusiveMaximum", true)
    }

    fn bound(&self, inclusive: &str, exclusive: &str, is_upper: bool) -> Option<Bound> {
        let bound = |limit: &Value, exclusive| {
            Some(Bound { limit: limit.as_number()?.clone(), exclusive, is_upper })
        };
        // Draft 4 spells an exclusive bound as a flag beside the inclusive one.
        let flagged = self.all(inclusive).filter_map(|limit| bound(limit, self.is(exclusive)));
        let strict = self.all(exclusive).filter_map(|limit| bound(limit, true));
        flagged.chain(strict).max_by(Bound::tightness)
    }

    /// The bounds on the size of a value of this `kind`.
    pub fn count(&self, kind: JsonType) -> Count {
        let Some(([min, max], _)) = Count::terms(kind) else {
            return Count { min: 0, max: None };
        };
        let whole = |limit: &Value| limit.as_u64().or(limit.as_f64().map(|it| it as u64));
        Count {
            min: self.all(min).filter_map(whole).max().unwrap_or(0),
            max: self.all(max).filter_map(whole).min(),
        }
    }
}
