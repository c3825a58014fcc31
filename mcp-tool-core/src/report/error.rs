//! The public errors.

use std::cmp::Ordering;
use std::fmt;

use serde_json::{Map, Value};

use super::problem::Problem;
use crate::limits;
use crate::text::floor_boundary;

/// The problems that have been found so far.
#[derive(Default)]
pub(crate) struct Problems {
    listed: Vec<Problem>,
    /// More were found than are listed.
    more: bool,
}

impl Problems {
    pub(crate) fn add(&mut self, problem: Problem) {
        if self.has_final() {
            return;
        }
        if problem.is_final {
            *self = Self::default();
        }
        self.more = self.listed.len() == limits::PROBLEMS;
        if !self.more {
            self.listed.push(problem);
        }
    }

    /// Whether another problem would change nothing.
    pub(crate) fn is_complete(&self) -> bool {
        self.more || self.has_final()
    }

    fn has_final(&self) -> bool {
        self.listed.first().is_some_and(|problem| problem.is_final)
    }

    pub(crate) fn len(&self) -> usize {
        self.listed.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    /// Forgets all but the first `count`. A final problem stays.
    pub(crate) fn truncate(&mut self, count: usize) {
        if !self.has_final() {
            self.listed.truncate(count);
            self.more = false;
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Report {
    tool: Box<str>,
    problems: Vec<Problem>,
    /// More were found than are listed.
    more: bool,
}

impl Report {
    #[cold]
    fn new(tool: &str, Problems { listed, more }: Problems) -> Box<Self> {
        assert!(!listed.is_empty(), "a value is refused only with a problem");
        // The name may be the one that the client called, whatever that was.
        let tool = tool[..floor_boundary(tool, 128)].into();
        let mut report = Box::new(Self { tool, problems: listed, more });
        // Text and `Value` give their keys in different orders.
        report.problems.sort_by(|a, b| {
            let by_message = || {
                if a.path.hides_a_key() { a.message().cmp(b.message()) } else { Ordering::Equal }
            };
            a.path.cmp(&b.path).then_with(by_message)
        });
        report.fit();
        report
    }

    /// Leaves out the problems for which the text has no room.
    fn fit(&mut self) {
        let mut room = limits::ERROR_BYTES - self.tool.len() - 128;
        let fitting = self.problems.iter().take_while(|problem| {
            let line = "\n- ".len() + problem.pieces().map(str::len).iter().sum::<usize>();
            room.checked_sub(line).map(|left| room = left).is_some()
        });
        let fitting = fitting.count();
        self.more |= fitting < self.problems.len();
        self.problems.truncate(fitting);
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, heading: &str) -> fmt::Result {
        // One piece, since `to_string` would otherwise grow its buffer several times.
        let mut text = String::with_capacity(128 * (self.problems.len() + 1));
        text.extend([heading, " ", &self.tool, ":"]);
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

    /// A client's answer to a form, where the form does not allow it.
    InvalidAnswer: "Invalid answer to"
}

impl InvalidArguments {
    pub(crate) fn new(tool: &str, problems: Problems) -> Self {
        Self(Report::new(tool, problems))
    }

    /// The same problems, under another name.
    #[cold]
    pub(crate) fn renamed(self, tool: &str) -> Self {
        Self::new(tool, Problems { listed: self.0.problems, more: self.0.more })
    }
}

impl InvalidOutput {
    pub(crate) fn new(tool: &str, problems: Problems) -> Self {
        Self(Report::new(tool, problems))
    }
}

/// An answer is written out as a result is, and then read as a call is.
impl InvalidAnswer {
    pub(crate) fn unwritable(error: InvalidOutput) -> Self {
        Self(error.0)
    }

    pub(crate) fn unreadable(error: InvalidArguments) -> Self {
        Self(error.0)
    }
}

/// A `CallToolResult` with at most one text block, and at most one more member.
pub(crate) fn call_result(text: Option<String>, member: Option<(&str, Value)>) -> Value {
    let block = |text: String| {
        let mut block = Map::new();
        block.insert("type".to_owned(), "text".into());
        block.insert("text".to_owned(), text.into());
        Value::Object(block)
    };
    let mut result = Map::new();
    result.insert("resultType".to_owned(), "complete".into());
    result
        .insert("content".to_owned(), text.map_or_else(Vec::new, |text| vec![block(text)]).into());
    if let Some((key, value)) = member {
        result.insert(key.to_owned(), value);
    }
    Value::Object(result)
}
