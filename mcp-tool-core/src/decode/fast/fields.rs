//! Reading a struct's fields into their slots.
//!
//! This is inlined into each struct's own function, where the shape is a constant. The optimiser
//! then knows each field's name, its rules and its slot's type.

use super::check::{check_to_move, is_sure_to_be_built};
use super::source::Source;
use super::tally::Tally;
use super::walk::{Strings, Walk};
use crate::shape::{Field, Kind, Literal, Shape};

/// `for index in 0..count`. An optimised build has it written out for the first indexes, since a
/// loop would keep them from being constants.
macro_rules! unrolled {
    ($index:ident in $count:ident => $body:block) => {{
        #[cfg(debug_assertions)]
        #[allow(clippy::needless_range_loop, reason = "the optimised form needs the index")]
        for $index in 0..$count $body
        #[cfg(not(debug_assertions))]
        unrolled!($index in $count => $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15; 16);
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

    fn fill_default(
        &mut self,
        index: usize,
        default: &'static Literal,
        shape: &'static Shape,
    ) -> Option<()>;
}

/// Reads a struct of `N` fields. `constant` has the same keys as `shape`, and but for a contract the same rules.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(in crate::decode) fn fields<S: Source, const N: usize>(
    source: &mut S,
    constant: &'static Shape,
    shape: &'static Shape,
    walk: Walk,
    slots: &mut impl Fill<S>,
) -> Option<()> {
    let mut tally = Tally::new(if S::HAS_CONTRACT { shape } else { constant }, walk)?;
    let Kind::Object(object) = &constant.kind else { return None };
    let (keys, fields) = (object.fields, tally.object.fields);
    (fields.len() == N).then_some(())?;
    // Each flattened part picks its own keys in a pass of its own.
    unrolled!(index in N => {
        if keys[index].is_flattened() {
            let start = source.position();
            slots.fill(index, source, &fields[index].shape, walk.flattened())?;
            source.rewind(start);
        }
    });
    if S::IS_OWNED {
        sort_then_fill::<S, N>(source, keys, &mut tally, walk, slots)?;
    } else {
        fill_as_they_come::<S, N>(source, keys, &mut tally, walk.inside()?, slots)?;
    }
    let defaults = tally.defaults()?;
    unrolled!(index in N => {
        if defaults & 1 << index != 0 {
            let shape = &fields[index].shape;
            slots.fill_default(index, shape.notes.default?, shape)?;
        }
    });
    Some(())
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn fill_as_they_come<S: Source, const N: usize>(
    source: &mut S,
    keys: &[Field],
    tally: &mut Tally,
    inside: Walk,
    slots: &mut impl Fill<S>,
) -> Option<()> {
    let fields = tally.object.fields;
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
            tally.pass_over(&value.read_key(key)?).and_then(|()| value.skip())
        },
    )
}

/// For an owned `Value`. At the root, every member is checked before the first string is moved.
#[cfg_attr(not(debug_assertions), inline(always))]
fn sort_then_fill<S: Source, const N: usize>(
    source: &mut S,
    keys: &[Field],
    tally: &mut Tally,
    walk: Walk,
    slots: &mut impl Fill<S>,
) -> Option<()> {
    let (fields, mut inside) = (tally.object.fields, walk.inside()?);
    let must_check = walk.strings == Strings::CheckThenMove;
    let mut sent: [Option<&mut S>; N] = [const { None }; N];
    'members: for (key, value) in source.owned_members()? {
        unrolled!(index in N => {
            if value.takes_key(key, &keys[index]) {
                let shape = &fields[index].shape;
                match tally.admit(index, value)? {
                    true if holds_no_string(&keys[index].shape) => slots.fill(index, value, shape, inside)?,
                    true => {
                        if must_check {
                            check_to_move(value.parsed()?, shape, inside)?;
                        }
                        sent[index] = Some(value);
                    }
                    false => {}
                }
                continue 'members;
            }
        });
        tally.pass_over(key)?;
    }
    let defaults = tally.defaults()?;
    if must_check {
        unrolled!(index in N => {
            (defaults & 1 << index == 0 || is_sure_to_be_built(&fields[index].shape)).then_some(())?;
        });
        inside.strings = Strings::Move;
    }
    unrolled!(index in N => {
        if let Some(value) = sent[index].take()
            && slots.fill(index, value, &fields[index].shape, inside).is_none()
        {
            inside.gave_up();
            return None;
        }
    });
    Some(())
}

/// Such a value is whole after it has been read, so it need not wait.
#[cfg_attr(not(debug_assertions), inline(always))]
fn holds_no_string(shape: &Shape) -> bool {
    matches!(
        shape.kind,
        Kind::Boolean | Kind::Integer { .. } | Kind::Number { .. } | Kind::Choice(_)
    )
}
