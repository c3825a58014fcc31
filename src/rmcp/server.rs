//! A whole `ServerHandler`, for a server that has only tools.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use rmcp::handler::server::tool::ToolCallContext;
use rmcp::model::{
    CacheScope, CallToolRequestParams, CallToolResponse, CancelTaskParams, GetTaskMethod,
    GetTaskParams, GetTaskResult, Implementation, InitializeResult, ListToolsResult, MetaObject,
    PaginatedRequestParams, ServerCapabilities, SubscriptionFilter, Tool, UpdateTaskParams,
};
use rmcp::service::{NotificationContext, RequestContext, SubscriptionContext};
use rmcp::task_manager::TaskManager;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::{Value, json};

use super::caller::is_current;
use super::live::{Following, LiveTools};

/// The largest integer that every JSON parser reads exactly.
const MAX_TTL_MS: u128 = (1 << 53) - 1;

type Context = RequestContext<RoleServer>;
type Visibility = dyn Fn(&Tool, &Context) -> bool + Send + Sync;

/// A server that has only tools, ready for any of rmcp's transports.
///
/// Over HTTP, a call whose `Mcp-Param-*` headers differ from its arguments is refused. Cloning is
/// cheap, and clones share the state.
pub struct Server<S = ()> {
    tools: Following<S>,
    state: Arc<S>,
    settings: Arc<Settings>,
}

#[derive(Clone)]
struct Settings {
    info: InitializeResult,
    /// The name and the version, as each result repeats them.
    signature: Value,
    ttl_ms: u64,
    cache_scope: CacheScope,
    visibility: Option<Arc<Visibility>>,
    tasks: Option<TaskManager>,
}

impl Server {
    /// A server whose handlers share no state. Clients see its `name` and `version`.
    ///
    /// `tools` is a [`Tools`](super::Tools), or a [`LiveTools`] if they can be replaced.
    pub fn new(
        name: impl Into<String>,
        version: impl Into<String>,
        tools: impl Into<LiveTools>,
    ) -> Self {
        Self::with_state(name, version, tools, ())
    }
}

impl<S> Server<S> {
    /// A server that lends `state` to each handler that takes a `&S`.
    pub fn with_state(
        name: impl Into<String>,
        version: impl Into<String>,
        tools: impl Into<LiveTools<S>>,
        state: S,
    ) -> Self {
        let (tools, server) = (Following::new(tools.into()), Implementation::new(name, version));
        let capabilities = match ServerCapabilities::builder().enable_tools() {
            listed if tools.can_change() => listed.enable_tool_list_changed().build(),
            listed => listed.build(),
        };
        let settings = Settings {
            signature: json!(server),
            info: InitializeResult::new(capabilities).with_server_info(server),
            ttl_ms: 0,
            cache_scope: CacheScope::Private,
            visibility: None,
            tasks: None,
        };
        Self { tools, state: Arc::new(state), settings: Arc::new(settings) }
    }

    /// Tells the model how the tools work together.
    #[must_use]
    pub fn instructions(self, instructions: impl Into<String>) -> Self {
        self.set(|it| it.info.instructions = Some(instructions.into()))
    }

    /// Sets the tool list's `ttlMs` and `cacheScope`. They start as zero and private.
    #[must_use]
    pub fn cache(self, ttl: Duration, scope: CacheScope) -> Self {
        self.set(|it| (it.ttl_ms, it.cache_scope) = (ttl.as_millis().min(MAX_TTL_MS) as u64, scope))
    }

    /// Shows each request only the tools for which `is_visible` is true. Decide by its authorization.
    ///
    /// A call of any other is answered as if the tool did not exist, and the list's `cacheScope` is
    /// private. If this is called twice, a tool must pass both tests.
    ///
    /// Over HTTP, rmcp compares a call's headers with its arguments before it knows the caller. So
    /// someone who guesses a hidden tool's name can learn that it exists, if it has a header.
    #[must_use]
    pub fn visibility(
        self,
        is_visible: impl Fn(&Tool, &RequestContext<RoleServer>) -> bool + Send + Sync + 'static,
    ) -> Self {
        let earlier = self.settings.visibility.clone();
        let both = move |tool: &Tool, context: &Context| {
            earlier.as_ref().is_none_or(|earlier| earlier(tool, context))
                && is_visible(tool, context)
        };
        self.set(|it| it.visibility = Some(Arc::new(both)))
    }

    /// Lets clients poll, answer and cancel the tasks that [`Reply::task`](super::Reply::task) starts.
    ///
    /// Whoever has a task's random id can do so, since rmcp's store does not know its owner.
    #[must_use]
    pub fn tasks(self, tasks: TaskManager) -> Self {
        let declared = ServerCapabilities::builder().enable_tasks().build().extensions;
        self.set(|it| (it.tasks, it.info.capabilities.extensions) = (Some(tasks), declared))
    }

    fn set(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        change(Arc::make_mut(&mut self.settings));
        self
    }

    /// Adds the `serverInfo` that a result of 2026-07-28 should carry.
    fn sign(&self, meta: &mut Option<MetaObject>) {
        let key = "io.modelcontextprotocol/serverInfo".to_owned();
        meta.get_or_insert_default().insert(key, self.settings.signature.clone());
    }

    /// rmcp asks only a server that has declared tasks.
    fn task_manager(&self) -> Result<&TaskManager, ErrorData> {
        self.settings.tasks.as_ref().ok_or_else(ErrorData::method_not_found::<GetTaskMethod>)
    }
}

impl<S: Send + Sync + 'static> ServerHandler for Server<S> {
    fn get_info(&self) -> InitializeResult {
        self.settings.info.clone()
    }

    // Without this, the HTTP transport would not compare headers with arguments.
    fn get_tool(&self, name: &str) -> Option<Tool> {
        self.tools.current().get(name).cloned()
    }

    async fn list_tools(
        &self,
        request: Option<PaginatedRequestParams>,
        context: Context,
    ) -> Result<ListToolsResult, ErrorData> {
        if request.is_some_and(|request| request.cursor.is_some()) {
            let message = "this list is not paginated, so the server issued no cursor";
            return Err(ErrorData::invalid_params(message, None));
        }
        let (mut tools, mut scope) = (self.tools.current().list_all(), self.settings.cache_scope);
        if let Some(is_visible) = &self.settings.visibility {
            tools.retain(|tool| is_visible(tool, &context));
            scope = CacheScope::Private;
        }
        let list = ListToolsResult::with_all_items(tools);
        let mut list = list.with_ttl_ms(self.settings.ttl_ms).with_cache_scope(scope);
        if is_current(&context) {
            self.sign(&mut list.meta);
        }
        Ok(list)
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: Context,
    ) -> Result<CallToolResponse, ErrorData> {
        let (tools, is_signed) = (self.tools.current(), is_current(&context));
        if let Some(is_visible) = &self.settings.visibility
            && !tools.get(&request.name).is_some_and(|tool| is_visible(tool, &context))
        {
            return Err(ErrorData::invalid_params("tool not found", None));
        }
        let mut response = tools.call(ToolCallContext::new(&self.state, request, context)).await?;
        match &mut response {
            CallToolResponse::Complete(result) if is_signed => self.sign(&mut result.meta),
            CallToolResponse::InputRequired(result) => self.sign(&mut result.meta),
            CallToolResponse::Task(result) => self.sign(&mut result.meta),
            _ => {}
        }
        Ok(response)
    }

    fn accepted_subscription_filter(&self, _: &SubscriptionFilter) -> Option<SubscriptionFilter> {
        // rmcp keeps only what was asked for, and only if the list was declared to change.
        Some(SubscriptionFilter::builder().tools_list_changed().build())
    }

    async fn listen(&self, subscription: SubscriptionContext) -> Result<(), ErrorData> {
        self.tools.notify_subscription(&subscription).await;
        Ok(())
    }

    async fn on_initialized(&self, context: NotificationContext<RoleServer>) {
        if context.peer.peer_info().is_some() {
            self.tools.notify_session(context.peer);
        }
    }

    async fn get_task(
        &self,
        request: GetTaskParams,
        _: Context,
    ) -> Result<GetTaskResult, ErrorData> {
        let mut result = GetTaskResult::new(self.task_manager()?.get_task(&request.task_id)?);
        self.sign(&mut result.meta);
        Ok(result)
    }

    async fn update_task(&self, request: UpdateTaskParams, _: Context) -> Result<(), ErrorData> {
        self.task_manager()?.update_task(&request.task_id, request.input_responses)
    }

    async fn cancel_task(&self, request: CancelTaskParams, _: Context) -> Result<(), ErrorData> {
        self.task_manager()?.cancel_task(&request.task_id)
    }
}

impl<S> Clone for Server<S> {
    fn clone(&self) -> Self {
        Self {
            tools: self.tools.clone(),
            state: self.state.clone(),
            settings: self.settings.clone(),
        }
    }
}

impl<S> fmt::Debug for Server<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server")
            .field("name", &self.settings.info.server_info.name)
            .field("tools", &self.tools.current())
            .finish_non_exhaustive()
    }
}
