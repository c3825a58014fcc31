//! An ordered set of tools with distinct names.

use std::fmt;
use std::sync::Arc;

use rmcp::ErrorData;
use rmcp::handler::server::tool::{ToolCallContext, ToolRoute, ToolRouter};
use rmcp::model::{CallToolResponse, Tool};

use super::{Handler, route};

/// A server's tools with their handlers, in the order that they were added.
///
/// `S` is the state that the handlers share. Serve them with a [`Server`](super::Server), or name
/// them in `#[tool_handler(router = ..)]` on a `ServerHandler` of your own. Cloning is cheap.
pub struct Tools<S = ()> {
    router: Arc<ToolRouter<S>>,
    list: Arc<Vec<Tool>>,
}

impl<S: Send + Sync + 'static> Tools<S> {
    /// No tools yet.
    pub fn new() -> Self {
        Self { router: Arc::default(), list: Arc::default() }
    }

    /// Adds the tool that `handler` takes as its argument. [`Handler`] lists the forms.
    ///
    /// # Errors
    ///
    /// Fails if a tool of that name is already here.
    pub fn tool<Form: 'static>(self, handler: impl Handler<S, Form>) -> Result<Self, RepeatedName> {
        self.with_route(route(handler))
    }

    /// Adds the enabled tools of an rmcp router, such as `#[tool]` methods, in order of name.
    ///
    /// # Errors
    ///
    /// Fails if a tool of one of their names is already here.
    pub fn merge(self, router: ToolRouter<S>) -> Result<Self, RepeatedName> {
        let mut routes: Vec<_> = router.into_iter().collect();
        routes.sort_by(|a, b| a.name().cmp(b.name()));
        routes.into_iter().try_fold(self, Self::with_route)
    }

    fn with_route(mut self, route: ToolRoute<S>) -> Result<Self, RepeatedName> {
        if self.router.has_route(route.name()) {
            return Err(RepeatedName(route.name().to_owned()));
        }
        Arc::make_mut(&mut self.list).push(route.attr.clone());
        Arc::make_mut(&mut self.router).add_route(route);
        Ok(self)
    }

    /// Every definition, in order.
    pub fn list_all(&self) -> Vec<Tool> {
        self.list.to_vec()
    }

    /// The definition of the tool called `name`.
    pub fn get(&self, name: &str) -> Option<&Tool> {
        self.router.get(name)
    }

    /// Answers a `tools/call`. Bad arguments and a handler's errors are `isError` results.
    ///
    /// # Errors
    ///
    /// An unknown tool is the protocol error -32602.
    pub fn call(
        &self,
        request: ToolCallContext<'_, S>,
    ) -> impl Future<Output = Result<CallToolResponse, ErrorData>> {
        self.router.call(request)
    }
}

impl<S: Send + Sync + 'static> Default for Tools<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S> Clone for Tools<S> {
    fn clone(&self) -> Self {
        Self { router: self.router.clone(), list: self.list.clone() }
    }
}

impl<S> fmt::Debug for Tools<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.list.iter().map(|tool| &tool.name)).finish()
    }
}

/// Two tools of one server have the same name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RepeatedName(String);

impl RepeatedName {
    /// The name that they share.
    pub fn name(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for RepeatedName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "two tools are named `{}`; give one of them another `name`", self.0)
    }
}

impl std::error::Error for RepeatedName {}
