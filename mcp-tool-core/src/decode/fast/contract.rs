//! A source whose rules come from a contract.
//!
//! A struct's reader has its constant rules built in. This type gets it compiled once more, to look
//! them up instead, and only in a program that uses a contract.

use std::borrow::Cow;

use serde_json::{Number, Value};

use super::source::Source;
use super::walk::Walk;
use crate::shape::{Field, JsonType};

/// Reads just as `S` does.
#[repr(transparent)]
pub(crate) struct UnderContract<S>(S);

impl<S> UnderContract<S> {
    #[inline]
    #[allow(unsafe_code)]
    pub(in crate::decode) fn of(source: &mut S) -> &mut Self {
        // SAFETY: `Self` is a transparent wrapper of `S`.
        unsafe { &mut *std::ptr::from_mut(source).cast() }
    }
}

macro_rules! delegate {
    ($(fn $name:ident($this:ident: $Self:ty $(, $argument:ident: $Type:ty)*) $(-> $Result:ty)?;)+) => {$(
        #[cfg_attr(not(debug_assertions), inline(always))]
        #[allow(clippy::needless_arbitrary_self_type, reason = "one form serves both receivers")]
        fn $name($this: $Self $(, $argument: $Type)*) $(-> $Result)? {
            $this.0.$name($($argument),*)
        }
    )+};
}

impl<S: Source> Source for UnderContract<S> {
    const IS_OWNED: bool = S::IS_OWNED;
    const MAY_REPEAT_KEYS: bool = S::MAY_REPEAT_KEYS;
    const HAS_CONTRACT: bool = true;

    delegate! {
        fn peek(self: &Self) -> Option<JsonType>;
        fn is_null(self: &Self) -> bool;
        fn position(self: &Self) -> usize;
        fn rewind(self: &mut Self, position: usize);
        fn skip(self: &mut Self) -> Option<()>;
        fn boolean(self: &mut Self) -> Option<bool>;
        fn integer(self: &mut Self) -> Option<i64>;
        fn float(self: &mut Self) -> Option<f64>;
        fn number(self: &mut Self) -> Option<Number>;
        fn str(self: &mut Self) -> Option<Cow<'_, str>>;
        fn string(self: &mut Self, walk: Walk, test: impl FnOnce(&str) -> bool) -> Option<String>;
        fn any(self: &mut Self, walk: Walk) -> Option<Value>;
        fn len_hint(self: &Self) -> usize;
        fn takes_key(self: &mut Self, key: &str, field: &Field) -> bool;
        fn parsed(self: &Self) -> Option<&Value>;
        fn tag(self: &mut Self, field: &Field) -> Option<Cow<'_, str>>;
        fn first_key(self: &mut Self) -> Option<Cow<'_, str>>;
    }

    #[inline]
    fn read_key<'k>(&mut self, key: &'k str) -> Option<Cow<'k, str>>
    where
        Self: 'k,
    {
        self.0.read_key(key)
    }

    #[inline]
    fn items(&mut self, mut visit: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        self.0.items(|item| visit(Self::of(item)))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn members(&mut self, mut visit: impl FnMut(&str, &mut Self) -> Option<()>) -> Option<()> {
        self.0.members(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |key, value| visit(key, Self::of(value)),
        )
    }

    #[inline]
    fn entries(
        &mut self,
        walk: Walk,
        mut visit: impl FnMut(String, &mut Self) -> Option<()>,
    ) -> Option<()> {
        self.0.entries(walk, |key, value| visit(key, Self::of(value)))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn owned_members(&mut self) -> Option<impl Iterator<Item = (&String, &mut Self)>> {
        Some(self.0.owned_members()?.map(|(key, value)| (key, Self::of(value))))
    }
}
