//! What a value's place in the call means for reading it.

use crate::decode::Mode;

/// Handed down from each value to those inside it.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub struct Walk {
    /// How many more levels of containers may be entered.
    levels: u8,
    pub(super) mode: Mode,
    /// The value is flattened into an object that other fields share.
    pub(super) is_flattened: bool,
}

impl Walk {
    /// Far below the nesting limit, which is the reference decoder's to test. This also bounds
    /// how often looking ahead can pass over the same text.
    const LEVELS: u8 = 32;

    #[inline]
    pub(in crate::decode) const fn root(mode: Mode) -> Self {
        Self { levels: Self::LEVELS, mode, is_flattened: false }
    }

    #[inline]
    pub(super) fn flattened(self) -> Self {
        Self { is_flattened: true, ..self }
    }

    #[inline]
    pub(super) fn exactly(self) -> Self {
        Self { mode: Mode::Exact, ..self }
    }

    #[inline]
    pub(super) fn is_root(self) -> bool {
        self.levels == Self::LEVELS
    }

    /// The levels left to a value that must have its object to itself.
    #[inline]
    pub(super) fn levels(self) -> Option<u8> {
        (!self.is_flattened).then_some(self.levels)
    }

    #[inline]
    pub(super) fn inside(self) -> Option<Self> {
        Some(Self { levels: self.levels.checked_sub(1)?, is_flattened: false, ..self })
    }
}
