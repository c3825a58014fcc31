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
    /// For each hash of a key, the first field that has it.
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
    /// Those with a default that can be used as it stands.
    pub(crate) defaulted: u64,
    /// The others that cannot simply be left out.
    pub(crate) needed: u64,
}

impl Object {
    pub(crate) const fn new(fields: &'static [Field], rest: Rest) -> Self {
        let mut object = Self { fields, rest, flattens: false, masks: None, starts: [u8::MAX; 32] };
        let (mut masks, mut index) = (Masks { defaulted: 0, needed: 0 }, 0);
        each!(field in fields => {
            let bit = 1 << (index % 64);
            match (field.presence, field.shape.outermost) {
                (Presence::Flattened { .. }, _) => object.flattens = true,
                (Presence::Skippable, _) | (Presence::Optional, Outermost::Option) => {}
                (Presence::Defaulted, _) if !field.default_needs_check => masks.defaulted |= bit,
                _ => masks.needed |= bit,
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
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn position(&self, key: &str) -> Option<usize> {
        let mut index = usize::from(self.starts[hash(key.as_bytes())]);
        loop {
            let field = self.fields.get(index)?;
            if same_bytes(field.name.as_bytes(), key.as_bytes()) && !field.is_flattened() {
                return Some(index);
            }
            index += 1;
        }
    }
}

#[inline]
const fn hash(key: &[u8]) -> usize {
    let ([first, .., last] | [first @ last]) = *key else { return 0 };
    (key.len() + 7 * first as usize + 3 * last as usize) % 32
}
