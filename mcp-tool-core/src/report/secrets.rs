//! What an error must not repeat.

use serde_json::Value;

use crate::decode::{At, Step};
use crate::secrets::is_credential_name;
use crate::shape::{Kind, Object, Rest, Selector, Shape, Union};

/// Whether the value is, or lies within, one that is sensitive by mark or by name.
fn is_sensitive(at: &At<'_>) -> bool {
    at.ancestors().any(|at| match (at.step, at.shape.notes.sensitive) {
        (Step::Field(field, _), _) => field.is_sensitive(),
        (_, Some(marked)) => marked,
        (Step::Entry(key) | Step::Undeclared(key), None) => names_credential(key),
        _ => false,
    }) || is_sensitive_in_another_variant(at)
}

/// An untagged enum reports under one variant, and the sender may have meant another.
fn is_sensitive_in_another_variant(at: &At<'_>) -> bool {
    let mut unions = at.ancestors().filter(|union| {
        matches!(union.shape.kind, Kind::Union(Union { selector: Selector::First, .. }))
    });
    unions.any(|union| {
        let mut secrets = Secrets::default();
        secrets.search(union.shape, None);
        let mut inside = at.ancestors().take_while(|inner| inner.depth > union.depth);
        secrets.everything
            || inside.any(|inner| match inner.step {
                Step::Field(field, _) => secrets.keys.contains(&field.name),
                Step::Entry(key) => secrets.keys.contains(&key),
                _ => false,
            })
    })
}

pub(super) fn has_sensitive_keys(map: &At<'_>) -> bool {
    is_sensitive(map)
        || matches!(map.shape.kind, Kind::Object(Object { rest: Rest::Map { key, .. }, .. })
            if key.notes.sensitive == Some(true))
}

fn names_credential(key: &str) -> bool {
    is_credential_name(&key[..key.floor_char_boundary(256)])
}

/// The sensitive parts of a value.
#[derive(Default)]
pub(crate) struct Secrets {
    /// All of it is to be taken as sensitive.
    everything: bool,
    /// The keys under which something sensitive stands, at any depth.
    keys: Vec<&'static str>,
    /// Every key that the shape lists. Any other, within something sensitive, is data.
    declared: Vec<&'static str>,
    /// It has keys that the shape does not list, which may be named like credentials.
    free_form: bool,
    /// The recursive types that have been searched.
    visited: Vec<&'static str>,
}

impl Secrets {
    pub(crate) fn of(at: &At<'_>) -> Self {
        let mut secrets = Self { everything: is_sensitive(at), ..Self::default() };
        secrets.search(at.shape, None);
        secrets
    }

    pub(crate) fn is_empty(&self) -> bool {
        !self.are_declared() && !self.free_form
    }

    /// Whether the shape itself says that there are any.
    pub(super) fn are_declared(&self) -> bool {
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
                    if field.flatten {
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

    /// Takes every sensitive part of `values` out of a message that someone else wrote.
    pub(crate) fn redact(&self, mut message: String, values: [Option<&Value>; 2]) -> String {
        let mut found = Vec::new();
        for value in values.into_iter().flatten() {
            self.gather(value, self.everything, &mut found);
        }
        found.retain(|secret| !secret.is_empty());
        // Longest first, or hiding one that is part of another would leave the rest of that.
        found.sort_unstable_by(|a, b| b.len().cmp(&a.len()).then_with(|| a.cmp(b)));
        found.dedup();
        // Blanks in the middle of words would spell out a very short one.
        let is_telling = |secret: &String| secret.len() < 4 && message.contains(secret);
        if found.len() > 64 || found.iter().any(is_telling) {
            return "not valid".to_owned();
        }
        for secret in found {
            message = message.replace(&secret, "\0");
        }
        message.replace('\0', "[hidden]")
    }

    fn gather(&self, value: &Value, is_secret: bool, found: &mut Vec<String>) {
        match value {
            Value::Array(items) => {
                items.iter().for_each(|item| self.gather(item, is_secret, found))
            }
            Value::Object(members) => {
                for (key, member) in members {
                    if is_secret && !self.declared.contains(&key.as_str()) {
                        found.extend(spellings(key));
                    }
                    let marks = self.keys.contains(&key.as_str()) || names_credential(key);
                    self.gather(member, is_secret || marks, found);
                }
            }
            Value::String(text) if is_secret => found.extend(spellings(text)),
            Value::Number(number) if is_secret => found.push(number.to_string()),
            _ => {}
        }
    }
}

/// As `{}` and `{:?}` write it.
fn spellings(text: &str) -> [String; 2] {
    let debug = format!("{text:?}");
    [text.to_owned(), debug[1..debug.len() - 1].to_owned()]
}
