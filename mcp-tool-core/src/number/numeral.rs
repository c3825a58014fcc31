//! A number as a call spells it.

use serde_json::{Number, Value};

use super::Num;

/// Whether a `Number` keeps all its digits, as it does once any crate in the build turns on
/// serde_json's `arbitrary_precision`. Only then does it own a string.
const KEEPS_DIGITS: bool = std::mem::needs_drop::<Number>();

/// A number from text or from a `Value`. The two are read alike, in every build.
#[derive(Clone, Copy)]
pub(crate) enum Numeral<'a> {
    /// Valid JSON.
    Text(&'a str),
    Parsed(&'a Number),
}

impl Numeral<'_> {
    /// As serde_json reads it: an integer where 64 bits hold it, and otherwise a float, as is `-0`.
    pub(crate) fn value(self) -> Num {
        let int = match self {
            Self::Text(text) => text.parse().ok(),
            Self::Parsed(number) => number.as_i128(),
        };
        match int.filter(|int| (i64::MIN.into()..=u64::MAX.into()).contains(int)) {
            Some(int) if int != 0 || self.to_f64().is_sign_positive() => Num::Int(int),
            _ => Num::Float(self.to_f64()),
        }
    }

    /// Infinite where no float holds it.
    fn to_f64(self) -> f64 {
        match self {
            Self::Text(text) => text.parse().ok(),
            Self::Parsed(number) => number.as_f64(),
        }
        .unwrap_or(f64::INFINITY)
    }

    /// Where the digits are kept, they decide, and not the float that they round to.
    pub(crate) fn is_whole(self) -> bool {
        match (self.value(), self) {
            (Num::Float(_), Self::Text(text)) if KEEPS_DIGITS => has_no_fraction(text),
            (Num::Float(_), Self::Parsed(number)) if KEEPS_DIGITS => {
                has_no_fraction(&number.to_string())
            }
            (value, _) => value.is_whole(),
        }
    }

    /// `None` for a number that a `Value` cannot hold.
    pub(crate) fn to_json(self) -> Option<Number> {
        match self {
            Self::Parsed(number) => Some(number.clone()),
            Self::Text(text) if KEEPS_DIGITS => text.parse().ok(),
            Self::Text(_) => self.value().to_json(),
        }
    }
}

/// Whether the exponent moves the point past every digit that is not zero.
fn has_no_fraction(number: &str) -> bool {
    let (digits, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let exponent: f64 = exponent.parse().unwrap_or_default();
    match (whole.trim_start_matches('-').trim_end_matches('0'), fraction.trim_end_matches('0')) {
        ("", "") => true,
        (_, "") => exponent >= -((whole.len() - whole.trim_end_matches('0').len()) as f64),
        (_, fraction) => exponent >= fraction.len() as f64,
    }
}

/// Spells each number in one way, at any depth, so that `1.0` and `1` are alike.
pub(crate) fn with_canonical_numbers(mut value: Value) -> Value {
    fn respell(value: &mut Value) {
        match value {
            Value::Number(number)
                if number.is_f64() || Numeral::Parsed(number).value().to_f64() == 0.0 =>
            {
                let float = Numeral::Parsed(number).to_f64();
                let int =
                    Number::from_i128(float as i128).filter(|_| float as i128 as f64 == float);
                *value = int.or(Number::from_f64(float)).into();
            }
            Value::Array(items) => items.iter_mut().for_each(respell),
            Value::Object(members) => members.values_mut().for_each(respell),
            _ => {}
        }
    }
    respell(&mut value);
    value
}

#[cfg(test)]
mod tests {
    use super::has_no_fraction;

    #[test]
    fn digits_tell_whether_a_number_is_whole() {
        for whole in ["0", "-0.0", "0e-400", "5.000", "1.25e2", "100e-2", "1e400", "-0.5E+1"] {
            assert!(has_no_fraction(whole), "{whole}");
        }
        for fraction in ["1e-400", "1.0000000000000000001", "1.25e1", "100e-3", "-0.05e1"] {
            assert!(!has_no_fraction(fraction), "{fraction}");
        }
    }
}
