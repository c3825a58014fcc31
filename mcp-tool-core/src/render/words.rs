//! What a target has no keyword for, as lines of the description.

use super::schema::Renderer;
use super::target::Target;
use crate::shape::{Bound, Kind, Literal, Rules, Shape};
use crate::text::floor_boundary;
use crate::writer::Writer;

impl Renderer<'_, '_> {
    /// A line for each thing that `shape` has and [`Target::kept`] leaves out.
    pub(super) const fn moved(&mut self, target: Target, shape: &Shape, started: &mut bool) {
        let kept = target.kept(shape);
        // Every rule is named, so that a new one does not compile until it has its words.
        let Rules { lower, upper, multiple_of, nonzero, pattern, format, values, unique } =
            shape.rules;
        let lower = if kept.rules.lower.is_none() { lower } else { None };
        let upper = if kept.rules.upper.is_none() { upper } else { None };
        self.extent(shape, lower, upper, started);
        if let (Some(divisor), None) = (multiple_of, kept.rules.multiple_of) {
            self.line(started, "Must be a multiple of ");
            self.out.number(*divisor);
            self.out.put(b'.');
        }
        if nonzero {
            self.line(started, "Must not be 0.");
        }
        if let (Some(pattern), None) = (pattern, kept.rules.pattern) {
            self.line(started, "Must match the regular expression ");
            self.out.escape(pattern.source);
        }
        if let (Some(format), None) = (format, kept.rules.format) {
            self.line(started, "Must be ");
            self.out.escape(format.description);
            self.out.put(b'.');
        }
        if values.len() != kept.rules.values.len() {
            self.line(started, "Must be one of ");
            self.quoted_list(values);
            self.out.put(b'.');
        }
        if let (Kind::Choice(choices), Kind::String) = (shape.kind, kept.kind) {
            let mut listed = false;
            self.line(started, "Must be one of ");
            each!(choice in choices => {
                self.comma(&mut listed);
                self.quoted_string(choice.name);
            });
            self.out.put(b'.');
        }
        if unique && !kept.rules.unique {
            self.line(started, "Must not repeat an item.");
        }
        if let (Some(default), None) = (shape.notes.default, kept.notes.default) {
            self.line(started, "Default: ");
            self.quoted(default);
        }
        each!(example in shape.notes.examples => {
            self.line(started, "Example: ");
            self.quoted(example);
        });
        if shape.notes.deprecated {
            self.line(started, "Deprecated.");
        }
        // Said once, at the root, for all the objects.
        if matches!(target, Target::Gemini) && self.field.is_none() {
            self.line(started, "Send only the keys that are listed, at every level.");
        }
    }

    /// "Must be at least 1.", "Must have from 1 to 50 items."
    const fn extent(
        &mut self,
        shape: &Shape,
        lower: Option<Bound>,
        upper: Option<Bound>,
        started: &mut bool,
    ) {
        let ((Some(last), _) | (None, Some(last))) = (upper, lower) else { return };
        let (opening, unit) = match shape.kind {
            Kind::Integer { .. } | Kind::Number { .. } => ("Must be ", ""),
            Kind::String => ("Must have ", " character"),
            _ => ("Must have ", " item"),
        };
        self.line(started, opening);
        let before_last = match (lower, upper) {
            (Some(lower), Some(upper)) if lower.value.compare(upper.value).is_eq() => "exactly ",
            (Some(lower), Some(upper)) if !lower.exclusive && !upper.exclusive => {
                self.out.push("from ");
                self.out.number(lower.value);
                " to "
            }
            (Some(lower), Some(upper)) => {
                self.out.push(if lower.exclusive { "above " } else { "at least " });
                self.out.number(lower.value);
                if upper.exclusive { " and below " } else { " and at most " }
            }
            (Some(_), None) if last.exclusive => "above ",
            (Some(_), None) => "at least ",
            (None, _) if last.exclusive => "below ",
            (None, _) => "at most ",
        };
        self.out.push(before_last);
        self.out.number(last.value);
        let is_plural = !unit.is_empty() && last.value.to_f64() != 1.0;
        self.out.push_all(&[unit, if is_plural { "s." } else { "." }]);
    }

    pub(super) const fn line(&mut self, started: &mut bool, opening: &str) {
        self.description_line(started);
        self.out.push(opening);
    }

    /// A value as JSON text, within the JSON string that is being written.
    const fn quoted(&mut self, value: &Literal) {
        match *value {
            Literal::String(text) => self.quoted_string(text),
            Literal::Array(items) => {
                self.out.put(b'[');
                self.quoted_list(items);
                self.out.put(b']');
            }
            Literal::Object(members) => {
                let mut listed = false;
                self.out.put(b'{');
                each!(member in members => {
                    self.comma(&mut listed);
                    self.quoted_string(member.0);
                    self.out.push(": ");
                    self.quoted(&member.1);
                });
                self.out.put(b'}');
            }
            Literal::Null | Literal::Bool(_) | Literal::Number(_) => self.out.literal(value),
        }
    }

    const fn quoted_list(&mut self, values: &[Literal]) {
        let mut listed = false;
        each!(value in values => {
            self.comma(&mut listed);
            self.quoted(value);
        });
    }

    /// Escapes `text` twice, a piece at a time, since a `const fn` has no buffer that grows.
    pub(super) const fn quoted_string(&mut self, mut text: &str) {
        const PIECE: usize = 64;
        self.out.push("\\\"");
        while !text.is_empty() {
            let (piece, rest) = text.split_at(floor_boundary(text, PIECE));
            let mut buffer = [0; PIECE * r"\u0000".len()];
            let mut once = Writer::new(&mut buffer);
            once.escape(piece);
            self.out.escape(once.into_str());
            text = rest;
        }
        self.out.push("\\\"");
    }

    pub(super) const fn comma(&mut self, listed: &mut bool) {
        self.out.push(if *listed { ", " } else { "" });
        *listed = true;
    }
}
