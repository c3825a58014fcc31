//! Which of a shape's rules a number, a string or a count breaks. Both decoders ask here.

use crate::number::Num;
use crate::shape::{Kind, Rule, Shape, holds_float};

/// Calls `broken` with each rule that a whole number breaks.
pub(super) fn test_integer(shape: &Shape, number: Num, mut broken: impl FnMut(Rule)) {
    test_magnitude(shape, number, &mut broken);
    let is_held = |int: &i128| matches!(shape.kind, Kind::Integer { min, max } if (min.into()..=max.into()).contains(int));
    match number.to_integer().filter(is_held) {
        Some(int) if !shape.rules.lists_integer(int) => broken(Rule::Values),
        None if shape.rules.within_bounds(number) => broken(Rule::TypeRange),
        _ => {}
    }
}

/// Calls `broken` with each rule that a number breaks, where a float is wanted.
pub(super) fn test_float(shape: &Shape, number: Num, mut broken: impl FnMut(Rule)) {
    let single = matches!(shape.kind, Kind::Number { single: true });
    if !holds_float(single, number) {
        return broken(Rule::TypeRange);
    }
    test_magnitude(shape, number, &mut broken);
    // With `exclusive_min = 0`, 1e-60 is in bounds but would reach the handler as 0.
    let mut bounds = shape.rules.lower.iter().chain(&shape.rules.upper);
    if single
        && shape.rules.within_bounds(number)
        && bounds.any(|it| it.exclusive && it.value.to_f64() as f32 == number.to_f64() as f32)
    {
        broken(Rule::BoundsWhenRounded);
    }
}

fn test_magnitude(shape: &Shape, number: Num, broken: &mut impl FnMut(Rule)) {
    if !shape.rules.within_bounds(number) {
        broken(Rule::Bounds);
    }
    if number.to_f64().is_finite() && !shape.rules.divides(number) {
        broken(Rule::MultipleOf);
    }
}

/// Calls `broken` with each rule that a string breaks.
#[inline]
pub(super) fn test_string(shape: &Shape, text: &str, mut broken: impl FnMut(Rule)) {
    let rules = &shape.rules;
    if rules.lower.is_some() || rules.upper.is_some() {
        test_length(shape, bytecount::num_chars(text.as_bytes()), &mut broken);
    }
    if rules.pattern.is_some_and(|pattern| !(pattern.is_match)(text)) {
        broken(Rule::Pattern);
    }
    if rules.format.is_some_and(|format| !(format.is_valid)(text)) {
        broken(Rule::Format);
    }
    if !rules.lists_string(text) {
        broken(Rule::Values);
    }
}

/// Calls `broken` if there are too few or too many characters, items or entries.
#[inline]
pub(super) fn test_length(shape: &Shape, length: usize, mut broken: impl FnMut(Rule)) {
    if !shape.rules.within_bounds(Num::Int(length as i128)) {
        broken(Rule::Length(length));
    }
}
