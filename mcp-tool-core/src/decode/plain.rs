//! The usual struct in a tight loop, which hands over at a key that needs more thought: one that
//! is undeclared, an alias, repeated or null.

use serde_json::{Map, Value};

use super::object::Tally;
use super::part::Part;
use super::{At, Decoder, Fill, Node, Step};
use crate::shape::{Field, JsonType, Kind, Object};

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
            self.read_parsed(&mut child, object, slots, &mut seen, (key, value))?;
        }
        self.end_plain(at, object, slots, seen)
    }

    /// What a lane leaves: one member or, given none, the fields that were left out.
    #[cold]
    pub(super) fn take_over(
        &mut self,
        at: &At<'_>,
        slots: &[&dyn Fill],
        mut seen: Seen,
        member: Option<(&str, &Value)>,
    ) -> Option<Seen> {
        let Kind::Object(object) = &at.shape.kind else { return None };
        let mut child = at.child(Node::Absent, at.shape, Step::Same);
        match member {
            Some(member) => self.read_parsed(&mut child, object, slots, &mut seen, member)?,
            None => seen.passes = self.end_plain(at, object, slots, seen).is_some(),
        }
        self.discards |= !seen.passes;
        self.goes_on().map(|()| seen)
    }

    /// `None` only when the pass has stopped.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_parsed<'a>(
        &mut self,
        child: &mut At<'a>,
        object: &'static Object,
        slots: &[&dyn Fill],
        seen: &mut Seen,
        (key, value): (&str, &'a Value),
    ) -> Option<()> {
        child.node = Node::Value(value);
        match object.position(key) {
            Some(index) if seen.awaits(&object.fields[index], index, value) => {
                self.read_usual(child, object, index, slots, seen)
            }
            _ => self.read_unusual(child.parent?, slots, *seen, key, value).map(|now| *seen = now),
        }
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

    #[inline(never)]
    fn read_unusual(
        &mut self,
        at: &At<'_>,
        slots: &[&dyn Fill],
        seen: Seen,
        key: &str,
        value: &Value,
    ) -> Option<Seen> {
        let (part, mut tally) = seen.hand_over(at, slots);
        self.read_member(&part, (key, Node::Value(value)), &mut tally)?;
        Some(Seen { bits: part.first_seen(), passes: !tally.failed })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn end_plain(
        &mut self,
        at: &At<'_>,
        object: &Object,
        slots: &[&dyn Fill],
        seen: Seen,
    ) -> Option<()> {
        match seen.has_all(object.fields.len()) {
            true => seen.passes.then_some(()),
            false => self.read_left_out(at, slots, seen),
        }
    }

    #[inline(never)]
    fn read_left_out(&mut self, at: &At<'_>, slots: &[&dyn Fill], seen: Seen) -> Option<()> {
        let (part, tally) = seen.hand_over(at, slots);
        self.conclude(&part, tally)
    }
}
