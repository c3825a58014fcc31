use std::cell::Cell;

use super::{At, Decoder, Given, Located};
use crate::shape::{Field, Presence};
use crate::types::McpInput;

/// Where the decoder puts one field of a value that is being built.
///
/// A derive lists its slots and the loop over keys lives here, so there is little to compile.
pub struct Slot<T>(Cell<Option<T>>);

/// A slot that is filled by a function, rather than by its type's own `read_input`.
pub struct SlotWith<T, F>(pub Slot<T>, F);

impl<T> Slot<T> {
    /// A slot for a type that reads itself.
    #[allow(clippy::declare_interior_mutable_const)]
    pub const EMPTY: Self = Self(Cell::new(None));

    /// A slot for `read` to fill.
    #[inline]
    pub fn with<F>(read: F) -> SlotWith<T, F>
    where
        F: Fn(&mut Decoder<'_>, &At<'_>, &mut Located) -> Option<T>,
    {
        SlotWith(Self::EMPTY, read)
    }

    /// The value, which a successful read has left in every slot that is not skippable.
    ///
    /// It cannot unwind, which spares each derived type the code to clean up after it.
    #[inline]
    #[allow(improper_ctypes_definitions)]
    pub extern "C" fn take(&self) -> T {
        let Some(value) = self.filled() else { unfilled() };
        value
    }

    /// The value, if its key was there.
    #[inline]
    pub fn filled(&self) -> Option<T> {
        self.0.take()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(&self, value: T) {
        // A repeated key is refused unread, so there is nothing to drop.
        std::mem::forget(self.0.replace(Some(value)));
    }
}

#[cold]
extern "C" fn unfilled() -> ! {
    unreachable!("the decoder fills every required slot")
}

/// A slot of any type.
pub trait Fill {
    /// Reads the value into the slot.
    fn fill(&self, decoder: &mut Decoder<'_>, at: &At<'_>) -> Option<()>;

    /// Fills the slot of a field that was left out, if that takes only `None` or a plain default.
    fn fill_absent(&self, _: &Decoder<'_>, _: &Field) -> bool {
        false
    }
}

/// A slot that can also take a value that is given as a `G`.
pub trait FillFrom<G: Given>: Fill {
    /// Reads `given` into the slot, and says whether it passed. `None` leaves it unread.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fill_from(&self, decoder: &mut Decoder<'_>, at: &At<'_>, given: &mut G) -> Option<bool> {
        Some(given.located(at, |at| self.fill(decoder, at)).is_some())
    }
}

/// The slots as the decoder's methods take them.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn shared<G: Given, const N: usize>(slots: [&dyn FillFrom<G>; N]) -> [&dyn Fill; N] {
    let (mut shared, mut index) = ([&() as &dyn Fill; N], 0);
    while index < N {
        shared[index] = slots[index];
        index += 1;
    }
    shared
}

impl<T: McpInput> Fill for Slot<T> {
    fn fill(&self, decoder: &mut Decoder<'_>, at: &At<'_>) -> Option<()> {
        T::read_input(decoder, at, &mut Located).map(|value| self.put(value))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fill_absent(&self, decoder: &Decoder<'_>, field: &Field) -> bool {
        match (field.presence, field.shape.notes.default) {
            (Presence::Optional, _) => T::NONE.map(|none| self.put(none)).is_some(),
            (Presence::Defaulted, Some(default)) if T::IS_SCALAR && !decoder.discards => {
                T::read_plain(decoder, &field.shape, &mut default.to_json(), |it| self.put(it))
            }
            _ => false,
        }
    }
}

impl<G: Given, T: McpInput> FillFrom<G> for Slot<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fill_from(&self, decoder: &mut Decoder<'_>, at: &At<'_>, given: &mut G) -> Option<bool> {
        match T::IS_SCALAR {
            // A scalar that is not plain is left to one call for all fields, which saves code.
            true => {
                T::read_plain(decoder, at.shape, given, |value| self.put(value)).then_some(true)
            }
            false => Some(T::read_input(decoder, at, given).map(|value| self.put(value)).is_some()),
        }
    }
}

impl<T, F: Fn(&mut Decoder<'_>, &At<'_>, &mut Located) -> Option<T>> Fill for SlotWith<T, F> {
    fn fill(&self, decoder: &mut Decoder<'_>, at: &At<'_>) -> Option<()> {
        (self.1)(decoder, at, &mut Located).map(|value| self.0.put(value))
    }
}

impl<G: Given, T, F> FillFrom<G> for SlotWith<T, F> where Self: Fill {}

/// Checks a value that nothing keeps, such as a tag.
impl Fill for () {
    fn fill(&self, decoder: &mut Decoder<'_>, at: &At<'_>) -> Option<()> {
        decoder.check(at)
    }
}

impl<G: Given> FillFrom<G> for () {}
