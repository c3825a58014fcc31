use std::cell::Cell;

use super::{At, Decoder};

/// Where the decoder puts one field of a value that is being built.
///
/// A derive lists its slots and the loop over keys lives here, so there is little to compile.
pub struct Slot<T, F> {
    value: Cell<Option<T>>,
    read: F,
}

impl<T, F: Fn(&mut Decoder<'_>, &At<'_>) -> Option<T>> Slot<T, F> {
    /// An empty slot, for `read` to fill.
    #[inline]
    pub fn new(read: F) -> Self {
        Self { value: Cell::new(None), read }
    }
}

impl<T, F> Slot<T, F> {
    /// The value, which a successful read has left in every slot that is not skippable.
    #[inline]
    pub fn take(self) -> T {
        self.filled().expect("the decoder fills every required slot")
    }

    /// The value, if its key was there.
    #[inline]
    pub fn filled(self) -> Option<T> {
        self.value.into_inner()
    }
}

/// A slot of any type.
pub trait Fill {
    /// Reads the value into the slot.
    fn fill(&self, decoder: &mut Decoder<'_>, at: &At<'_>) -> Option<()>;
}

impl<T, F: Fn(&mut Decoder<'_>, &At<'_>) -> Option<T>> Fill for Slot<T, F> {
    fn fill(&self, decoder: &mut Decoder<'_>, at: &At<'_>) -> Option<()> {
        self.value.set(Some((self.read)(decoder, at)?));
        Some(())
    }
}

/// Checks a value that nothing keeps, such as a tag.
impl Fill for () {
    fn fill(&self, decoder: &mut Decoder<'_>, at: &At<'_>) -> Option<()> {
        decoder.check(at)
    }
}
