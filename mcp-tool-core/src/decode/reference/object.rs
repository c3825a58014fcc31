//! Structs and maps.

use serde_json::Value;
use smallvec::SmallVec;

use super::Decoder;
use crate::decode::json::{Json, Member};
use crate::decode::rules;
use crate::number::Numeral;
use crate::report::{Origin, Step, Violation};
use crate::shape::{Field, Kind, Object, Presence, Rest, Shape};

/// Reads the field at this index into wherever the caller keeps it.
pub(in crate::decode) type ReadField<'r> = dyn FnMut(usize, &Decoder<'_>) -> Option<()> + 'r;

/// Reads one half of a map's entry. It gets the key and then the value, even if the key failed.
pub(in crate::decode) type ReadEntry<'r> = dyn FnMut(Half, &Decoder<'_>) -> Option<()> + 'r;

#[derive(Clone, Copy)]
pub(in crate::decode) enum Half {
    Key,
    Value,
}

/// How often a field was sent, under its name or its aliases.
#[derive(Clone, Copy)]
enum Sent<'a> {
    Never,
    Once(&'a Json<'a>),
    Twice,
}

impl Decoder<'_> {
    /// Calls `read_field` on each field that was sent or is to be filled in, and `read_entry` on
    /// each entry of a map.
    pub(in crate::decode) fn object(
        &self,
        read_field: &mut ReadField<'_>,
        read_entry: &mut ReadEntry<'_>,
    ) -> Option<()> {
        let Kind::Object(object) = &self.shape().kind else { return self.wrong_type() };
        let (members, mut sorted) = (self.members()?, Vec::new());
        let mut sent = SmallVec::<[_; 16]>::from_elem(Sent::Never, object.fields.len());
        let mut has_others = false;
        for member in members {
            match self.position_in(object, &member.key).map(|index| &mut sent[index]) {
                Some(sent @ Sent::Never) => *sent = Sent::Once(&member.value),
                Some(sent) => *sent = Sent::Twice,
                None => has_others = true,
            }
        }
        // Only the outermost struct knows every key that its flattened parts declare.
        let (undeclared, entries) = match self.flattened {
            Some(entries) => (Some(()), entries),
            None if has_others => (self.sort_undeclared(members, &mut sorted), &sorted[..]),
            None => (Some(()), &[][..]),
        };
        if undeclared.is_none() && !self.goes_on() {
            return None;
        }
        let declared = match object.rest {
            Rest::Map { key, value } => self.entries(entries, key, value, read_entry),
            _ => self.fields(object, &sent, entries, read_field),
        };
        undeclared.and(declared)
    }

    fn fields(
        &self,
        object: &'static Object,
        sent: &[Sent<'_>],
        entries: &[&Member<'_>],
        read: &mut ReadField<'_>,
    ) -> Option<()> {
        self.all(object.fields.iter().enumerate().map(|(index, field)| match sent[index] {
            _ if self.lacks_part(field) => Some(()),
            _ if field.is_flattened() => read(index, &self.part(field, index, entries)),
            Sent::Never => self.absent(field, index, read),
            Sent::Once(value) => match self.field(value, field, index) {
                value
                    if value.asks_function_first()
                        && read(index, &value.on_trial(self.mode)).is_some() =>
                {
                    Some(())
                }
                value if !field.is_required() && value.stands_for_absent() => {
                    self.absent(field, index, read)
                }
                value => value.repaired(&mut |value| read(index, value)),
            },
            Sent::Twice => self.field(&Json::Absent, field, index).repeated(),
        }))
    }

    /// The index of the field that reads `key`.
    pub(super) fn position_in(&self, object: &Object, key: &str) -> Option<usize> {
        let has_alias = |field: &Field| {
            !field.aliases.is_empty() && self.mode.matches(key, field.name, field.aliases)
        };
        object.position(key).or_else(|| object.fields.iter().position(has_alias))
    }

    pub(super) fn field<'a>(
        &'a self,
        json: &'a Json<'a>,
        field: &'static Field,
        index: usize,
    ) -> Decoder<'a> {
        self.child(json, &field.shape, Step::Field(field, index))
    }

    /// The decoder of a flattened field, which reads this same object.
    pub(super) fn part<'a>(
        &'a self,
        field: &'static Field,
        index: usize,
        entries: &'a [&'a Member<'a>],
    ) -> Decoder<'a> {
        let location = self.location.same_value(&field.shape, Step::Flattened(index));
        Decoder { location, flattened: Some(entries), ..*self }
    }

    /// Whether a flattened field that serde may leave out of a result has been left out.
    pub(super) fn lacks_part(&self, field: &Field) -> bool {
        let (Presence::Flattened { optional: true }, Json::Object(members, _)) =
            (field.presence, self.json)
        else {
            return false;
        };
        // A part that is only there as its map's entries has no key of its own to show it.
        (field.shape.required_keys() > 0 || !matches!(field.shape.merged_rest(), Rest::Map { .. }))
            && members.iter().all(|member| field.shape.field_for(&member.key).is_none())
    }

    fn absent(&self, field: &'static Field, index: usize, read: &mut ReadField<'_>) -> Option<()> {
        match (field.presence, field.shape.notes.default) {
            (Presence::Required, _) => {
                self.field(&Json::Absent, field, index).refuse(Violation::Missing)
            }
            (Presence::Optional, _) => read(index, &self.field(&Json::Absent, field, index)),
            (Presence::Defaulted, Some(default)) => {
                self.with_default(field, index, &default.to_json(), &mut |it| read(index, it))
            }
            _ => Some(()),
        }
    }

    /// Calls `read` with a default in the field's place. Its problems are the server's.
    pub(super) fn with_default(
        &self,
        field: &'static Field,
        index: usize,
        default: &Value,
        read: &mut super::Read<'_>,
    ) -> Option<()> {
        let json = Json::from_value(default, self.location.depth + 1);
        read(&Decoder { origin: Origin::Default, ..self.field(&json, field, index) })
    }

    fn entries(
        &self,
        entries: &[&Member<'_>],
        keys: &'static Shape,
        values: &'static Shape,
        read: &mut ReadEntry<'_>,
    ) -> Option<()> {
        let each = self.all(entries.iter().map(|Member { key, value, is_repeat }| {
            let value = self.child(value, values, Step::Entry(key));
            if *is_repeat {
                return value.repeated();
            }
            let key = read(Half::Key, &self.child(&key_as_json(key, keys), keys, Step::Key(key)));
            key.and(value.repaired(&mut |value| read(Half::Value, value)))
        }));
        each.and(self.test(|broken| rules::test_length(self.shape(), entries.len(), broken)))
    }

    /// Reports a second key for one field, or for one entry of a map.
    pub(in crate::decode) fn repeated(&self) -> Option<()> {
        let mut location = self.location;
        // Of a variant's name and its alias, either may have come second.
        if let (Step::Entry(key), Some(map)) = (location.step, location.parent)
            && let Kind::Choice(choices) = map.shape.key().kind
            && let Some(choice) = choices.iter().find(|choice| choice.aliases.contains(&key))
        {
            location.step = Step::Entry(choice.name);
        }
        Self { location, ..*self }.refuse(Violation::Repeated)
    }
}

/// An integer key counts only in its one spelling, so that two keys cannot name the same entry.
fn key_as_json<'a>(key: &'a str, shape: &Shape) -> Json<'a> {
    let digits = key.strip_prefix('-').unwrap_or(key);
    let is_integer = matches!(shape.kind, Kind::Integer { .. })
        && (key == "0" || digits.starts_with(|first| matches!(first, '1'..='9')))
        && digits.bytes().all(|byte| byte.is_ascii_digit());
    if is_integer { Json::Number(Numeral::Text(key)) } else { Json::String(key.into()) }
}
