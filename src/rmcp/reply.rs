//! An answer that is more than a tool's output.

use std::fmt::{self, Display};

use rmcp::ErrorData;
use rmcp::model::{
    CallToolResponse, CallToolResult, ContentBlock, CreateTaskResult, InputRequiredResult,
};
use rmcp::task_manager::{TaskContext, TaskExit, TaskManager, TaskOptions};

use super::caller::Caller;
use crate::__private::{checked_output, json_text};
use crate::{InvalidOutput, McpOutput};

pub(super) type Response = Result<CallToolResponse, ErrorData>;

/// Makes the result of the named tool from its output, and from the handler's text if there is any.
pub(super) type Complete<T> = fn(&str, T, Option<String>) -> Result<CallToolResult, InvalidOutput>;

/// Starts a task for the named tool.
type Start<T> = Box<dyn FnOnce(String, Complete<T>) -> CreateTaskResult + Send>;

/// What a handler returns in place of `T` to say more: its own text, further content, a question
/// for the client, or a task. However it ends, a `T` is checked against the output schema.
///
/// ```
/// use mcp_tool::{McpOutput, McpTool, rmcp::Reply};
/// use rmcp::{ErrorData, model::ContentBlock};
///
/// /// Plot the day's readings.
/// #[derive(McpTool)]
/// #[mcp(output = Chart)]
/// struct Plot;
///
/// #[derive(McpOutput, serde::Serialize)]
/// struct Chart { points: Vec<f64> }
///
/// async fn plot(_: Plot) -> Result<Reply<Chart>, ErrorData> {
///     let (chart, png) = (Chart { points: vec![0.5; 2000] }, "iVBORw0KGgo=");
///     Ok(Reply::new(chart).text("Plotted 2,000 points.").content(ContentBlock::image(png, "image/png")))
/// }
/// # mcp_tool::rmcp::Tools::<()>::new().tool(plot).unwrap();
/// ```
#[must_use]
pub struct Reply<T> {
    body: Body<T>,
    text: Option<String>,
    content: Vec<ContentBlock>,
}

enum Body<T> {
    Output(T),
    Error,
    InputRequired(Box<InputRequiredResult>),
    Task(Start<T>),
}

impl<T> Reply<T> {
    /// The tool's output, which is sent as `structuredContent` and again as text.
    ///
    /// For a tool that declares no output, `T` is `()` or any other content.
    pub fn new(output: T) -> Self {
        Self::of(Body::Output(output))
    }

    /// An `isError` result, for a handler whose `Err` is a protocol error, or for a task.
    pub fn error(message: impl Display) -> Self {
        Self::of(Body::Error).text(message.to_string())
    }

    /// Asks the client for input. It then sends the whole call again, and a [`Round`](super::Round)
    /// has its answers.
    ///
    /// A client that has not declared that it can answer gets the protocol error -32021 instead.
    pub fn input_required(request: InputRequiredResult) -> Self {
        Self::of(Body::InputRequired(Box::new(request)))
    }

    /// Runs `work` as one of rmcp's tasks, which the client polls. Give the same `tasks` to
    /// [`Server::tasks`](super::Server::tasks).
    ///
    /// A client that has not declared tasks gets the protocol error -32021, and `work` does not start.
    pub fn task<Work, Running>(tasks: &TaskManager, options: TaskOptions, work: Work) -> Self
    where
        T: 'static,
        Work: FnOnce(TaskContext) -> Running + Send + 'static,
        Running: Future<Output = Result<Self, TaskExit>> + Send + 'static,
    {
        let tasks = tasks.clone();
        Self::of(Body::Task(Box::new(move |tool, complete| {
            CreateTaskResult::new(tasks.spawn(options, |task| {
                let running = work(task);
                Box::pin(async move { Ok(running.await?.into_result(&tool, complete)?) })
            }))
        })))
    }

    fn of(body: Body<T>) -> Self {
        Self { body, text: None, content: Vec::new() }
    }

    /// The text that the model reads first, in place of the output's JSON copy.
    ///
    /// An input request and a task have no content, so this and [`content`](Self::content) leave them as they are.
    pub fn text(self, text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..self }
    }

    /// Adds a block after the text.
    pub fn content(mut self, block: ContentBlock) -> Self {
        self.content.push(block);
        self
    }

    pub(super) fn respond(self, tool: &str, caller: &Caller, complete: Complete<T>) -> Response {
        match self.body {
            Body::InputRequired(request) => caller.can_answer(&request).map(|()| (*request).into()),
            Body::Task(start) => {
                caller.takes_tasks().map(|()| start(tool.to_owned(), complete).into())
            }
            _ => self.into_result(tool, complete).map(Into::into),
        }
    }

    fn into_result(self, tool: &str, complete: Complete<T>) -> Result<CallToolResult, ErrorData> {
        let mut result = match self.body {
            Body::Output(output) => match complete(tool, output, self.text) {
                Ok(result) => result,
                // The handler's own content is left out, since it may show what was refused.
                Err(error) => return Ok(failure(&error)),
            },
            Body::Error => failure(&self.text.unwrap_or_default()),
            Body::InputRequired(_) | Body::Task(_) => {
                let message =
                    "a task must end in a result; it asks for input through its `TaskContext`";
                return Err(ErrorData::internal_error(message, None));
            }
        };
        result.content.extend(self.content);
        Ok(result)
    }
}

impl<T: fmt::Debug> fmt::Debug for Reply<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut reply = f.debug_struct("Reply");
        if let Body::Output(output) = &self.body {
            reply.field("output", output);
        }
        reply.field("text", &self.text).field("content", &self.content).finish_non_exhaustive()
    }
}

/// An `isError` result, which hosts show to the model. They often hide a protocol error.
pub(super) fn failure(error: &dyn Display) -> CallToolResult {
    CallToolResult::error(vec![ContentBlock::text(error.to_string())])
}

/// `output` as structured content, beside `text` or else its own JSON.
pub(super) fn structured<T: McpOutput>(
    tool: &str,
    output: T,
    text: Option<String>,
) -> Result<CallToolResult, InvalidOutput> {
    let json = checked_output(tool, &output)?;
    let text = text.unwrap_or_else(|| json_text(&json));
    let mut result = CallToolResult::success(vec![ContentBlock::text(text)]);
    result.structured_content = Some(json);
    Ok(result)
}
