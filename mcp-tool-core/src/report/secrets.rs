//! Which parts of a value are sensitive.

use super::location::{Location, Step};
use crate::secrets::is_credential_name;
use crate::shape::{Kind, Object, Rest, Selector, Shape, Union};
use crate::text::floor_boundary;

/// Whether the value is, or lies within, one that is sensitive by mark or by name.
fn is_sensitive(location: &Location<'_>) -> bool {
    location.ancestors().any(|location| match (location.step, location.shape.notes.sensitive) {
        (Step::Field(field, _) | Step::Tag(field), _) => field.is_sensitive(),
        (_, Some(marked)) => marked,
        (Step::Entry(key) | Step::Undeclared(key), None) => names_credential(key),
        _ => false,
    }) || is_sensitive_in_another_variant(location)
}

/// An untagged enum reports under one variant, and the sender may have meant another.
fn is_sensitive_in_another_variant(location: &Location<'_>) -> bool {
    let mut unions = location.ancestors().filter(|union| {
        matches!(union.shape.kind, Kind::Union(Union { selector: Selector::First, .. }))
    });
    unions.any(|union| {
        let mut secrets = Secrets::default();
        secrets.search(union.shape, None);
        let mut inside = location.ancestors().take_while(|inner| inner.depth > union.depth);
        secrets.everything
            || inside.any(|inner| match inner.step {
                Step::Field(field, _) => secrets.keys.contains(&field.name),
                Step::Entry(key) => secrets.keys.contains(&key),
                _ => false,
            })
    })
}

pub(super) fn has_sensitive_keys(map: &Location<'_>) -> bool {
    is_sensitive(map)
        || matches!(map.shape.kind, Kind::Object(Object { rest: Rest::Map { key, .. }, .. })
            if key.notes.sensitive == Some(true))
}

pub(super) fn names_credential(key: &str) -> bool {
    is_credential_name(&key[..floor_boundary(key, 256)])
}

/// The sensitive parts of a value.
#[derive(Default)]
pub(crate) struct Secrets {
    /// All of it is to be taken as sensitive.
    pub(super) everything: bool,
    /// The keys under which something sensitive stands, at any depth.
    pub(super) keys: Vec<&'static str>,
    /// Every key that the shape lists. Any other, within something sensitive, is data.
    pub(super) declared: Vec<&'static str>,
    /// It has keys that the shape does not list, which may be named like credentials.
    free_form: bool,
    /// The recursive types that have been searched.
    visited: Vec<&'static str>,
}

impl Secrets {
    pub(crate) fn of(location: &Location<'_>) -> Self {
        let mut secrets = Self { everything: is_sensitive(location), ..Self::default() };
        secrets.search(location.shape, None);
        secrets
    }

    pub(crate) fn is_empty(&self) -> bool {
        !self.are_declared() && !self.free_form
    }

    /// Whether the shape itself says that there are any.
    pub(crate) fn are_declared(&self) -> bool {
        self.everything || !self.keys.is_empty()
    }

    /// `key` is the nearest one that encloses `shape`.
    fn search(&mut self, shape: &'static Shape, key: Option<&'static str>) {
        match (shape.notes.sensitive, key) {
            (Some(true), Some(key)) => self.keys.push(key),
            (Some(true), None) => self.everything = true,
            _ => {}
        }
        match shape.kind {
            Kind::Array(item) => self.search(item, key),
            Kind::Tuple(parts) => parts.iter().for_each(|part| self.search(part, key)),
            Kind::Union(union) => union.branches.iter().for_each(|part| self.search(part, key)),
            Kind::Object(object) => {
                for field in object.fields {
                    if field.is_flattened() {
                        self.search(&field.shape, key);
                        continue;
                    }
                    self.declared.push(field.name);
                    if field.is_sensitive() {
                        self.keys.push(field.name);
                        self.keys.extend(field.aliases);
                    }
                    self.search(&field.shape, Some(field.name));
                }
                if let Rest::Map { key: names, value } = object.rest {
                    self.free_form = true;
                    self.search(names, key);
                    self.search(value, key);
                }
            }
            Kind::Link(link) if !self.visited.contains(&link.id) => {
                self.visited.push(link.id);
                self.search(link.target(), key);
            }
            Kind::Any | Kind::Raw(_) => self.free_form = true,
            _ => {}
        }
    }
}
