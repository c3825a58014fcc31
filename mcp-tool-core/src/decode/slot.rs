use std::cell::Cell;

use super::{At, Decoder};
use crate::types::McpInput;

/// Where the decoder puts one field of a value that is being built.
///
/// A derive lists its slots and the loop over keys lives here, so there is little to compile.
pub struct Slot<T>(Cell<Option<T>>);

/// A slot that is filled by a function, rather than by its type's own `read_input`.
pub struct SlotWith<T, F>(pub Slot<T>, F);

impl<T> Slot<T> {
    /// A slot for a type that reads itself.
    #[inline]
    pub fn empty() -> Self {
        Self(Cell::new(None))
    }

    /// A slot for `read` to fill.
    #[inline]
    pub fn with<F: Fn(&mut Decoder<'_>, &At<'_>) -> Option<T>>(read: F) -> SlotWith<T, F> {
        SlotWith(Self::empty(), read)
    }

    /// The value, which a successful read has left in every slot that is not skippable.
    #[inline]
    pub fn take(self) -> T {
        self.filled().expect("the decoder fills every required slot")
    }

    /// The value, if its key was there.
    #[inline]
    pub fn filled(self) -> Option<T> {
        self.0.into_inner()
    }
}

/// A slot of any type.
pub trait Fill {
    /// Reads the value into the slot.
    fn fill(&self, decoder: &mut Decoder<'_>, at: &At<'_>) -> Option<()>;
}

impl<T: McpInput> Fill for Slot<T> {
    fn fill(&self, decoder: &mut Decoder<'_>, at: &At<'_>) -> Option<()> {
        self.0.set(Some(T::read_input(decoder, at)?));
        Some(())
    }
}

impl<T, F: Fn(&mut Decoder<'_>, &At<'_>) -> Option<T>> Fill for SlotWith<T, F> {
    fn fill(&self, decoder: &mut Decoder<'_>, at: &At<'_>) -> Option<()> {
        self.0.0.set(Some((self.1)(decoder, at)?));
        Some(())
    }
}

/// Checks a value that nothing keeps, such as a tag.
impl Fill for () {
    fn fill(&self, decoder: &mut Decoder<'_>, at: &At<'_>) -> Option<()> {
        decoder.check(at)
    }
}
