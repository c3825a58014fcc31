//! The limits on a value, and the tests that the compiler and the decoder both run.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::{Literal, Pattern};
use crate::format::Format;
use crate::number::Num;
use crate::protocol::MAX_SAFE_INTEGER;
use crate::text::same;

#[derive(Clone, Copy)]
pub(crate) struct Rules {
    /// On a number's value, or on the length of a string, an array or a map.
    pub(crate) lower: Option<Bound>,
    pub(crate) upper: Option<Bound>,
    pub(crate) multiple_of: Option<&'static Num>,
    pub(crate) nonzero: bool,
    pub(crate) pattern: Option<&'static Pattern>,
    pub(crate) format: Option<&'static Format>,
    /// Empty allows any value.
    pub(crate) values: &'static [Literal],
    pub(crate) unique: bool,
    pub(crate) safe: Window<i64>,
    pub(crate) safe_floats: Window<f64>,
}

/// Packed, since each field of each tool puts two in the program.
#[derive(Clone, Copy)]
#[repr(Rust, packed(8))]
pub(crate) struct Bound {
    pub(crate) value: Num,
    pub(crate) exclusive: bool,
}

/// Numbers, or lengths, that are sure to pass every rule. Anything else gets the full tests.
#[derive(Clone, Copy)]
pub(crate) struct Window<T> {
    pub(crate) first: T,
    pub(crate) last: T,
}

/// A rule that a string can break.
pub(crate) enum TextRule {
    /// With the length that it has.
    Length(usize),
    Pattern,
    Format,
    Values,
}

impl Window<i64> {
    pub(crate) const EMPTY: Self = Self { first: i64::MAX, last: i64::MIN };
}

impl<T: PartialOrd> Window<T> {
    #[inline]
    pub(crate) fn contains(&self, value: T) -> bool {
        self.first <= value && value <= self.last
    }
}

impl Bound {
    pub(crate) const fn inclusive(value: i128) -> Self {
        Self { value: Num::Int(value), exclusive: false }
    }

    #[inline]
    pub(crate) const fn is_above(self, number: Num) -> bool {
        matches!((self.value.compare(number), self.exclusive), (Greater, _) | (Equal, true))
    }

    #[inline]
    pub(crate) const fn is_below(self, number: Num) -> bool {
        matches!((self.value.compare(number), self.exclusive), (Less, _) | (Equal, true))
    }
}

impl Rules {
    pub(crate) const NONE: Self = Self {
        lower: None,
        upper: None,
        multiple_of: None,
        nonzero: false,
        pattern: None,
        format: None,
        values: &[],
        unique: false,
        safe: Window { first: i64::MIN, last: i64::MAX },
        // Within these, no integer is changed by being read as a float.
        safe_floats: Window { first: -MAX_SAFE_INTEGER as f64, last: MAX_SAFE_INTEGER as f64 },
    };

    #[inline]
    pub(crate) const fn within_bounds(&self, number: Num) -> bool {
        !matches!(self.lower, Some(bound) if bound.is_above(number))
            && !matches!(self.upper, Some(bound) if bound.is_below(number))
    }

    #[inline]
    pub(crate) const fn divides(&self, number: Num) -> bool {
        !matches!(self.multiple_of, Some(divisor) if !number.is_multiple_of(*divisor))
    }

    pub(crate) const fn lists_integer(&self, int: i128) -> bool {
        !(self.nonzero && int == 0)
            && (self.values.is_empty()
                || any!(value in self.values => {
                    matches!(value, Literal::Number(listed) if listed.compare(Num::Int(int)).is_eq())
                }))
    }

    #[inline]
    pub(crate) fn allows_length(&self, length: usize) -> bool {
        self.within_bounds(Num::Int(length as i128))
    }

    /// Calls `found` with each rule that `text` breaks.
    #[inline]
    pub(crate) fn find_broken(&self, text: &str, mut found: impl FnMut(TextRule)) {
        if (self.lower.is_some() || self.upper.is_some())
            && let length = bytecount::num_chars(text.as_bytes())
            && !self.allows_length(length)
        {
            found(TextRule::Length(length));
        }
        if self.pattern.is_some_and(|pattern| !(pattern.is_match)(text)) {
            found(TextRule::Pattern);
        }
        if self.format.is_some_and(|format| !(format.is_valid)(text)) {
            found(TextRule::Format);
        }
        if !self.lists_string(text) {
            found(TextRule::Values);
        }
    }

    pub(crate) const fn lists_string(&self, text: &str) -> bool {
        self.values.is_empty()
            || any!(value in self.values => matches!(value, Literal::String(listed) if same(listed, text)))
    }
}
