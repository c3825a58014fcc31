//! Null and absence, and what the lenient mode repairs.

use super::{Decoder, Read};
use crate::decode::Mode;
use crate::decode::json::Json;
use crate::report::{Origin, Step};
use crate::shape::{JsonType, Shape};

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
            Json::String(text) => text.is_empty() && self.may_repair(),
            _ => false,
        }
    }

    /// Whether an optional argument counts as left out, since it cannot be meant as it is.
    pub(super) fn stands_for_absent(&self) -> bool {
        self.is_placeholder() && !self.accepts(Mode::Aliases)
    }

    /// A gateway routes on a header, so the handler must see just what the header said.
    pub(super) fn may_repair(&self) -> bool {
        self.mode == Mode::Prompt
            || (self.mode == Mode::Lenient && self.shape().any_header.is_none())
    }

    /// Calls `read` on the value or, for a string that cannot be valid as it is, on the JSON in it.
    pub(in crate::decode) fn repaired(&self, read: &mut Read<'_>) -> Option<()> {
        match self.json {
            Json::String(text) if self.may_repair() => self.unquoted(text, read),
            _ => read(self),
        }
    }

    fn unquoted(&self, text: &str, read: &mut Read<'_>) -> Option<()> {
        let inner = match self.accepts(Mode::Default) {
            true => None,
            false => Json::from_text(text, self.location.depth).ok(),
        };
        let Some(inner) = inner.filter(|inner| self.could_be(inner)) else { return read(self) };
        let location = self.location.same_value(self.shape(), Step::Unquoted);
        read(&Decoder { json: &inner, location, ..*self })
    }

    fn could_be(&self, inner: &Json<'_>) -> bool {
        let is_unquoted = self.location.ancestors().any(|it| matches!(it.step, Step::Unquoted));
        let has_sense = match inner.json_type() {
            JsonType::Null | JsonType::String => false,
            // Text within text would be parsed again at each level.
            JsonType::Array | JsonType::Object if is_unquoted => false,
            found => self.shape().admits(found),
        };
        has_sense
            && Decoder { json: inner, origin: Origin::Call, ..self.narrowed(&Shape::ANY) }
                .accepts(Mode::Exact)
    }
}
