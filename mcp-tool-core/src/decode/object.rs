//! Structs, maps, and the flattened parts that share one object.

use std::cell::RefCell;

use serde_json::Value;

use super::keys::position;
use super::part::{Collect, Part};
use super::{At, Decoder, Fill, Mode, Node};
use crate::report::ProblemKind;
use crate::shape::{Field, JsonType, Kind, Literal, Presence, Rest};

/// What has been read of an object so far.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) failed: bool,
    pub(super) declared: usize,
    pub(super) entries: usize,
    /// The keys of the text that nothing keeps.
    pub(super) ignored: Vec<String>,
}

/// The part and the field that the next key is expected to name.
type Hint<'p> = (&'p Part<'p>, usize);

impl Decoder<'_> {
    /// Reads an object, one field to a slot.
    pub fn object(&mut self, at: &At<'_>, slots: &[&dyn Fill]) -> Option<()> {
        let is_plain = at.outer.is_none() && self.mode != Mode::Lenient;
        match (&at.shape.kind, at.node) {
            (Kind::Object(object), Node::Value(Value::Object(members)))
                if is_plain && object.is_plain() =>
            {
                self.plain_value(at, object.fields, slots, members)
            }
            (Kind::Object(object), Node::Text) if is_plain && object.is_plain() => {
                self.plain_text(at, object.fields, slots)
            }
            _ => self.read_alone(at, slots),
        }
    }

    #[inline(never)]
    fn read_alone(&mut self, at: &At<'_>, slots: &[&dyn Fill]) -> Option<()> {
        self.read_part(&Part::new(at, slots, None))
    }

    /// Reads a map into `map`. `insert` says whether the key is new.
    #[inline]
    pub(crate) fn map<M, K, V>(
        &mut self,
        at: &At<'_>,
        map: M,
        read_key: impl Fn(&mut Decoder<'_>, &At<'_>) -> Option<K>,
        read_value: impl Fn(&mut Decoder<'_>, &At<'_>) -> Option<V>,
        insert: impl Fn(&mut M, K, V) -> bool,
    ) -> Option<M> {
        let map = RefCell::new(map);
        self.collect(at, &[], &|decoder, key, value| {
            let (key, value) = (read_key(decoder, key), decoder.child_value(value, &read_value));
            Some(insert(&mut map.borrow_mut(), key?, value?))
        })?;
        Some(map.into_inner())
    }

    pub(super) fn collect(
        &mut self,
        at: &At<'_>,
        slots: &[&dyn Fill],
        collect: &Collect<'_>,
    ) -> Option<()> {
        self.read_part(&Part::new(at, slots, Some(collect)))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_part(&mut self, part: &Part<'_>) -> Option<()> {
        if (part.object.flattens || part.at.outer.is_some())
            && let Some(read) = self.call_flattened(part)
        {
            return read;
        }
        self.enter(part.at, JsonType::Object)?;
        match part.at.node {
            Node::Value(Value::Object(members)) => {
                self.read_value_members(part, (None, members.iter()), Tally::default())
            }
            _ => self.read_text_members(part, false, Tally::default()),
        }
    }

    /// Hands the object on to the next flattened part, if one is left.
    #[inline(never)]
    fn call_flattened(&mut self, part: &Part<'_>) -> Option<Option<()>> {
        let (waiting, index) = part.all().find_map(|part| Some((part, part.take_flattened()?)))?;
        let at = waiting.at.narrow(&waiting.object.fields[index].shape);
        Some(waiting.slot(index).fill(self, &At { outer: Some(part), ..at }))
    }

    #[inline(never)]
    pub(super) fn read_value_members<'v>(
        &mut self,
        last: &Part<'_>,
        (mut first, mut rest): (Option<(&'v String, &'v Value)>, serde_json::map::Iter<'v>),
        mut tally: Tally,
    ) -> Option<()> {
        let mut hint = (last, 0);
        while let Some((key, value)) = first.take().or_else(|| rest.next()) {
            self.read_member(last, (key, Node::Value(value)), &mut hint, &mut tally)?;
        }
        self.conclude(last, tally)
    }

    #[inline(never)]
    pub(super) fn read_text_members(
        &mut self,
        last: &Part<'_>,
        mut started: bool,
        mut tally: Tally,
    ) -> Option<()> {
        let mut hint = (last.all().last()?, 0);
        loop {
            let part = hint.0;
            if let Some(index) = self.cursor.takes_key(part.object.fields, hint.1, started) {
                hint.1 = index + 1;
                self.read_field(part, index, Node::Text, &mut tally)?;
            } else {
                let key = self.cursor.key(started);
                let Some(key) = self.parsed(key)? else { return self.conclude(last, tally) };
                self.read_member(last, (&key, Node::Text), &mut hint, &mut tally)?;
            }
            started = true;
        }
    }

    /// `None` only when the pass has stopped. A problem goes into `tally`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_member<'p>(
        &mut self,
        last: &'p Part<'p>,
        (key, node): (&str, Node<'_>),
        hint: &mut Hint<'p>,
        tally: &mut Tally,
    ) -> Option<()> {
        let found = match position(hint.0.object.fields, key, hint.1) {
            Some(index) => Some((hint.0, index)),
            None if last.first_rank == 0 && last.object.fields.is_empty() => None,
            None => self.search(last, key),
        };
        if let Some((part, index)) = found {
            *hint = (part, index + 1);
            return self.read_field(part, index, node, tally);
        }
        tally.failed |= self.read_other(last, key, node, tally).is_none();
        self.goes_on()
    }

    /// Looks in the other parts, and among the aliases.
    #[inline(never)]
    fn search<'p>(&self, last: &'p Part<'p>, key: &str) -> Option<Hint<'p>> {
        let names = |field: &Field| !field.flatten && self.is_key_of(field, key);
        last.all().find_map(|part| Some((part, part.object.fields.iter().position(names)?)))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_field(
        &mut self,
        part: &Part<'_>,
        index: usize,
        node: Node<'_>,
        tally: &mut Tally,
    ) -> Option<()> {
        let at = part.field_at(index, node);
        let read = if part.see(index) {
            self.repeated(&at);
            self.skip(&at);
            None
        } else if self.mode == Mode::Lenient
            || (!part.object.fields[index].is_required() && self.peek(&at) == Some(JsonType::Null))
        {
            self.forgive_field(part, index, &at)
        } else {
            part.slot(index).fill(self, &at)
        };
        tally.declared += 1;
        if read.is_none() {
            tally.failed = true;
            return self.goes_on();
        }
        Some(())
    }

    /// Reads a field that may have been sent only because its host must send something.
    #[inline(never)]
    fn forgive_field(&mut self, part: &Part<'_>, index: usize, at: &At<'_>) -> Option<()> {
        let is_optional = !part.object.fields[index].is_required();
        if is_optional && self.stands_in_for_absent(at) && !self.accepts(at, Mode::Exact) {
            self.skip(at);
            return self.read_absent(part, index);
        }
        self.child(at, |decoder, at| part.slot(index).fill(decoder, at))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn conclude(&mut self, last: &Part<'_>, tally: Tally) -> Option<()> {
        let mut passes = !tally.failed;
        if !passes || tally.declared < last.first_rank as usize + last.object.fields.len() {
            passes &= self.read_all_absent(last);
        }
        if let Rest::Map { .. } = last.object.rest {
            passes &= self.test_count(last.at, tally.entries).is_some();
        }
        if tally.ignored.len() > 1 {
            passes &= self.test_ignored(last.at, tally.ignored).is_some();
        }
        (passes && !self.stopped).then_some(())
    }

    #[inline(never)]
    fn read_all_absent(&mut self, last: &Part<'_>) -> bool {
        let mut passes = true;
        for part in last.all() {
            for index in 0..part.object.fields.len() {
                passes &= part.see(index) || self.read_absent(part, index).is_some();
            }
        }
        passes
    }

    fn read_absent(&mut self, part: &Part<'_>, index: usize) -> Option<()> {
        let field = &part.object.fields[index];
        let default;
        let node = match (field.presence, field.shape.notes.default) {
            (Presence::Required, _) => {
                let at = part.field_at(index, Node::Absent);
                return self.report(&at, ProblemKind::Missing, |_| "required".to_owned());
            }
            _ if part.slots.is_empty() || self.comparing => return Some(()),
            (Presence::Skippable, _) => return Some(()),
            (Presence::Defaulted, Some(Literal::String(text))) => Node::Str(text),
            (Presence::Defaulted, Some(literal)) => {
                default = literal.to_json();
                Node::Value(&default)
            }
            _ => return part.slot(index).fill(self, &part.field_at(index, Node::Absent)),
        };
        self.as_default(|decoder| part.slot(index).fill(decoder, &part.field_at(index, node)))
    }

    #[inline]
    pub(super) fn as_default(&mut self, read: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        let outer = std::mem::replace(&mut self.defaulting, true);
        let read = read(self);
        self.defaulting = outer;
        read
    }
}
