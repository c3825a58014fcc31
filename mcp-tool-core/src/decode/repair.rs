//! What the default mode forgives in a value, and what the lenient mode repairs.

use serde_json::Value;

use super::{At, Decoder, Mode, Node, Token};
use crate::shape::{JsonType, Shape};

impl Decoder<'_> {
    /// Reads a field, an item or an entry, repaired first if the mode allows.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn child(
        &mut self,
        at: &At<'_>,
        mut read: impl FnMut(&mut Self, &At<'_>) -> Option<()>,
    ) -> Option<()> {
        if self.mode == Mode::Lenient { self.leniently(at, &mut read) } else { read(self, at) }
    }

    /// Likewise for a reader that gives a value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn child_value<T>(
        &mut self,
        at: &At<'_>,
        read: impl Fn(&mut Self, &At<'_>) -> Option<T>,
    ) -> Option<T> {
        if self.mode != Mode::Lenient {
            return read(self, at);
        }
        let mut value = None;
        self.leniently(at, &mut |decoder, at| read(decoder, at).map(|read| value = Some(read)))?;
        value
    }

    #[inline(never)]
    fn leniently(
        &mut self,
        at: &At<'_>,
        read: &mut dyn FnMut(&mut Self, &At<'_>) -> Option<()>,
    ) -> Option<()> {
        let Some(value) = self.repaired(at) else { return read(self, at) };
        // Verdicts go by address, and the next repair may get the same one.
        let verdicts = std::mem::take(&mut self.verdicts);
        let unwrapped = std::mem::replace(&mut self.unwrapped, true);
        let read = read(self, &At { node: Node::Value(&value), ..*at });
        (self.verdicts, self.unwrapped) = (verdicts, unwrapped);
        read
    }

    /// The JSON inside a string that cannot be valid as it is. If there is any, it is consumed.
    fn repaired(&mut self, at: &At<'_>) -> Option<Value> {
        if at.shape.any_header.is_some()
            || self.peek(at)? != JsonType::String
            || self.accepts(at, Mode::Default)
        {
            return None;
        }
        let text = self.peek_string(at)?;
        let mut inner = Decoder::new(&text, Mode::Exact);
        let whole = At { depth: at.depth, ..At::root(Node::Text, &Shape::ANY) };
        let fits = match inner.peek(&whole)? {
            JsonType::Null | JsonType::String => false,
            JsonType::Array | JsonType::Object if self.unwrapped => false,
            found => at.shape.admits(found),
        };
        let value = fits.then(|| inner.value(&whole))??;
        inner.finish();
        inner.findings.is_empty().then_some(())?;
        self.skip(at);
        Some(value)
    }

    /// Whether the value is what a host sends for an argument that the model left out.
    pub(super) fn stands_in_for_absent(&mut self, at: &At<'_>) -> bool {
        match (self.mode, self.peek(at)) {
            (Mode::Default | Mode::Lenient, Some(JsonType::Null)) => true,
            (Mode::Lenient, Some(JsonType::String)) => {
                at.shape.any_header.is_none()
                    && self.peek_string(at).is_some_and(|text| text.is_empty())
            }
            _ => false,
        }
    }

    fn peek_string(&mut self, at: &At<'_>) -> Option<String> {
        self.trial(Mode::Exact, |decoder| match decoder.token(at)? {
            Token::String(text) => Some(text.into_owned()),
            _ => None,
        })
    }
}
