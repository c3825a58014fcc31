//! A whole `ServerHandler`, for a server that has only tools.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use rmcp::handler::server::tool::ToolCallContext;
use rmcp::model::{
    CacheScope, CallToolRequestParams, CallToolResponse, Implementation, InitializeResult,
    ListToolsResult, PaginatedRequestParams, ServerCapabilities, Tool,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};

use super::Tools;

/// The largest integer that every JSON parser reads exactly.
const MAX_TTL_MS: u128 = (1 << 53) - 1;

/// A server that has only tools, ready for any of rmcp's transports.
///
/// Over HTTP, a call whose `Mcp-Param-*` headers differ from its arguments is refused. Cloning is
/// cheap, and clones share the state.
pub struct Server<S = ()> {
    tools: Tools<S>,
    state: Arc<S>,
    config: Arc<InitializeResult>,
    ttl_ms: u64,
    cache_scope: CacheScope,
}

impl Server {
    /// A server whose handlers share no state. Clients see its `name` and `version`.
    pub fn new(name: impl Into<String>, version: impl Into<String>, tools: Tools) -> Self {
        Self::with_state(name, version, tools, ())
    }
}

impl<S> Server<S> {
    /// A server that lends `state` to each handler that takes a `&S`.
    pub fn with_state(
        name: impl Into<String>,
        version: impl Into<String>,
        tools: Tools<S>,
        state: S,
    ) -> Self {
        let config = InitializeResult::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new(name, version));
        Self {
            tools,
            state: Arc::new(state),
            config: Arc::new(config),
            ttl_ms: 0,
            cache_scope: CacheScope::Private,
        }
    }

    /// Tells the model how the tools work together.
    #[must_use]
    pub fn instructions(mut self, instructions: impl Into<String>) -> Self {
        Arc::make_mut(&mut self.config).instructions = Some(instructions.into());
        self
    }

    /// Sets the tool list's `ttlMs` and `cacheScope`. They start as zero and private.
    #[must_use]
    pub fn cache(self, ttl: Duration, scope: CacheScope) -> Self {
        Self { ttl_ms: ttl.as_millis().min(MAX_TTL_MS) as u64, cache_scope: scope, ..self }
    }
}

impl<S: Send + Sync + 'static> ServerHandler for Server<S> {
    fn get_info(&self) -> InitializeResult {
        InitializeResult::clone(&self.config)
    }

    // Without this, the HTTP transport would not compare headers with arguments.
    fn get_tool(&self, name: &str) -> Option<Tool> {
        self.tools.get(name).cloned()
    }

    async fn list_tools(
        &self,
        request: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        if request.is_some_and(|request| request.cursor.is_some()) {
            let message = "this list is not paginated, so the server issued no cursor";
            return Err(ErrorData::invalid_params(message, None));
        }
        let list = ListToolsResult::with_all_items(self.tools.list_all());
        Ok(list.with_ttl_ms(self.ttl_ms).with_cache_scope(self.cache_scope))
    }

    fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> impl Future<Output = Result<CallToolResponse, ErrorData>> + '_ {
        self.tools.call(ToolCallContext::new(&self.state, request, context))
    }
}

impl<S> Clone for Server<S> {
    fn clone(&self) -> Self {
        Self {
            tools: self.tools.clone(),
            state: self.state.clone(),
            config: self.config.clone(),
            ..*self
        }
    }
}

impl<S> fmt::Debug for Server<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server")
            .field("name", &self.config.server_info.name)
            .field("tools", &self.tools)
            .finish_non_exhaustive()
    }
}
