//! What the fast path needs of JSON text and of a `Value`.

use std::borrow::Cow;

use serde_json::{Number, Value};

use crate::shape::{Field, JsonType, Object};

/// One value that is about to be read. Each method gives up on a value of another JSON type.
pub(in crate::decode) trait Source: Sized {
    /// Whether the value has passed [`is_movable`](super::is_movable) already. Reading it then
    /// takes its strings away, so nothing may give up.
    const IS_CHECKED: bool = false;

    /// Does not consume the value.
    fn peek(&self) -> Option<JsonType>;

    /// Runs `read`, and leaves the value to be read again.
    #[inline]
    fn look_ahead<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        read(self)
    }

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
    #[inline]
    fn string(&mut self, test: impl FnOnce(&str) -> bool) -> Option<String> {
        self.str().filter(|text| test(text)).map(Cow::into_owned)
    }

    /// Any value with no more than `levels` levels of containers.
    fn any(&mut self, levels: u8) -> Option<Value>;

    /// The number of items or entries, or 0 where that is not known yet.
    #[inline]
    fn len_hint(&self) -> usize {
        0
    }

    fn items(&mut self, visit: impl FnMut(&mut Self) -> Option<()>) -> Option<()>;

    fn members(&mut self, visit: impl FnMut(&str, &mut Self) -> Option<()>) -> Option<()>;

    /// The members, with keys to keep.
    #[inline]
    fn entries(&mut self, mut visit: impl FnMut(String, &mut Self) -> Option<()>) -> Option<()> {
        self.members(|key, value| visit(key.to_owned(), value))
    }

    /// The members, each with the index of its field, or else with its key.
    #[inline]
    fn fields(
        &mut self,
        object: &Object,
        mut visit: impl FnMut(Result<usize, &str>, &mut Self) -> Option<()>,
    ) -> Option<()> {
        self.members(|key, value| visit(object.position(key).ok_or(key), value))
    }

    /// The string under the field's key. Does not consume the object.
    fn tag(&mut self, field: &Field) -> Option<Cow<'_, str>>;

    /// Does not consume the object.
    fn first_key(&mut self) -> Option<Cow<'_, str>>;
}
