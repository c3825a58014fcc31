//! Lanes for a `serde_json::Value`, which move its strings if it is owned.
//!
//! They hold no rule. They take what a shape's safe windows vouch for, and hand the rest to the
//! decoder's methods. The [`At`] that they pass along has no node, until [`Given::located`] sets it.

use std::borrow::Borrow;

use serde_json::Value;

use super::given::{Entries, Given, Located};
use super::plain::Seen;
use super::slot::{FillFrom, shared};
use super::unique::are_plainly_distinct;
use super::{At, Decoder, Node, Step};
use crate::limits;
use crate::shape::{Kind, Object, Presence, Rest, Shape};
use crate::types::McpInput;

/// A `&Value` or a `Value`, which can be taken apart. Each method gives back a value of another type.
pub trait Parsed: Borrow<Value> + Sized {
    type Text: AsRef<str>;

    fn keep(text: Self::Text) -> String;
    fn into_text(self) -> Result<Self::Text, Self>;
    fn into_items(self) -> Result<impl ExactSizeIterator<Item = Self>, Self>;
    fn into_members(self) -> Result<impl ExactSizeIterator<Item = (Self::Text, Self)>, Self>;
}

macro_rules! parsed {
    ($(impl$(<$lifetime:lifetime>)? for $value:ty: $text:ty = $keep:expr;)+) => {$(
        impl$(<$lifetime>)? Parsed for $value {
            type Text = $text;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn keep(text: $text) -> String {
                $keep(text)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn into_text(self) -> Result<$text, Self> {
                if let Value::String(text) = self { Ok(text) } else { Err(self) }
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn into_items(self) -> Result<impl ExactSizeIterator<Item = Self>, Self> {
                if let Value::Array(items) = self { Ok(items.into_iter()) } else { Err(self) }
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn into_members(self) -> Result<impl ExactSizeIterator<Item = ($text, Self)>, Self> {
                if let Value::Object(members) = self { Ok(members.into_iter()) } else { Err(self) }
            }
        }
    )+};
}

parsed! {
    impl<'v> for &'v Value: &'v String = |text: &str| copy(text).into_string();
    impl for Value: String = std::convert::identity;
}

/// A `Box` comes back in registers, which a `String` does not.
#[inline(never)]
fn copy(text: &str) -> Box<str> {
    text.into()
}

/// `for index in 0..count`, written out for the first indexes.
///
/// With a constant index, the optimiser knows the field's name, its windows and its slot's type.
macro_rules! unrolled {
    ($index:ident in $count:ident => $body:block) => {
        unrolled!($index in $count => $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15; 16)
    };
    ($index:ident in $count:ident => $body:block, $($first:literal)+; $rest:literal) => {
        $(if const { $first < $count } {
            let $index = $first;
            $body
        })+
        if const { $rest < $count } {
            for $index in $rest..$count $body
        }
    };
}

impl<P: Parsed> Given for P {
    type Lent<'a>
        = &'a Value
    where
        Self: 'a;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn lend(&self) -> &Value {
        self.borrow()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn parsed(&self) -> Option<&Value> {
        Some(self.borrow())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn string(self, decoder: &mut Decoder<'_>, at: &At<'_>) -> Option<String> {
        match self.into_text() {
            Ok(text) => {
                decoder.test_text(at, text.as_ref())?;
                (!decoder.discards).then(|| Self::keep(text))
            }
            Err(other) => other.located(at, |at| decoder.wrong_type(*at)),
        }
    }

    #[inline]
    fn vec<T: McpInput>(self, decoder: &mut Decoder<'_>, at: &At<'_>) -> Option<Vec<T>> {
        let is_plain = at.depth < limits::NESTING
            && (!at.shape.rules.unique || are_plainly_distinct(at.shape, self.lend()));
        let items = match if is_plain { self.into_items() } else { Err(self) } {
            Ok(items) => items,
            Err(other) => return other.located(at, |at| Located.vec(decoder, at)),
        };
        let (count, mut passes) = (items.len(), true);
        let mut values = Vec::with_capacity(decoder.room::<T>(count));
        let mut child = at.child(Node::Absent, at.shape.item_at(0), Step::Same);
        for (index, item) in items.enumerate() {
            child.step = Step::Index(index);
            match T::read_input(decoder, &child, item) {
                Some(value) => values.push(value),
                None => decoder.fail(&mut passes)?,
            }
        }
        decoder.test_count(at, count)?;
        passes.then_some(values)
    }

    #[inline]
    fn map<M: Entries>(self, decoder: &mut Decoder<'_>, at: &At<'_>) -> Option<M> {
        let (Kind::Object(Object { rest: Rest::Map { key: keys, value: values }, .. }), Some(own)) =
            (at.shape.kind, M::Key::FROM_KEY)
        else {
            return self.located(at, |at| Located.map(decoder, at));
        };
        // At the root, a host may have added a key.
        let is_plain = (1..limits::NESTING).contains(&at.depth);
        let members = match if is_plain { self.into_members() } else { Err(self) } {
            Ok(members) => members,
            Err(other) => return other.located(at, |at| Located.map(decoder, at)),
        };
        let (count, mut passes) = (members.len(), true);
        let mut map = M::with_room(decoder.room::<(M::Key, M::Value)>(count));
        for (key, value) in members {
            let name = key.as_ref();
            let tested = decoder.test_text(&at.child(Node::Absent, keys, Step::Key(name)), name);
            let child = at.child(Node::Absent, values, Step::Entry(name));
            match tested.and(M::Value::read_input(decoder, &child, value)) {
                Some(value) => _ = map.add(own(Self::keep(key)), value),
                None => decoder.fail(&mut passes)?,
            }
        }
        decoder.test_count(at, count)?;
        passes.then_some(map)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn object<const N: usize>(
        self,
        decoder: &mut Decoder<'_>,
        at: &At<'_>,
        shape: &'static Shape,
        slots: [&dyn FillFrom<Self>; N],
    ) -> Option<()> {
        let fields = shape.plain_fields().filter(|_| at.depth < limits::NESTING);
        let members = match if fields.is_some() { self.into_members() } else { Err(self) } {
            Ok(members) => members,
            Err(other) => return other.located(at, |at| decoder.object(at, &shared(slots))),
        };
        let (fields, mut seen) = (fields?, Seen::NONE);
        'members: for (key, value) in members {
            unrolled!(index in N => {
                let field = &fields[index];
                if field.name == key.as_ref() && seen.takes(field, index, value.lend()) {
                    let child = at.child(Node::Absent, &field.shape, Step::Field(field, index as u32));
                    if slots[index].fill_from(decoder, &child, value).is_none() {
                        decoder.fail(&mut seen.passes)?;
                    }
                    continue 'members;
                }
            });
            seen = decoder.read_unusual(at, &shared(slots), seen, key.as_ref(), value.lend())?;
        }
        if !seen.has_all(N) {
            unrolled!(index in N => {
                seen.excuse(index, match fields[index].presence {
                    Presence::Optional => !seen.has(index) && slots[index].fill_none(),
                    Presence::Skippable => true,
                    Presence::Required | Presence::Defaulted => false,
                });
            });
            if !seen.has_all(N) {
                return decoder.conclude_plain(at, &shared(slots), seen);
            }
        }
        seen.passes.then_some(())
    }
}

impl Decoder<'_> {
    /// Notes that a part of a value has failed. `None` once the pass has stopped.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fail(&mut self, passes: &mut bool) -> Option<()> {
        (*passes, self.discards) = (false, true);
        self.goes_on()
    }
}
