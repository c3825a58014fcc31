//! Arrays and tuples.

use serde_json::Value;

use super::unique::Identities;
use super::{At, Decoder, Fill, Mode, Node, Step};
use crate::shape::{JsonType, Kind};

impl Decoder<'_> {
    /// Calls `read` on each item, and tests the rules for the array as a whole.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn array(
        &mut self,
        at: &At<'_>,
        mut read: impl FnMut(&mut Self, &At<'_>) -> Option<()>,
    ) -> Option<()> {
        match (at.node, at.shape.kind) {
            // With the source and the reader both known, this compiles to a tight loop.
            (Node::Value(Value::Array(items)), Kind::Array(shape))
                if !at.shape.rules.unique && self.mode != Mode::Lenient =>
            {
                self.enter(at, JsonType::Array)?;
                let (mut item, mut passes) = (at.child(Node::Absent, shape, Step::Same), Some(()));
                for (index, value) in items.iter().enumerate() {
                    (item.node, item.step) = (Node::Value(value), Step::Index(index));
                    if read(self, &item).is_none() {
                        self.goes_on()?;
                        passes = None;
                    }
                }
                self.test_count(at, items.len()).and(passes)
            }
            _ => self.any_array(at, &mut read),
        }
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
                passes = self.test_unique(identities, &item, (length, start), node).and(passes);
            }
            length += 1;
        }
        self.goes_on()?;
        self.test_count(at, length).and(passes)
    }

    #[inline]
    pub(crate) fn vec<T>(
        &mut self,
        at: &At<'_>,
        read: impl Fn(&mut Self, &At<'_>) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut items = Vec::with_capacity(match at.node {
            // Capped, since many tiny bad items could otherwise reserve room for large ones.
            Node::Value(Value::Array(items)) => items.len().min((1 << 20) / size_of::<T>().max(1)),
            _ => 0,
        });
        self.array(at, |decoder, item| read(decoder, item).map(|item| items.push(item)))?;
        Some(items)
    }

    /// Reads an array of fixed length, one item to a slot.
    pub fn tuple(&mut self, at: &At<'_>, slots: &[&dyn Fill]) -> Option<()> {
        self.array(at, |decoder, item| match item.step {
            Step::Index(index) if index < slots.len() => slots[index].fill(decoder, item),
            _ => decoder.check(item),
        })
    }
}
