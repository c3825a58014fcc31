//! The compile errors.
//!
//! Const evaluation stops at its first panic, so a derive calls these once per field, each from its
//! own `const _`. Every mistake is then reported, on the author's own tokens.

mod form;
mod headers;
mod merging;
mod raise;
mod value;

pub(crate) use form::fault_as_form;
use headers::Headers;
pub(crate) use headers::fault_between_variants;
pub(crate) use raise::raise;

use crate::protocol::{
    is_header_name, is_icon_source, is_meta_key, is_reserved_meta_key, is_tool_name, same_header,
};
use crate::secrets::is_credential_header;
use crate::shape::{Fault, Kind, Raw, Shape};

/// Reports the fault of one field, tuple item or variant of `shape`.
#[track_caller]
pub const fn part(shape: Shape, index: usize, label: &str) {
    raise(label, shape.fault_of_part(index));
}

/// Reports the fault of a type as a whole, unless a type that it wraps has done so.
#[track_caller]
pub const fn whole(shape: &Shape, label: &str) {
    if let Some(Fault { claims: 1, variant: None, .. }) = shape.fault {
        raise(label, shape.fault);
    }
}

/// Reports what rules out `shape` as the definition of a recursive type.
#[track_caller]
pub const fn recursive(shape: &Shape, label: &str) {
    if let Some(header) = shape.any_header {
        raise(label, Some(Fault::new(Fault::HEADER_UNREACHABLE, [header, "a recursive type"])));
    }
    if merging::is_endless(shape, 0) {
        raise(label, Some(Fault::new(Fault::ENDLESS, [])));
    }
}

/// Reports what rules out `shape` as a tool's arguments.
#[track_caller]
pub const fn arguments(shape: &Shape, label: &str) {
    raise(label, fault_as_arguments(shape));
}

pub(crate) const fn fault_as_arguments(shape: &Shape) -> Option<Fault> {
    let root = shape.resolved();
    let fits = match root.kind {
        Kind::Union(_) => root.is_tagged(),
        Kind::Unknown => true,
        _ => shape.is_object(),
    };
    match root.kind {
        _ if root.nullable => Some(Fault::new(Fault::NOT_AN_OBJECT, ["an `Option`"])),
        _ if fits => None,
        Kind::Raw(_) => Some(Fault::new(Fault::RAW_NOT_AN_OBJECT, [])),
        _ => Some(Fault::new(Fault::NOT_AN_OBJECT, [root.noun()])),
    }
}

/// Reports what rules out `shape` as a form, its fields aside.
#[track_caller]
pub const fn form(shape: &Shape, label: &str) {
    if let Err(fault) = form::fields_of_form(shape) {
        raise(label, Some(fault));
    }
}

/// Reports a field that a form cannot show.
#[track_caller]
pub const fn form_field(shape: &Shape, index: usize, label: &str) {
    if let Kind::Object(object) = shape.kind {
        raise(label, form::fault_in_form(&object.fields[index]));
    }
}

/// Reports a fault that no type has claimed, in a tool's output type.
#[track_caller]
pub const fn unclaimed(shape: &Shape, label: &str) {
    raise(label, shape.unreported());
}

/// Reports a name that clients may refuse.
#[track_caller]
pub const fn tool_name(name: &'static str, label: &str) {
    if !is_tool_name(name) {
        raise(label, Some(Fault::new(Fault::TOOL_NAME, [name])));
    }
}

/// Reports an icon that clients must refuse.
#[track_caller]
pub const fn icon_source(source: &'static str, label: &str) {
    if !is_icon_source(source) {
        raise(label, Some(Fault::new(Fault::ICON_SOURCE, [source])));
    }
}

/// Reports a malformed or reserved key of `_meta`.
#[track_caller]
pub const fn meta_key(key: &'static str, label: &str) {
    if !is_meta_key(key) {
        raise(label, Some(Fault::new(Fault::META_KEY, [key])));
    }
    if is_reserved_meta_key(key) {
        raise(label, Some(Fault::new(Fault::META_KEY_RESERVED, [key])));
    }
}

/// Reports a bad name, a repeat or a secret among the headers of a hand-written schema.
#[track_caller]
pub const fn raw_header(raw: &Raw, index: usize, may_be_secret: bool, label: &str) {
    let headers = raw.headers;
    let (path, name) = headers[index];
    if may_be_secret && is_credential_header(path, name) {
        raise(label, Some(Fault::new(Fault::HEADER_SECRET, [name])));
    }
    if !is_header_name(name) {
        raise(label, Some(Fault::new(Fault::HEADER_NAME, [name])));
    }
    each!(other in headers.split_at(index).0 => {
        if same_header(name, other.1) {
            raise(label, Some(Fault::new(Fault::HEADER_REPEATED, [name, path, other.0])));
        }
    });
}

impl Shape {
    /// Ends a generic type. Its parts are not known until it is used, so the user reports for it.
    pub const fn generic(mut self) -> Self {
        let count = match self.kind {
            Kind::Object(object) => object.fields.len(),
            Kind::Union(union) => union.branches.len(),
            Kind::Tuple(items) => items.len(),
            _ => 0,
        };
        let mut index = 0;
        while index < count && self.fault.is_none() {
            self.fault = self.fault_of_part(index);
            if let (Some(fault), Kind::Object(object)) = (&mut self.fault, self.kind)
                && fault.origin.is_none()
            {
                fault.origin = Some(&object.fields[index]);
            }
            index += 1;
        }
        if let Some(fault) = &mut self.fault {
            fault.variant = None;
        }
        self
    }

    const fn fault_of_part(&self, index: usize) -> Option<Fault> {
        let part = self.part(index);
        match self.kind {
            _ if part.fault.is_some() => part.unreported(),
            Kind::Object(object) => {
                let field = &object.fields[index];
                if field.is_flattened()
                    && let Some(fault) = merging::fault_of_flattened(object.fields, index)
                {
                    return Some(fault);
                }
                Headers::fault_of_field(object.fields, index)
            }
            Kind::Union(_) if self.is_tagged() => match self.fault {
                Some(Fault { variant: Some(at), .. }) if at as usize == index => self.fault,
                _ => None,
            },
            Kind::Union(_) => part.fault_within("an enum without a tag"),
            _ => part.fault_within("a tuple"),
        }
    }
}
