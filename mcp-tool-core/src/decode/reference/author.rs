//! The author's own code: `validate`, conversions, serde code and serde's defaults.

use std::fmt::Display;

use serde_json::Value;

use super::Decoder;
use super::by_shape::Defaults;
use crate::decode::Mode;
use crate::number::with_canonical_numbers;
use crate::report::{ProblemKind, Secrets, UnsentSecret, Violation};
use crate::shape::{Kind, Shape};

impl Decoder<'_> {
    /// Reports that the author's code refused the value, with any secret taken out of its reason.
    #[cold]
    pub(in crate::decode) fn refused_by_author(&self, reason: &dyn Display) -> Option<()> {
        if !self.goes_on() {
            return None;
        }
        let secrets = Secrets::of(&self.location);
        let mut values = Vec::new();
        if !secrets.is_empty() {
            let whole = Decoder { flattened: None, ..self.narrowed(&Shape::ANY) };
            values.push(whole.on_trial(Mode::Exact).normalised(Defaults::Omit));
            values.push(self.on_trial(self.mode).normalised(Defaults::Apply));
        }
        let unsent = self.log.unsent_secrets.borrow();
        let reason = secrets.redact(reason.to_string(), &self.location, &values, &unsent);
        self.refuse(Violation::Other(ProblemKind::Invalid, reason))
    }

    /// Runs serde code on the value, which has been checked unless its schema is hand-written.
    pub(in crate::decode) fn deserialize(
        &self,
        deserialize: &mut dyn FnMut(&Value) -> Result<(), serde_json::Error>,
    ) -> Option<()> {
        let value = self.normalised(Defaults::Apply)?;
        let mut result = deserialize(&value);
        // A hand-written schema takes `5.0` as an integer, and serde does not.
        if result.is_err() && matches!(self.shape().kind, Kind::Raw(_)) {
            result = deserialize(&with_canonical_numbers(value));
        }
        result.map_or_else(|reason| self.refused_by_author(&reason), Some)
    }

    /// Checks the value that serde's `default` gave the field at `index`, and notes its secrets.
    ///
    /// `as_json` gives `None` for a type whose JSON form is not known.
    pub(in crate::decode) fn check_default(
        &self,
        index: usize,
        as_json: &dyn Fn() -> Option<Value>,
    ) -> Option<()> {
        let Kind::Object(object) = &self.shape().kind else { return Some(()) };
        let field = &object.fields[index];
        let (absent, mut passes) = (self.field(&super::Json::Absent, field, index), Some(()));
        if field.default_needs_check
            && let Some(default) = as_json().filter(|default| !default.is_null())
        {
            passes = self.with_default(field, index, &default, &mut |default| default.check());
        }
        let secrets = Secrets::of(&absent.location);
        self.log.unsent_secrets.borrow_mut().extend(secrets.unsent(&absent.location, as_json));
        passes
    }

    /// Notes the value of a sensitive field that is not on the wire.
    pub(in crate::decode) fn note_skipped_secret(&self, value: Option<Value>) {
        self.log.unsent_secrets.borrow_mut().push(UnsentSecret::new(&self.location, value));
    }

    /// Notes that a generic type's hand-written `Deserialize` could not be run from its own impl.
    pub(in crate::decode) fn defer_deserialize(&self, type_name: &'static str) {
        self.log.pending_deserialize.borrow_mut().push(type_name);
    }

    /// How many such impls wait to be run.
    pub(in crate::decode) fn pending_deserialize(&self) -> usize {
        self.log.pending_deserialize.borrow().len()
    }

    /// Notes that all but the first `count` of them are about to run.
    pub(in crate::decode) fn settle_deserialize(&self, count: usize) {
        self.log.pending_deserialize.borrow_mut().truncate(count);
    }

    /// Ends a call. Rather than skip a hand-written `Deserialize`, it fails.
    pub(in crate::decode) fn finish(&self) -> Option<()> {
        let pending = self.log.pending_deserialize.borrow().first().copied();
        pending.map_or(Some(()), |type_name| self.refuse(Violation::DeserializeNotRun(type_name)))
    }
}
