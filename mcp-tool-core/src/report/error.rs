//! The public errors.

use std::fmt;

use serde_json::Value;

use super::path::Path;
use super::{Findings, Found};
use crate::encode::call_result;
use crate::limits;

/// One thing that is wrong with a call or a result.
#[derive(Clone, PartialEq, Eq)]
pub struct Problem {
    kind: ProblemKind,
    /// The message, the readable path and the pointer, in one allocation.
    text: String,
    path_start: usize,
    pointer_start: usize,
}

impl Problem {
    pub(super) fn new(kind: ProblemKind, mut text: String, path: &Path) -> Self {
        let path_start = text.len();
        text.reserve(32);
        path.push_readable(&mut text);
        let pointer_start = text.len();
        path.push_pointer(&mut text);
        Self { kind, text, path_start, pointer_start }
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

    fn pieces(&self) -> [&str; 3] {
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

#[derive(Clone, Debug, PartialEq, Eq)]
struct Report {
    tool: &'static str,
    problems: Vec<Problem>,
    more: bool,
}

impl Report {
    #[cold]
    fn new(tool: &'static str, findings: Findings) -> Box<Self> {
        let Found { mut list, mut more, .. } = *findings.0.unwrap_or_default();
        // Text and `Value` give their keys in different orders.
        list.sort_by(|a, b| a.path.cmp(&b.path));
        let mut problems: Vec<_> = list.drain(..).map(|finding| finding.problem).collect();
        let mut room = limits::ERROR_BYTES - tool.len() - 128;
        let fitting = problems.iter().take_while(|problem| {
            let line = problem.pointer_start + "\n- : ".len();
            room.checked_sub(line).map(|left| room = left).is_some()
        });
        let fitting = fitting.count();
        more |= fitting < problems.len();
        problems.truncate(fitting);
        Box::new(Self { tool, problems, more })
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, heading: &str) -> fmt::Result {
        // One piece, since `to_string` would otherwise grow its buffer several times.
        let mut text = String::with_capacity(128 * (self.problems.len() + 1));
        text.extend([heading, " ", self.tool, ":"]);
        for problem in &self.problems {
            text.push_str("\n- ");
            text.extend(problem.pieces());
        }
        if self.more {
            text.push_str("\nThere are more problems than these.");
        }
        f.write_str(&text)
    }
}

macro_rules! errors {
    ($($(#[$doc:meta])+ $name:ident: $heading:literal)+) => {$(
        $(#[$doc])+
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct $name(Box<Report>);

        impl $name {
            pub(crate) fn new(tool: &'static str, findings: Findings) -> Self {
                Self(Report::new(tool, findings))
            }

            /// The problems: at least one, and at most 20.
            pub fn problems(&self) -> &[Problem] {
                &self.0.problems
            }

            /// A `CallToolResult` with `isError: true` and this error's text.
            pub fn to_result(&self) -> Value {
                call_result(Some(self.to_string()), Some(("isError", true.into())))
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.write(f, $heading)
            }
        }

        impl std::error::Error for $name {}
    )+};
}

errors! {
    /// A call that the tool's input schema does not allow.
    ///
    /// Its text is written for the model that must correct the call, and stays under 4 KiB.
    InvalidArguments: "Invalid arguments for"

    /// A result that the tool's output schema does not allow: a fault in the server.
    ///
    /// Its text names the fields and the rules, and quotes none of the values.
    InvalidOutput: "Invalid result from"
}
