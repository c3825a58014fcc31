//! Checking a `Value` by its shape alone: a result, or an owned call before anything is moved.
//!
//! This takes the same steps as a type's own reader does, so where it passes, that does too.

use serde_json::Value;

use super::tally::Tally;
use super::value::is_within;
use super::walk::Walk;
use super::{containers, scalars};
use crate::decode::Mode;
use crate::shape::{Construction, Kind, Object, Shape};

/// Whether the value is sure to fit its shape, with nothing forgiven.
pub(in crate::decode) fn is_valid(value: &Value, shape: &'static Shape) -> bool {
    check::<false>(value, shape, Walk::root(Mode::Exact)).is_some()
}

/// Gives up unless the fast path is sure to read the value to its end.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(in crate::decode) fn check_to_move(
    value: &Value,
    shape: &'static Shape,
    walk: Walk,
) -> Option<()> {
    check::<true>(value, shape, walk)
}

/// Panics rather than let a call that has lost its strings be read again. That would be our bug.
#[cold]
pub(crate) fn lost_strings() -> ! {
    unreachable!("the fast path reads what it has checked")
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(in crate::decode) fn is_sure_to_be_built(shape: &Shape) -> bool {
    shape.construction == Construction::Certain
        && shape.has_own_deserialize.is_none_or(|has| !has())
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn check<const TO_MOVE: bool>(mut value: &Value, shape: &'static Shape, walk: Walk) -> Option<()> {
    (!TO_MOVE || is_sure_to_be_built(shape)).then_some(())?;
    match (&shape.kind, value) {
        (Kind::String, Value::String(text)) => scalars::allows_string(shape, text).then_some(()),
        (Kind::Integer { .. }, Value::Number(_)) => scalars::integer(&mut value, shape).map(drop),
        (Kind::Number { .. }, Value::Number(_)) => scalars::float(&mut value, shape).map(drop),
        (Kind::Boolean, Value::Bool(_)) => Some(()),
        (Kind::Array(_) | Kind::Tuple(_), Value::Array(_)) => {
            check_array::<TO_MOVE>(value, shape, walk)
        }
        (Kind::Object(Object { masks: Some(_), .. }), Value::Object(_)) => {
            check_struct::<TO_MOVE>(value, shape, walk)
        }
        _ => check_other::<TO_MOVE>(value, shape, walk),
    }
}

#[inline(never)]
fn check_array<const TO_MOVE: bool>(
    mut value: &Value,
    shape: &'static Shape,
    walk: Walk,
) -> Option<()> {
    containers::array(
        &mut value,
        shape,
        walk,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |item, index, walk| check::<TO_MOVE>(item, shape.item_at(index), walk),
    )
}

#[inline(never)]
fn check_struct<const TO_MOVE: bool>(
    value: &Value,
    shape: &'static Shape,
    walk: Walk,
) -> Option<()> {
    let (mut tally, inside) = (Tally::new(shape.as_object()?, walk)?, walk.inside()?);
    let object = tally.object;
    for part in object.flattened() {
        check_part::<TO_MOVE>(value, &part.shape, walk)?;
    }
    for (key, mut value) in value.as_object()? {
        match object.position(key) {
            Some(index) if tally.admit(index, &mut value)? => {
                check::<TO_MOVE>(value, &object.fields[index].shape, inside)?;
            }
            Some(_) => {}
            None => tally.pass_over(key)?,
        }
    }
    let defaults = tally.defaults()?;
    let mut defaulted = (0..object.fields.len()).filter(|index| defaults & 1 << index != 0);
    (defaults == 0 || defaulted.all(|index| is_sure_to_be_built(&object.fields[index].shape)))
        .then_some(())
}

/// Inlined, it would slow down every struct.
#[inline(never)]
fn check_part<const TO_MOVE: bool>(value: &Value, part: &'static Shape, walk: Walk) -> Option<()> {
    check::<TO_MOVE>(value, part, walk.flattened())
}

#[inline(never)]
fn check_other<const TO_MOVE: bool>(
    mut value: &Value,
    shape: &'static Shape,
    walk: Walk,
) -> Option<()> {
    match (&shape.kind, value) {
        (Kind::Null, Value::Null) => Some(()),
        (_, Value::Null) if shape.nullable => Some(()),
        (Kind::Choice(_), _) => scalars::choice(&mut value, shape).map(drop),
        (Kind::Object(_), Value::Object(members)) => {
            let mut map = containers::map(shape, walk)?;
            for (key, value) in members {
                map.next(key)?;
                check::<TO_MOVE>(value, map.values, map.inside)?;
            }
            map.end()
        }
        (Kind::Union(union), _) => {
            let (index, walk) = containers::variant(&mut value, shape, walk)?;
            check::<TO_MOVE>(value, &union.branches[index], walk)
        }
        (Kind::Link(link), _) => check::<TO_MOVE>(value, link.target(), walk),
        (Kind::Any, _) => is_within(value, walk.levels()?).then_some(()),
        _ => None,
    }
}
