//! What each target takes in a schema.

use crate::number::Num;
use crate::shape::{Bound, Kind, Literal, Rules, Shape};
use crate::text::same;

/// A reader of schemas, such as a model provider, that takes only a part of JSON Schema.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    OpenAi,
    Anthropic,
    Gemini,
    /// A client that shows an elicitation form.
    Form,
}

use Target::{Anthropic, Form, Gemini, OpenAi};

impl Target {
    /// As a compile error names it.
    pub(super) const fn name(self) -> &'static str {
        match self {
            OpenAi => "OpenAI's strict mode",
            Anthropic => "Anthropic's strict mode",
            Gemini => "Gemini's `parameters`",
            Form => "a form",
        }
    }

    /// Whether a model must send every key, and so sends null for one that it would leave out.
    pub(super) const fn requires_every_key(self) -> bool {
        matches!(self, OpenAi)
    }

    /// Whether every object is closed. If not, none can be.
    pub(super) const fn closes_objects(self) -> bool {
        !matches!(self, Gemini | Form)
    }

    /// Whether null is allowed by OpenAPI's `nullable`, rather than by a branch of `anyOf`.
    pub(super) const fn has_nullable(self) -> bool {
        matches!(self, Gemini)
    }

    pub(super) const fn has_recursion(self) -> bool {
        matches!(self, OpenAi)
    }

    /// `shape` less the rules and notes that the target has no keyword for. Its parts are as they were.
    pub(super) const fn kept(self, shape: &Shape) -> Shape {
        if let Form = self {
            return kept_in_form(shape);
        }
        // Every rule is named, so that a new one does not compile until it has its place here.
        let Rules { lower, upper, multiple_of, pattern, format, values, nonzero: _, unique: _ } =
            shape.rules;
        let mut kept = Shape { rules: Rules::NONE, ..*shape };
        if let Some(bound) = lower
            && (self.takes_bound(shape, bound) || is_not_empty(shape, bound))
        {
            kept.rules.lower = lower;
        }
        if let Some(bound) = upper
            && self.takes_bound(shape, bound)
        {
            kept.rules.upper = upper;
        }
        if let OpenAi = self {
            kept.rules.multiple_of = multiple_of;
        }
        if matches!(pattern, Some(pattern) if self.takes_pattern(pattern.source)) {
            kept.rules.pattern = pattern;
        }
        // Beside a list of values a format adds nothing, and Anthropic's SDK would take it out.
        if values.is_empty() && matches!(format, Some(format) if self.takes_format(format.name)) {
            kept.rules.format = format;
        }
        if !any!(value in values => !self.takes_value(value)) {
            kept.rules.values = values;
        }
        if let Kind::Choice(choices) = shape.kind
            && any!(choice in choices => !self.takes_value(&Literal::String(choice.name)))
        {
            kept.kind = Kind::String;
        }
        if !matches!(self, Gemini) {
            kept.notes.default = None;
        }
        (kept.notes.examples, kept.notes.deprecated, kept.notes.header) = (&[], false, None);
        kept
    }

    const fn takes_bound(self, shape: &Shape, bound: Bound) -> bool {
        match self {
            OpenAi => !matches!(shape.kind, Kind::String),
            Anthropic => false,
            Gemini => !bound.exclusive,
            Form => !bound.exclusive && fits_clients(shape, bound.value),
        }
    }

    /// Anthropic's API takes simple patterns, but its SDK takes every one out.
    const fn takes_pattern(self, source: &str) -> bool {
        !matches!(self, Anthropic) && !has_unicode_property(source)
    }

    const fn takes_format(self, name: &str) -> bool {
        match self {
            OpenAi => !same(name, "uri"),
            Anthropic => true,
            Gemini => same(name, "date-time"),
            Form => any!(known in &["date", "date-time", "email", "uri"] => same(known, name)),
        }
    }

    /// Whether `value` may stand in an `enum`.
    pub(super) const fn takes_value(self, value: &Literal) -> bool {
        !matches!(self, Gemini) || matches!(value, Literal::String(text) if !text.is_empty())
    }

    /// What a top-level key must be, where `key` is not that.
    pub(super) const fn refuses_argument(self, key: &str) -> Option<&'static str> {
        let key = key.as_bytes();
        let (punctuation, starts_well, rule): (&[u8], _, _) = match self {
            OpenAi | Form => return None,
            Anthropic => (b"_.-", !key.is_empty(), "1 to 64 of A-Z a-z 0-9 _ . -"),
            Gemini => (
                b"_",
                !matches!(key, [] | [b'0'..=b'9', ..]),
                "1 to 64 of A-Z a-z 0-9 _, with no digit first",
            ),
        };
        let has_other = any!(byte in key => {
            !byte.is_ascii_alphanumeric() && !any!(sign in punctuation => *sign == *byte)
        });
        if starts_well && !has_other && key.len() <= 64 { None } else { Some(rule) }
    }
}

/// `shape` less the rules and notes that a form has no keyword for.
const fn kept_in_form(shape: &Shape) -> Shape {
    // Every rule is named, so that a new one does not compile until it has its place here.
    let Rules { lower, upper, format, values, multiple_of: _, pattern: _, nonzero: _, unique } =
        shape.rules;
    // A form cannot send null, nor tick one box twice.
    let mut kept = Shape { rules: Rules { unique, ..Rules::NONE }, nullable: false, ..*shape };
    if let (Kind::String, [_, ..]) = (shape.kind, values) {
        kept.rules.values = values;
    } else {
        if matches!(lower, Some(bound) if Form.takes_bound(shape, bound)) {
            kept.rules.lower = lower;
        }
        if matches!(upper, Some(bound) if Form.takes_bound(shape, bound)) {
            kept.rules.upper = upper;
        }
        if matches!(format, Some(format) if Form.takes_format(format.name)) {
            kept.rules.format = format;
        }
    }
    if let Some(Literal::Null) = shape.notes.default {
        kept.notes.default = None;
    } else if let Some(Literal::Number(number)) = shape.notes.default
        && !fits_clients(shape, *number)
    {
        kept.notes.default = None;
    }
    (kept.notes.examples, kept.notes.deprecated) = (&[], false);
    kept
}

/// rmcp holds a form's integers in an `i64` and its lengths in a `u32`, and refuses any larger.
const fn fits_clients(shape: &Shape, number: Num) -> bool {
    match (shape.kind, number.to_integer()) {
        (Kind::Integer { .. }, Some(int)) => int <= i64::MAX as i128,
        (Kind::String, Some(length)) => length <= u32::MAX as i128,
        _ => true,
    }
}

/// Whether a lower bound only asks an array for an item, which every provider can.
const fn is_not_empty(shape: &Shape, lower: Bound) -> bool {
    matches!((shape.kind, lower.value), (Kind::Array(_) | Kind::Tuple(_), Num::Int(..=1)))
}

const fn has_unicode_property(pattern: &str) -> bool {
    let mut rest = pattern.as_bytes();
    loop {
        match rest {
            [] => return false,
            [b'\\', b'p' | b'P', ..] => return true,
            [b'\\', _, tail @ ..] | [_, tail @ ..] => rest = tail,
        }
    }
}
