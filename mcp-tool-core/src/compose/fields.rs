//! The fields of an object, built from the shapes of their values.

use serde_json::Value;

use crate::number::Num;
use crate::shape::{Construction, Fault, Field, Kind, Literal, Outermost, Presence, Shape};

/// A key's name, and its spelling in JSON text.
type Key = (&'static str, &'static str);

impl Field {
    /// A field that is read from a call, where `None` is absence rather than null.
    pub const fn input(key: Key, label: &'static str, mut shape: Shape) -> Self {
        shape.nullable = shape.options > 1;
        let mut field = Self::required(key, label, shape);
        if let Some(default) = shape.notes.default {
            field.default_to(default);
        } else if shape.options > 0 {
            field.presence = Presence::Optional;
        }
        field
    }

    /// Returns `fields`. The compiler then asks once, and not for each, whether they can be made `'static`.
    pub const fn list<const N: usize>(fields: [Self; N]) -> [Self; N] {
        fields
    }

    /// Publishes `default`, and reads it in place of an absent argument.
    pub(crate) const fn default_to(&mut self, default: &'static Literal) {
        self.shape.notes.default = Some(default);
        self.presence = Presence::Defaulted;
        self.default_needs_check = !is_checked_in_full(default, &self.shape);
    }

    /// A field that is always there: in a result, or as a variant's tag or content.
    pub const fn required(key: Key, label: &'static str, mut shape: Shape) -> Self {
        shape.is_field = true;
        let mut field = Self::new(key, label, Presence::Required, shape);
        field.shape.flag(field.fault_as_property());
        field
    }

    /// A part whose keys stand in the enclosing object.
    pub const fn flattened(label: &'static str, shape: Shape) -> Self {
        Self::new(("", ""), label, Presence::Flattened { optional: false }, shape)
    }

    const fn new(
        (name, spelling): Key,
        label: &'static str,
        presence: Presence,
        shape: Shape,
    ) -> Self {
        Self {
            name,
            spelling,
            label,
            aliases: &[],
            presence,
            default_needs_check: false,
            make_default: None,
            is_hidden: false,
            shape,
        }
    }

    /// Also reads the field under these names.
    pub const fn aliases(mut self, aliases: &'static [&'static str]) -> Self {
        self.aliases = aliases;
        if let Some(header) = self.shape.any_header {
            self.shape.flag(Some(Fault::new(Fault::HEADER_ALIAS, [header])));
        }
        self
    }

    /// The key may be left out, as under `skip_serializing_if`.
    pub const fn skippable(mut self) -> Self {
        self.presence = match self.presence {
            Presence::Defaulted => Presence::Defaulted,
            Presence::Flattened { .. } => Presence::Flattened { optional: true },
            _ => Presence::Skippable,
        };
        self
    }

    /// `skip_serializing_if = "Option::is_none"`, so the outer `None` is never written.
    pub const fn skipped_if_none(mut self) -> Self {
        self.shape.nullable = self.shape.options > 1;
        self.skippable()
    }

    /// Serde's `default`, whose value only the running program knows.
    pub const fn serde_default(mut self) -> Self {
        if self.shape.narrows_its_type() && !matches!(self.presence, Presence::Defaulted) {
            self.default_needs_check = true;
            self.shape.may_take(Construction::Fallible);
        }
        self.skippable()
    }

    /// Serde's bare `default`, whose value the compiler knows for the standard types.
    pub const fn zero_by_default(mut self) -> Self {
        match (self.shape.outermost, self.presence) {
            (Outermost::Wrapper, _) => return self.serde_default(),
            (_, Presence::Required) if self.shape.notes.has_validator_rules => {
                return self.serde_default();
            }
            (_, Presence::Required) => self.shape.flag(self.shape.fault_as_zero()),
            _ => {}
        }
        self.skippable()
    }

    /// Lets an adapter list the value that serde's `default` gives.
    pub const fn made_by(mut self, make_default: fn() -> Option<Value>) -> Self {
        self.make_default = Some(make_default);
        self
    }

    /// Leaves the field out of the schema.
    pub const fn hidden(mut self) -> Self {
        self.is_hidden = true;
        self
    }

    /// The same for an argument, which no client then knows to send.
    pub const fn hidden_argument(mut self) -> Self {
        if let Some(header) = self.shape.any_header {
            self.shape.flag(Some(Fault::new(Fault::HEADER_HIDDEN, [header])));
        } else if self.is_required() {
            self.shape.flag(Some(Fault::new(Fault::HIDDEN_REQUIRED, [])));
        }
        self.hidden()
    }

    /// The field's fault is reported where it is declared.
    pub const fn reported(mut self) -> Self {
        self.shape = self.shape.reported();
        self
    }
}

/// Whether a default that the compiler has found no fault with is sure to be read.
const fn is_checked_in_full(default: &Literal, shape: &Shape) -> bool {
    match (*default, shape.kind) {
        (Literal::Bool(_), Kind::Boolean) | (Literal::String(_), Kind::Choice(_)) => true,
        (Literal::Array([]), Kind::Array(_)) => true,
        (Literal::String(_), Kind::String) => shape.rules.can_be_tested_in_const(),
        (Literal::Number(Num::Int(int)), Kind::Integer { .. }) => int as i64 as i128 == int,
        (Literal::Number(number), Kind::Number { .. }) => shape.window.has_float(number.to_f64()),
        _ => false,
    }
}
