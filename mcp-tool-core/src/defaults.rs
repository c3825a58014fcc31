//! Adds serde's defaults to a rendered schema. A `const` cannot call the functions that make them.

use serde_json::Value;

use crate::decode::{Decoders, check_result};
use crate::descriptions::add_line;
use crate::places::{Occupant, Role, each_place};
use crate::report::{Location, Secrets};
use crate::secrets::is_credential_name;
use crate::shape::{Field, Shape};

/// The key and the value of each tag that selects a variant.
type Tags<'a> = &'a [(&'static str, &'static str)];

/// `schema` is what the renderer wrote for `shape`.
pub(crate) fn list_defaults(shape: &'static Shape, schema: &mut Value) {
    each_place(shape, schema, list_default);
}

fn list_default(occupants: &[Occupant], schema: &mut Value) {
    if occupants.iter().any(|it| it.is_secret) {
        return;
    }
    let optional = occupants.iter().filter_map(|it| match it.role {
        Role::Field(field) if !field.is_required() => Some((&it.tags[..], default_of(field))),
        _ => None,
    });
    let defaults = Vec::from_iter(optional);
    match agreed(defaults.iter().map(|(_, default)| default.as_ref())) {
        Some(default) => schema["default"] = default.clone(),
        None => state_by_variant(&defaults, schema),
    }
}

/// The keyword has room for one value, so those on which variants differ are put into words.
fn state_by_variant(defaults: &[(Tags<'_>, Option<Value>)], schema: &mut Value) {
    let mut cases: Vec<(&Value, Vec<Tags<'_>>)> = Vec::new();
    for &(tags, _) in defaults.iter().filter(|(tags, _)| !tags.is_empty()) {
        // The items of a tuple may share a schema too, and no tag tells those apart.
        let of_variant = defaults.iter().filter(|(other, _)| *other == tags);
        let Some(default) = agreed(of_variant.map(|(_, it)| it.as_ref())) else { continue };
        match cases.iter_mut().find(|(known, _)| *known == default) {
            Some((_, variants)) if variants.contains(&tags) => {}
            Some((_, variants)) => variants.push(tags),
            None => cases.push((default, vec![tags])),
        }
    }
    for (default, variants) in cases {
        add_line(schema, &format!("Defaults to {default} when {}.", condition(&variants)));
    }
}

/// Such as `action is "read" or "list"`.
fn condition(variants: &[Tags<'_>]) -> String {
    let clause = |(key, value): &(&str, &str)| format!("{key} is {}", Value::from(*value));
    let mut text = String::new();
    for (index, tags) in variants.iter().enumerate() {
        match (&variants[..index], tags) {
            ([.., [(previous, _)]], [(key, value)]) if previous == key => {
                text += &format!(" or {}", Value::from(*value));
            }
            (earlier, _) => {
                text += if earlier.is_empty() { "" } else { ", or when " };
                text += &Vec::from_iter(tags.iter().map(clause)).join(" and ");
            }
        }
    }
    text
}

/// The field's default, if it is steady, valid and no secret.
fn default_of(field: &'static Field) -> Option<Value> {
    let make = field.make_default.filter(|_| field.shape.notes.default.is_none())?;
    if Secrets::of(&Location::root(&field.shape)).are_declared() {
        return None;
    }
    agreed([make(), make()].into_iter()).filter(|default| {
        !default.is_null()
            && !holds_credential(default)
            && check_result(default, &field.shape, Decoders::Both).is_ok()
    })
}

fn holds_credential(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(holds_credential),
        Value::Object(members) => {
            members.iter().any(|(key, value)| is_credential_name(key) || holds_credential(value))
        }
        _ => false,
    }
}

/// The one value that they all have.
fn agreed<T: PartialEq>(mut values: impl Iterator<Item = Option<T>>) -> Option<T> {
    let first = values.next()??;
    values.all(|value| value.as_ref() == Some(&first)).then_some(first)
}
