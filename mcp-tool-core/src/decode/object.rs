//! Structs, maps, and the flattened parts that share one object.

use serde_json::{Map, Value};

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

/// A field of a part.
type Place<'p> = (&'p Part<'p>, usize);

impl Decoder<'_> {
    /// Reads an object, one field to a slot.
    pub fn object(&mut self, at: &At<'_>, slots: &[&dyn Fill]) -> Option<()> {
        let is_plain = at.outer.is_none() && self.mode != Mode::Lenient;
        match (&at.shape.kind, at.node) {
            (Kind::Object(object), Node::Value(Value::Object(members)))
                if is_plain && object.is_plain() =>
            {
                self.plain_value(at, object, slots, members)
            }
            (Kind::Object(object), Node::Text) if is_plain && object.is_plain() => {
                self.plain_text(at, object, slots)
            }
            _ => self.read_alone(at, slots),
        }
    }

    #[inline(never)]
    fn read_alone(&mut self, at: &At<'_>, slots: &[&dyn Fill]) -> Option<()> {
        self.read_part(&Part::new(at, slots, None))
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
            Node::Value(Value::Object(members)) => self.read_value_members(part, members),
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
    fn read_value_members(&mut self, last: &Part<'_>, members: &Map<String, Value>) -> Option<()> {
        let mut tally = Tally::default();
        for (key, value) in members {
            self.read_member(last, (key, Node::Value(value)), &mut tally)?;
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
        let (mut part, mut next) = (last.all().last()?, 0);
        loop {
            if self.cursor.takes_key(part.object.fields.get(next), started) {
                self.read_field(part, next, Node::Text, &mut tally)?;
            } else {
                let key = self.cursor.key(started);
                let Some(key) = self.parsed(key)? else { return self.conclude(last, tally) };
                let field = self.read_member(last, (&key, Node::Text), &mut tally)?;
                (part, next) = field.unwrap_or((part, next));
            }
            (started, next) = (true, next + 1);
        }
    }

    /// Gives the key's field, if it has one. `None` only when the pass has stopped: a problem goes
    /// into `tally`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn read_member<'p>(
        &mut self,
        last: &'p Part<'p>,
        (key, node): (&str, Node<'_>),
        tally: &mut Tally,
    ) -> Option<Option<Place<'p>>> {
        let field = match last.first_rank == 0 && last.object.fields.is_empty() {
            true => None,
            false => self.search(last, key),
        };
        match field {
            Some((part, index)) => self.read_field(part, index, node, tally)?,
            None => tally.failed |= self.read_other(last, key, node, tally).is_none(),
        }
        self.goes_on().map(|()| field)
    }

    /// Looks in every part, among the names and then among the aliases.
    fn search<'p>(&self, last: &'p Part<'p>, key: &str) -> Option<Place<'p>> {
        let names = |field: &Field| !field.flatten && self.is_key_of(field, key);
        last.all().find_map(|part| Some((part, part.object.position(key)?))).or_else(|| {
            last.all().find_map(|part| Some((part, part.object.fields.iter().position(names)?)))
        })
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
            _ if part.slot(index).fill_absent(self, field) => return Some(()),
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
