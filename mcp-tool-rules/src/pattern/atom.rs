//! What matches one character, and how the `regex` crate spells it.

pub(super) enum Atom {
    /// A code point. JavaScript allows half of a surrogate pair, which no Rust string holds.
    Character(u32),
    /// In the syntax of the `regex` crate, and good both inside a class and outside one.
    Set(String),
}

/// The set without members.
pub(super) const NOTHING: &str = r"[^\x{0}-\x{10FFFF}]";

impl Atom {
    pub(super) fn into_regex(self) -> String {
        match self {
            Self::Character(code) => match char::from_u32(code) {
                Some(plain) if plain.is_ascii_alphanumeric() => plain.into(),
                Some(_) => format!(r"\x{{{code:X}}}"),
                None => NOTHING.to_owned(),
            },
            Self::Set(set) => set,
        }
    }
}

/// The members of a class for the code points from `first` to `last`, less the surrogates.
pub(super) fn range(first: u32, last: u32) -> String {
    let first = if char::from_u32(first).is_some() { first } else { 0xE000 };
    let last = if char::from_u32(last).is_some() { last } else { 0xD7FF };
    if first > last {
        return NOTHING.to_owned();
    }
    format!("{}-{}", Atom::Character(first).into_regex(), Atom::Character(last).into_regex())
}

/// Opens a class of all but its members. The `regex` crate's `[^` would let U+D7FF and U+E000
/// through when one range ends at the first and another starts at the second.
pub(super) const COMPLEMENT: &str = r"[\x{0}-\x{10FFFF}--";

pub(super) fn complement(members: &str) -> String {
    format!("{COMPLEMENT}[{members}]]")
}
