//! The limits on a value, and the tests that the compiler and the decoder both run.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::Literal;
use crate::format::Format;
use crate::number::Num;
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
}

/// Packed, since each field of each tool puts two in the program.
#[derive(Clone, Copy)]
#[repr(Rust, packed(8))]
pub(crate) struct Bound {
    pub(crate) value: Num,
    pub(crate) exclusive: bool,
}

/// A regular expression, which the derive has checked.
pub struct Pattern {
    /// As published, in ECMA-262 syntax.
    pub source: &'static str,
    /// Whether it matches `""`.
    pub matches_empty: bool,
    /// A function, so that a program without patterns links no regex engine.
    pub is_match: fn(&str) -> bool,
}

/// A rule that a value has broken.
#[derive(Clone, Copy)]
pub(crate) enum BrokenRule {
    Bounds,
    /// It is within the bounds, but as an `f32` it would lie on an exclusive one.
    BoundsWhenRounded,
    /// The Rust type cannot hold it.
    TypeRange,
    MultipleOf,
    /// With the length that it has.
    Length(usize),
    Pattern,
    Format,
    /// It is not among the `values` or the variants, or it is a zero that is ruled out.
    Values,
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
    };

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn within_bounds(&self, number: Num) -> bool {
        !matches!(&self.lower, Some(bound) if bound.is_above(number))
            && !matches!(&self.upper, Some(bound) if bound.is_below(number))
    }

    #[inline]
    pub(crate) const fn divides(&self, number: Num) -> bool {
        !matches!(self.multiple_of, Some(divisor) if !number.is_multiple_of(*divisor))
    }

    /// Whether the compiler can test a literal against all of these rules.
    pub(crate) const fn can_be_tested_in_const(&self) -> bool {
        let Self {
            pattern,
            format,
            lower: _,
            upper: _,
            multiple_of: _,
            nonzero: _,
            values: _,
            unique: _,
        } = self;
        pattern.is_none() && format.is_none()
    }

    pub(crate) const fn lists_integer(&self, int: i128) -> bool {
        !(self.nonzero && int == 0)
            && (self.values.is_empty()
                || any!(value in self.values => {
                    matches!(value, Literal::Number(listed) if listed.compare(Num::Int(int)).is_eq())
                }))
    }

    pub(crate) const fn lists_string(&self, text: &str) -> bool {
        self.values.is_empty()
            || any!(value in self.values => matches!(value, Literal::String(listed) if same(listed, text)))
    }
}

/// Whether an `f32`, if `single`, or else an `f64`, can hold the number.
pub(crate) const fn holds_float(single: bool, value: Num) -> bool {
    if single { (value.to_f64() as f32).is_finite() } else { value.to_f64().is_finite() }
}
