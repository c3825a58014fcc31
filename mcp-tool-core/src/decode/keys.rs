//! Finding a key's field, which is the innermost loop of the decoder.

use crate::shape::Field;

/// The field named `key`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn position(fields: &[Field], key: &str, hint: usize) -> Option<usize> {
    search(fields, hint, |field| same_key(field.name.as_bytes(), key.as_bytes()) && !field.flatten)
}

/// Keys tend to come in order, so the search starts at `hint` and wraps around.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn search(
    fields: &[Field],
    hint: usize,
    is_it: impl Fn(&Field) -> bool,
) -> Option<usize> {
    let mut index = hint;
    for _ in fields {
        if index >= fields.len() {
            index = 0;
        }
        if is_it(&fields[index]) {
            return Some(index);
        }
        index += 1;
    }
    None
}

/// `a == b`, without a call to `memcmp` for the usual lengths.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn same_key(a: &[u8], b: &[u8]) -> bool {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn same_ends<const N: usize>(a: &[u8], b: &[u8]) -> bool {
        a.first_chunk::<N>() == b.first_chunk() && a.last_chunk::<N>() == b.last_chunk()
    }
    match a.len() {
        length if length != b.len() => false,
        8..=16 => same_ends::<8>(a, b),
        4..8 => same_ends::<4>(a, b),
        2..4 => same_ends::<2>(a, b),
        _ => a == b,
    }
}
