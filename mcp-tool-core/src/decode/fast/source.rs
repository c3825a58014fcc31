//! What the fast path needs of JSON text and of a `Value`.

use std::borrow::Cow;

use serde_json::{Number, Value};

use super::walk::Walk;
use crate::shape::{Field, JsonType};

/// JSON text, a `&Value` or a `Value`, at one value that is about to be read.
///
/// Each method gives up on a value of another JSON type.
#[allow(missing_docs)]
pub trait Source: Sized {
    /// An owned value gives up its strings, so it must have been checked before it is read.
    const IS_OWNED: bool = false;
    const MAY_REPEAT_KEYS: bool = false;

    /// Does not consume the value.
    fn peek(&self) -> Option<JsonType>;

    /// Likewise.
    fn is_null(&self) -> bool;

    /// A place to [`rewind`](Self::rewind) to, so as to read the value again.
    #[inline]
    fn position(&self) -> usize {
        0
    }

    #[inline]
    fn rewind(&mut self, _position: usize) {}

    /// Consumes a value of any type.
    #[inline]
    fn skip(&mut self) -> Option<()> {
        Some(())
    }

    fn boolean(&mut self) -> Option<bool>;
    fn integer(&mut self) -> Option<i64>;
    fn float(&mut self) -> Option<f64>;
    fn number(&mut self) -> Option<Number>;
    fn str(&mut self) -> Option<Cow<'_, str>>;

    /// The string to keep, if it passes `test`.
    fn string(&mut self, test: impl FnOnce(&str) -> bool) -> Option<String>;

    /// Any value.
    fn any(&mut self, walk: Walk) -> Option<Value>;

    /// The number of items or entries, or 0 where that is not known yet.
    #[inline]
    fn len_hint(&self) -> usize {
        0
    }

    fn items(&mut self, visit: impl FnMut(&mut Self) -> Option<()>) -> Option<()>;

    /// Calls `visit` with each key and its value. In text the key has not been read yet, and is
    /// given as `""`, so it must go through [`takes_key`](Self::takes_key) or [`read_key`](Self::read_key).
    fn members(&mut self, visit: impl FnMut(&str, &mut Self) -> Option<()>) -> Option<()>;

    /// Whether the key is that of `field`. If so, it is consumed.
    fn takes_key(&mut self, key: &str, field: &Field) -> bool;

    /// Consumes the key, if it is spelled as `takes_key` would have known it.
    fn read_key<'k>(&mut self, key: &'k str) -> Option<&'k str>
    where
        Self: 'k;

    /// The members, with keys to keep.
    fn entries(&mut self, visit: impl FnMut(String, &mut Self) -> Option<()>) -> Option<()>;

    /// The members of an owned value, which can all be held at once.
    fn owned_members(&mut self) -> Option<impl Iterator<Item = (&String, &mut Self)>> {
        None::<std::iter::Empty<_>>
    }

    /// The value, unless it is text.
    #[inline]
    fn parsed(&self) -> Option<&Value> {
        None
    }

    /// The string under the field's key. Does not consume the object.
    fn tag(&mut self, field: &Field) -> Option<Cow<'_, str>>;

    /// Does not consume the object.
    fn first_key(&mut self) -> Option<Cow<'_, str>>;
}

/// A `Box` comes back in registers, which a `String` does not.
#[inline(never)]
pub(super) fn copy(text: &str) -> Box<str> {
    text.into()
}
