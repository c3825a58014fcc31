//! One round of a call that asks the client for input.

use rmcp::model::{InputResponses, JsonObject};
use rmcp::{RoleServer, service::RequestContext};
use serde_json::json;

/// A handler's last argument, in place of `RequestContext`, where it asks the client for input.
///
/// After [`Reply::input_required`](super::Reply::input_required) the client sends the whole call
/// again, and the handler runs from its top. A client can send any answers and any state, even in the
/// first round. So trust an answer only beside a state that you sealed with [`binding`](Self::binding).
#[derive(Debug)]
pub struct Round {
    /// Cancellation, progress, `_meta`, and the HTTP request.
    pub context: RequestContext<RoleServer>,
    /// The client's answers, under the keys of the requests. The first round has none.
    pub answers: InputResponses,
    /// The `requestState` that the client sent back.
    pub state: Option<String>,
    pub(super) binding: Vec<u8>,
}

impl Round {
    /// Bytes that are the same for two calls exactly when their tool and their arguments are.
    ///
    /// Give them to rmcp's `RequestStateCodec` as associated data, with the caller's identity if there
    /// is one. A state then opens only for the call that it was sealed for.
    pub fn binding(&self) -> &[u8] {
        &self.binding
    }
}

pub(super) fn binding(tool: &str, arguments: Option<&JsonObject>) -> Vec<u8> {
    let mut call = json!(["tools/call", tool, arguments.cloned().unwrap_or_default()]);
    // Under serde_json's `preserve_order`, a retry could spell the same call in another order.
    call.sort_all_objects();
    call.to_string().into_bytes()
}
