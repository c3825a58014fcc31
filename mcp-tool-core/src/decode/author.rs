//! The methods of [`Input`] that run the author's code. On the fast path they give up, so that a
//! check of the author's runs once for each value, whatever becomes of the call.

use std::fmt::Display;

use serde_json::Value;

use super::fast;
use super::input::Input;
use super::route::Route;
use crate::shape::Kind;

/// Reads a value only for the checks that this runs.
type Reread<R> = fn(&mut Input<'_, R>) -> Option<()>;

impl<R: Route> Input<'_, R> {
    /// Hands a value that has just been read to code that may refuse it.
    pub fn convert<T, U, E: Display>(
        &self,
        value: T,
        convert: impl FnOnce(T) -> Result<U, E>,
    ) -> Option<U> {
        let decoder = self.decoder()?;
        convert(value).map_err(|reason| decoder.refused_by_author(&reason)).ok()
    }

    /// Builds the value with serde code. It has been checked, unless its schema is hand-written.
    pub fn deserialize<T>(
        &self,
        deserialize: impl Fn(&Value) -> serde_json::Result<T>,
    ) -> Option<T> {
        let mut value = None;
        self.decoder()?
            .deserialize(&mut |json| deserialize(json).map(|built| value = Some(built)))?;
        value
    }

    /// Hands the value, as it was sent, to a `deserialize_with` function, and checks what that returns.
    pub(crate) fn tolerantly(
        &self,
        function: &mut dyn FnMut(&Value) -> serde_json::Result<Option<Value>>,
        read: Option<Reread<R>>,
    ) -> Option<()> {
        let decoder = self.decoder()?;
        match read {
            Some(read) => {
                decoder.tolerantly(function, Some(&mut |it| read(&mut Input::reference(it))))
            }
            None => decoder.tolerantly(function, None),
        }
    }

    /// Whether this is an optional argument that was left out.
    pub fn is_absent(&self) -> bool {
        self.decoder().is_some_and(|decoder| decoder.is_absent())
    }

    /// Checks the value that serde's `default` gave the field at `index` of this object.
    ///
    /// `as_json` gives `None` for a type whose JSON form is not known.
    #[inline]
    pub fn checked_default<T>(
        &self,
        index: usize,
        value: T,
        as_json: fn(&T) -> Option<Value>,
    ) -> Option<T> {
        self.check_default(index, &|| as_json(&value)).map(|()| value)
    }

    fn check_default(&self, index: usize, as_json: &dyn Fn() -> Option<Value>) -> Option<()> {
        match (self.decoder(), &self.shape().kind) {
            (Some(decoder), _) => decoder.check_default(index, as_json),
            (None, Kind::Object(object)) if object.fields[index].default_needs_check => {
                let shape = &object.fields[index].shape;
                as_json().is_none_or(|it| it.is_null() || fast::is_valid(&it, shape)).then_some(())
            }
            _ => Some(()),
        }
    }

    /// Notes the value of a sensitive field that is not on the wire, so that no error repeats it.
    pub fn skipped_secret<T>(&self, value: T, as_json: fn(&T) -> Option<Value>) -> T {
        if let Some(decoder) = self.decoder() {
            decoder.note_skipped_secret(as_json(&value));
        }
        value
    }

    /// Leaves a generic type's hand-written `Deserialize` to the field that names its parameters.
    pub(crate) fn defer_deserialize(&self, type_name: &'static str) -> Option<()> {
        self.decoder().map(|decoder| decoder.defer_deserialize(type_name))
    }

    /// Reads a value, and builds it again with `deserialize` if a type inside has asked for that.
    pub(crate) fn read_and_settle<T>(
        &mut self,
        read: fn(&mut Input<'_, R>) -> Option<T>,
        deserialize: fn(&Value) -> serde_json::Result<T>,
    ) -> Option<T> {
        let before = self.decoder().map_or(0, |decoder| decoder.pending_deserialize());
        let value = read(self)?;
        match self.decoder() {
            Some(decoder) if decoder.pending_deserialize() > before => {
                decoder.settle_deserialize(before);
                self.deserialize(deserialize)
            }
            _ => Some(value),
        }
    }
}
