//! The public errors.

use std::fmt;

use serde_json::Value;

use super::{Findings, Problem};
use crate::encode::call_result;
use crate::limits;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Report {
    tool: &'static str,
    pub(super) problems: Vec<Problem>,
    /// More were found than are listed.
    pub(super) more: bool,
    /// The one problem listed ended the pass.
    pub(super) is_final: bool,
}

impl Report {
    #[cold]
    fn new(tool: &'static str, findings: Findings) -> Box<Self> {
        let mut report = findings.0.unwrap_or_default();
        report.tool = tool;
        // Text and `Value` give their keys in different orders.
        report.problems.sort_by(|a, b| a.path.cmp(&b.path));
        let mut room = limits::ERROR_BYTES - tool.len() - 128;
        let fitting = report.problems.iter().take_while(|problem| {
            let line = "\n- ".len() + problem.pieces().map(str::len).iter().sum::<usize>();
            room.checked_sub(line).map(|left| room = left).is_some()
        });
        let fitting = fitting.count();
        report.more |= fitting < report.problems.len();
        report.problems.truncate(fitting);
        report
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
