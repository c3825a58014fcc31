//! Adds serde's defaults to a rendered schema. A `const` cannot call the functions that make them.

use std::collections::{BTreeMap, HashSet};

use serde_json::Value;

use crate::decode::{Decoders, check_result};
use crate::report::{Location, Secrets};
use crate::secrets::is_credential_name;
use crate::shape::{Field, Kind, Rest, Shape, same_schema};

/// `schema` is what the renderer wrote for `shape`.
pub(crate) fn list_defaults(shape: &'static Shape, schema: &mut Value) {
    let mut walk = Walk { references: Vec::new() };
    walk.value(if shape.nullable { shape } else { shape.resolved() }, schema);
    let mut seen = HashSet::new();
    while let Some((pointer, shape)) = walk.references.pop() {
        if let (Some(definition), true) = (schema.pointer_mut(&pointer), seen.insert(pointer)) {
            walk.value(shape.resolved(), definition);
        }
    }
}

struct Walk {
    /// Where each `$ref` that has been met points, and the shape that stands there.
    references: Vec<(String, &'static Shape)>,
}

impl Walk {
    fn value(&mut self, shape: &'static Shape, schema: &mut Value) {
        if shape.notes.sensitive == Some(true) || matches!(shape.kind, Kind::Any | Kind::Raw(_)) {
            return;
        }
        if let Some(Value::Array(branches)) = schema.get_mut("anyOf") {
            return match shape.kind {
                Kind::Union(union) => self.each(union.branches, branches),
                // The first branch is the shape itself, without its null or its notes.
                _ => self.value(shape, &mut branches[0]),
            };
        }
        if let Some(reference) = schema["$ref"].as_str() {
            return self.references.push((reference.trim_start_matches('#').to_owned(), shape));
        }
        match shape.kind {
            Kind::Array(item) => self.value(item, &mut schema["items"]),
            Kind::Tuple(items) => match schema.get_mut("prefixItems") {
                Some(Value::Array(schemas)) => self.each(items, schemas),
                _ => self.shared(items.iter(), &mut schema["items"]),
            },
            Kind::Object(_) | Kind::Union(_) => self.object(shape, schema),
            _ => {}
        }
    }

    fn each(&mut self, shapes: &'static [Shape], schemas: &mut [Value]) {
        shapes.iter().zip(schemas).for_each(|(shape, schema)| self.value(shape, schema));
    }

    /// One schema that stands for several shapes gets their defaults only if they agree.
    fn shared(&mut self, shapes: impl Iterator<Item = &'static Shape>, schema: &mut Value) {
        let filled = shapes.map(|shape| {
            let mut copy = schema.clone();
            self.value(shape, &mut copy);
            Some(copy)
        });
        if let Some(filled) = agreed(filled) {
            *schema = filled;
        }
    }

    fn object(&mut self, shape: &'static Shape, schema: &mut Value) {
        let mut declarations = BTreeMap::new();
        gather(shape, &mut declarations);
        for (key, fields) in declarations {
            if let Some(property) = schema["properties"].get_mut(key)
                && !fields.iter().any(|field| field.is_sensitive())
            {
                self.key(&fields, property);
            }
        }
        if let Rest::Map { value, .. } = shape.merged_rest() {
            self.value(value, &mut schema["additionalProperties"]);
        }
    }

    /// Variants that merge into one object may each declare a key. Unlike ones become an `anyOf`.
    fn key(&mut self, fields: &[&'static Field], schema: &mut Value) {
        let mut groups: Vec<Vec<&Field>> = Vec::new();
        for field in fields {
            match groups.iter_mut().find(|group| same_schema(&group[0].shape, &field.shape)) {
                Some(group) => group.push(field),
                None => groups.push(vec![field]),
            }
        }
        let schemas = match (groups.len(), schema) {
            (1, schema) => std::slice::from_mut(schema),
            (count, schema) => match schema.get_mut("anyOf") {
                Some(Value::Array(branches)) if branches.len() == count => branches,
                _ => return,
            },
        };
        for (group, schema) in groups.iter().zip(schemas) {
            self.shared(group.iter().map(|field| &field.shape), schema);
            let optional = group.iter().filter(|field| !field.is_required());
            if let Some(default) = agreed(optional.map(|field| default_of(field))) {
                schema["default"] = default;
            }
        }
    }
}

/// Each field that has a key in the object of `shape`.
fn gather(shape: &'static Shape, found: &mut BTreeMap<&'static str, Vec<&'static Field>>) {
    match shape.resolved().kind {
        _ if shape.notes.sensitive == Some(true) => {}
        Kind::Union(union) => union.branches.iter().for_each(|branch| gather(branch, found)),
        Kind::Object(object) => {
            for field in object.fields.iter().filter(|field| !field.is_hidden) {
                match field.is_flattened() {
                    true => gather(&field.shape, found),
                    false => found.entry(field.name).or_default().push(field),
                }
            }
        }
        _ => {}
    }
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
fn agreed(mut values: impl Iterator<Item = Option<Value>>) -> Option<Value> {
    let first = values.next()??;
    values.all(|value| value.as_ref() == Some(&first)).then_some(first)
}
