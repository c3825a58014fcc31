//! Faults between headers.

use crate::limits;
use crate::protocol::same_header;
use crate::shape::{Fault, Field, Kind, Shape, same_schema};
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

    /// Whether the field at `index` repeats a header of those before it.
    pub(super) const fn fault_of_field(fields: &[Field], index: usize) -> Option<Fault> {
        let field = &fields[index];
        if field.shape.any_header.is_none() {
            return None;
        }
        let mut headers = Self::new();
        each!(other in fields.split_at(index).0 => { headers.add_field(other, HASH_SEED, other.label) });
        let known = headers.len;
        headers.add_field(field, HASH_SEED, field.label);
        headers.repeat_after(known)
    }

    const fn add_field(&mut self, field: &Field, parent: u64, outer_label: &'static str) {
        let path = if field.is_flattened() { parent } else { step(parent, field.name) };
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
            return Some(Fault::new(Fault::TOO_MANY_HEADERS, []));
        }
        let (old, new) = self.list.split_at(self.len).0.split_at(known);
        each!(header in new => {
            each!(other in old => {
                if same_header(header.name, other.name) {
                    // One type used twice: only the outer fields tell the two apart.
                    return if same(header.label, other.label) {
                        Some(Fault::new(Fault::HEADER_REPEATED, [header.name, header.outer_label, other.outer_label]))
                    } else {
                        Some(Fault::new(Fault::HEADER_REPEATED, [header.name, header.label, other.label]))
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

/// The first variant of a tagged enum whose headers clash with the others', once all are merged.
///
/// This takes one pass over the enum, since a check for each variant would take quadratic time.
pub(crate) const fn fault_between_variants(variants: &[Shape]) -> Option<Fault> {
    let (mut headers, mut index) = (Headers::new(), 0);
    while index < variants.len() {
        let known = headers.len;
        headers.add_inside(&variants[index], HASH_SEED, None);
        if headers.len > known || headers.overflowed {
            if let Some(fault) = headers.repeat_after(known) {
                return Some(fault.of_variant(index));
            }
            if let Some(fault) = varying_key(&variants[index], index, variants) {
                return Some(fault);
            }
        }
        index += 1;
    }
    None
}

/// A key that leads to a header in `part` of variant `own`, and has another schema elsewhere.
const fn varying_key(part: &Shape, own: usize, variants: &[Shape]) -> Option<Fault> {
    match part.kind {
        _ if part.any_header.is_none() => {}
        Kind::Object(object) => each!(field in object.fields => {
            let fault = match field.is_flattened() {
                true => varying_key(&field.shape, own, variants),
                false if field.shape.any_header.is_some() => differing_twin(field, own, variants),
                false => None,
            };
            if fault.is_some() {
                return fault;
            }
        }),
        Kind::Union(union) => each!(branch in union.branches => {
            if let Some(fault) = varying_key(branch, own, variants) {
                return Some(fault);
            }
        }),
        _ => {}
    }
    None
}

const fn differing_twin(field: &Field, own: usize, variants: &[Shape]) -> Option<Fault> {
    let mut index = 0;
    while index < variants.len() {
        if let Some(twin) = variants[index].field_for(field.name)
            && !same_schema(&field.shape, &twin.shape)
        {
            let fault = Fault::new(Fault::HEADER_VARIES, [field.name, field.label, twin.label]);
            return Some(fault.of_variant(if index > own { index } else { own }));
        }
        index += 1;
    }
    None
}
