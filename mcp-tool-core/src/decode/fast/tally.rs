//! Which of a struct's fields have come, and what to do about those that are null or missing.

use super::source::Source;
use super::walk::Walk;
use crate::shape::{Kind, Masks, Object};

pub(super) struct Tally {
    pub(super) object: &'static Object,
    masks: Masks,
    walk: Walk,
    /// One bit for each field whose key has come.
    seen: u64,
    /// Those of them whose value counts.
    sent: u64,
}

impl Tally {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new(object: &'static Object, walk: Walk) -> Option<Self> {
        Some(Self { object, masks: object.masks?, walk, seen: 0, sent: 0 })
    }

    /// Notes the field at `index`, and says whether to read its value. A null that counts as absent
    /// is consumed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn admit<S: Source>(&mut self, index: usize, value: &mut S) -> Option<bool> {
        let (bit, field) = (1 << index, &self.object.fields[index]);
        if S::MAY_REPEAT_KEYS && self.seen & bit != 0 {
            return None;
        }
        self.seen |= bit;
        if !field.is_required() && !field.shape.admits_null() && value.is_null() {
            return if self.walk.mode.forgives_null() {
                value.skip().map(|()| false)
            } else {
                None
            };
        }
        self.sent |= bit;
        Some(true)
    }

    /// Whether other fields than these read the same object.
    #[inline]
    pub(super) fn is_shared(&self) -> bool {
        self.walk.is_flattened || self.object.flattens
    }

    /// Gives up on a key that none of these fields has, unless another part of the object reads it.
    /// The outermost part answers for every key.
    #[inline]
    pub(super) fn pass_over(&self, key: &str) -> Option<()> {
        (self.walk.is_flattened || is_flattened_into(self.object, key)).then_some(())
    }

    /// One bit for each field that is to get its default.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn defaults(&self) -> Option<u64> {
        (self.masks.needed & !self.sent == 0).then_some(self.masks.defaulted & !self.sent)
    }
}

fn is_flattened_into(object: &Object, key: &str) -> bool {
    any!(part in object.fields => part.is_flattened()
        && matches!(&part.shape.resolved().kind, Kind::Object(part)
            if part.position(key).is_some() || (part.flattens && is_flattened_into(part, key))))
}
