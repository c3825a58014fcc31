//! What an elicitation form cannot hold.

use crate::secrets::is_forbidden_in_forms;
use crate::shape::{Fault, Field, Kind, Object, Rest, Shape};

/// The fields of a form, unless the shape is no struct.
pub(super) const fn fields_of_form(shape: &Shape) -> Result<&'static [Field], Fault> {
    match shape.resolved().kind {
        Kind::Unknown => Ok(&[]),
        _ if shape.nullable => Err(Fault::new(Fault::NOT_A_FORM, ["an `Option`"])),
        _ if matches!(shape.notes.sensitive, Some(true)) => Err(Fault::new(Fault::FORM_SECRET, [])),
        Kind::Object(Object { fields, rest: Rest::Closed | Rest::Open, .. }) => Ok(fields),
        _ => Err(Fault::new(Fault::NOT_A_FORM, [shape.resolved().noun()])),
    }
}

/// The first fault of a form as a whole, or of any of its fields.
pub(crate) const fn fault_as_form(shape: &Shape) -> Option<Fault> {
    match fields_of_form(shape) {
        Ok(fields) => each!(field in fields => {
            if let Some(fault) = fault_in_form(field) {
                let origin = if fault.origin.is_some() { fault.origin } else { Some(field) };
                return Some(Fault { origin, ..fault });
            }
        }),
        Err(fault) => return Some(fault),
    }
    None
}

pub(super) const fn fault_in_form(field: &Field) -> Option<Fault> {
    let shape = &field.shape;
    Some(match shape.kind {
        _ if field.is_hidden || shape.fault.is_some() => return None,
        _ if is_secret(field) => Fault::new(Fault::FORM_SECRET, []),
        Kind::Object(Object { rest: Rest::Closed | Rest::Open, .. }) => {
            match field.is_flattened() {
                true => return fault_as_form(shape),
                false => Fault::new(Fault::FORM_NESTED, []),
            }
        }
        Kind::Array(item) if !is_choice(item) => Fault::new(Fault::FORM_FREE_LIST, []),
        Kind::Boolean
        | Kind::Integer { .. }
        | Kind::Number { .. }
        | Kind::String
        | Kind::Choice(_)
        | Kind::Array(_)
        | Kind::Unknown => match shape.notes.header {
            Some(header) => Fault::new(Fault::FORM_HEADER, [header]),
            None => return None,
        },
        _ => Fault::new(Fault::FORM_TYPE, [shape.noun()]),
    })
}

const fn is_choice(item: &Shape) -> bool {
    match item.kind {
        Kind::String => !item.rules.values.is_empty(),
        kind => matches!(kind, Kind::Choice(_) | Kind::Unknown),
    }
}

const fn is_secret(field: &Field) -> bool {
    match (field.shape.notes.sensitive, field.shape.kind) {
        (Some(marked), _) => marked,
        (None, Kind::Array(Shape { notes, .. })) if matches!(notes.sensitive, Some(true)) => true,
        // Only what is typed in can be a card's number or a PIN. `pin: bool` is something else.
        (None, Kind::String | Kind::Integer { .. }) => {
            is_forbidden_in_forms(field.name) || is_forbidden_in_forms(field.ident())
        }
        (None, _) => field.is_sensitive(),
    }
}
