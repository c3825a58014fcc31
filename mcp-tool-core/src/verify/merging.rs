//! Faults in merging a flattened field, or a tagged variant's content, into an object.

use crate::shape::{Fault, Field, Kind, Rest, Shape};

/// Whether `fields[index]`, which is flattened, can share an object with the rest.
pub(super) const fn fault_of_flattened(fields: &[Field], index: usize) -> Option<Fault> {
    let part = &fields[index].shape;
    let shape = part.resolved();
    match shape.kind {
        Kind::Unknown => return None,
        _ if part.nullable => return Some(Fault::new(Fault::OPTION_FLATTENED, [])),
        Kind::Object(object) => {
            if let Rest::Map { key, .. } = object.rest
                && !(key.is_any_string()
                    && shape.rules.lower.is_none()
                    && shape.rules.upper.is_none())
            {
                return Some(Fault::new(Fault::RULED_FLATTEN, []));
            }
        }
        Kind::Null | Kind::Any => {}
        _ if shape.is_tagged() => {}
        Kind::Union(_) | Kind::Choice(_) => return Some(Fault::new(Fault::UNTAGGED_FLATTENED, [])),
        _ => return Some(Fault::new(Fault::NOT_FLATTENABLE, [shape.noun()])),
    }
    // That is the recursive type's own fault, and the walks below would not end.
    if is_endless(part, 0) {
        return None;
    }
    let mut position = 0;
    each!(other in fields => {
        // Of two flattened fields, the later one reports.
        if !other.is_flattened() || (position < index && !is_endless(&other.shape, 0)) {
            if let Some(fault) = shared_key(part, other) {
                return Some(fault);
            }
            if other.is_flattened() && collects(part) && collects(&other.shape) {
                return Some(Fault::new(Fault::TWO_MAPS, [other.label]));
            }
        }
        position += 1;
    });
    None
}

/// Whether a map inside `part` takes the undeclared keys, in any variant.
const fn collects(part: &Shape) -> bool {
    match part.resolved().kind {
        Kind::Union(union) => any!(branch in union.branches => collects(branch)),
        Kind::Object(object) => {
            matches!(object.rest, Rest::Map { .. })
                || any!(field in object.fields => field.is_flattened() && collects(&field.shape))
        }
        Kind::Any => true,
        _ => false,
    }
}

const fn shared_key(part: &Shape, other: &Field) -> Option<Fault> {
    if other.is_flattened() {
        return shared_key_inside(part, &other.shape);
    }
    if let Some(field) = part.field_for(other.name) {
        return Some(Fault::new(Fault::KEY_REPEATED, [other.name, field.label, other.label]));
    }
    each!(alias in other.aliases => {
        if let Some(field) = part.field_for(alias) {
            return Some(Fault::new(Fault::KEY_REPEATED, [alias, field.label, other.label]));
        }
    });
    None
}

const fn shared_key_inside(part: &Shape, other: &Shape) -> Option<Fault> {
    match other.resolved().kind {
        Kind::Object(object) => each!(field in object.fields => {
            if let Some(fault) = shared_key(part, field) {
                return Some(fault);
            }
        }),
        Kind::Union(union) => each!(branch in union.branches => {
            if let Some(fault) = shared_key_inside(part, branch) {
                return Some(fault);
            }
        }),
        _ => {}
    }
    None
}

/// Whether reading `shape` can come back to it without having entered an array or an object.
pub(super) const fn is_endless(shape: &Shape, links: u8) -> bool {
    match shape.kind {
        Kind::Link(link) => links == 8 || is_endless(link.target(), links + 1),
        Kind::Union(union) => any!(branch in union.branches => is_endless(branch, links)),
        Kind::Object(object) => {
            object.flattens
                && any!(field in object.fields => field.is_flattened() && is_endless(&field.shape, links))
        }
        _ => false,
    }
}
