//! Maps.

use std::cell::RefCell;

use super::{At, Decoder, Given, Located, Mode, Node, Step};
use crate::limits;
use crate::shape::{Kind, Object, Rest, Shape};
use crate::types::McpInput;

/// A map that the decoder can fill.
pub trait Entries {
    /// The type of its keys.
    type Key: McpInput;
    /// The type of its values.
    type Value: McpInput;

    /// An empty map, with room for `count` entries if it can make any.
    fn with_room(count: usize) -> Self;

    /// Says whether the key is new.
    fn add(&mut self, key: Self::Key, value: Self::Value) -> bool;
}

/// A map with `String` keys that has its object to itself, and so needs no parts.
pub(super) struct PlainMap<M: Entries> {
    keys: &'static Shape,
    values: &'static Shape,
    pub(super) own: fn(String) -> M::Key,
}

impl<M: Entries> PlainMap<M> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn of(at: &At<'_>) -> Option<Self> {
        match at.shape.kind {
            // At the root, a host may have added a key.
            Kind::Object(Object { rest: Rest::Map { key, value }, .. })
                if at.outer.is_none() && (1..limits::NESTING).contains(&at.depth) =>
            {
                Some(Self { keys: key, values: value, own: M::Key::FROM_KEY? })
            }
            _ => None,
        }
    }

    /// Checks an entry's key, and reads its value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn read(
        &self,
        decoder: &mut Decoder<'_>,
        at: &At<'_>,
        key: &str,
        value: &mut impl Given,
    ) -> Option<M::Value> {
        let key_passes = self.keys.is_safe_length(key.len())
            || decoder.test_text(&at.child(Node::Absent, self.keys, Step::Key(key)), key).is_some();
        let entry = at.child(Node::Text, self.values, Step::Entry(key));
        M::Value::read_input(decoder, &entry, value).filter(|_| key_passes)
    }
}

impl Decoder<'_> {
    #[inline]
    pub(super) fn map<M: Entries>(&mut self, at: &At<'_>) -> Option<M> {
        if let (Node::Text, Mode::Exact | Mode::Default) = (at.node, self.mode)
            && let Some(plain) = PlainMap::of(at)
        {
            return self.plain_map(at, &plain);
        }
        let map = RefCell::new(M::with_room(self.room::<(M::Key, M::Value)>(at.count())));
        self.collect(at, &[], &|decoder, key, value| {
            let key = M::Key::read_input(decoder, key, &mut Located);
            let value = decoder
                .child_value(value, |decoder, at| M::Value::read_input(decoder, at, &mut Located));
            Some(map.borrow_mut().add(key?, value?))
        })?;
        Some(map.into_inner())
    }

    #[inline]
    fn plain_map<M: Entries>(&mut self, at: &At<'_>, plain: &PlainMap<M>) -> Option<M> {
        let mut members = self.members(at)?;
        let (mut map, mut count, mut passes) = (M::with_room(0), 0, true);
        while let Some((key, _)) = self.next_member(&mut members) {
            count += 1;
            if let Some(value) = plain.read(self, at, &key, &mut Located) {
                if map.add((plain.own)(String::from(&*key)), value) {
                    continue;
                }
                self.repeated(&at.child(Node::Text, plain.values, Step::Entry(&key)));
            }
            passes = false;
            self.goes_on()?;
        }
        self.goes_on()?;
        self.test_count(at, count)?;
        passes.then_some(map)
    }
}
