//! Where reading a call starts: the fast path first, and then the reference decoder.
//!
//! These functions are compiled for each tool, so they do little but call those that are not.

use std::marker::PhantomData;

use serde_json::Value;

use crate::decode::{Arguments, CheckThenMove, Cursor, Fast, Root, lost_strings};
use crate::limits;
use crate::report::InvalidArguments;
use crate::shape::{Construction, Kind, Object};
use crate::traits::McpInput;

/// Reads calls as a `T`. `HAS_CONTRACT` says that the root's shape may be narrower than `T`'s own.
pub(crate) struct Entry<T, const HAS_CONTRACT: bool = false>(PhantomData<T>);

impl<T: McpInput, const HAS_CONTRACT: bool> Entry<T, HAS_CONTRACT> {
    /// The fast path runs none of the author's checks.
    const HAS_FAST_PATH: bool = !matches!(T::INPUT_SHAPE.construction, Construction::Custom);
    /// A type that may refuse what its schema allows could leave a call without its strings.
    const MOVES_STRINGS: bool = matches!(T::INPUT_SHAPE.construction, Construction::Certain);
    const IS_STRUCT: bool =
        matches!(T::INPUT_SHAPE.kind, Kind::Object(Object { flattens: false, masks: Some(_), .. }));

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn text(root: &Root<'_>, text: &str) -> Result<T, InvalidArguments> {
        let mut cursor = Cursor::new(text);
        if Self::HAS_FAST_PATH
            && text.len() <= limits::TEXT_BYTES
            && let Some(input) = &mut root.fast::<Fast<_, HAS_CONTRACT>>(&mut cursor)
            && let Some(call) = T::read_input(input)
            && cursor.is_at_end()
        {
            return Ok(call);
        }
        by_reference(root, Arguments::Text(text))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn lent(root: &Root<'_>, mut value: &Value) -> Result<T, InvalidArguments> {
        if Self::HAS_FAST_PATH
            && let Some(input) = &mut root.fast::<Fast<_, HAS_CONTRACT>>(&mut value)
            && let Some(call) = T::read_input(input)
        {
            return Ok(call);
        }
        by_reference(root, Arguments::Lent(value))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn owned(root: &Root<'_>, mut value: Value) -> Result<T, InvalidArguments> {
        // A contract can make a serde default need checking.
        if !Self::MOVES_STRINGS
            || (HAS_CONTRACT && root.shape.construction != Construction::Certain)
        {
            if Self::HAS_FAST_PATH
                && let Some(input) = &mut root.fast::<Fast<_, HAS_CONTRACT>>(&mut &value)
                && let Some(call) = T::read_input(input)
            {
                return Ok(call);
            }
        } else if Self::IS_STRUCT {
            if let Some(input) = &mut root.fast::<CheckThenMove<HAS_CONTRACT>>(&mut value)
                && let Some(call) = T::read_input(input)
            {
                return Ok(call);
            }
        } else if let Some(input) = &mut root.fast::<Fast<_, HAS_CONTRACT>>(&mut value) {
            let Some(call) = T::read_input(input) else { lost_strings() };
            return Ok(call);
        }
        by_reference(root, Arguments::Owned(value))
    }
}

#[inline(never)]
pub(crate) fn by_reference<T: McpInput>(
    root: &Root<'_>,
    arguments: Arguments<'_>,
) -> Result<T, InvalidArguments> {
    let mut slot = None;
    // Neither `?` nor `expect`, which a debug build would compile again for each tool.
    match root.fill(arguments, &mut slot) {
        Ok(()) => Ok(if let Some(call) = slot { call } else { unreachable!() }),
        Err(error) => Err(error),
    }
}
