//! An ordered set of tools with distinct names.

use std::fmt;
use std::sync::Arc;

use rmcp::ErrorData;
use rmcp::handler::server::tool::{ToolCallContext, ToolRoute, ToolRouter};
use rmcp::model::{CallToolResponse, Tool};

use super::{Handler, route, route_with};
use crate::__private::Tolerance;
use crate::{Contract, Mode};

/// A server's tools with their handlers, in the order that they were added.
///
/// `S` is the state that the handlers share. Serve them with a [`Server`](super::Server), or name
/// them in `#[tool_handler(router = ..)]` on a `ServerHandler` of your own. Cloning is cheap.
pub struct Tools<S = ()> {
    router: Arc<ToolRouter<S>>,
    list: Arc<Vec<Tool>>,
    tolerance: Option<Arc<Tolerance>>,
}

impl<S: Send + Sync + 'static> Tools<S> {
    /// No tools yet.
    pub fn new() -> Self {
        Self { router: Arc::default(), list: Arc::default(), tolerance: None }
    }

    /// Adds the tool that `handler` takes as its argument. [`Handler`] lists the forms.
    ///
    /// # Errors
    ///
    /// Fails if a tool of that name is already here.
    pub fn tool<Form: 'static>(self, handler: impl Handler<S, Form>) -> Result<Self, RepeatedName> {
        self.with_route(route(handler))
    }

    /// Adds the same, as `contract` names and narrows it.
    ///
    /// # Errors
    ///
    /// Fails if a tool of the contract's name is already here.
    pub fn tool_with<Form: 'static, H: Handler<S, Form>>(
        self,
        contract: Contract<H::Tool>,
        handler: H,
    ) -> Result<Self, RepeatedName> {
        self.with_route(route_with(contract, handler))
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

    /// Keeps only the tools for which `keep` is true. The others can be neither listed nor called.
    ///
    /// `tools.retain(is_read_only)` makes a server read-only.
    #[must_use]
    pub fn retain(mut self, mut keep: impl FnMut(&Tool) -> bool) -> Self {
        let router = Arc::make_mut(&mut self.router);
        Arc::make_mut(&mut self.list).retain(|tool| {
            let is_kept = keep(tool);
            if !is_kept {
                router.remove_route(&tool.name);
            }
            is_kept
        });
        self
    }

    /// Sets what a call is forgiven, for every tool whose type and contract do not say.
    ///
    /// It holds for tools that are added later too, and for `#[tool]` methods that take our `Parameters`.
    #[must_use]
    pub fn mode(mut self, mode: Mode) -> Self {
        self.tolerance_mut().mode = Some(mode);
        self
    }

    /// Drops these top-level keys, which a host adds to calls, for every tool that does not declare them.
    #[must_use]
    pub fn drop_keys(mut self, keys: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let keys = keys.into_iter().map(|key| key.as_ref().to_owned());
        self.tolerance_mut().dropped_keys.extend(keys);
        self
    }

    fn tolerance_mut(&mut self) -> &mut Tolerance {
        Arc::make_mut(self.tolerance.get_or_insert_default())
    }

    /// Every definition, in order.
    pub fn list_all(&self) -> Vec<Tool> {
        self.list.to_vec()
    }

    /// The definition of the tool called `name`.
    pub fn get(&self, name: &str) -> Option<&Tool> {
        self.router.get(name)
    }

    /// Answers a `tools/call`. Bad arguments are an `isError` result.
    ///
    /// # Errors
    ///
    /// An unknown tool is the protocol error -32602. A handler may return any other.
    pub fn call(
        &self,
        mut request: ToolCallContext<'_, S>,
    ) -> impl Future<Output = Result<CallToolResponse, ErrorData>> {
        if let Some(tolerance) = &self.tolerance {
            request.request_context.extensions.insert(tolerance.clone());
        }
        self.router.call(request)
    }
}

/// Whether the tool is marked `read_only`. One with no hints counts as writing, as in the protocol.
pub fn is_read_only(tool: &Tool) -> bool {
    tool.annotations.as_ref().is_some_and(|hints| hints.read_only_hint == Some(true))
}

impl<S: Send + Sync + 'static> Default for Tools<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S> Clone for Tools<S> {
    fn clone(&self) -> Self {
        Self {
            router: self.router.clone(),
            list: self.list.clone(),
            tolerance: self.tolerance.clone(),
        }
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
