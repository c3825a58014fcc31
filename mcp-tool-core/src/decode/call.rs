//! Where a pass starts and ends.
//!
//! What is generic here is compiled once for each tool, so it does little but call what is not.

use std::sync::LazyLock;

use serde_json::{Map, Value};

use super::{At, Decoder, Given, Located, Mode, Node};
use crate::limits;
use crate::report::{Findings, InvalidArguments, ProblemKind};
use crate::shape::Shape;
use crate::tool::McpTool;

/// What blank text or null means as a call's arguments.
#[cold]
pub(crate) fn no_arguments() -> Value {
    Map::new().into()
}

static NO_ARGUMENTS: LazyLock<Value> = LazyLock::new(no_arguments);

#[inline]
pub(crate) fn or_no_arguments(arguments: &Value) -> &Value {
    if arguments.is_null() { &NO_ARGUMENTS } else { arguments }
}

/// Reads a call: `text` if the arguments are [`Located`], and `given` otherwise.
///
/// The caller names the shape. Named here, a debug build would emit it in a second codegen unit.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read_call<T: McpTool, G: Given>(
    shape: &'static Shape,
    text: &str,
    given: &mut G,
) -> Result<T, InvalidArguments> {
    let mut decoder = Decoder::new(text, T::MODE);
    let mut at = At::root(Node::Absent, shape);
    if G::IS_PARSED || decoder.start(&mut at, text.len()) {
        // A lenient tool takes no lanes, since any of its values may need repair.
        let value = if const { matches!(T::MODE, Mode::Lenient) } {
            given.located(&at, |at| {
                decoder.child_value(at, |decoder, at| T::read_input(decoder, at, &mut Located))
            })
        } else {
            T::read_input(&mut decoder, &at, given)
        };
        if !G::IS_PARSED {
            decoder.finish();
        }
        if let Some(value) = value
            && decoder.findings.is_empty()
        {
            return Ok(value);
        }
    }
    given.dismantle();
    Err(decoder.refusal(T::NAME))
}

pub(crate) fn check_output(value: &Value, shape: &'static Shape) -> Result<(), Findings> {
    let mut decoder = Decoder::new("", Mode::Exact);
    decoder.is_output = true;
    match decoder.check(&At::root(Node::Value(value), shape)) {
        Some(()) if decoder.findings.is_empty() => Ok(()),
        _ => Err(decoder.findings),
    }
}

impl Decoder<'_> {
    /// Points `root` at the arguments, in a text of this many bytes. Says whether to read them.
    fn start(&mut self, root: &mut At<'_>, bytes: usize) -> bool {
        root.node = Node::Text;
        if bytes > limits::TEXT_BYTES {
            let message = "the arguments are larger than 64 MiB; send less".to_owned();
            self.abort::<()>(ProblemKind::Limit, message);
        } else if self.cursor.parser.peek().is_err() || self.takes_literal_null(root) {
            root.node = Node::Value(&NO_ARGUMENTS);
        }
        !self.stopped
    }

    #[cold]
    fn refusal(&mut self, tool: &'static str) -> InvalidArguments {
        InvalidArguments::new(tool, std::mem::take(&mut self.findings))
    }
}
