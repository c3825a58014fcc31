//! Lanes for a `serde_json::Value`, which move its strings if it is owned.
//!
//! They hold no rule. They take what a shape's safe windows vouch for, and hand the rest to the
//! decoder's methods. The node of an [`At`] means nothing here, until [`Given::located`] sets it.

use std::borrow::BorrowMut;

use serde_json::Value;

use super::given::{Given, Located};
use super::map::{Entries, PlainMap};
use super::parsed::{Parsed, dismantle};
use super::plain::Seen;
use super::slot::{FillFrom, shared};
use super::unique::are_plainly_distinct;
use super::{At, Decoder, Node, Step};
use crate::limits;
use crate::shape::{Field, JsonType, Presence, Shape};
use crate::types::McpInput;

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
    fn take_text(&mut self, put: impl FnOnce(String)) {
        self.text(put);
    }

    #[inline]
    fn dismantle(&mut self) {
        if let Some(value) = self.owned() {
            dismantle(value);
        }
    }

    #[inline(never)]
    fn vec<T: McpInput>(&mut self, decoder: &mut Decoder<'_>, at: &At<'_>) -> Option<Vec<T>> {
        let is_plain = at.depth < limits::NESTING
            && self.lend().is_array()
            && (!at.shape.rules.unique || are_plainly_distinct(at.shape, self.lend()));
        if !is_plain {
            return self.located(at, |at| Located.vec(decoder, at));
        }
        let items = self.items()?;
        let (count, shape, mut passes) = (items.len(), at.shape.item_at(0), !decoder.discards);
        let mut values = Vec::with_capacity(decoder.room::<T>(count));
        for (index, mut item) in items.enumerate() {
            let item: &mut Self = item.borrow_mut();
            if !T::read_plain(decoder, shape, item, |value| values.push(value)) {
                let child = at.child(Node::Absent, shape, Step::Index(index));
                match T::read_input(decoder, &child, item) {
                    Some(value) => values.push(value),
                    None => decoder.fail(&mut passes)?,
                }
            }
        }
        decoder.test_count(at, count)?;
        passes.then_some(values)
    }

    #[inline(never)]
    fn map<M: Entries>(&mut self, decoder: &mut Decoder<'_>, at: &At<'_>) -> Option<M> {
        let Some(plain) = PlainMap::<M>::of(at).filter(|_| self.lend().is_object()) else {
            return self.located(at, |at| decoder.map(at));
        };
        let mut entries = self.entries()?;
        let (count, mut passes) = (entries.len(), !decoder.discards);
        let mut map = M::with_room(decoder.room::<(M::Key, M::Value)>(count));
        while let Some((key, mut value)) = entries.next() {
            match plain.read(decoder, at, key.as_ref(), &mut value) {
                Some(value) => _ = map.add((plain.own)(Self::keep(key)), value),
                None => {
                    value.dismantle();
                    if decoder.fail(&mut passes).is_none() {
                        entries.for_each(|(_, mut unread)| unread.dismantle());
                        return None;
                    }
                }
            }
        }
        decoder.test_count(at, count)?;
        passes.then_some(map)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn object<const N: usize>(
        &mut self,
        decoder: &mut Decoder<'_>,
        at: &At<'_>,
        shape: &'static Shape,
        slots: [&dyn FillFrom<Self>; N],
    ) -> Option<()> {
        let Some(fields) = shape.plain_fields() else {
            return self.located(at, |at| decoder.object(at, &shared(slots)));
        };
        if !self.lend().is_object() || at.depth >= limits::NESTING {
            return decoder.refuse_object(at, self.lend());
        }
        let mut members = self.members()?;
        let mut seen = Seen::new(!decoder.discards);
        loop {
            let mut member = members.next();
            let left = match &mut member {
                Some((key, value)) => {
                    let (key, value): (&str, &mut Self) = ((*key).as_ref(), value.borrow_mut());
                    if fill_field(decoder, at, (fields, slots), &mut seen, key, value)? {
                        continue;
                    }
                    Some((key, Self::lend(value)))
                }
                None if fill_absent(decoder, (fields, slots), &mut seen) => break,
                None => None,
            };
            // One call for both, since each would have to list the slots.
            seen = decoder.take_over(at, &shared(slots), seen, left)?;
            if left.is_none() {
                break;
            }
        }
        seen.passes.then_some(())
    }
}

type Fields<'s, G, const N: usize> = (&'static [Field], [&'s dyn FillFrom<G>; N]);

/// Says whether the member has been read. `None` once the pass has stopped.
#[cfg_attr(not(debug_assertions), inline(always))]
fn fill_field<P: Parsed, const N: usize>(
    decoder: &mut Decoder<'_>,
    at: &At<'_>,
    (fields, slots): Fields<'_, P, N>,
    seen: &mut Seen,
    key: &str,
    value: &mut P,
) -> Option<bool> {
    unrolled!(index in N => {
        let field = &fields[index];
        if field.name == key && seen.awaits(field, index, value.lend()) {
            let child = at.child(Node::Absent, &field.shape, Step::Field(field, index as u32));
            match slots[index].fill_from(decoder, &child, value) {
                None => return Some(false),
                Some(false) => decoder.fail(&mut seen.passes)?,
                Some(true) => {}
            }
            seen.mark(index);
            return Some(true);
        }
    });
    Some(false)
}

/// Says whether every field is now accounted for.
#[cfg_attr(not(debug_assertions), inline(always))]
fn fill_absent<P: Parsed, const N: usize>(
    decoder: &Decoder<'_>,
    (fields, slots): Fields<'_, P, N>,
    seen: &mut Seen,
) -> bool {
    unrolled!(index in N => {
        let field = &fields[index];
        if matches!(field.presence, Presence::Skippable)
            || (!seen.has(index) && slots[index].fill_absent(decoder, field))
        {
            seen.mark(index);
        }
    });
    seen.has_all(N)
}

impl Decoder<'_> {
    /// Reports a value that is no object, or one that lies too deep.
    #[cold]
    fn refuse_object(&mut self, at: &At<'_>, value: &Value) -> Option<()> {
        value.located(at, |at| self.enter(at, JsonType::Object));
        None
    }

    /// Notes that a part of a value has failed. `None` once the pass has stopped.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fail(&mut self, passes: &mut bool) -> Option<()> {
        (*passes, self.discards) = (false, true);
        self.goes_on()
    }
}
