//! Tools that are replaced while the server runs.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use rmcp::service::SubscriptionContext;
use rmcp::{Peer, RoleServer};
use tokio::sync::watch;
use tokio::task::JoinSet;

use super::Tools;

/// Tools that can be replaced while a [`Server`](super::Server) runs. Give it a clone, and keep one.
///
/// ```
/// use mcp_tool::rmcp::{LiveTools, Server, Tools, is_read_only};
///
/// # let tools = Tools::new();
/// let live = LiveTools::new(tools.clone());
/// let server = Server::new("archive", "1.0.0", live.clone());
/// // Later, when the disk is full:
/// live.replace(tools.retain(is_read_only));
/// ```
pub struct LiveTools<S = ()>(watch::Sender<Arc<Tools<S>>>);

impl<S> LiveTools<S> {
    /// Starts with these tools.
    pub fn new(tools: Tools<S>) -> Self {
        Self(watch::Sender::new(Arc::new(tools)))
    }

    /// Serves `tools` from now on, and tells the clients. Calls under way finish with the old ones.
    pub fn replace(&self, tools: Tools<S>) {
        self.0.send_replace(Arc::new(tools));
    }
}

impl<S> From<Tools<S>> for LiveTools<S> {
    fn from(tools: Tools<S>) -> Self {
        Self::new(tools)
    }
}

impl<S> Clone for LiveTools<S> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<S> fmt::Debug for LiveTools<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("LiveTools").field(&*self.0.borrow()).finish()
    }
}

/// One server's view of its tools. Over HTTP, each request or session has a clone.
pub(super) struct Following<S> {
    /// It has seen the list as it was when this was made. A client that starts to listen is told of
    /// any change since, so that none can slip in while its request is being acknowledged.
    tools: watch::Receiver<Arc<Tools<S>>>,
    /// Tell the clients of older versions. They end when their session drops its server.
    notifiers: Mutex<Option<JoinSet<()>>>,
}

impl<S> Following<S> {
    pub(super) fn new(live: LiveTools<S>) -> Self {
        Self { tools: live.0.subscribe(), notifiers: Mutex::default() }
    }

    pub(super) fn current(&self) -> Arc<Tools<S>> {
        self.tools.borrow().clone()
    }

    /// Whether anyone still holds the [`LiveTools`].
    pub(super) fn can_change(&self) -> bool {
        self.tools.has_changed().is_ok()
    }
}

impl<S: Send + Sync + 'static> Following<S> {
    /// Tells a client of 2026-07-28 of each change, until it stops listening.
    pub(super) async fn notify_subscription(&self, subscription: &SubscriptionContext) {
        let mut tools = self.tools.clone();
        let is_wanted = subscription.accepted().tools_list_changed == Some(true);
        loop {
            tokio::select! {
                () = subscription.cancelled() => return,
                Ok(()) = tools.changed(), if is_wanted => {
                    if subscription.sink().notify_tool_list_changed().await.is_err() {
                        return;
                    }
                }
            }
        }
    }

    /// Does the same for the session of an older client, which does not ask to be told.
    pub(super) fn notify_session(&self, client: Peer<RoleServer>) {
        let mut tools = self.tools.clone();
        let mut notifiers = self.notifiers.lock().unwrap_or_else(PoisonError::into_inner);
        let notifiers = notifiers.get_or_insert_default();
        while notifiers.try_join_next().is_some() {}
        notifiers.spawn(async move {
            while tools.changed().await.is_ok() && !client.is_transport_closed() {
                // A client that has no stream open now may have one for the next change.
                _ = client.notify_tool_list_changed().await;
            }
        });
    }
}

impl<S> Clone for Following<S> {
    fn clone(&self) -> Self {
        let mut tools = self.tools.clone();
        tools.mark_unchanged();
        Self { tools, notifiers: Mutex::default() }
    }
}
