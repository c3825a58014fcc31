use std::cell::Cell;

use super::{At, Decoder, Fill, Node, Step};
use crate::limits;
use crate::shape::{Kind, Object, Rest};

/// Reads a map's key and value, and says whether the key is new.
pub(super) type Collect<'a> = dyn Fn(&mut Decoder<'_>, &At<'_>, &At<'_>) -> Option<bool> + 'a;

/// One struct or map among those that read the same JSON object.
///
/// Each part declares its slots and then calls the next flattened part, so all of them are on the
/// stack when the last one reads the keys: one pass, and nothing is buffered.
pub(super) struct Part<'a> {
    pub(super) at: &'a At<'a>,
    pub(super) object: &'static Object,
    /// Empty when the object is only being checked.
    pub(super) slots: &'a [&'a dyn Fill],
    pub(super) collect: Option<&'a Collect<'a>>,
    seen: [Cell<u64>; limits::FIELDS / 64],
    /// The rank of this part's first field among all the parts' fields.
    pub(super) first_rank: u32,
    /// The fields before this one that are flattened have been called.
    next_flattened: Cell<usize>,
}

impl<'a> Part<'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new(
        at: &'a At<'a>,
        slots: &'a [&'a dyn Fill],
        collect: Option<&'a Collect<'a>>,
    ) -> Self {
        const ANYTHING: Object = Object::without_fields(Rest::Open);
        Self {
            at,
            object: if let Kind::Object(object) = &at.shape.kind { object } else { &ANYTHING },
            slots,
            collect,
            seen: Default::default(),
            first_rank: at
                .outer
                .map_or(0, |part| part.first_rank + part.object.fields.len() as u32),
            next_flattened: Cell::new(0),
        }
    }

    /// This part and those that called it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn all(&self) -> impl Iterator<Item = &Part<'_>> {
        std::iter::successors(Some(self), |part| part.at.outer)
    }

    pub(super) fn take_flattened(&self) -> Option<usize> {
        let fields = self.object.fields;
        let index = (self.next_flattened.get()..fields.len()).find(|&index| fields[index].flatten);
        self.next_flattened.set(index.map_or(fields.len(), |index| index + 1));
        index
    }

    /// Marks those of the first 64 fields whose bits are set.
    #[inline]
    pub(super) fn see_all(&self, bits: u64) {
        self.seen[0].set(bits);
    }

    /// Which of the first 64 fields have been seen.
    pub(super) fn first_seen(&self) -> u64 {
        self.seen[0].get()
    }

    /// Marks a field as seen, and says whether it was before.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn see(&self, index: usize) -> bool {
        let (word, bit) = (&self.seen[index / 64 % self.seen.len()], 1 << (index % 64));
        word.replace(word.get() | bit) & bit != 0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn slot(&self, index: usize) -> &dyn Fill {
        self.slots.get(index).copied().unwrap_or(&())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn field_at<'b>(&'b self, index: usize, node: Node<'b>) -> At<'b> {
        let field = &self.object.fields[index];
        self.at.child(node, &field.shape, Step::Field(field, self.first_rank + index as u32))
    }

    /// The tagged union that this part is a variant of.
    pub(super) fn union(&self) -> Option<&At<'_>> {
        self.at
            .parent
            .filter(|parent| matches!(self.at.step, Step::Same) && parent.shape.is_tagged())
    }
}
