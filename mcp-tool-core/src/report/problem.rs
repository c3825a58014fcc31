//! One problem with a call or a result.

use std::fmt;

use super::path::Path;
use super::quote::one_line;
use crate::decode::{At, Step};

/// One thing that is wrong with a call or a result.
#[derive(Clone, PartialEq, Eq)]
pub struct Problem {
    kind: ProblemKind,
    pub(super) path: Path,
    /// The message, the readable path and the pointer, in one allocation.
    text: String,
    path_start: usize,
    pointer_start: usize,
}

impl Problem {
    pub(crate) fn new(at: &At<'_>, kind: ProblemKind, message: String) -> Self {
        let (mut text, path) = (one_line(message), Path::of(at));
        if at.ancestors().any(|at| matches!(at.step, Step::Key(_))) {
            text.insert_str(0, "bad key: ");
        }
        let path_start = text.len();
        text.reserve(32);
        path.push_readable(&mut text);
        let pointer_start = text.len();
        path.push_pointer(&mut text);
        Self { kind, path, text, path_start, pointer_start }
    }

    /// Where the problem is, as a JSON Pointer such as `/filters/2/year`.
    ///
    /// It stops short of a key that is sensitive or longer than 1 KiB.
    pub fn pointer(&self) -> &str {
        &self.text[self.pointer_start..]
    }

    /// What kind of rule was broken.
    pub fn kind(&self) -> ProblemKind {
        self.kind
    }

    /// What was expected, what came, and the fix where there is one.
    pub fn message(&self) -> &str {
        &self.text[..self.path_start]
    }

    pub(super) fn pieces(&self) -> [&str; 3] {
        let path = &self.text[self.path_start..self.pointer_start];
        [path, if path.is_empty() { "" } else { ": " }, self.message()]
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Problem")
            .field("pointer", &self.pointer())
            .field("kind", &self.kind)
            .field("message", &self.message())
            .finish()
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pieces().into_iter().try_for_each(|piece| f.write_str(piece))
    }
}

/// The kind of a [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ProblemKind {
    /// The text is not JSON.
    Syntax,
    /// The value is nested too deeply, or its text is too long.
    Limit,
    /// A required key is absent.
    Missing,
    /// A key is not declared.
    Unknown,
    /// A key is given twice, perhaps under an alias.
    Repeated,
    /// The value is of the wrong JSON type.
    WrongType,
    /// A number is out of bounds, or its Rust type cannot hold it.
    OutOfRange,
    /// A number breaks `multiple_of`.
    NotMultiple,
    /// A string, an array or a map is too short or too long.
    Length,
    /// A string does not match its `pattern`.
    Pattern,
    /// A string is not in its `format`.
    Format,
    /// The value is not one of those listed.
    NotAllowed,
    /// An item equals an earlier one.
    NotUnique,
    /// The value fits no variant of an enum.
    NoVariant,
    /// A result holds NaN or an infinity.
    NotFinite,
    /// The author's own code, or a hand-written schema, refused the value.
    Invalid,
}
