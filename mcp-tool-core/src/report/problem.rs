//! One problem with a call or a result.

use std::fmt;

use super::explain::explain;
use super::location::{Location, Step};
use super::path::Path;
use super::quote::one_line;
use super::violation::{Origin, ProblemKind, Violation};

/// One thing that is wrong with a call or a result.
#[derive(Clone, PartialEq, Eq)]
pub struct Problem {
    kind: ProblemKind,
    /// It makes every other problem beside the point.
    pub(super) is_final: bool,
    pub(super) path: Path,
    /// The message, the readable path and the pointer, in one allocation.
    text: String,
    path_start: usize,
    pointer_start: usize,
}

impl Problem {
    pub(crate) fn new(location: &Location<'_>, origin: Origin, violation: Violation<'_>) -> Self {
        let (kind, is_final) = (violation.kind(), violation.is_final());
        let location = if is_final { &Location::root(location.shape) } else { location };
        let (mut text, path) = (explain(location, origin, violation), Path::of(location));
        if origin == Origin::Default && !is_final {
            text.insert_str(0, "send a value, since the server's default is not valid: ");
        }
        text = one_line(text);
        if location.ancestors().any(|it| matches!(it.step, Step::Key(_))) {
            text.insert_str(0, "bad key: ");
        }
        let path_start = text.len();
        text.reserve(32);
        path.push_readable(&mut text);
        let pointer_start = text.len();
        path.push_pointer(&mut text);
        Self { kind, is_final, path, text, path_start, pointer_start }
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
