//! Reading a struct's fields into their slots.
//!
//! This is inlined into each struct's own function, where the shape is a constant. The optimiser
//! then knows each field's name, its rules and its slot's type.

use super::check::{check_to_move, lost_strings};
use super::source::Source;
use super::tally::Tally;
use super::walk::Walk;
use crate::shape::{Kind, Shape};

/// `for index in 0..count`. An optimised build has it written out for the first indexes, since a
/// loop would keep them from being constants.
macro_rules! unrolled {
    ($index:ident in $count:ident => $body:block) => {{
        #[cfg(debug_assertions)]
        #[allow(clippy::needless_range_loop, reason = "the optimised form needs the index")]
        for $index in 0..$count $body
        #[cfg(not(debug_assertions))]
        unrolled!($index in $count => $body,
            0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31; 32);
    }};
    ($index:ident in $count:ident => $body:block, $($first:literal)+; $rest:literal) => {{
        $(if const { $first < $count } {
            let $index = $first;
            $body
        })+
        if const { $rest < $count } {
            for $index in $rest..$count $body
        }
    }};
}

/// The slots of a struct's fields.
pub(in crate::decode) trait Fill<S> {
    fn fill(
        &mut self,
        index: usize,
        value: &mut S,
        shape: &'static Shape,
        walk: Walk,
    ) -> Option<()>;

    /// Fills in the shape's own default.
    fn fill_default(&mut self, index: usize, shape: &'static Shape) -> Option<()>;
}

/// Reads a struct of `N` fields. `shape` is the `constant` itself, or a contract's copy of it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(in crate::decode) fn fields<S: Source, const N: usize>(
    source: &mut S,
    constant: &'static Shape,
    shape: &'static Shape,
    walk: Walk,
    slots: &mut impl Fill<S>,
) -> Option<()> {
    let (mut tally, inside) = (Tally::new(shape.as_object()?, walk)?, walk.inside()?);
    let (keys, fields) = (constant.as_object()?.fields, tally.object.fields);
    (fields.len() == N).then_some(())?;
    // Each flattened part picks its own keys in a pass of its own.
    unrolled!(index in N => {
        if keys[index].is_flattened() {
            let start = source.position();
            slots.fill(index, source, &fields[index].shape, walk.flattened())?;
            source.rewind(start);
        }
    });
    source.members(
        #[cfg_attr(not(debug_assertions), inline(always))]
        |key, value| {
            unrolled!(index in N => {
                if value.takes_key(key, &keys[index]) {
                    return match tally.admit(index, value)? {
                        true => slots.fill(index, value, &fields[index].shape, inside),
                        false => Some(()),
                    };
                }
            });
            // An ordinary struct has nothing to pass over, and so gets no code for it.
            tally.is_shared().then_some(())?;
            tally.pass_over(value.read_key(key)?).and_then(|()| value.skip())
        },
    )?;
    fill_defaults::<S, N>(&tally, slots)
}

/// The same for an owned call that has not been checked, and flattens nothing. No string is moved
/// until every member has passed, so the call is whole if this gives up.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(in crate::decode) fn check_then_move<S: Source, const N: usize>(
    source: &mut S,
    constant: &'static Shape,
    shape: &'static Shape,
    walk: Walk,
    slots: &mut impl Fill<S>,
) -> Option<()> {
    let (mut tally, inside) = (Tally::new(shape.as_object()?, walk)?, walk.inside()?);
    let (keys, fields) = (constant.as_object()?.fields, tally.object.fields);
    (fields.len() == N).then_some(())?;
    let mut waiting: [Option<&mut S>; N] = [const { None }; N];
    'members: for (key, value) in source.owned_members()? {
        unrolled!(index in N => {
            if value.takes_key(key, &keys[index]) {
                let shape = &fields[index].shape;
                match tally.admit(index, value)? {
                    true if has_nothing_to_move(&keys[index].shape) => slots.fill(index, value, shape, inside)?,
                    true => {
                        check_to_move(value.parsed()?, shape, inside)?;
                        waiting[index] = Some(value);
                    }
                    false => {}
                }
                continue 'members;
            }
        });
        return None;
    }
    fill_defaults::<S, N>(&tally, slots)?;
    unrolled!(index in N => {
        if let Some(value) = waiting[index].take()
            && slots.fill(index, value, &fields[index].shape, inside).is_none()
        {
            lost_strings();
        }
    });
    Some(())
}

/// Gives up if a required field has not come.
#[cfg_attr(not(debug_assertions), inline(always))]
fn fill_defaults<S, const N: usize>(tally: &Tally, slots: &mut impl Fill<S>) -> Option<()> {
    let defaults = tally.defaults()?;
    unrolled!(index in N => {
        if defaults & 1 << index != 0 {
            slots.fill_default(index, &tally.object.fields[index].shape)?;
        }
    });
    Some(())
}

/// Such a value is checked as it is read, and is whole afterwards. So it need not wait.
#[cfg_attr(not(debug_assertions), inline(always))]
fn has_nothing_to_move(shape: &Shape) -> bool {
    let item = match shape.kind {
        Kind::Array(item) if !shape.rules.unique => item,
        _ => shape,
    };
    matches!(
        item.kind,
        Kind::Boolean | Kind::Integer { .. } | Kind::Number { .. } | Kind::Choice(_)
    )
}
