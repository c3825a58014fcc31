//! The usual struct in a tight loop, which hands over at a key that needs more thought: one that
//! is undeclared, an alias, repeated or null.

use serde_json::{Map, Value};

use super::object::Tally;
use super::part::Part;
use super::{At, Decoder, Fill, Node, Step};
use crate::shape::{Field, JsonType, Object};

/// How far a loop has come.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    /// One bit for each field.
    bits: u64,
    pub(super) passes: bool,
}

impl Seen {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new(passes: bool) -> Self {
        Self { bits: 0, passes }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn has(self, index: usize) -> bool {
        self.bits & 1 << index != 0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn has_all(self, count: usize) -> bool {
        self.bits == u64::MAX.unbounded_shr(64 - count as u32)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn mark(&mut self, index: usize) {
        self.bits |= 1 << index;
    }

    /// Whether a member of a parsed object can go straight to its field.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn awaits(self, field: &Field, index: usize, value: &Value) -> bool {
        (field.is_required() || !value.is_null()) && (field.aliases.is_empty() || !self.has(index))
    }

    #[inline]
    fn hand_over<'a>(self, at: &'a At<'a>, slots: &'a [&'a dyn Fill]) -> (Part<'a>, Tally) {
        let part = Part::new(at, slots, None);
        part.see_all(self.bits);
        (part, Tally { failed: !self.passes, ..Tally::default() })
    }
}

impl Decoder<'_> {
    #[inline(never)]
    pub(super) fn plain_value(
        &mut self,
        at: &At<'_>,
        object: &'static Object,
        slots: &[&dyn Fill],
        members: &Map<String, Value>,
    ) -> Option<()> {
        self.enter(at, JsonType::Object)?;
        // Moved from field to field, which is cheaper than making one for each.
        let (mut child, mut seen) = (at.child(Node::Absent, at.shape, Step::Same), Seen::new(true));
        for (key, value) in members {
            match object.position(key) {
                Some(index) if seen.awaits(&object.fields[index], index, value) => {
                    child.node = Node::Value(value);
                    self.read_usual(&mut child, object, index, slots, &mut seen)?;
                }
                _ => seen = self.read_unusual(at, slots, seen, Some((key, value)))?,
            }
        }
        self.end_plain(at, object, slots, seen)
    }

    #[inline(never)]
    pub(super) fn plain_text(
        &mut self,
        at: &At<'_>,
        object: &'static Object,
        slots: &[&dyn Fill],
    ) -> Option<()> {
        self.enter(at, JsonType::Object)?;
        let (mut child, mut seen) = (at.child(Node::Text, at.shape, Step::Same), Seen::new(true));
        let mut next = 0;
        loop {
            let (start, started) = (self.position(), next > 0);
            let index = if self.cursor.takes_key(object.fields.get(next), started) {
                Some(next)
            } else if let Some(index) = self.cursor.takes_any_key(object, started) {
                Some(index)
            } else {
                let key = self.cursor.key(started);
                let Some(key) = self.parsed(key)? else { break };
                object.position(&key)
            };
            match index {
                Some(index) if !seen.has(index) && !self.cursor.is_at_null() => {
                    self.read_usual(&mut child, object, index, slots, &mut seen)?;
                    next = index + 1;
                }
                _ => {
                    self.seek(start);
                    let (part, tally) = seen.hand_over(at, slots);
                    return self.read_text_members(&part, started, tally);
                }
            }
        }
        self.end_plain(at, object, slots, seen)
    }

    /// `None` only when the pass has stopped.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_usual(
        &mut self,
        child: &mut At<'_>,
        object: &'static Object,
        index: usize,
        slots: &[&dyn Fill],
        seen: &mut Seen,
    ) -> Option<()> {
        let field = &object.fields[index];
        seen.mark(index);
        (child.shape, child.step) = (&field.shape, Step::Field(field, index as u32));
        let read = match slots.get(index) {
            Some(slot) => slot.fill(self, child),
            None => self.check(child),
        };
        read.or_else(|| {
            seen.passes = false;
            self.goes_on()
        })
    }

    /// Reads one member of a parsed object with full care or, given none, the fields that were left
    /// out. `None` only when the pass has stopped.
    #[cold]
    pub(super) fn read_unusual(
        &mut self,
        at: &At<'_>,
        slots: &[&dyn Fill],
        seen: Seen,
        member: Option<(&str, &Value)>,
    ) -> Option<Seen> {
        let (part, mut tally) = seen.hand_over(at, slots);
        let passes = match member {
            Some((key, value)) => {
                self.read_member(&part, (key, Node::Value(value)), &mut tally)?;
                !tally.failed
            }
            None => self.conclude(&part, tally).is_some(),
        };
        self.goes_on().map(|()| Seen { bits: part.first_seen(), passes })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn end_plain(
        &mut self,
        at: &At<'_>,
        object: &Object,
        slots: &[&dyn Fill],
        mut seen: Seen,
    ) -> Option<()> {
        if !seen.has_all(object.fields.len()) {
            seen = self.read_unusual(at, slots, seen, None)?;
        }
        seen.passes.then_some(())
    }
}
