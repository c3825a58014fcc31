//! Where a pass starts and ends.
//!
//! What is generic here is compiled once for each tool, so it does little but call what is not.

use std::sync::LazyLock;

use serde_json::{Map, Value};

use super::{At, Decoder, Given, Located, Mode, Node};
use crate::limits;
use crate::report::{Findings, InvalidArguments, ProblemKind};
use crate::shape::Shape;
use crate::tool::{McpTool, OfTool};

/// What blank text or null means as a call's arguments.
static NO_ARGUMENTS: LazyLock<Value> = LazyLock::new(|| Map::new().into());

#[inline]
pub(crate) fn read_text<T: McpTool>(text: &str) -> Result<T, InvalidArguments> {
    let mut decoder = Decoder::new(text, T::MODE);
    let Some(node) = decoder.start(text.len()) else { return Err(decoder.refusal(T::NAME)) };
    read(&mut decoder, node, &mut Located)
}

#[inline]
pub(crate) fn read_value<T: McpTool>(arguments: &Value) -> Result<T, InvalidArguments> {
    let mut arguments = if arguments.is_null() { &NO_ARGUMENTS } else { arguments };
    read(&mut Decoder::new("", T::MODE), Node::Absent, &mut arguments)
}

#[inline]
pub(crate) fn read_owned<T: McpTool>(arguments: &mut Value) -> Result<T, InvalidArguments> {
    if arguments.is_null() {
        NO_ARGUMENTS.clone_into(arguments);
    }
    read(&mut Decoder::new("", T::MODE), Node::Absent, arguments)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read<T: McpTool, G: Given>(
    decoder: &mut Decoder<'_>,
    node: Node<'_>,
    given: &mut G,
) -> Result<T, InvalidArguments> {
    let at = &At::root(node, OfTool::<T>::SHAPE);
    // A lenient tool takes no lanes, since any of its values may need repair.
    let value = if const { matches!(T::MODE, Mode::Lenient) } {
        let read =
            |decoder: &mut Decoder<'_>, at: &At<'_>| T::read_input(decoder, at, &mut Located);
        given.located(at, |at| decoder.child_value(at, read))
    } else {
        T::read_input(decoder, at, given)
    };
    if given.parsed().is_none() {
        decoder.finish();
    }
    match value {
        Some(value) if decoder.findings.is_empty() => Ok(value),
        _ => Err(decoder.refusal(T::NAME)),
    }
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
    /// Where the arguments are, given a text of this many bytes.
    fn start(&mut self, bytes: usize) -> Option<Node<'static>> {
        if bytes > limits::TEXT_BYTES {
            let message = "the arguments are larger than 64 MiB; send less".to_owned();
            return self.abort(ProblemKind::Limit, message);
        }
        let is_blank = self.cursor.parser.peek().is_err();
        match is_blank || self.takes_literal_null(&At::root(Node::Text, &Shape::ANY)) {
            true => Some(Node::Value(&NO_ARGUMENTS)),
            false => Some(Node::Text),
        }
    }

    #[cold]
    fn refusal(&mut self, tool: &'static str) -> InvalidArguments {
        InvalidArguments::new(tool, std::mem::take(&mut self.findings))
    }
}
