//! Faults between headers.

use super::{Fault, says};
use crate::limits;
use crate::protocol::same_header;
use crate::render::digest;
use crate::shape::{Field, Kind, Shape};
use crate::text::{HASH_SEED, hash, same};

#[derive(Clone, Copy)]
struct Header {
    name: &'static str,
    /// A hash of the keys that lead to it. Variants may each declare the same one.
    path: u64,
    /// The field that declares it.
    label: &'static str,
    /// The outermost field on the way there.
    outer_label: &'static str,
}

pub(super) struct Headers {
    list: [Header; limits::HEADERS],
    len: usize,
    overflowed: bool,
}

impl Headers {
    const fn new() -> Self {
        let blank = Header { name: "", path: 0, label: "", outer_label: "" };
        Self { list: [blank; limits::HEADERS], len: 0, overflowed: false }
    }

    /// Whether `field` repeats a header of the fields before it.
    pub(super) const fn fault_of_field(earlier: &[Field], field: &Field) -> Option<Fault> {
        if field.shape.any_header.is_none() {
            return None;
        }
        let mut headers = Self::new();
        each!(other in earlier => { headers.add_field(other, HASH_SEED, other.label) });
        let known = headers.len;
        headers.add_field(field, HASH_SEED, field.label);
        headers.repeat_after(known)
    }

    /// Whether `variant` disagrees with the variants before it, once all are merged.
    pub(super) const fn fault_of_variant(earlier: &[Shape], variant: &Shape) -> Option<Fault> {
        each!(other in earlier => {
            if let Some(fault) = varying_key(other, variant) {
                return Some(fault);
            }
            if let Some(fault) = varying_key(variant, other) {
                return Some(fault);
            }
        });
        let mut headers = Self::new();
        each!(other in earlier => { headers.add_inside(other, HASH_SEED, None) });
        let known = headers.len;
        headers.add_inside(variant, HASH_SEED, None);
        headers.repeat_after(known)
    }

    const fn add_field(&mut self, field: &Field, parent: u64, outer_label: &'static str) {
        let path = if field.flatten { parent } else { step(parent, field.name) };
        if let Some(name) = field.shape.notes.header {
            self.add(Header { name, path, label: field.label, outer_label });
        }
        self.add_inside(&field.shape, path, Some(outer_label));
    }

    const fn add_inside(&mut self, shape: &Shape, path: u64, outer: Option<&'static str>) {
        match shape.kind {
            _ if shape.any_header.is_none() => {}
            Kind::Object(object) => each!(field in object.fields => {
                self.add_field(field, path, if let Some(label) = outer { label } else { field.label });
            }),
            Kind::Union(union) => each!(branch in union.branches => {
                self.add_inside(branch, path, outer);
            }),
            Kind::Raw(raw) => each!(header in raw.headers => {
                let label = if let Some(label) = outer { label } else { header.0 };
                self.add(Header { name: header.1, path: step(path, header.0), label, outer_label: label });
            }),
            _ => {}
        }
    }

    const fn add(&mut self, header: Header) {
        if any!(known in self.list.split_at(self.len).0 => known.path == header.path) {
            return;
        }
        if self.len == limits::HEADERS {
            self.overflowed = true;
        } else {
            self.list[self.len] = header;
            self.len += 1;
        }
    }

    const fn repeat_after(&self, known: usize) -> Option<Fault> {
        if self.overflowed {
            return says(Fault::TOO_MANY_HEADERS, []);
        }
        let (old, new) = self.list.split_at(self.len).0.split_at(known);
        each!(header in new => {
            each!(other in old => {
                if same_header(header.name, other.name) {
                    // One type used twice: only the outer fields tell the two apart.
                    return if same(header.label, other.label) {
                        says(Fault::HEADER_REPEATED, [header.name, header.outer_label, other.outer_label])
                    } else {
                        says(Fault::HEADER_REPEATED, [header.name, header.label, other.label])
                    };
                }
            });
        });
        None
    }
}

const fn step(path: u64, key: &str) -> u64 {
    hash(hash(path, &[0xFF]), key.as_bytes())
}

/// A key that leads to a header in `variant` and has another schema in `other`.
const fn varying_key(variant: &Shape, other: &Shape) -> Option<Fault> {
    match variant.kind {
        _ if variant.any_header.is_none() => {}
        Kind::Object(object) => each!(field in object.fields => {
            if field.flatten {
                if let Some(fault) = varying_key(&field.shape, other) {
                    return Some(fault);
                }
            } else if field.shape.any_header.is_some()
                && let Some(twin) = other.field_for(field.name)
                && digest(&twin.shape) != digest(&field.shape)
            {
                return says(Fault::HEADER_VARIES, [field.name, field.label, twin.label]);
            }
        }),
        Kind::Union(union) => each!(branch in union.branches => {
            if let Some(fault) = varying_key(branch, other) {
                return Some(fault);
            }
        }),
        _ => {}
    }
    None
}
