//! One derived tool as one of rmcp's routes.

use std::sync::Arc;

use rmcp::handler::server::tool::{ToolCallContext, ToolRoute};
use rmcp::model::Tool;
use rmcp::{RoleServer, service::RequestContext};
use serde_json::Value;

use super::reply::failure;
use super::{Handler, Round};
use crate::__private::{RootOf, Tolerance, reparse};
use crate::{Contract, InvalidArguments, McpTool};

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
    let mut json = reparse(H::Tool::DEFINITION);
    RootOf::<H::Tool>::list_defaults(&mut json["inputSchema"]);
    // Borrowed, the name costs nothing to clone for each `tools/list`.
    let mut tool = definition(json);
    tool.name = H::Tool::NAME.into();
    reading_with(tool, handler, |call, server| RootOf::read_call(H::Tool::NAME, call, server))
}

/// Like [`route`], for a tool as `contract` narrows it.
pub fn route_with<S, Form, H>(contract: Contract<H::Tool>, handler: H) -> ToolRoute<S>
where
    S: Send + Sync + 'static,
    Form: 'static,
    H: Handler<S, Form>,
{
    let tool = definition(reparse(contract.definition()));
    reading_with(tool, handler, move |call, server| contract.read_call(call, server))
}

fn definition(json: Value) -> Tool {
    serde_json::from_value(json).expect("a derived definition is a `Tool`")
}

fn reading_with<S, Form, H>(
    tool: Tool,
    handler: H,
    read: impl Fn(Value, &Tolerance) -> Result<H::Tool, InvalidArguments> + Send + Sync + 'static,
) -> ToolRoute<S>
where
    S: Send + Sync + 'static,
    Form: 'static,
    H: Handler<S, Form>,
{
    ToolRoute::new_dyn(tool, move |mut request: ToolCallContext<'_, S>| {
        let (state, arguments) = (request.service, request.arguments.take());
        let (name, round) = match H::TAKES_ROUND {
            true => (request.name.clone(), Round::of(request, arguments.as_ref())),
            false => (request.name, Ok(Round::bare(request.request_context))),
        };
        let started = round.map(|round| {
            (read(arguments.map_or(Value::Null, Value::Object), tolerance(&round.context)), round)
        });
        let handler = handler.clone();
        Box::pin(async move {
            match started? {
                (Ok(call), round) => handler.answer(state, &name, call, round).await,
                (Err(error), _) => Ok(failure(&error).into()),
            }
        })
    })
}

/// What the server forgives. It travels with the request, so that a `#[tool]` method can see it too.
pub(super) fn tolerance(context: &RequestContext<RoleServer>) -> &Tolerance {
    context.extensions.get::<Arc<Tolerance>>().map_or(Tolerance::NONE, |server| server)
}
