//! The keys of an object, and finding the field of one.

use super::{Field, Outermost, Presence, Shape};
use crate::text::same_bytes;

#[derive(Clone, Copy)]
pub(crate) struct Object {
    pub(crate) fields: &'static [Field],
    pub(crate) rest: Rest,
    /// Whether any field is flattened.
    pub(crate) flattens: bool,
    /// `None` for a map, and for a struct of more than 64 fields.
    pub(crate) masks: Option<Masks>,
    /// For each hash of a key's first two bytes, the first field that has it.
    starts: [u8; 32],
}

/// What becomes of keys that no field declares.
#[derive(Clone, Copy)]
pub(crate) enum Rest {
    Closed,
    Open,
    Map { key: &'static Shape, value: &'static Shape },
}

impl Rest {
    pub(crate) const ANY: Self = Self::Map { key: &Shape::STRING, value: &Shape::ANY };
}

/// Sets of fields, one bit for each.
#[derive(Clone, Copy)]
pub(crate) struct Masks {
    pub(crate) required: u64,
    /// Those that need a value made for them when they are left out.
    pub(crate) filled_in: u64,
}

impl Object {
    pub(crate) const fn new(fields: &'static [Field], rest: Rest) -> Self {
        let mut object = Self { fields, rest, flattens: false, masks: None, starts: [u8::MAX; 32] };
        let (mut masks, mut index) = (Masks { required: 0, filled_in: 0 }, 0);
        each!(field in fields => {
            let bit = 1 << (index % 64);
            match (field.presence, field.shape.outermost) {
                (Presence::Required, _) => masks.required |= bit,
                (Presence::Flattened { .. }, _) => object.flattens = true,
                (Presence::Skippable, _) | (Presence::Optional, Outermost::Option) => {}
                (Presence::Optional | Presence::Defaulted, _) => masks.filled_in |= bit,
            }
            let start = &mut object.starts[hash(field.name.as_bytes())];
            if *start as usize > index {
                *start = index as u8;
            }
            index += 1;
        });
        if index <= 64 && !matches!(rest, Rest::Map { .. }) {
            object.masks = Some(masks);
        }
        object
    }

    pub(crate) fn flattened(&self) -> impl Iterator<Item = &'static Field> {
        let fields = if self.flattens { self.fields } else { &[] };
        fields.iter().filter(|field| field.is_flattened())
    }

    /// The index of the field named `key`.
    #[inline]
    pub(crate) fn position(&self, key: &str) -> Option<usize> {
        let key = key.as_bytes();
        self.search(key, |field| same_bytes(field.name.as_bytes(), key) && !field.is_flattened())
    }

    /// The index of the field whose spelling starts this JSON text. It may miss one whose name
    /// starts with an escape.
    #[inline]
    pub(crate) fn spelled_at(&self, text: &[u8]) -> Option<usize> {
        let [b'"', key @ ..] = text else { return None };
        self.search(key, |field| {
            let spelling = field.spelling.as_bytes();
            text.get(..spelling.len()).is_some_and(|start| same_bytes(spelling, start))
        })
    }

    #[inline]
    fn search(&self, key: &[u8], is_it: impl Fn(&Field) -> bool) -> Option<usize> {
        let mut index = usize::from(self.starts[hash(key)]);
        while !is_it(self.fields.get(index)?) {
            index += 1;
        }
        Some(index)
    }
}

#[inline]
const fn hash(key: &[u8]) -> usize {
    // A short key is hashed with what follows it in JSON text.
    let (first, second) = match *key {
        [first, second, ..] => (first, second),
        [first] => (first, b'"'),
        [] => (b'"', b':'),
    };
    (7 * first as usize + second as usize) % 32
}
