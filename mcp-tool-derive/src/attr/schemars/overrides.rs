//! Serde's keys inside `#[schemars(..)]`, where they change the schema and not what is read.

use quote::quote;

use super::Item;
use super::entry::{Entry, entries_of};
use crate::attr::Place;
use crate::attr::serde::is_serde_key;
use crate::errors::Errors;
use crate::model::Direction;
use crate::tokens::is_named;

impl Item<'_> {
    pub(super) fn serde_entries(&self) -> Vec<Entry> {
        // Their mistakes have been reported.
        entries_of(self.attributes, "serde", &Errors::default())
    }

    pub(super) fn serde_override(&mut self, entry: &Entry) -> syn::Result<()> {
        let (key, serde) = (entry.key.to_string(), self.serde_entries());
        let given = serde.iter().find(|it| it.key == key);
        let is_bare = entry.rest.is_empty();
        match (key.as_str(), self.direction) {
            ("skip_serializing" | "skip_serializing_if" | "into", Direction::In)
            | ("skip_deserializing" | "default" | "from" | "try_from", Direction::Out) => Ok(()),
            _ if entry.is_negated => entry.refuse(format!(
                "`!{key}` would publish a schema that differs from what is on the wire; remove it"
            )),
            _ if given.is_some_and(|it| it.rest.to_string() == entry.rest.to_string()) => Ok(()),
            ("skip" | "skip_serializing" | "skip_deserializing", _) => match self.place {
                Place::Field => self.set(entry, "hidden", quote!()),
                _ => entry.refuse(
                    "a variant that is on the wire is always published; \
                     use `#[serde(skip)]`, or make its name an `alias` of another",
                ),
            },
            // Objects are closed, unless `#[mcp(open)]` says otherwise.
            ("deny_unknown_fields", _) => Ok(()),
            ("default", _) if self.has_any(&["default"]) => Ok(()),
            ("default", _)
                if is_bare
                    && (given.is_some() || self.ty.is_some_and(|ty| is_named(ty, "Option"))) =>
            {
                Ok(())
            }
            _ if is_serde_key(&key) => entry.refuse(format!(
                "here `{key}` would change the schema and not what is on the wire; \
                 move it to `#[serde(..)]`, which does both"
            )),
            _ => entry.refuse(format!("schemars has no attribute `{key}`; remove it")),
        }
    }
}
