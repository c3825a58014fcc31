//! Finding a key's field, which is the innermost loop of the decoder.

use crate::shape::{Field, Object};

/// For each hash of a key's first two bytes, the first field that has it.
#[derive(Clone, Copy)]
pub(crate) struct Hints([u8; 32]);

impl Hints {
    pub(crate) const NONE: Self = Self([u8::MAX; 32]);

    pub(crate) const fn add(&mut self, name: &str, index: usize) {
        let hint = &mut self.0[hash(name.as_bytes())];
        if *hint as usize > index {
            *hint = index as u8;
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
const fn hash(key: &[u8]) -> usize {
    // In JSON text, a quote follows a key of one byte.
    let (first, second) = match *key {
        [first, second, ..] => (first, second),
        [first] => (first, b'"'),
        [] => (b'"', b':'),
    };
    (7 * first as usize + second as usize) % 32
}

impl Field {
    /// Whether JSON text starts with the field's key and its colon.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn opens(&self, text: &[u8]) -> bool {
        let [_, key @ ..] = self.opening.as_bytes() else { return false };
        text.get(..key.len()).is_some_and(|next| same_key(next, key))
    }

    /// Whether `key`, with its escapes as they were sent, is how the derive spells the name.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn is_spelled(&self, key: &[u8]) -> bool {
        matches!(self.opening.as_bytes(), [_, _, name @ .., _, _] if same_key(name, key))
    }
}

impl Object {
    /// The field named `key`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn position(&self, key: &str) -> Option<usize> {
        let key = key.as_bytes();
        self.search(key, |field| same_key(field.name.as_bytes(), key) && !field.flatten)
    }

    /// The field that opens `text`. It may miss one whose name starts with an escape.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn opened_by(&self, text: &[u8]) -> Option<usize> {
        self.search(text.get(1..)?, |field| field.opens(text))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn search(&self, key: &[u8], is_it: impl Fn(&Field) -> bool) -> Option<usize> {
        let mut index = usize::from(self.hints.0[hash(key)]);
        while !is_it(self.fields.get(index)?) {
            index += 1;
        }
        Some(index)
    }
}

/// `a == b`, without a call to `memcmp` for the usual lengths.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn same_key(a: &[u8], b: &[u8]) -> bool {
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
