//! Checking a `Value` by its shape alone: a result, or an owned call before anything is moved.
//!
//! This takes the same steps as a type's `read` does through `Input`, so where it passes, that does.

use serde_json::Value;

use super::containers::{self, Walk};
use super::scalars;
use super::value::is_within;
use crate::decode::Mode;
use crate::shape::{Construction, Kind, Shape};

/// Whether the value is sure to fit its shape, with nothing forgiven.
pub(in crate::decode) fn is_valid(value: &Value, shape: &'static Shape) -> bool {
    check::<false>(value, shape, Walk::root(Mode::Exact)).is_some()
}

/// Whether the fast path is sure to read the call to its end. Only then may it move strings out,
/// since the reference decoder needs the call whole.
#[inline]
pub(in crate::decode) fn is_movable(value: &Value, shape: &'static Shape, mode: Mode) -> bool {
    check::<true>(value, shape, Walk::root(mode)).is_some()
}

/// Inlined in optimised builds only, since a debug build's frames must stay small.
#[cfg_attr(not(debug_assertions), inline(always))]
fn check<const TO_MOVE: bool>(mut value: &Value, shape: &'static Shape, walk: Walk) -> Option<()> {
    (!TO_MOVE || is_sure_to_be_built(shape)).then_some(())?;
    match (value, &shape.kind) {
        (Value::String(text), Kind::String) => scalars::allows_string(shape, text).then_some(()),
        (Value::Number(_), Kind::Integer { .. }) => scalars::integer(&mut value, shape).map(drop),
        (Value::Number(_), Kind::Number { .. }) => scalars::float(&mut value, shape).map(drop),
        (Value::Bool(_), Kind::Boolean) => Some(()),
        (Value::Object(_), Kind::Object(object)) if object.masks.is_some() => {
            fields::<TO_MOVE>(value, shape, walk)
        }
        _ => other::<TO_MOVE>(value, shape, walk),
    }
}

#[inline]
fn is_sure_to_be_built(shape: &Shape) -> bool {
    shape.construction == Construction::Certain
        && shape.has_own_deserialize.is_none_or(|has| !has())
}

#[inline(never)]
fn fields<const TO_MOVE: bool>(mut value: &Value, shape: &'static Shape, walk: Walk) -> Option<()> {
    containers::fields(
        &mut value,
        shape,
        walk,
        &mut (),
        |(), _, value, shape, walk| check::<TO_MOVE>(value, shape, walk),
        |(), _, field| is_sure_to_be_built(&field.shape).then_some(()),
    )
}

#[inline(never)]
fn other<const TO_MOVE: bool>(mut value: &Value, shape: &'static Shape, walk: Walk) -> Option<()> {
    match (value, &shape.kind) {
        (Value::Null, Kind::Null) => Some(()),
        (Value::Null, _) if shape.nullable => Some(()),
        (_, Kind::Choice(_)) => scalars::choice(&mut value, shape).map(drop),
        (_, Kind::Array(_) | Kind::Tuple(_)) => {
            containers::array(&mut value, shape, walk, |_, item, shape, walk| {
                check::<TO_MOVE>(item, shape, walk)
            })
        }
        (Value::Object(members), Kind::Object(_)) => {
            let mut map = containers::map(shape, walk)?;
            (!TO_MOVE || is_sure_to_be_built(map.keys)).then_some(())?;
            for (key, value) in members {
                map.next(key)?;
                check::<TO_MOVE>(value, map.values, map.inside)?;
            }
            map.end()
        }
        (_, Kind::Union(union)) => {
            let (index, walk) = containers::variant(&mut value, shape, walk)?;
            check::<TO_MOVE>(value, &union.branches[index], walk)
        }
        (_, Kind::Link(link)) => check::<TO_MOVE>(value, link.target(), walk),
        (_, Kind::Any) => is_within(value, walk.levels()?).then_some(()),
        _ => None,
    }
}
