//! JSON numbers, compared exactly.

mod decimal;
mod numeral;

use std::cmp::Ordering;

pub(crate) use decimal::Decimal;
pub(crate) use numeral::{Numeral, with_canonical_numbers};

use crate::protocol::MAX_SAFE_INTEGER;

/// A finite number from an attribute or from JSON.
#[derive(Clone, Copy, Debug)]
pub enum Num {
    /// Written without a point or an exponent.
    Int(i128),
    /// Any other.
    Float(f64),
}

impl Num {
    /// A constant of unknown numeric type, from its two casts and its size in bytes.
    pub const fn cast(int: i128, float: f64, size: usize) -> Self {
        if int as f64 == float && int.unsigned_abs() <= u64::MAX as u128 {
            Self::Int(int)
        } else if size == size_of::<f32>() {
            Self::from_f32(float as f32)
        } else {
            Self::Float(float)
        }
    }

    /// The number that the author wrote: `0.1_f32` is 0.1, not 0.10000000149011612.
    pub(crate) const fn from_f32(float: f32) -> Self {
        if float.is_finite()
            && let Some(short) = Decimal::of_f32(float).to_f64()
        {
            return Self::Float(short);
        }
        Self::Float(float as f64)
    }

    /// `None` for a number that JSON cannot carry.
    #[inline]
    pub(crate) fn to_json(self) -> Option<serde_json::Number> {
        match self {
            Self::Int(int) => serde_json::Number::from_i128(int),
            Self::Float(float) => serde_json::Number::from_f64(float),
        }
    }

    #[inline]
    pub(crate) const fn to_f64(self) -> f64 {
        match self {
            Self::Int(int) if int as i64 as i128 == int => int as i64 as f64,
            Self::Int(int) => int as f64,
            Self::Float(float) => float,
        }
    }

    /// The integer that every JSON parser would read: `5.0` counts, `1e16` does not.
    pub(crate) const fn to_integer(self) -> Option<i128> {
        match self {
            Self::Int(int) => Some(int),
            Self::Float(float) if self.is_whole() && float.abs() <= MAX_SAFE_INTEGER as f64 => {
                Some(float as i128)
            }
            Self::Float(_) => None,
        }
    }

    pub(crate) const fn is_whole(self) -> bool {
        match self {
            Self::Int(_) => true,
            // From 2^52 on, a float has no fraction. `trunc` is const only from Rust 1.90.
            Self::Float(float) => {
                float.abs() >= (1u64 << 52) as f64 || float as i64 as f64 == float
            }
        }
    }

    #[inline]
    pub(crate) const fn compare(self, other: Self) -> Ordering {
        let (a, b) = match (self, other) {
            (Self::Int(a), Self::Int(b)) => (a, b),
            _ if self.to_f64() < other.to_f64() => return Ordering::Less,
            _ if self.to_f64() > other.to_f64() => return Ordering::Greater,
            // Equal as floats, so the float is whole and the integers decide.
            (Self::Int(a), Self::Float(b)) => (a, b as i128),
            (Self::Float(a), Self::Int(b)) => (a as i128, b),
            (Self::Float(_), Self::Float(_)) => return Ordering::Equal,
        };
        if a < b {
            Ordering::Less
        } else if a > b {
            Ordering::Greater
        } else {
            Ordering::Equal
        }
    }

    /// Divides as the decimals that were written, so 0.3 is a multiple of 0.1.
    pub(crate) const fn is_multiple_of(self, divisor: Self) -> bool {
        match (self, divisor) {
            (Self::Int(a), Self::Int(b)) => a % b == 0,
            _ => self.to_decimal().is_multiple_of(divisor.to_decimal()),
        }
    }

    pub(crate) const fn to_decimal(self) -> Decimal {
        match self {
            Self::Int(int) => {
                Decimal { negative: int < 0, digits: int.unsigned_abs(), exponent: 0 }
            }
            Self::Float(float) => Decimal::of_f64(float),
        }
    }

    pub(crate) fn push_to(self, text: &mut String) {
        match self {
            Self::Int(int) => text.push_str(itoa::Buffer::new().format(int)),
            Self::Float(float) => text.push_str(zmij::Buffer::new().format(float)),
        }
    }

    pub(crate) fn to_text(self) -> String {
        let mut text = String::new();
        self.push_to(&mut text);
        text
    }
}

macro_rules! from_integers {
    ($($type:ty)+) => {$(
        impl From<$type> for Num {
            fn from(int: $type) -> Self {
                Self::Int(int as i128)
            }
        }
    )+};
}

from_integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

impl From<f32> for Num {
    fn from(float: f32) -> Self {
        Self::from_f32(float)
    }
}

impl From<f64> for Num {
    fn from(float: f64) -> Self {
        Self::Float(float)
    }
}
