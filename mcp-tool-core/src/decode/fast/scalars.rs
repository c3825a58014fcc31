//! Scalars. One within its shape's window passes at once; any other takes the rules' own tests.

use std::borrow::Cow;

use serde_json::Number;

use super::source::Source;
use crate::decode::rules;
use crate::number::{Num, Numeral};
use crate::shape::{BrokenRule, Kind, Shape};
use crate::text::same_bytes;

/// Whether one of the tests in [`rules`] finds nothing.
#[inline]
pub(super) fn passes(test: impl FnOnce(&mut dyn FnMut(BrokenRule))) -> bool {
    let mut passes = true;
    test(&mut |_| passes = false);
    passes
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(in crate::decode) fn integer(source: &mut impl Source, shape: &Shape) -> Option<i64> {
    #[inline(never)]
    fn is_allowed(shape: &Shape, int: i64) -> bool {
        passes(|broken| rules::test_integer(shape, Num::Int(int.into()), broken))
    }
    source.integer().filter(|&int| shape.window.has_integer(int) || is_allowed(shape, int))
}

/// It has no second test, since a large integer may have been rounded on its way to a float.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(in crate::decode) fn float(source: &mut impl Source, shape: &Shape) -> Option<f64> {
    source.float().filter(|&float| shape.window.has_float(float))
}

/// A number as it was written, whole or not.
pub(in crate::decode) fn number(source: &mut impl Source, shape: &Shape) -> Option<Number> {
    source.number().filter(|it| shape.window.has_float(Numeral::Parsed(it).value().to_f64()))
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(in crate::decode) fn string(
    source: &mut impl Source,
    shape: &Shape,
    has_contract: bool,
) -> Option<String> {
    source.string(|text| match shape.value_index {
        Some(index) if has_contract => index.contains(text),
        _ => allows_string(shape, text),
    })
}

#[inline]
pub(in crate::decode) fn str<'s, S: Source>(
    source: &'s mut S,
    shape: &Shape,
) -> Option<Cow<'s, str>> {
    source.str().filter(|text| allows_string(shape, text))
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn allows_string(shape: &Shape, text: &str) -> bool {
    #[inline(never)]
    fn is_allowed(shape: &Shape, text: &str) -> bool {
        passes(|broken| rules::test_string(shape, text, broken))
    }
    shape.window.has_length(text.len()) || is_allowed(shape, text)
}

/// A unit variant under its own name, as its position among the shape's choices.
#[inline]
pub(in crate::decode) fn choice(source: &mut impl Source, shape: &Shape) -> Option<usize> {
    let name = source.str()?;
    position_of(&name, shape).filter(|_| shape.value_index.is_none_or(|it| it.contains(&name)))
}

#[inline]
pub(in crate::decode) fn position_of(name: &str, shape: &Shape) -> Option<usize> {
    let Kind::Choice(choices) = shape.kind else { return None };
    choices.iter().position(|choice| same_bytes(choice.name.as_bytes(), name.as_bytes()))
}
