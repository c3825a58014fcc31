//! Walks a rendered schema beside its shape, for what is added to it at run time.

use std::collections::{BTreeMap, HashSet};

use serde_json::Value;

use crate::shape::{Field, Kind, Rest, Shape, same_schema, same_schemas};

/// A shape that a part of the schema stands for. Variants that merge may put several in one place.
#[derive(Clone)]
pub(crate) struct Occupant {
    pub(crate) shape: &'static Shape,
    pub(crate) role: Role,
    /// The key and the value of each tag that leads to it through merged enums, outermost first.
    pub(crate) tags: Vec<(&'static str, &'static str)>,
    /// Whether it, or anything around it, is sensitive.
    pub(crate) is_secret: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Role {
    Field(&'static Field),
    /// The shape is a merged enum, and the place is that of its tag.
    Tag,
    /// An item, a map's value, a branch or a definition.
    Other,
}

/// Calls `visit` on each place below the root of `schema`, which the renderer wrote for `shape`.
pub(crate) fn each_place(
    shape: &'static Shape,
    schema: &mut Value,
    visit: fn(&[Occupant], &mut Value),
) {
    let mut visitor = Visitor { visit, references: Vec::new() };
    let outside = Occupant { shape, role: Role::Other, tags: Vec::new(), is_secret: false };
    visitor.inside(&[outside.part(if shape.nullable { shape } else { shape.resolved() })], schema);
    let mut seen = HashSet::new();
    while let Some((pointer, referrer)) = visitor.references.pop() {
        if let Some(definition) = schema.pointer_mut(&pointer)
            && seen.insert((pointer, referrer.is_secret))
        {
            let target =
                [Occupant { tags: Vec::new(), ..referrer.part(referrer.shape.resolved()) }];
            match referrer.shape.kind {
                Kind::Link(_) => visitor.place(&target, definition),
                // Its notes are those of the field, and stand beside the reference.
                _ => visitor.inside(&target, definition),
            }
        }
    }
}

impl Occupant {
    fn part(&self, shape: &'static Shape) -> Self {
        let is_secret = self.is_secret || shape.notes.sensitive == Some(true);
        Self { shape, role: Role::Other, tags: self.tags.clone(), is_secret }
    }

    /// Whether the renderer writes one schema for the two.
    fn is_like(&self, other: &Self) -> bool {
        match (self.role, self.shape.kind, other.role, other.shape.kind) {
            (Role::Tag, Kind::Union(own), Role::Tag, Kind::Union(others)) => {
                same_schemas(own.branches, others.branches)
            }
            (Role::Tag, ..) | (_, _, Role::Tag, _) => false,
            _ => same_schema(self.shape, other.shape),
        }
    }
}

struct Visitor {
    visit: fn(&[Occupant], &mut Value),
    /// Where each `$ref` that has been met points, and what stands in its place.
    references: Vec<(String, Occupant)>,
}

impl Visitor {
    fn place(&mut self, occupants: &[Occupant], schema: &mut Value) {
        (self.visit)(occupants, schema);
        self.inside(occupants, schema);
    }

    /// The occupants are alike, so the first tells what parts they all have.
    fn inside(&mut self, occupants: &[Occupant], schema: &mut Value) {
        let [first, ..] = occupants else { return };
        let kind = first.shape.kind;
        if matches!(kind, Kind::Any | Kind::Raw(_)) || matches!(first.role, Role::Tag) {
            return;
        }
        if let Some(Value::Array(branches)) = schema.get_mut("anyOf") {
            return match kind {
                Kind::Union(union) => self.each(occupants, union.branches.len(), branches),
                // The first branch is the shape itself, without its null or its notes.
                _ => self.inside(occupants, &mut branches[0]),
            };
        }
        if let Some(reference) = schema["$ref"].as_str() {
            let pointer = reference.trim_start_matches('#').to_owned();
            return self.references.push((pointer, first.clone()));
        }
        match kind {
            Kind::Array(_) => self.place(&parts(occupants, 0), &mut schema["items"]),
            Kind::Tuple(items) => match schema.get_mut("prefixItems") {
                Some(Value::Array(schemas)) => self.each(occupants, items.len(), schemas),
                _ => {
                    let all = (0..items.len()).flat_map(|index| parts(occupants, index));
                    self.place(&Vec::from_iter(all), &mut schema["items"]);
                }
            },
            Kind::Object(_) | Kind::Union(_) => self.object(occupants, schema),
            _ => {}
        }
    }

    fn each(&mut self, occupants: &[Occupant], count: usize, schemas: &mut [Value]) {
        for (index, schema) in (0..count).zip(schemas) {
            self.place(&parts(occupants, index), schema);
        }
    }

    fn object(&mut self, occupants: &[Occupant], schema: &mut Value) {
        let mut declarations = Declarations::new();
        occupants.iter().for_each(|occupant| gather(occupant, &mut declarations));
        for (key, declared) in declarations {
            if let Some(property) = schema["properties"].get_mut(key) {
                self.key(declared, property);
            }
        }
        let values = occupants.iter().filter_map(|it| match it.shape.merged_rest() {
            Rest::Map { value, .. } => Some(it.part(value)),
            _ => None,
        });
        if let Some(schema @ Value::Object(_)) = schema.get_mut("additionalProperties") {
            self.place(&Vec::from_iter(values), schema);
        }
    }

    /// Variants that merge into one object may each declare a key. Unlike ones become an `anyOf`.
    fn key(&mut self, declared: Vec<Occupant>, schema: &mut Value) {
        let is_secret = declared.iter().any(|it| it.is_secret);
        let mut groups: Vec<Vec<Occupant>> = Vec::new();
        for occupant in declared.into_iter().map(|it| Occupant { is_secret, ..it }) {
            match groups.iter_mut().find(|group| group[0].is_like(&occupant)) {
                Some(group) => group.push(occupant),
                None => groups.push(vec![occupant]),
            }
        }
        let schemas = match (groups.len(), schema) {
            (1, schema) => std::slice::from_mut(schema),
            (count, schema) => match schema.get_mut("anyOf") {
                Some(Value::Array(branches)) if branches.len() == count => branches,
                _ => return,
            },
        };
        groups.iter().zip(schemas).for_each(|(group, schema)| self.place(group, schema));
    }
}

/// The item or the branch at `index`, of each.
fn parts(occupants: &[Occupant], index: usize) -> Vec<Occupant> {
    occupants.iter().map(|it| it.part(it.shape.part(index))).collect()
}

type Declarations = BTreeMap<&'static str, Vec<Occupant>>;

/// Finds what declares each key in the object that `owner` merges into.
fn gather(owner: &Occupant, found: &mut Declarations) {
    let shape = owner.shape.resolved();
    match shape.kind {
        Kind::Object(object) => gather_fields(owner, object.fields, found),
        Kind::Union(union) => {
            if let Some(tag) = union.branches[0].first_field() {
                let occupant = Occupant { role: Role::Tag, ..owner.part(shape) };
                found.entry(tag.name).or_default().push(occupant);
            }
            for branch in union.branches {
                if let (Kind::Object(object), Some(choice)) = (branch.kind, branch.tag()) {
                    let mut variant = owner.part(branch);
                    variant.tags.push((object.fields[0].name, choice.name));
                    gather_fields(&variant, &object.fields[1..], found);
                }
            }
        }
        _ => {}
    }
}

fn gather_fields(owner: &Occupant, fields: &'static [Field], found: &mut Declarations) {
    for field in fields.iter().filter(|field| !field.is_hidden) {
        let mut occupant = Occupant { role: Role::Field(field), ..owner.part(&field.shape) };
        if field.is_flattened() {
            gather(&occupant, found);
        } else {
            occupant.is_secret |= field.is_sensitive();
            found.entry(field.name).or_default().push(occupant);
        }
    }
}
