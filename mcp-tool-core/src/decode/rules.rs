//! Which of a shape's rules a number, a string or a count breaks. Both decoders ask here.

use crate::number::Num;
use crate::shape::{BrokenRule, Kind, Rules, Shape, holds_float};

/// Calls `broken` with each rule that a whole number breaks.
pub(super) fn test_integer(shape: &Shape, number: Num, mut broken: impl FnMut(BrokenRule)) {
    test_magnitude(shape, number, &mut broken);
    let is_held = |int: &i128| matches!(shape.kind, Kind::Integer { min, max } if (min.into()..=max.into()).contains(int));
    match number.to_integer().filter(is_held) {
        Some(int) if !shape.rules.lists_integer(int) => broken(BrokenRule::Values),
        None if shape.rules.within_bounds(number) => broken(BrokenRule::TypeRange),
        _ => {}
    }
}

/// Calls `broken` with each rule that a number breaks, where a float is wanted.
pub(super) fn test_float(shape: &Shape, number: Num, mut broken: impl FnMut(BrokenRule)) {
    let single = matches!(shape.kind, Kind::Number { single: true });
    if !holds_float(single, number) {
        return broken(BrokenRule::TypeRange);
    }
    test_magnitude(shape, number, &mut broken);
    // With `exclusive_min = 0`, 1e-60 is in bounds but would reach the handler as 0.
    let mut bounds = shape.rules.lower.iter().chain(&shape.rules.upper);
    if single
        && shape.rules.within_bounds(number)
        && bounds.any(|it| it.exclusive && it.value.to_f64() as f32 == number.to_f64() as f32)
    {
        broken(BrokenRule::BoundsWhenRounded);
    }
}

fn test_magnitude(shape: &Shape, number: Num, broken: &mut impl FnMut(BrokenRule)) {
    if !shape.rules.within_bounds(number) {
        broken(BrokenRule::Bounds);
    }
    if number.to_f64().is_finite() && !shape.rules.divides(number) {
        broken(BrokenRule::MultipleOf);
    }
}

/// Calls `broken` with each rule that a string breaks.
#[inline]
pub(super) fn test_string(shape: &Shape, text: &str, mut broken: impl FnMut(BrokenRule)) {
    if shape.value_index.is_some_and(|index| index.contains(text)) {
        return;
    }
    // Every rule is named, so that a new one cannot be published and not enforced.
    let Rules { lower, upper, pattern, format, values: _, multiple_of: _, nonzero: _, unique: _ } =
        &shape.rules;
    if lower.is_some() || upper.is_some() {
        test_length(shape, bytecount::num_chars(text.as_bytes()), &mut broken);
    }
    if pattern.is_some_and(|pattern| !(pattern.is_match)(text)) {
        broken(BrokenRule::Pattern);
    }
    if format.is_some_and(|format| !(format.is_valid)(text)) {
        broken(BrokenRule::Format);
    }
    if !shape.lists(text) {
        broken(BrokenRule::Values);
    }
}

/// Calls `broken` if there are too few or too many characters, items or entries.
#[inline]
pub(super) fn test_length(shape: &Shape, length: usize, mut broken: impl FnMut(BrokenRule)) {
    if !shape.rules.within_bounds(Num::Int(length as i128)) {
        broken(BrokenRule::Length(length));
    }
}
