//! Arrays and tuples.

use super::source::Items;
use super::unique::Identities;
use super::{At, Decoder, Fill, Mode, Node, Step};
use crate::shape::Kind;

impl Decoder<'_> {
    /// Calls `read` on each item, and tests the rules for the array as a whole.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn array(
        &mut self,
        at: &At<'_>,
        mut read: impl FnMut(&mut Self, &At<'_>) -> Option<()>,
    ) -> Option<()> {
        let shape = match at.shape.kind {
            Kind::Array(shape) if !at.shape.rules.unique && self.mode != Mode::Lenient => shape,
            _ => return self.any_array(at, &mut read),
        };
        let (mut item, mut passes, mut length) =
            (at.child(Node::Text, shape, Step::Same), Some(()), 0);
        let mut next = |decoder: &mut Self, node| {
            (item.node, item.step) = (node, Step::Index(length));
            length += 1;
            read(decoder, &item).or_else(|| {
                passes = None;
                decoder.goes_on()
            })
        };
        // With the source and the reader both known, each of these compiles to a tight loop.
        match self.items(at)? {
            Items::Value(mut items) => {
                items.try_for_each(|value| next(self, Node::Value(value)))?
            }
            mut items => {
                while self.next_item(&mut items).is_some() {
                    next(self, Node::Text)?;
                }
            }
        }
        self.goes_on()?;
        self.test_count(at, length).and(passes)
    }

    fn any_array(
        &mut self,
        at: &At<'_>,
        read: &mut dyn FnMut(&mut Self, &At<'_>) -> Option<()>,
    ) -> Option<()> {
        let mut items = self.items(at)?;
        let mut identities = (at.shape.rules.unique && !self.comparing).then(Identities::default);
        let (mut length, mut passes) = (0, Some(()));
        while let Some(node) = self.next_item(&mut items) {
            let item = at.child(node, at.shape.item_at(length), Step::Index(length));
            let start = self.position();
            if self.child(&item, &mut *read).is_none() {
                self.goes_on()?;
                passes = None;
            } else if let Some(identities) = &mut identities {
                self.note(identities, &item, length, start);
            }
            length += 1;
        }
        self.goes_on()?;
        if let Some(identities) = &mut identities {
            passes = self.test_unique(at, identities).and(passes);
        }
        self.test_count(at, length).and(passes)
    }

    #[inline]
    pub(crate) fn vec<T>(
        &mut self,
        at: &At<'_>,
        read: impl Fn(&mut Self, &At<'_>) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut items = Vec::with_capacity(self.room::<T>(at.count()));
        self.array(at, |decoder, item| read(decoder, item).map(|item| items.push(item)))?;
        Some(items)
    }

    /// How many of `count` items to make room for.
    #[inline]
    pub(super) fn room<T>(&self, count: usize) -> usize {
        // Capped, since many tiny bad items could otherwise reserve room for large ones.
        if self.discards { 0 } else { count.min((1 << 20) / size_of::<T>().max(1)) }
    }

    /// Reads an array of fixed length, one item to a slot.
    pub fn tuple(&mut self, at: &At<'_>, slots: &[&dyn Fill]) -> Option<()> {
        self.array(at, |decoder, item| match item.step {
            Step::Index(index) if index < slots.len() => slots[index].fill(decoder, item),
            _ => decoder.check(item),
        })
    }
}
