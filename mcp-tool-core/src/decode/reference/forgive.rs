//! Null and absence, and what the lenient mode repairs.

use super::{Decoder, Read};
use crate::decode::Mode;
use crate::decode::json::Json;
use crate::number::Num;
use crate::protocol::MAX_SAFE_INTEGER;
use crate::report::{Origin, Step};
use crate::shape::{JsonType, Kind, Shape};

impl Decoder<'_> {
    /// Whether the value fits its shape in `mode`. Reports nothing.
    pub(super) fn accepts(&self, mode: Mode) -> bool {
        self.on_trial(mode).check().is_some()
    }

    pub(in crate::decode) fn is_absent(&self) -> bool {
        matches!(self.json, Json::Absent)
    }

    /// Whether the value is null, and its shape allows that.
    pub(in crate::decode) fn is_allowed_null(&self) -> bool {
        matches!(self.json, Json::Null) && self.accepts(Mode::Exact)
    }

    /// Whether the value is what a host sends for an argument that the model left out.
    pub(super) fn is_placeholder(&self) -> bool {
        match self.json {
            Json::Null => self.mode.forgives_null(),
            Json::String(text) => self.may_repair() && matches!(text.trim(), "" | "null"),
            _ => false,
        }
    }

    /// Whether an optional argument counts as left out, since it cannot be meant as it is.
    pub(super) fn stands_for_absent(&self) -> bool {
        let means_null = || {
            matches!(self.json, Json::String(text) if text.trim() == "null")
                && self.shape().admits(JsonType::Null)
        };
        self.is_placeholder() && !self.accepts(Mode::Aliases) && !means_null()
    }

    /// Whether the value is the only item of a list, and was sent without the brackets.
    pub(super) fn stands_for_list(&self) -> bool {
        let Kind::Array(item) = self.shape().kind else { return false };
        let may_be_item = match self.json {
            Json::Absent | Json::Null => false,
            // This is a list that was written wrongly, not one of its items.
            Json::String(text) if text.trim_start().starts_with('[') => false,
            _ => !self.is_placeholder(),
        };
        self.may_repair() && may_be_item && !matches!(item.resolved().kind, Kind::Array(_))
    }

    /// Whether `key`, where no field declares it, is one that a host adds to every call.
    pub(super) fn drops_argument(&self, key: &str) -> bool {
        self.mode.drops_argument(key)
            || self.dropped_keys.iter().copied().flatten().any(|dropped| dropped == key)
    }

    /// A gateway routes on a header, so the handler must see just what the header said.
    pub(super) fn may_repair(&self) -> bool {
        self.mode == Mode::Prompt
            || (self.mode == Mode::Lenient && self.shape().any_header.is_none())
    }

    /// Calls `read` on the value or, for a scalar that cannot be valid as it is, on what it stands for.
    pub(in crate::decode) fn repaired(&self, read: &mut Read<'_>) -> Option<()> {
        let repaired = match self.json {
            _ if !self.may_repair() => None,
            Json::String(_) if self.accepts(Mode::Default) => None,
            Json::String(text) => match self.shape().listed_in_any_case(text) {
                Some(listed) => Some(Json::String(listed.into())),
                None => return self.unquoted(text, read),
            },
            _ => self.quoted().map(|text| Json::String(text.into())),
        };
        match &repaired {
            Some(json) => read(&Decoder { json, ..*self }),
            None => read(self),
        }
    }

    /// A boolean or an integer as the string that is due in its place.
    ///
    /// Any other number may have lost digits on its way here, as the version 3.10 does.
    fn quoted(&self) -> Option<String> {
        let shape = self.shape();
        (!shape.admits(self.json.json_type()) && shape.admits(JsonType::String)).then_some(())?;
        match self.json {
            Json::Bool(value) => Some(value.to_string()),
            Json::Number(numeral) => match numeral.value() {
                Num::Int(int) if int.abs() <= MAX_SAFE_INTEGER.into() => Some(int.to_string()),
                _ => None,
            },
            _ => None,
        }
    }

    fn unquoted(&self, text: &str, read: &mut Read<'_>) -> Option<()> {
        let inner = Json::from_text(text, self.location.depth).ok();
        let Some(inner) = inner.filter(|inner| self.could_be(inner)) else { return read(self) };
        let location = self.location.same_value(self.shape(), Step::Unquoted);
        read(&Decoder { json: &inner, location, ..*self })
    }

    fn could_be(&self, inner: &Json<'_>) -> bool {
        let is_unquoted = self.location.ancestors().any(|it| matches!(it.step, Step::Unquoted));
        let has_sense = match inner.json_type() {
            JsonType::String => false,
            // Text that breaks a rule is still text.
            JsonType::Null if matches!(self.shape().resolved().kind, Kind::String) => false,
            // Text within text would be parsed again at each level.
            JsonType::Array | JsonType::Object if is_unquoted => false,
            found => self.shape().admits(found),
        };
        has_sense
            && Decoder { json: inner, origin: Origin::Call, ..self.narrowed(&Shape::ANY) }
                .accepts(Mode::Exact)
    }
}
