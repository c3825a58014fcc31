//! What is particular to the `requestedSchema` of an elicitation form.

use super::schema::Renderer;
use super::target::Target;
use crate::shape::{Choice, Kind, Shape};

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
                self.keywords(&Target::Form.kept(item));
            }
        }
    }
}
