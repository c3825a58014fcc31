//! The members of an object.

use super::Shape;
use crate::secrets::is_credential_name;
use crate::text::same;
use crate::verify::{Fault, says};

/// A key and the shape of its value, or a flattened part that brings keys of its own.
#[derive(Clone, Copy)]
pub struct Field {
    pub(crate) name: &'static str,
    /// `,"name":`, escaped by the derive.
    pub(crate) opening: &'static str,
    /// `Type.field`, as compile errors name it.
    pub(crate) label: &'static str,
    pub(crate) aliases: &'static [&'static str],
    pub(crate) presence: Presence,
    pub(crate) flatten: bool,
    pub(crate) shape: Shape,
}

/// A key, and the same as it opens a member in JSON text.
type Key = (&'static str, &'static str);

/// What it means when a key is left out.
#[derive(Clone, Copy)]
pub(crate) enum Presence {
    Required,
    /// The type has a value for that: `None`.
    Optional,
    /// The shape's published default is read instead.
    Defaulted,
    /// Nothing is read. On input, serde's `default` supplies the value.
    Skippable,
}

impl Field {
    /// A field that is read from a call, where `None` is absence rather than null.
    pub const fn input(key: Key, label: &'static str, mut shape: Shape) -> Self {
        shape.nullable = shape.options > 1;
        let mut field = Self::required(key, label, shape);
        if shape.notes.default.is_some() {
            field.presence = Presence::Defaulted;
        } else if shape.options > 0 {
            field.presence = Presence::Optional;
        }
        field
    }

    /// A field that is always there: in a result, or as a variant's tag or content.
    pub const fn required((name, opening): Key, label: &'static str, shape: Shape) -> Self {
        let presence = Presence::Required;
        let mut field =
            Self { name, opening, label, aliases: &[], presence, flatten: false, shape };
        field.shape.flag(field.fault_as_property());
        field
    }

    /// A part whose keys stand in the enclosing object.
    pub const fn flattened(label: &'static str, shape: Shape) -> Self {
        let presence = Presence::Skippable;
        Self { name: "", opening: "", label, aliases: &[], presence, flatten: true, shape }
    }

    /// Also reads the field under these names.
    pub const fn aliases(mut self, aliases: &'static [&'static str]) -> Self {
        self.aliases = aliases;
        if let Some(header) = self.shape.any_header {
            self.shape.flag(says(Fault::HEADER_ALIAS, [header]));
        }
        self
    }

    /// The key may be left out: serde's `default = ".."` or `skip_serializing_if`.
    pub const fn skippable(mut self) -> Self {
        if !matches!(self.presence, Presence::Defaulted) {
            self.presence = Presence::Skippable;
        }
        self
    }

    /// Serde's bare `default`, whose value is known for the standard types.
    pub const fn zero_by_default(mut self) -> Self {
        if let Presence::Required = self.presence {
            self.shape.flag(self.shape.fault_as_zero());
        }
        self.skippable()
    }

    /// `skip_serializing_if = "Option::is_none"`, so the outer `None` is never written.
    pub const fn skipped_if_none(mut self) -> Self {
        self.shape.nullable = self.shape.options > 1;
        self.skippable()
    }

    /// The field's fault is reported where it is declared.
    pub const fn reported(mut self) -> Self {
        self.shape = self.shape.reported();
        self
    }

    #[inline]
    pub(crate) const fn is_required(&self) -> bool {
        matches!(self.presence, Presence::Required)
    }

    pub(crate) const fn answers_to(&self, key: &str) -> bool {
        !self.flatten && (same(self.name, key) || any!(alias in self.aliases => same(alias, key)))
    }

    pub(crate) const fn is_sensitive(&self) -> bool {
        match self.shape.notes.sensitive {
            Some(marked) => marked,
            None => {
                let ident = self.ident();
                is_credential_name(self.name)
                    || (!same(ident, self.name) && is_credential_name(ident))
            }
        }
    }

    /// The field's name in Rust. A variant's tag or content has none.
    const fn ident(&self) -> &'static str {
        let mut start = self.label.len();
        while start > 0 && self.label.as_bytes()[start - 1] != b'.' {
            start -= 1;
        }
        if start == 0 { "" } else { self.label.split_at(start).1 }
    }
}
