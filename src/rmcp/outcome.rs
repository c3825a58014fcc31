//! What a handler may return, and the response that it becomes.

use std::any::Any;
use std::fmt::Display;

use rmcp::ErrorData;
use rmcp::model::{CallToolResponse, CallToolResult, ContentBlock};

use super::caller::Caller;
use super::reply::{Reply, Response, failure, structured};
use crate::__private::{Structured, Unstructured};
use crate::{McpOutput, McpTool};

/// What a handler of the tool `T` may return.
#[diagnostic::on_unimplemented(
    message = "a handler returns a `Result`, but this one returns `{Self}`",
    label = "does not return a `Result`",
    note = "return `Result<{Self}, E>`, with `std::convert::Infallible` for `E` if it cannot fail"
)]
pub trait Outcome<T> {
    /// Whether the response can depend on the client's capabilities, which take time to look up.
    const NEEDS_CALLER: bool;

    fn respond(self, tool: &str, caller: &Caller) -> Response;
}

impl<T: McpTool, R, E: Display + 'static> Outcome<T> for Result<R, E>
where
    T::Returns: Success<T, R>,
{
    const NEEDS_CALLER: bool = T::Returns::NEEDS_CALLER;

    fn respond(self, tool: &str, caller: &Caller) -> Response {
        match self {
            Ok(value) => T::Returns::respond(value, tool, caller),
            Err(error) => match (&error as &dyn Any).downcast_ref::<ErrorData>() {
                Some(protocol_error) => Err(protocol_error.clone()),
                None => Ok(failure(&error).into()),
            },
        }
    }
}

/// Chooses what `R` must be, by whether the tool `T` declares an output.
pub trait Success<T, R> {
    const NEEDS_CALLER: bool;

    fn respond(value: R, tool: &str, caller: &Caller) -> Response;
}

impl<T: McpTool, R: Declared<T::Output>> Success<T, R> for Structured {
    const NEEDS_CALLER: bool = R::NEEDS_CALLER;

    fn respond(value: R, tool: &str, caller: &Caller) -> Response {
        value.into_reply().respond(tool, caller, structured)
    }
}

impl<T, R: Content> Success<T, R> for Unstructured {
    const NEEDS_CALLER: bool = R::NEEDS_CALLER;

    fn respond(value: R, tool: &str, caller: &Caller) -> Response {
        value.respond(tool, caller)
    }
}

/// The answer of a tool that declares `Output`.
#[diagnostic::on_unimplemented(
    message = "this handler returns `{Self}`, but its tool declares the output `{Output}`",
    label = "must return `Result<{Output}, _>` or `Result<Reply<{Output}>, _>`",
    note = "change the handler, or the tool's `#[mcp(output = ..)]`"
)]
pub trait Declared<Output> {
    const NEEDS_CALLER: bool;

    fn into_reply(self) -> Reply<Output>;
}

#[diagnostic::do_not_recommend]
impl<Output: McpOutput> Declared<Output> for Output {
    const NEEDS_CALLER: bool = false;

    fn into_reply(self) -> Reply<Output> {
        Reply::new(self)
    }
}

#[diagnostic::do_not_recommend]
impl<Output> Declared<Output> for Reply<Output> {
    const NEEDS_CALLER: bool = true;

    fn into_reply(self) -> Self {
        self
    }
}

/// The answer of a tool that declares no output.
#[diagnostic::on_unimplemented(
    message = "this handler returns `{Self}`, but its tool declares no output",
    label = "must return text or content",
    note = "name the type of its data in `#[mcp(output = ..)]` on the tool",
    note = "or return a `String`, a `ContentBlock`, a `Vec<ContentBlock>`, a `CallToolResult`, `()`, or a `Reply` of one"
)]
pub trait Content {
    const NEEDS_CALLER: bool;

    fn respond(self, tool: &str, caller: &Caller) -> Response;
}

macro_rules! content {
    ($($Type:ty => |$value:pat_param| $result:expr,)+) => {$(
        #[diagnostic::do_not_recommend]
        impl Content for $Type {
            const NEEDS_CALLER: bool = false;

            fn respond(self, tool: &str, caller: &Caller) -> Response {
                Content::respond(Reply::new(self), tool, caller)
            }
        }

        #[diagnostic::do_not_recommend]
        impl Content for Reply<$Type> {
            const NEEDS_CALLER: bool = true;

            fn respond(self, tool: &str, caller: &Caller) -> Response {
                Reply::respond(self, tool, caller, |_, $value, text| Ok(led_by(text, $result)))
            }
        }
    )+};
}

content! {
    CallToolResult => |result| result,
    Vec<ContentBlock> => |blocks| CallToolResult::success(blocks),
    ContentBlock => |block| CallToolResult::success(vec![block]),
    String => |text| CallToolResult::success(vec![ContentBlock::text(text)]),
    &'static str => |text| CallToolResult::success(vec![ContentBlock::text(text)]),
    () => |()| CallToolResult::success(Vec::new()),
}

fn led_by(text: Option<String>, mut result: CallToolResult) -> CallToolResult {
    result.content.splice(..0, text.map(ContentBlock::text));
    result
}

#[diagnostic::do_not_recommend]
impl Content for CallToolResponse {
    const NEEDS_CALLER: bool = true;

    fn respond(self, _: &str, caller: &Caller) -> Response {
        match &self {
            Self::InputRequired(request) => caller.can_answer(request)?,
            Self::Task(_) => caller.takes_tasks()?,
            _ => {}
        }
        Ok(self)
    }
}
