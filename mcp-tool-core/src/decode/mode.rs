//! What a call is forgiven.

/// What a call is forgiven. Each mode forgives all that the one before it does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    /// Nothing.
    Exact,
    /// The author's aliases. No tool has this mode: an untagged enum tries its variants in it,
    /// before it forgives what a host did.
    Aliases,
    /// What hosts do and models cannot undo: null for an absent argument, and keys of their own.
    Default,
    /// Values that were sent as strings.
    Lenient,
    /// The same for an argument with a header, which a prompt does not send. No tool has this mode.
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

    /// Whether `key` is one that a host adds to the arguments of every tool, as Gemini CLI does.
    pub(super) fn drops_argument(self, key: &str) -> bool {
        self >= Self::Default && key == "wait_for_previous"
    }
}
