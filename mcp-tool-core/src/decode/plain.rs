//! The usual struct in a tight loop, which hands over at the first key that needs more thought:
//! one that is undeclared, an alias, repeated or null.

use serde_json::{Map, Value};

use super::keys::position;
use super::object::Tally;
use super::part::Part;
use super::{At, Decoder, Fill, Node, Step};
use crate::shape::{Field, JsonType};

/// How far the loop has come.
struct Progress<'a> {
    /// Moved from field to field, which is cheaper than making one for each.
    child: At<'a>,
    /// One bit for each field.
    seen: u64,
    count: usize,
    hint: usize,
    failed: bool,
}

impl<'a> Progress<'a> {
    #[inline]
    fn new(at: &'a At<'a>) -> Self {
        Self {
            child: at.child(Node::Text, at.shape, Step::Same),
            seen: 0,
            count: 0,
            hint: 0,
            failed: false,
        }
    }

    /// `None` only when the pass has stopped.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(
        &mut self,
        decoder: &mut Decoder<'_>,
        field: &'static Field,
        index: usize,
        slots: &[&dyn Fill],
    ) -> Option<()> {
        (self.seen, self.count, self.hint) = (self.seen | 1 << index, self.count + 1, index + 1);
        (self.child.shape, self.child.step) = (&field.shape, Step::Field(field, index as u32));
        let read = match slots.get(index) {
            Some(slot) => slot.fill(decoder, &self.child),
            None => decoder.check(&self.child),
        };
        read.or_else(|| {
            self.failed = true;
            decoder.goes_on()
        })
    }

    #[inline]
    fn hand_over(&self, at: &'a At<'a>, slots: &'a [&'a dyn Fill]) -> (Part<'a>, Tally) {
        let part = Part::new(at, slots, None);
        part.see_all(self.seen);
        (part, Tally { failed: self.failed, declared: self.count, ..Tally::default() })
    }
}

impl Decoder<'_> {
    #[inline(never)]
    pub(super) fn plain_value(
        &mut self,
        at: &At<'_>,
        fields: &'static [Field],
        slots: &[&dyn Fill],
        members: &Map<String, Value>,
    ) -> Option<()> {
        self.enter(at, JsonType::Object)?;
        let (mut progress, mut rest) = (Progress::new(at), members.iter());
        let unusual = loop {
            let Some((key, value)) = rest.next() else { break None };
            let Some(index) = position(fields, key, progress.hint).filter(|_| !value.is_null())
            else {
                break Some((key, value));
            };
            progress.child.node = Node::Value(value);
            progress.read(self, &fields[index], index, slots)?;
        };
        if unusual.is_none() && progress.count == fields.len() {
            return (!progress.failed).then_some(());
        }
        let (part, tally) = progress.hand_over(at, slots);
        self.read_value_members(&part, (unusual, rest), tally)
    }

    #[inline(never)]
    pub(super) fn plain_text(
        &mut self,
        at: &At<'_>,
        fields: &'static [Field],
        slots: &[&dyn Fill],
    ) -> Option<()> {
        self.enter(at, JsonType::Object)?;
        let mut progress = Progress::new(at);
        let unusual = loop {
            let (start, started) = (self.position(), progress.count > 0);
            let mut index = self.cursor.takes_key(fields, progress.hint, started);
            if index.is_none() {
                let key = self.cursor.key(started);
                let Some(key) = self.parsed(key)? else { break None };
                index = position(fields, &key, progress.hint);
            }
            match index {
                Some(index) if progress.seen & 1 << index == 0 && !self.cursor.is_at_null() => {
                    progress.read(self, &fields[index], index, slots)?;
                }
                _ => break Some(start),
            }
        };
        if unusual.is_none() && progress.count == fields.len() {
            return (!progress.failed).then_some(());
        }
        let (part, tally) = progress.hand_over(at, slots);
        let Some(start) = unusual else { return self.conclude(&part, tally) };
        self.seek(start);
        self.read_text_members(&part, progress.count > 0, tally)
    }
}
