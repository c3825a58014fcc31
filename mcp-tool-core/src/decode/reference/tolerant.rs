//! A field with `deserialize_with` and no `as`. Its function may take more than the schema allows,
//! so it gets the value as it was sent, and the rules are checked on what it returns.

use serde_json::Value;

use super::by_shape::Defaults;
use super::{Decoder, Read};
use crate::decode::Mode;
use crate::decode::json::Json;
use crate::shape::Shape;

/// Runs the function and keeps its value. Gives that as JSON, where its type tells.
pub(in crate::decode) type Function<'f> =
    dyn FnMut(&Value) -> serde_json::Result<Option<Value>> + 'f;

impl Decoder<'_> {
    /// `read` is given where the field's type has checks of the author's, which only reading runs.
    pub(in crate::decode) fn tolerantly(
        &self,
        function: &mut Function<'_>,
        read: Option<&mut Read<'_>>,
    ) -> Option<()> {
        let has_header = self.shape().any_header.is_some();
        let sent = match has_header {
            true => self.normalised(Defaults::Omit)?,
            false => self.narrowed(&Shape::ANY).normalised(Defaults::Omit)?,
        };
        let returned = match function(&sent) {
            Ok(returned) => returned,
            Err(reason) => self.try_again(function, &sent, reason)?,
        };
        // NaN has no JSON form either.
        let may_break_a_rule =
            || read.is_some() || self.shape().has_rules() || self.shape().is_numeric();
        if returned.is_none() && !may_break_a_rule() {
            return Some(());
        }
        let mut check = |decoder: &Decoder<'_>| decoder.check();
        let check: &mut Read<'_> = if let Some(read) = read { read } else { &mut check };
        match returned {
            // A gateway routes on a header, so the handler must see just what the header said.
            Some(returned) if has_header && returned != sent => self.refused_by_author(
                &"must be sent just as the server reads it, since it is also sent as a header",
            ),
            Some(Value::Null) => Some(()),
            Some(returned) => {
                let json = Json::from_value(&returned, self.location.depth);
                check(&Decoder { json: &json, mode: Mode::Exact, ..*self })
            }
            // What was sent has to stand in for a struct, whose JSON form is not known.
            None => Decoder { mode: self.mode.max(Mode::Lenient), ..*self }.repaired(check),
        }
    }

    /// The function has refused `sent`. If the schema does too, our problems say more. If not, the
    /// function may only have stumbled on a form such as `5.0`.
    fn try_again(
        &self,
        function: &mut Function<'_>,
        sent: &Value,
        reason: serde_json::Error,
    ) -> Option<Option<Value>> {
        self.check()?;
        let plain = self.normalised(Defaults::Apply)?;
        let result = if plain == *sent { Err(reason) } else { function(&plain) };
        result.map_err(|reason| self.refused_by_author(&reason)).ok()
    }

    /// Whether this field's function is to be asked before anything is forgiven or repaired.
    pub(super) fn asks_function_first(&self) -> bool {
        self.shape().is_tolerant
            && (self.is_placeholder()
                || (self.may_repair()
                    && matches!(self.json, Json::String(_) | Json::Number(_) | Json::Bool(_))))
    }

    /// The field for a reader that goes by shape alone, and so cannot tell what a function takes.
    pub(super) fn without_function(&self) -> Decoder<'_> {
        let shape = self.shape();
        if shape.is_tolerant && shape.any_header.is_none() {
            self.narrowed(&Shape::ANY)
        } else {
            *self
        }
    }
}
