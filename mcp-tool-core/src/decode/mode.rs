//! What a call is forgiven.

/// What a call is forgiven. Each mode forgives all that the one before it does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// Nothing.
    Exact,
    /// The author's aliases. No tool has this mode: an untagged enum tries its variants in it,
    /// before it forgives what a host did.
    #[doc(hidden)]
    Aliases,
    /// Serde's aliases, and what hosts do and models cannot undo: null for an absent argument, and
    /// keys of their own.
    #[default]
    Default,
    /// Values that cannot be valid as they are, and can be repaired without loss, such as `"5"` for 5.
    Lenient,
    /// The same for an argument with a header, which a prompt does not send. No tool has this mode.
    #[doc(hidden)]
    Prompt,
}

impl Mode {
    /// Whether `sent` is `name`, or one of its aliases that this mode reads.
    pub(super) fn matches(self, sent: &str, name: &str, aliases: &[&str]) -> bool {
        sent == name || (self >= Self::Aliases && aliases.contains(&sent))
    }

    /// Whether null counts as absent, for an optional argument that does not allow it.
    #[inline]
    pub(super) fn forgives_null(self) -> bool {
        self >= Self::Default
    }

    /// Whether `key` is one that some host is known to add to the arguments of every tool.
    pub(super) fn drops_argument(self, key: &str) -> bool {
        self >= Self::Default && matches!(key, "wait_for_previous" | "toolCallId")
    }
}

/// What a running server forgives, for one tool or for all of them.
#[derive(Clone, Debug, Default)]
pub struct Tolerance {
    /// `None` leaves it to the type.
    pub mode: Option<Mode>,
    /// Further undeclared arguments to drop, in any mode.
    pub dropped_keys: Vec<String>,
}

impl Tolerance {
    /// Forgives nothing more.
    pub const NONE: &Self = &Self { mode: None, dropped_keys: Vec::new() };
}
