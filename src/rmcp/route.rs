//! One derived tool as one of rmcp's routes.

use rmcp::handler::server::tool::{ToolCallContext, ToolRoute};
use rmcp::model::Tool;
use serde_json::Value;

use super::Handler;
use super::reply::failure;
use crate::__private::{RootOf, reparse};
use crate::McpTool;

/// A route for rmcp's own `ToolRouter`, which checks each call and each result of `handler`.
///
/// A `ToolRouter` can disable tools while it runs, but it sorts them by name and lets a repeated
/// name replace the earlier tool. [`Tools`](super::Tools) keeps the order and refuses the name.
///
/// ```
/// use mcp_tool::{McpTool, rmcp::route};
/// use rmcp::handler::server::tool::ToolRouter;
///
/// /// Check that the server is up.
/// #[derive(McpTool)]
/// struct Ping;
///
/// async fn ping(_: Ping) -> Result<&'static str, String> {
///     Ok("pong")
/// }
///
/// let router = ToolRouter::<()>::new().with_route(route(ping));
/// assert!(router.has_route("ping"));
/// ```
pub fn route<S, Form, H>(handler: H) -> ToolRoute<S>
where
    S: Send + Sync + 'static,
    Form: 'static,
    H: Handler<S, Form>,
{
    let definition =
        definition(H::Tool::NAME, H::Tool::DEFINITION, RootOf::<H::Tool>::list_defaults);
    ToolRoute::new_dyn(definition, move |request: ToolCallContext<'_, S>| {
        let handler = handler.clone();
        let ToolCallContext { service, arguments, request_context, .. } = request;
        let call = H::Tool::from_owned(arguments.map_or(Value::Null, Value::Object));
        Box::pin(async move {
            let result = match call {
                Ok(call) => handler.answer(service, call, request_context).await,
                Err(error) => failure(&error),
            };
            Ok(result.into())
        })
    })
}

fn definition(name: &'static str, json: &str, list_defaults: fn(&mut Value)) -> Tool {
    let mut json = reparse(json);
    list_defaults(&mut json["inputSchema"]);
    let mut tool: Tool = serde_json::from_value(json).expect("a derived definition is a `Tool`");
    // Borrowed, it costs nothing to clone for each `tools/list`.
    tool.name = name.into();
    tool
}
