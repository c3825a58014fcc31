//! Strings, numbers, booleans and unit variants.

use std::borrow::Cow;

use serde_json::Value;

use super::{At, Decoder, Given, Mode, Node, Token};
use crate::number::Num;
use crate::report::{ProblemKind, explain};
use crate::shape::{Choice, JsonType, Kind, Shape, TextRule, holds_float};

impl<'t> Decoder<'t> {
    /// Reads `null`, as a unit type is written.
    pub fn null(&mut self, at: &At<'_>) -> Option<()> {
        if at.outer.is_some() {
            return self.object(&at.narrow(const { &Shape::object(&[], false) }), &[]);
        }
        match self.token(at)? {
            Token::Null => Some(()),
            other => self.mismatch(at, other),
        }
    }

    /// Whether the value stands for `None`. If so, it is consumed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn takes_none(&mut self, at: &At<'_>) -> bool {
        matches!(at.node, Node::Absent)
            || (self.peek(at) == Some(JsonType::Null) && self.takes_allowed_null(at))
    }

    #[inline(never)]
    fn takes_allowed_null(&mut self, at: &At<'_>) -> bool {
        (at.shape.nullable || self.accepts(at, Mode::Exact)) && self.takes_literal_null(at)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn boolean(&mut self, at: &At<'_>) -> Option<bool> {
        let plain = match at.node {
            Node::Value(value) => value.as_bool(),
            Node::Text => self.cursor.boolean(),
            _ => None,
        };
        plain.or_else(|| self.wrong_type(at))
    }

    /// An integer within the range of the shape's type.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn integer(&mut self, at: &At<'_>) -> Option<i128> {
        let safe = match at.node {
            Node::Value(value) => at.shape.plain_integer(value),
            Node::Text => self.safe_text_integer(at.shape),
            _ => None,
        };
        safe.map(i128::from).or_else(|| self.any_integer(at))
    }

    #[inline(never)]
    fn safe_text_integer(&mut self, shape: &Shape) -> Option<i64> {
        self.cursor.integer_if(|int| shape.rules.safe.contains(int))
    }

    #[cold]
    fn any_integer(&mut self, at: &At<'_>) -> Option<i128> {
        match self.token(at)? {
            Token::Number(number) if number.is_whole() => self.test_integer(at, number),
            other => self.mismatch(at, other),
        }
    }

    /// A float, where `narrow` gives the type's own for a number outside the safe window.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn float(&mut self, at: &At<'_>, narrow: impl FnOnce(Num) -> f64) -> Option<f64> {
        let safe = match at.node {
            Node::Value(value) => at.shape.plain_float(value),
            Node::Text => self.safe_text_float(at.shape),
            _ => None,
        };
        safe.or_else(|| self.number(at).map(narrow))
    }

    #[inline(never)]
    fn safe_text_float(&mut self, shape: &Shape) -> Option<f64> {
        self.cursor.float_if(|float| shape.rules.safe_floats.contains(float))
    }

    fn test_integer(&mut self, at: &At<'_>, number: Num) -> Option<i128> {
        let rules = &at.shape.rules;
        let passes = self.test_number(at, number);
        let int = match (number.to_integer(), at.shape.kind) {
            (Some(int), Kind::Integer { min, max }) if (min.into()..=max.into()).contains(&int) => {
                int
            }
            _ if !rules.within_bounds(number) => return None,
            _ => return self.refuse(at, ProblemKind::OutOfRange, explain::not_held, number),
        };
        if !rules.lists_integer(int) {
            return self.refuse(at, ProblemKind::NotAllowed, explain::unlisted, number);
        }
        passes.map(|()| int)
    }

    /// A number that the shape's float type can hold.
    #[inline(never)]
    pub(crate) fn number(&mut self, at: &At<'_>) -> Option<Num> {
        let number = match self.token(at)? {
            Token::Number(number) => number,
            other => return self.mismatch(at, other),
        };
        let single = matches!(at.shape.kind, Kind::Number { single: true });
        if !holds_float(single, number) {
            return self.refuse(at, ProblemKind::OutOfRange, explain::not_held, number);
        }
        self.test_number(at, number)?;
        if single && rounds_onto_excluded_bound(at.shape, number) {
            return self.refuse(at, ProblemKind::OutOfRange, explain::too_close, number);
        }
        Some(number)
    }

    #[inline]
    fn test_number(&mut self, at: &At<'_>, number: Num) -> Option<()> {
        let mut passes = Some(());
        if !at.shape.rules.within_bounds(number) {
            passes = self.refuse(at, ProblemKind::OutOfRange, explain::out_of_bounds, number);
        }
        if number.to_f64().is_finite() && !at.shape.rules.divides(number) {
            passes = self.refuse(at, ProblemKind::NotMultiple, explain::not_multiple, number);
        }
        passes
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn string<'r>(&mut self, at: &At<'r>) -> Option<Cow<'r, str>>
    where
        't: 'r,
    {
        let text = self.any_string(at)?;
        if !at.shape.is_safe_length(text.len()) {
            self.test_text(at, &text)?;
        }
        Some(text)
    }

    pub(crate) fn owned_string(&mut self, at: &At<'_>) -> Option<String> {
        Some(match self.string(at)? {
            Cow::Borrowed(text) => text.to_owned(),
            Cow::Owned(text) => text,
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn any_string<'r>(&mut self, at: &At<'r>) -> Option<Cow<'r, str>>
    where
        't: 'r,
    {
        match at.node {
            Node::Value(Value::String(text)) => Some(Cow::Borrowed(text)),
            Node::Text if self.peek(at)? == JsonType::String => self.text_string(),
            Node::Str(text) => Some(Cow::Borrowed(text)),
            _ => self.wrong_type(at),
        }
    }

    pub(super) fn test_text(&mut self, at: &At<'_>, text: &str) -> Option<()> {
        let mut passes = Some(());
        at.shape.rules.find_broken(text, |rule| {
            passes = match rule {
                TextRule::Length(length) => self.wrong_length(at, length),
                TextRule::Pattern => {
                    self.refuse(at, ProblemKind::Pattern, explain::unmatched, text)
                }
                TextRule::Format => {
                    self.refuse(at, ProblemKind::Format, explain::misformatted, text)
                }
                TextRule::Values => {
                    self.refuse(at, ProblemKind::NotAllowed, explain::unlisted, text)
                }
            };
        });
        passes
    }

    /// Tests the number of items or entries.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn test_count(&mut self, at: &At<'_>, count: usize) -> Option<()> {
        match at.shape.is_safe_length(count) || at.shape.rules.allows_length(count) {
            true => Some(()),
            false => self.wrong_length(at, count),
        }
    }

    #[cold]
    fn wrong_length(&mut self, at: &At<'_>, length: usize) -> Option<()> {
        self.report(at, ProblemKind::Length, |decoder| explain::wrong_length(decoder, at, length))
    }

    /// Reads a unit variant, and gives its position among the shape's choices.
    #[inline]
    pub fn choice(&mut self, at: &At<'_>, given: &impl Given) -> Option<usize> {
        given.located(at, |at| self.any_choice(at))
    }

    pub(super) fn any_choice(&mut self, at: &At<'_>) -> Option<usize> {
        let choices = if let Kind::Choice(choices) = at.shape.kind { choices } else { &[] };
        let name = self.any_string(at)?;
        let position = choices.iter().position(|choice| self.is_named(choice, &name));
        position.or_else(|| self.refuse(at, ProblemKind::NotAllowed, explain::unlisted, &*name))
    }

    #[inline]
    pub(super) fn is_named(&self, choice: &Choice, name: &str) -> bool {
        self.answers_to(choice.name, choice.aliases, name)
    }

    /// Reports a value whose token has been read, and steps over the rest of it.
    #[cold]
    pub(crate) fn refuse<'v, T>(
        &mut self,
        at: &At<'_>,
        kind: ProblemKind,
        explain: explain::Explanation,
        got: impl Into<Token<'v>>,
    ) -> Option<T> {
        let got = got.into();
        self.report::<()>(at, kind, |decoder| explain(decoder, at, &got));
        if matches!(got, Token::Array | Token::Object) {
            self.skip(at);
        }
        None
    }

    #[cold]
    pub(super) fn wrong_type<T>(&mut self, at: &At<'_>) -> Option<T> {
        let token = self.token(at)?;
        self.mismatch(at, token)
    }

    fn mismatch<T>(&mut self, at: &At<'_>, got: Token<'_>) -> Option<T> {
        self.refuse(at, ProblemKind::WrongType, explain::wrong_type, got)
    }
}

/// With `exclusive_min = 0`, 1e-60 is in bounds but would reach the handler as 0.
fn rounds_onto_excluded_bound(shape: &Shape, number: Num) -> bool {
    let mut bounds = shape.rules.lower.iter().chain(&shape.rules.upper);
    bounds.any(|bound| bound.exclusive && bound.value.to_f64() as f32 == number.to_f64() as f32)
}

impl From<Num> for Token<'_> {
    fn from(number: Num) -> Self {
        Self::Number(number)
    }
}

impl<'a> From<&'a str> for Token<'a> {
    fn from(text: &'a str) -> Self {
        Self::String(Cow::Borrowed(text))
    }
}
