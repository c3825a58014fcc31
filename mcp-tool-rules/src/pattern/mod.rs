//! The dialect of `pattern`: what JavaScript compiles under its `u` flag, as clients do, less
//! lookaround and backreferences, which cannot be checked in linear time.
//!
//! The `regex` crate runs a pattern, but reads the same text differently: its `\d` holds every
//! script's digits, its `\<` is a word boundary, and its `[a&&b]` is empty. So [`Pattern::new`]
//! reads JavaScript's grammar, and writes out each piece in a form that has one meaning.

mod atom;
mod class;
mod escape;
#[cfg(feature = "matcher")]
mod matcher;
mod property;
mod reader;
mod runs;
mod structure;
#[cfg(feature = "matcher")]
mod to_runs;
mod unicode_names;

use std::fmt;

#[cfg(feature = "matcher")]
pub use matcher::Matcher;
pub use runs::{AsciiSet, Run};

/// A pattern that means the same to a client and to the library.
#[derive(Clone, Debug)]
pub struct Pattern {
    published: String,
    regex: String,
}

impl Pattern {
    /// Reads `source`, in linear time. Only a `Matcher` can tell whether the library can run it.
    ///
    /// One slip is mended in silence: a needless escape such as `\@`. So JavaScript compiles
    /// `source` as it stands only if it equals [`published`](Self::published).
    pub fn new(source: &str) -> Result<Self, Error> {
        let mut reader = reader::Reader::new(source);
        let (regex, needs_backtracking) = match structure::translate(&mut reader) {
            Ok(translation) => (translation.regex, translation.needs_backtracking),
            Err(reason) => return Err(Error::Syntax(reason)),
        };
        match reader.finish() {
            (portable, Some(reason)) => Err(Error::Spelling { reason, portable }),
            _ if needs_backtracking => Err(Error::Backtracking),
            (published, None) => Ok(Self { published, regex }),
        }
    }

    /// The text for a schema.
    pub fn published(&self) -> &str {
        &self.published
    }

    /// The same pattern in the syntax of the `regex` crate.
    pub fn regex(&self) -> &str {
        &self.regex
    }
}

/// Why a pattern is refused. `Display` gives the cause and the way out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// Clients cannot compile it, for this reason.
    Syntax(String),
    /// Clients cannot compile it, but it is clear what was meant.
    Spelling {
        /// The first thing that is wrong.
        reason: String,
        /// The whole pattern, as JavaScript spells it.
        portable: String,
    },
    /// It is good JavaScript, with lookaround or a backreference.
    Backtracking,
    /// It is good JavaScript, but repeats or nests more than the library runs.
    TooLarge,
    /// It is good JavaScript, but would not mean the same everywhere, for this reason.
    Unenforceable(&'static str),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const INVALID: &str = "JavaScript clients cannot compile this pattern";
        match self {
            Self::Syntax(reason) => write!(f, "{INVALID}: {reason}"),
            Self::Spelling { reason, portable } => {
                write!(f, "{INVALID}: {reason}; write `{portable}`")
            }
            Self::Backtracking => f.write_str(
                "lookaround and backreferences cannot be checked in linear time; \
                 rewrite the pattern without them, or check that part with `validate`",
            ),
            Self::Unenforceable(reason) => write!(f, "this pattern cannot be enforced: {reason}"),
            Self::TooLarge => f.write_str(
                "this pattern cannot be enforced: it repeats so much that it takes over 10 MiB once \
                 compiled, or nests too deeply; simplify it, or use `validate`",
            ),
        }
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests;
