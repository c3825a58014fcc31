//! What is particular to the `requestedSchema` of an elicitation form.

use super::schema::Renderer;
use crate::number::Num;
use crate::shape::{Bound, Choice, Kind, Literal, Rules, Shape};
use crate::text::same;

/// `shape` less the rules and notes that a form has no keyword for.
pub(super) const fn kept_in_form(shape: &Shape) -> Shape {
    // Every rule is named, so that a new one does not compile until it has its place here.
    let Rules { lower, upper, format, values, multiple_of: _, pattern: _, nonzero: _, unique } =
        shape.rules;
    // A form cannot send null, nor tick one box twice.
    let mut kept = Shape { rules: Rules { unique, ..Rules::NONE }, nullable: false, ..*shape };
    if let (Kind::String, [_, ..]) = (shape.kind, values) {
        kept.rules.values = values;
    } else {
        kept.rules.lower = kept_bound(shape, lower);
        kept.rules.upper = kept_bound(shape, upper);
        if let Some(format) = format
            && any!(name in &["date", "date-time", "email", "uri"] => same(name, format.name))
        {
            kept.rules.format = Some(format);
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

const fn kept_bound(shape: &Shape, bound: Option<Bound>) -> Option<Bound> {
    match bound {
        Some(it) if !it.exclusive && fits_clients(shape, it.value) => bound,
        _ => None,
    }
}

/// rmcp holds a form's integers in an `i64` and its lengths in a `u32`, and refuses any larger.
const fn fits_clients(shape: &Shape, number: Num) -> bool {
    match (shape.kind, number.to_integer()) {
        (Kind::Integer { .. }, Some(int)) => int <= i64::MAX as i128,
        (Kind::String, Some(length)) => length <= u32::MAX as i128,
        _ => true,
    }
}

/// Whether any of the choices has words for people.
pub(super) const fn has_labels(choices: &[Choice]) -> bool {
    any!(choice in choices => choice.title.is_some() || choice.doc.is_some())
}

impl Renderer<'_, '_> {
    /// Each choice with its label. `opening` ends in the list's bracket.
    pub(super) const fn labelled(&mut self, opening: &str, choices: &[Choice]) {
        let mut started = false;
        each!(choice in choices => {
            self.out.separate(&mut started, opening);
            self.out.push(r#"{"const":"#);
            self.out.string(choice.name);
            self.out.push(r#","title":""#);
            match (choice.title, choice.doc) {
                (Some(label), _) | (None, Some(label)) => self.out.text(label),
                (None, None) => self.out.escape(choice.name),
            }
            self.out.push("\"}");
        });
        self.out.put(b']');
    }

    /// The members of `items`, in a choice of several. They have no place for notes.
    pub(super) const fn options(&mut self, item: &Shape) {
        match item.kind {
            Kind::Choice(choices) if has_labels(choices) => self.labelled(r#""anyOf":["#, choices),
            _ => {
                self.head(item);
                self.keywords(&kept_in_form(item));
            }
        }
    }
}
