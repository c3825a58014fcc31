//! The members of an object.

use serde_json::Value;

use super::Shape;
use crate::secrets::is_credential_name;
use crate::text::same;

/// A key and the shape of its value, or a flattened part that brings keys of its own.
#[derive(Clone, Copy)]
pub struct Field {
    pub(crate) name: &'static str,
    /// `"name":`, as JSON text spells the key.
    pub(crate) spelling: &'static str,
    /// `Type.field`, as compile errors name it.
    pub(crate) label: &'static str,
    pub(crate) aliases: &'static [&'static str],
    pub(crate) presence: Presence,
    /// Whether the field's default, ours or serde's, could break a rule that the compiler cannot test.
    pub(crate) default_needs_check: bool,
    /// Makes that value, as JSON where its type tells.
    pub(crate) make_default: Option<fn() -> Option<Value>>,
    /// It is on the wire, but not in the schema.
    pub(crate) is_hidden: bool,
    pub(crate) shape: Shape,
}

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
    /// The field has no key. If it is `optional`, a result may lack all the keys that it brings.
    Flattened {
        optional: bool,
    },
}

impl Field {
    #[inline]
    pub(crate) const fn is_required(&self) -> bool {
        matches!(self.presence, Presence::Required)
    }

    #[inline]
    pub(crate) const fn is_flattened(&self) -> bool {
        matches!(self.presence, Presence::Flattened { .. })
    }

    pub(crate) const fn is_optional_part(&self) -> bool {
        matches!(self.presence, Presence::Flattened { optional: true })
    }

    pub(crate) const fn answers_to(&self, key: &str) -> bool {
        !self.is_flattened()
            && (same(self.name, key) || any!(alias in self.aliases => same(alias, key)))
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
    pub(crate) const fn ident(&self) -> &'static str {
        let mut start = self.label.len();
        while start > 0 && self.label.as_bytes()[start - 1] != b'.' {
            start -= 1;
        }
        if start == 0 { "" } else { self.label.split_at(start).1 }
    }
}
