//! How a value reaches its reader.
//!
//! Each type has one reader, which is generic over this. [`Located`] can read anything, through
//! tables that all types share. A parsed value takes a lane, which the optimiser fits to the type,
//! and which leaves whatever is unusual to those tables.

use serde_json::Value;

use super::slot::{FillFrom, shared};
use super::{At, Decoder, Entries, Node};
use crate::shape::Shape;
use crate::types::McpInput;

/// [`Located`], a `&Value` or a `Value`. Reading the last may leave it hollow.
pub trait Given: Sized {
    /// False for [`Located`] alone.
    const IS_PARSED: bool = true;

    /// The same value, for a reader that must leave it whole.
    type Lent<'a>: Given
    where
        Self: 'a;

    /// Lends the value.
    fn lend(&self) -> Self::Lent<'_>;

    /// The value, if it is here and not in its [`At`].
    fn parsed(&self) -> Option<&Value>;

    /// Runs `read` with the value in its [`At`], as the decoder's methods need it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn located<T>(&self, at: &At<'_>, read: impl FnOnce(&At<'_>) -> T) -> T {
        match self.parsed() {
            Some(value) => read(&At { node: Node::Value(value), ..*at }),
            None => read(at),
        }
    }

    /// Hands on the text of a parsed string, moved out of it or copied.
    fn take_text(&mut self, put: impl FnOnce(String));

    /// Empties an owned value that has been refused. It may be too deep for its own destructor.
    #[inline]
    fn dismantle(&mut self) {}

    /// Reads an array.
    fn vec<T: McpInput>(&mut self, decoder: &mut Decoder<'_>, at: &At<'_>) -> Option<Vec<T>>;

    /// Reads a map.
    fn map<M: Entries>(&mut self, decoder: &mut Decoder<'_>, at: &At<'_>) -> Option<M>;

    /// Reads an object, one field to a slot. `shape` has the same fields as `at`, but is a constant.
    fn object<const N: usize>(
        &mut self,
        decoder: &mut Decoder<'_>,
        at: &At<'_>,
        shape: &'static Shape,
        slots: [&dyn FillFrom<Self>; N],
    ) -> Option<()>;
}

/// The value is where its [`At`] says.
#[derive(Clone, Copy)]
pub struct Located;

impl Given for Located {
    const IS_PARSED: bool = false;

    type Lent<'a> = Self;

    #[inline]
    fn lend(&self) -> Self {
        Self
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn parsed(&self) -> Option<&Value> {
        None
    }

    #[inline]
    fn take_text(&mut self, _: impl FnOnce(String)) {}

    #[inline]
    fn vec<T: McpInput>(&mut self, decoder: &mut Decoder<'_>, at: &At<'_>) -> Option<Vec<T>> {
        decoder.vec(at, |decoder, item| T::read_input(decoder, item, &mut Self))
    }

    #[inline]
    fn map<M: Entries>(&mut self, decoder: &mut Decoder<'_>, at: &At<'_>) -> Option<M> {
        decoder.map(at)
    }

    #[inline]
    fn object<const N: usize>(
        &mut self,
        decoder: &mut Decoder<'_>,
        at: &At<'_>,
        _: &'static Shape,
        slots: [&dyn FillFrom<Self>; N],
    ) -> Option<()> {
        decoder.object(at, &shared(slots))
    }
}
