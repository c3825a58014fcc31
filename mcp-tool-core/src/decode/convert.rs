//! The author's own code: `validate`, `try_from`, and serde conversions behind `as`.

use std::borrow::Borrow;
use std::fmt::Display;

use serde_json::Value;

use super::unique::with_canonical_numbers;
use super::{At, Decoder, Given, Located, Mode, Node, Step};
use crate::report::{ProblemKind, Secrets};
use crate::shape::{Kind, Shape};
use crate::types::McpInput;

impl Decoder<'_> {
    /// Reads a value and hands it to code that may refuse it.
    pub fn convert<'g, G: Given, T, U, E: Display>(
        &mut self,
        at: &At<'_>,
        given: &'g G,
        read: impl FnOnce(&mut Decoder<'_>, &At<'_>, &mut G::Lent<'g>) -> Option<T>,
        convert: impl FnOnce(T) -> Result<U, E>,
    ) -> Option<U> {
        // That code may have a problem to add, so it gets its value even in a call that has failed.
        let (start, discards) = (self.position(), std::mem::take(&mut self.discards));
        let value = read(self, at, &mut given.lend());
        self.discards |= discards;
        match convert(value?) {
            Ok(value) => Some(value),
            Err(reason) => {
                given.located(at, |at| self.refused_by_author(at, start, &reason));
                None
            }
        }
    }

    /// Reads a value of the wire type `W` as JSON, for serde code to convert.
    pub fn wire<W>(
        &mut self,
        at: &At<'_>,
        read: impl FnOnce(&mut Decoder<'_>, &At<'_>, &mut Located) -> Option<W>,
    ) -> Option<Value> {
        // `W` may have rules that only its own code knows. A flattened part is read just once.
        if at.outer.is_none() {
            let start = self.position();
            read(self, at, &mut Located)?;
            self.seek(start);
        }
        self.value(at)
    }

    /// Checks the value that serde's `default` gives for field `index` of the object at `at`.
    pub fn vet<T: McpInput>(&mut self, at: &At<'_>, index: usize, default: T) -> Option<T> {
        if let Kind::Object(object) = at.shape.kind
            && let field = &object.fields[index]
            && field.shape.has_rules()
            && let Some(sent) = default.as_sent()
        {
            let at = at.child(Node::Value(&sent), &field.shape, Step::Field(field, index as u32));
            self.as_default(|decoder| decoder.check(&at))?;
        }
        Some(default)
    }

    #[cold]
    fn refused_by_author(&mut self, at: &At<'_>, start: usize, reason: &dyn Display) -> Option<()> {
        let secrets = Secrets::of(at);
        let sent = (!secrets.is_empty()).then(|| {
            self.trial(Mode::Exact, |decoder| {
                decoder.seek(start);
                decoder.value(&at.alone().narrow(&Shape::ANY))
            })
        });
        let forgiven = sent.as_ref().and_then(|_| self.reread(at, start));
        self.report(at, ProblemKind::Invalid, |_| match &sent {
            None => reason.to_string(),
            Some(None) => "not valid".to_owned(),
            Some(Some(sent)) => secrets.redact(reason.to_string(), [Some(sent), forgiven.as_ref()]),
        })
    }
}

/// Runs serde code on a checked value.
///
/// A hand-written schema takes `5.0` as an integer, and serde does not, so it gets a second try.
pub fn deserialize<T>(
    at: &At<'_>,
    value: Value,
    convert: impl Fn(&Value) -> Result<T, serde_json::Error>,
) -> Result<T, serde_json::Error> {
    match convert(&value) {
        Err(_) if matches!(at.shape.kind, Kind::Raw(_)) => convert(&with_canonical_numbers(value)),
        result => result,
    }
}

/// A value and its `validate` function.
pub struct Validation<T, F>(pub T, pub F);

impl<T, E, F: FnOnce(&T) -> Result<(), E>> Validation<T, F> {
    /// Runs a function that takes the value as it is. For any other, [`RunWithin`] answers.
    pub fn run(self) -> Result<T, E> {
        (self.1)(&self.0).map(|()| self.0)
    }
}

/// Runs a `validate` function on what the value holds or borrows as.
pub trait RunWithin<T, F> {
    /// Gives the value back if it passes, or if it is `None`.
    fn run<A: ?Sized, Via, E>(self) -> Result<T, E>
    where
        F: FnOnce(&A) -> Result<(), E>,
        T: Reaches<A, Via>;
}

impl<T, F> RunWithin<T, F> for Validation<T, F> {
    fn run<A: ?Sized, Via, E>(self) -> Result<T, E>
    where
        F: FnOnce(&A) -> Result<(), E>,
        T: Reaches<A, Via>,
    {
        self.0.reach().map_or(Ok(()), self.1).map(|()| self.0)
    }
}

/// Lets `validate` take `&str` for a `String` or an `Option<String>`. `Via` is inferred.
#[diagnostic::on_unimplemented(
    message = "this `validate` function takes `&{A}`, but the value is a `{Self}`",
    label = "write it as `fn(&T) -> Result<(), E>`, where `T` is the field's or the type's own type"
)]
pub trait Reaches<A: ?Sized, Via> {
    /// `None` where there is nothing to validate.
    fn reach(&self) -> Option<&A>;
}

impl<A: ?Sized, T: Borrow<A>> Reaches<A, ()> for T {
    fn reach(&self) -> Option<&A> {
        Some(self.borrow())
    }
}

impl<A: ?Sized, Via, T: Reaches<A, Via>> Reaches<A, Option<Via>> for Option<T> {
    fn reach(&self) -> Option<&A> {
        self.as_ref()?.reach()
    }
}
