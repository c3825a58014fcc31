//! One pass over a call that checks it against its shape and builds the Rust value.
//!
//! Every reader returns `None` after reporting a problem, and consumes its value either way, so
//! that its caller can go on to find the other problems.
//!
//! Inlining is forced in optimised builds only. In a debug build it would swell the frames, and
//! 128 levels of nesting must fit a 2 MiB stack.

mod array;
mod at;
mod convert;
mod cursor;
mod dynamic;
mod given;
mod keys;
mod lanes;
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

use std::convert::identity;

use serde_json::Value;

pub use at::At;
pub(crate) use at::{Node, Step};
pub use convert::{RunWithin, Validation, deserialize};
use cursor::Cursor;
pub use given::{Entries, Given, Located};
pub(crate) use keys::Hints;
use parsed::Parsed;
pub use slot::{Fill, Slot};
pub(crate) use source::Token;
#[cfg(feature = "raw-schema")]
pub(crate) use undeclared::HOST_ARGUMENT;

use crate::limits;
use crate::report::{Finding, Findings, InvalidArguments, ProblemKind};
use crate::shape::Shape;
use crate::tool::McpTool;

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
    /// A parsed call has failed, so its strings are checked but no longer copied.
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
            let finding = Finding::new(at, kind, message);
            self.stopped = !self.findings.add(finding);
        }
        None
    }

    /// Ends the pass with a problem that makes every other beside the point.
    #[cold]
    fn abort<T>(&mut self, kind: ProblemKind, message: String) -> Option<T> {
        self.findings.replace_all(Finding::new(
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

    /// What was read, if nothing was wrong with it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn outcome<T, E>(
        &mut self,
        read: Option<T>,
        error: impl FnOnce(Findings) -> E,
    ) -> Result<T, E> {
        match read {
            Some(value) if self.findings.is_empty() => Ok(value),
            _ => Err(error(std::mem::take(&mut self.findings))),
        }
    }
}

/// What blank text or null means as a call's arguments.
pub(crate) fn no_arguments() -> Value {
    Value::Object(serde_json::Map::new())
}

pub(crate) fn read_text(
    text: &str,
    shape: &'static Shape,
    mode: Mode,
    slot: &dyn Fill,
) -> Result<(), Findings> {
    let mut decoder = Decoder::new(text, mode);
    let at = At::root(Node::Text, shape);
    let read = if text.len() > limits::TEXT_BYTES {
        let message = "the arguments are larger than 64 MiB; send less".to_owned();
        decoder.abort(ProblemKind::Limit, message)
    } else if decoder.cursor.parser.peek().is_err() || decoder.takes_literal_null(&at) {
        slot.fill(&mut decoder, &At::root(Node::Value(&no_arguments()), shape))
    } else {
        decoder.child(&at, |decoder, at| slot.fill(decoder, at))
    };
    decoder.finish();
    decoder.outcome(read, identity)
}

/// `arguments` is not null. A lenient tool has no lanes, since any of its values may need repair.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read_parsed<T: McpTool>(
    mut arguments: impl Parsed,
    shape: &'static Shape,
) -> Result<T, InvalidArguments> {
    let mut decoder = Decoder::new("", T::MODE);
    let at = At::root(Node::Absent, shape);
    let read = if const { matches!(T::MODE, Mode::Lenient) } {
        let read =
            |decoder: &mut Decoder<'_>, at: &At<'_>| T::read_input(decoder, at, &mut Located);
        arguments.located(&at, |at| decoder.child_value(at, read))
    } else {
        T::read_input(&mut decoder, &at, &mut arguments)
    };
    decoder.outcome(read, |findings| InvalidArguments::new(T::NAME, findings))
}

pub(crate) fn check_output(value: &Value, shape: &'static Shape) -> Result<(), Findings> {
    let mut decoder = Decoder::new("", Mode::Exact);
    decoder.is_output = true;
    let read = decoder.check(&At::root(Node::Value(value), shape));
    decoder.outcome(read, identity)
}
