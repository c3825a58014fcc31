//! One pass over a call that checks it against its shape and builds the Rust value.
//!
//! Every reader returns `None` after reporting a problem, and consumes its value either way, so
//! that its caller can go on to find the other problems.
//!
//! Inlining is forced in optimised builds only. In a debug build it would swell the frames, and
//! 128 levels of nesting must fit a 2 MiB stack.

mod array;
mod at;
mod call;
mod convert;
mod cursor;
mod dynamic;
mod given;
mod keys;
mod lanes;
mod map;
mod object;
mod parsed;
mod part;
mod plain;
mod repair;
mod scalar;
mod slot;
mod source;
mod undeclared;
mod union;
mod unique;
mod untagged;

pub use at::At;
pub(crate) use at::{Node, Step};
pub(crate) use call::{check_output, no_arguments, or_no_arguments, read_call};
pub use convert::{RunWithin, Validation, deserialize};
use cursor::Cursor;
pub use given::{Given, Located};
pub(crate) use keys::{Hints, same_key};
pub use map::Entries;
pub use slot::{Fill, Slot};
pub(crate) use source::Token;
#[cfg(feature = "raw-schema")]
pub(crate) use undeclared::HOST_ARGUMENT;

use crate::report::{Findings, Problem, ProblemKind};
use crate::shape::Shape;

/// What a call is forgiven.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mode {
    /// Nothing.
    Exact,
    /// What hosts do and models cannot undo, and the author's aliases.
    Default,
    /// Also values that were sent as strings.
    Lenient,
}

/// The state of one pass.
pub struct Decoder<'t> {
    cursor: Cursor<'t>,
    pub(crate) mode: Mode,
    pub(crate) findings: Findings,
    /// Set when reading on would tell nothing more.
    pub(crate) stopped: bool,
    /// Only a verdict is wanted: the first problem stops the pass, and is not recorded.
    trying: bool,
    /// A lane has failed, so the rest of a parsed call is checked but not built: a lane that starts
    /// now gives `None` even for a valid value.
    pub(crate) discards: bool,
    /// Items are being read again to compare them, as sent and with no further `unique` checks.
    comparing: bool,
    /// The value was unwrapped from a string, which happens only once.
    unwrapped: bool,
    /// A default is being read, whose problems are not the sender's doing.
    pub(crate) defaulting: bool,
    /// This is a result, whose bad values must not reach the client.
    pub(crate) is_output: bool,
    verdicts: untagged::Verdicts,
}

impl<'t> Decoder<'t> {
    #[inline]
    fn new(text: &'t str, mode: Mode) -> Self {
        Self {
            cursor: Cursor::new(text),
            mode,
            findings: Findings::default(),
            stopped: false,
            trying: false,
            discards: false,
            comparing: false,
            unwrapped: false,
            defaulting: false,
            is_output: false,
            verdicts: untagged::Verdicts::default(),
        }
    }

    /// Records a problem, unless only a verdict is wanted.
    #[cold]
    pub(crate) fn report<T>(
        &mut self,
        at: &At<'_>,
        kind: ProblemKind,
        message: impl FnOnce(&Self) -> String,
    ) -> Option<T> {
        if self.trying || self.stopped {
            self.stopped = true;
        } else {
            let mut message = message(self);
            if self.defaulting {
                message.insert_str(0, "send a value, since the server's default is not valid: ");
            }
            let problem = Problem::new(at, kind, message);
            self.stopped = !self.findings.add(problem);
        }
        None
    }

    /// Ends the pass with a problem that makes every other beside the point.
    #[cold]
    fn abort<T>(&mut self, kind: ProblemKind, message: String) -> Option<T> {
        self.findings.replace_all(Problem::new(
            &At::root(Node::Absent, &Shape::ANY),
            kind,
            message,
        ));
        self.stopped = true;
        None
    }

    /// `None` once the pass has stopped.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn goes_on(&self) -> Option<()> {
        (!self.stopped).then_some(())
    }

    /// Runs `read` for its answer alone, and leaves the text where it was.
    pub(crate) fn trial<T>(
        &mut self,
        mode: Mode,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let (start, outer) = (self.position(), (self.mode, self.trying, self.stopped));
        (self.mode, self.trying, self.stopped) = (mode, true, self.findings.is_final());
        let answer = read(self);
        (self.mode, self.trying, self.stopped) = outer;
        self.stopped |= self.findings.is_final();
        self.seek(start);
        answer
    }

    /// Whether the value fits its shape in `mode`.
    fn accepts(&mut self, at: &At<'_>, mode: Mode) -> bool {
        self.trial(mode, |decoder| decoder.check(&at.alone())).is_some()
    }
}
