//! A `Value` that is lent or owned: the first has its strings copied, the second gives them up.

use std::borrow::{Borrow, BorrowMut};
use std::mem::take;

use serde_json::Value;

/// A `&Value` or a `Value`. Each method does nothing for a value of another JSON type.
///
/// Items and members are read where they lie, since moving a `Value` costs more than reading it.
pub trait Parsed: Borrow<Value> + Sized {
    type Key: AsRef<str>;

    fn keep(key: Self::Key) -> String;
    fn text(&mut self, put: impl FnOnce(String));
    fn items(&mut self) -> Option<impl ExactSizeIterator<Item = impl BorrowMut<Self>>>;
    fn members(&mut self) -> Option<impl Iterator<Item = (impl AsRef<str>, impl BorrowMut<Self>)>>;
    /// The members, with keys to keep.
    fn entries(&mut self) -> Option<impl ExactSizeIterator<Item = (Self::Key, Self)>>;

    /// The value, if it is owned.
    fn owned(&mut self) -> Option<&mut Value> {
        None
    }
}

/// Frees a value without recursion.
#[cold]
pub(super) fn dismantle(value: &mut Value) {
    let mut pending = vec![value.take()];
    let is_nested = |value: &Value| value.is_array() || value.is_object();
    while let Some(value) = pending.pop() {
        match value {
            Value::Array(items) => pending.extend(items.into_iter().filter(is_nested)),
            Value::Object(members) => pending.extend(members.into_values().filter(is_nested)),
            _ => {}
        }
    }
}

impl<'v> Parsed for &'v Value {
    type Key = &'v String;

    #[inline]
    fn keep(key: &String) -> String {
        copy(key).into_string()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn text(&mut self, put: impl FnOnce(String)) {
        if let Value::String(text) = self {
            put(Self::keep(text));
        }
    }

    #[inline]
    fn items(&mut self) -> Option<impl ExactSizeIterator<Item = impl BorrowMut<Self>>> {
        Some(self.as_array()?.iter())
    }

    #[inline]
    fn members(&mut self) -> Option<impl Iterator<Item = (impl AsRef<str>, impl BorrowMut<Self>)>> {
        Some(self.as_object()?.iter())
    }

    #[inline]
    fn entries(&mut self) -> Option<impl ExactSizeIterator<Item = (Self::Key, Self)>> {
        Some(self.as_object()?.iter())
    }
}

/// A `Box` comes back in registers, which a `String` does not.
#[inline(never)]
fn copy(text: &str) -> Box<str> {
    text.into()
}

impl Parsed for Value {
    type Key = String;

    #[inline]
    fn keep(key: String) -> String {
        key
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn text(&mut self, put: impl FnOnce(String)) {
        if let Self::String(text) = self {
            put(take(text));
        }
    }

    #[inline]
    fn items(&mut self) -> Option<impl ExactSizeIterator<Item = impl BorrowMut<Self>>> {
        Some(self.as_array_mut()?.iter_mut())
    }

    #[inline]
    fn members(&mut self) -> Option<impl Iterator<Item = (impl AsRef<str>, impl BorrowMut<Self>)>> {
        Some(self.as_object_mut()?.iter_mut())
    }

    #[inline]
    fn entries(&mut self) -> Option<impl ExactSizeIterator<Item = (String, Self)>> {
        Some(take(self.as_object_mut()?).into_iter())
    }

    #[inline]
    fn owned(&mut self) -> Option<&mut Value> {
        Some(self)
    }
}
