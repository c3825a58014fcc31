//! `$ref` and `$defs`, which only cycles need.

use super::refusals;
use super::schema::Renderer;
use crate::limits;
use crate::shape::{Fault, Field, Kind, Link, Object, Shape, same_schema};
use crate::text::same;

/// One entry of `$defs`: a link's target, or an object that flattens a link.
#[derive(Clone, Copy)]
pub(super) struct Definition {
    name: &'static str,
    kind: Kind,
    /// A field that refers to it, for a target's compile errors.
    used_by: Option<&'static Field>,
}

impl Definition {
    const fn defines(&self, kind: Kind) -> bool {
        // Objects of two types may differ in their descriptions alone.
        let same_type = match (self.kind, kind) {
            (Kind::Object(a), Kind::Object(b)) => same(a.fields[0].label, b.fields[0].label),
            _ => true,
        };
        same_type && same_schema(&Shape::of(self.kind), &Shape::of(kind))
    }
}

/// A recursive type that is merged into `object`.
pub(super) const fn flattened_link(object: Object) -> Option<Link> {
    each!(field in object.fields => {
        if field.is_flattened() && let Some(link) = merged_link(&field.shape) {
            return Some(link);
        }
    });
    None
}

const fn merged_link(part: &Shape) -> Option<Link> {
    match part.kind {
        Kind::Link(link) => return Some(link),
        Kind::Object(object) if object.flattens => return flattened_link(object),
        Kind::Union(union) => each!(branch in union.branches => {
            if let Some(link) = merged_link(branch) {
                return Some(link);
            }
        }),
        _ => {}
    }
    None
}

impl Renderer<'_, '_> {
    /// Whether `shape` is written as a `$ref` here.
    ///
    /// A flattened link cannot be one itself, so the object around it is, from its second level on.
    /// An object with a header lies on no cycle.
    pub(super) const fn refers(&self, shape: &Shape) -> bool {
        match shape.kind {
            Kind::Link(_) => true,
            Kind::Object(object) if object.flattens && shape.any_header.is_none() => {
                self.unrolling && flattened_link(object).is_some()
            }
            _ => false,
        }
    }

    pub(super) const fn reference(&mut self, shape: &Shape) {
        let Some(Link { name, .. }) = merged_link(shape) else { return };
        if matches!(self.target, Some(target) if !target.has_recursion()) {
            return self.refuse(refusals::RECURSION);
        }
        let mut index = 0;
        while let Some(known) = self.definitions()[index]
            && !known.defines(shape.kind)
        {
            index += 1;
            if index == limits::RECURSIVE_TYPES {
                return self.out.fault = Some(Fault::new(Fault::TOO_MANY_RECURSIVE, []));
            }
        }
        let used_by = self.field;
        self.definitions()[index] = Some(Definition { name, kind: shape.kind, used_by });
        self.out.push(r##""$ref":"#/$defs/"##);
        self.key(name, index);
        self.out.put(b'"');
    }

    const fn definitions(&mut self) -> &mut [Option<Definition>] {
        if self.definitions.is_none() {
            self.definitions = Some([None; limits::RECURSIVE_TYPES]);
        }
        self.definitions.as_mut().unwrap()
    }

    /// The type's name, numbered when an earlier definition has the same one.
    const fn key(&mut self, name: &str, index: usize) {
        self.out.push(name);
        let earlier = self.definitions().split_at(index).0;
        if any!(other in earlier => matches!(other, Some(other) if same(other.name, name))) {
            self.out.put(b'-');
            self.out.digits(index as u128 + 1, 1);
        }
    }

    pub(super) const fn write_definitions(&mut self) {
        let (mut started, mut index) = (false, 0);
        // Writing one definition may add more.
        while index < limits::RECURSIVE_TYPES
            && let Some(definitions) = &self.definitions
            && let Some(definition) = definitions[index]
        {
            self.out.separate(&mut started, r#","$defs":{"#);
            self.out.put(b'"');
            self.key(definition.name, index);
            self.out.push("\":");
            self.field = definition.used_by;
            self.count_characters(definition.name);
            self.schema(Shape::of(definition.kind).resolved());
            index += 1;
        }
        if started {
            self.out.put(b'}');
        }
    }
}
