//! The values that are sure to pass every rule of a shape, so that most need one comparison.

use super::{Bound, Kind, Rules};
use crate::number::Num;
use crate::protocol::MAX_SAFE_INTEGER;

/// A value outside the window may be valid too. Only the rules' own tests can tell.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    /// An integer, the bytes of a string, or the items or entries of a container.
    integers: (i64, i64),
    floats: (f64, f64),
}

impl Window {
    pub(crate) const EMPTY: Self = Self { integers: (1, 0), floats: (1.0, 0.0) };

    pub(crate) const fn of(kind: &Kind, rules: &Rules) -> Self {
        // Every rule is named, so that a new one does not compile until it has its place here.
        let Rules {
            lower,
            upper,
            nonzero,
            multiple_of: None,
            pattern: None,
            format: None,
            values: [],
            unique: _,
        } = *rules
        else {
            return Self::EMPTY;
        };
        let (mut first, mut last) = match *kind {
            Kind::Number { .. } => return Self::of_floats(lower, upper),
            Kind::Integer { min, max } => (if nonzero { 1 } else { min as i128 }, max as i128),
            _ => (0, i64::MAX as i128),
        };
        if let Some(Bound { value: Num::Int(least), exclusive }) = lower {
            // A character takes up to four bytes.
            let least =
                if let Kind::String = kind { 4 * least - 3 } else { least + exclusive as i128 };
            first = if least > first { least } else { first };
        }
        if let Some(Bound { value: Num::Int(most), exclusive }) = upper {
            last = if most - (exclusive as i128) < last { most - exclusive as i128 } else { last };
        }
        last = if last > i64::MAX as i128 { i64::MAX as i128 } else { last };
        if first > last {
            Self::EMPTY
        } else {
            Self { integers: (first as i64, last as i64), ..Self::EMPTY }
        }
    }

    const fn of_floats(lower: Option<Bound>, upper: Option<Bound>) -> Self {
        // Within these, no integer is changed by being read as a float.
        let (mut first, mut last) = (-MAX_SAFE_INTEGER as f64, MAX_SAFE_INTEGER as f64);
        // A step of an `f32` keeps clear of whatever rounds onto an exclusive bound.
        if let Some(Bound { value, exclusive }) = lower {
            first = first.max(if exclusive {
                (value.to_f64() as f32).next_up() as f64
            } else {
                value.to_f64()
            });
        }
        if let Some(Bound { value, exclusive }) = upper {
            last = last.min(if exclusive {
                (value.to_f64() as f32).next_down() as f64
            } else {
                value.to_f64()
            });
        }
        Self { floats: (first, last), ..Self::EMPTY }
    }

    #[inline]
    pub(crate) const fn has_integer(&self, int: i64) -> bool {
        self.integers.0 <= int && int <= self.integers.1
    }

    /// It says nothing of `unique`.
    #[inline]
    pub(crate) const fn has_length(&self, length: usize) -> bool {
        self.has_integer(length as i64)
    }

    #[inline]
    pub(crate) const fn has_float(&self, float: f64) -> bool {
        self.floats.0 <= float && float <= self.floats.1
    }
}
