//! Room for the shapes that a contract makes at run time.

use std::sync::Arc;

use serde_json::Value;

use crate::number::Numeral;
use crate::shape::Literal;

/// Owns values, and lends them as `'static`, since that is how a shape holds its parts.
///
/// To leak them would be simpler, but a server may build new contracts for as long as it runs. So
/// what is lent must not outlive the arena. It does not: it is reached only through the contract
/// that owns the arena, a decoded call holds no part of a shape, and an error holds only the names
/// of fields, which are never kept here.
#[derive(Default)]
pub(super) struct Arena(Vec<Arc<dyn Send + Sync>>);

impl Arena {
    #[allow(unsafe_code)]
    pub(super) fn keep<T: Send + Sync + 'static>(&mut self, value: T) -> &'static T {
        let owner = Arc::new(value);
        // SAFETY: the value is not moved, changed or freed until the arena is dropped, and by then
        // nothing refers to it, for the reasons above.
        let lent = unsafe { &*Arc::as_ptr(&owner) };
        self.0.push(owner);
        lent
    }

    pub(super) fn literal(&mut self, value: &Value) -> Literal {
        match value {
            Value::Null => Literal::Null,
            Value::Bool(value) => Literal::Bool(*value),
            Value::Number(number) => Literal::Number(Numeral::Parsed(number).value()),
            Value::String(text) => Literal::String(self.keep(text.clone())),
            Value::Array(items) => {
                let items: Vec<_> = items.iter().map(|item| self.literal(item)).collect();
                Literal::Array(self.keep(items))
            }
            Value::Object(members) => {
                let member =
                    |(key, value): (&String, _)| (&**self.keep(key.clone()), self.literal(value));
                let members: Vec<_> = members.iter().map(member).collect();
                Literal::Object(self.keep(members))
            }
        }
    }
}
