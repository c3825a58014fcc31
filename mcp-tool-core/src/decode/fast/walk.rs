//! What a value's place in the call means for reading it.

use crate::decode::Mode;

/// Handed down from each value to those inside it.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub struct Walk {
    /// How many more levels of containers may be entered.
    levels: u8,
    pub(super) mode: Mode,
    pub(super) strings: Strings,
    /// The value is flattened into an object that other fields share.
    pub(super) is_flattened: bool,
}

/// What becomes of the strings of an owned `Value`.
///
/// The reference decoder needs the call whole, so none is moved while anything could still give up.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strings {
    Copy,
    /// The whole call has been checked.
    Move,
    /// This is a struct at the root, which checks all its members and then moves them.
    CheckThenMove,
}

impl Walk {
    /// Far below the nesting limit, which is the reference decoder's to test. This also bounds
    /// how often looking ahead can pass over the same text.
    const LEVELS: u8 = 32;

    #[inline]
    pub(in crate::decode) const fn root(mode: Mode) -> Self {
        Self { levels: Self::LEVELS, mode, strings: Strings::Copy, is_flattened: false }
    }

    #[inline]
    pub(super) fn with(self, strings: Strings) -> Self {
        Self { strings, ..self }
    }

    #[inline]
    pub(super) fn flattened(self) -> Self {
        Self { is_flattened: true, ..self }
    }

    #[inline]
    pub(super) fn exactly(self) -> Self {
        Self { mode: Mode::Exact, ..self }
    }

    /// Whether strings may have been moved out of the call.
    #[inline]
    pub(in crate::decode) fn moves(self) -> bool {
        self.strings == Strings::Move
    }

    /// Panics rather than let a call that has lost its strings be read again. That would be our bug.
    #[cold]
    pub(in crate::decode) fn gave_up(self) {
        assert!(!self.moves(), "the fast path reads what it has checked");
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
