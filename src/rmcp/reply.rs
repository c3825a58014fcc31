//! What a handler returns, as a `CallToolResult`.

use std::fmt::Display;

use rmcp::model::{CallToolResult, ContentBlock};

use crate::__private::{Structured, Unstructured, checked_output, json_text};
use crate::{McpOutput, McpTool};

/// An `isError` result, which hosts show to the model. They often hide a protocol error.
pub fn failure(error: &dyn Display) -> CallToolResult {
    CallToolResult::error(vec![ContentBlock::text(error.to_string())])
}

/// `output` as structured content and again as text, or the failure of `tool` if it breaks its schema.
pub fn structured(tool: &'static str, output: &impl McpOutput) -> CallToolResult {
    match checked_output(tool, output) {
        Ok(json) => {
            let mut result = json_text(&json).into_result();
            result.structured_content = Some(json);
            result
        }
        Err(error) => failure(&error),
    }
}

/// What a handler of the tool `T` may return.
#[diagnostic::on_unimplemented(
    message = "a handler returns a `Result`, but this one returns `{Self}`",
    label = "does not return a `Result`",
    note = "return `Result<{Self}, E>`, with `std::convert::Infallible` for `E` if it cannot fail"
)]
pub trait Outcome<T> {
    fn into_result(self) -> CallToolResult;
}

impl<T: McpTool, R, E: Display> Outcome<T> for Result<R, E>
where
    T::Returns: Reply<T, R>,
{
    fn into_result(self) -> CallToolResult {
        self.map_or_else(|error| failure(&error), T::Returns::reply)
    }
}

/// Chooses what `R` must be, by whether the tool `T` declares an output.
pub trait Reply<T, R> {
    fn reply(value: R) -> CallToolResult;
}

impl<T: McpTool, R: Declared<T::Output>> Reply<T, R> for Structured {
    fn reply(value: R) -> CallToolResult {
        structured(T::NAME, value.output())
    }
}

impl<T, R: Content> Reply<T, R> for Unstructured {
    fn reply(value: R) -> CallToolResult {
        value.into_result()
    }
}

/// Holds for `Output` alone.
#[diagnostic::on_unimplemented(
    message = "this handler returns `{Self}`, but its tool declares the output `{Output}`",
    label = "must return `Result<{Output}, _>`",
    note = "change the handler, or the tool's `#[mcp(output = ..)]`"
)]
pub trait Declared<Output> {
    fn output(&self) -> &Output;
}

impl<Output> Declared<Output> for Output {
    fn output(&self) -> &Output {
        self
    }
}

/// The answer of a tool that declares no output.
#[diagnostic::on_unimplemented(
    message = "this handler returns `{Self}`, but its tool declares no output",
    label = "must return text or content",
    note = "add `#[mcp(output = {Self})]` to the tool",
    note = "or return a `String`, a `ContentBlock`, a `Vec<ContentBlock>`, a `CallToolResult` or `()`"
)]
pub trait Content {
    fn into_result(self) -> CallToolResult;
}

macro_rules! content {
    ($($Type:ty => |$value:pat_param| $result:expr,)+) => {$(
        #[diagnostic::do_not_recommend]
        impl Content for $Type {
            fn into_result(self) -> CallToolResult {
                let $value = self;
                $result
            }
        }
    )+};
}

content! {
    CallToolResult => |result| result,
    Vec<ContentBlock> => |blocks| CallToolResult::success(blocks),
    ContentBlock => |block| CallToolResult::success(vec![block]),
    String => |text| ContentBlock::text(text).into_result(),
    &'static str => |text| ContentBlock::text(text).into_result(),
    () => |()| CallToolResult::success(Vec::new()),
}
