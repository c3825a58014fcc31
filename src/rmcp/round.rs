//! One round of a call that asks the client for input.

use rmcp::handler::server::common::FromContextPart;
use rmcp::handler::server::tool::ToolCallContext;
use rmcp::model::{self, JsonObject};
use rmcp::{ErrorData, RoleServer, service::RequestContext};
use serde_json::json;

/// A handler's last argument, in place of `RequestContext`, where it asks the client for input.
///
/// After [`Reply::input_required`](super::Reply::input_required) the client sends the whole call
/// again, and the handler runs from its top. A client can send any answers and any state, even in the
/// first round. So trust an answer only beside a state that you sealed with [`binding`](Self::binding).
///
/// It needs rmcp 3.1.1 or later.
#[derive(Debug)]
pub struct Round {
    /// Cancellation, progress, `_meta`, and the HTTP request.
    pub context: RequestContext<RoleServer>,
    /// The client's answers, under the keys of the requests. The first round has none.
    pub answers: model::InputResponses,
    /// The `requestState` that the client sent back.
    pub state: Option<String>,
    binding: Vec<u8>,
}

impl Round {
    /// Bytes that are the same for two calls exactly when their tool and their arguments are.
    ///
    /// Give them to rmcp's `RequestStateCodec` as associated data, with the caller's identity if there
    /// is one. A state then opens only for the call that it was sealed for.
    pub fn binding(&self) -> &[u8] {
        &self.binding
    }

    /// For a handler that takes only the context.
    pub(super) fn bare(context: RequestContext<RoleServer>) -> Self {
        Self { context, answers: Default::default(), state: None, binding: Vec::new() }
    }

    /// `arguments` have been taken out of `request`.
    pub(super) fn of<S>(
        mut request: ToolCallContext<'_, S>,
        arguments: Option<&JsonObject>,
    ) -> Result<Self, ErrorData> {
        #[allow(
            unused_imports,
            reason = "it hides the stand-ins below, where rmcp has the real ones"
        )]
        use rmcp::handler::server::tool::*;
        let answers = InputResponses::from_context_part(&mut request)?.0.unwrap_or_default();
        let state = RequestState::from_context_part(&mut request)?.0;
        let binding = binding(&request.name, arguments);
        Ok(Self { context: request.request_context, answers, state, binding })
    }
}

/// Before 3.1.1, rmcp keeps a retry's answers from a route. A server that is locked to such a
/// version must still build, so there these stand in for rmcp's extractors, and say what is wrong.
macro_rules! stand_ins {
    ($($Extractor:ident($Part:ty))+) => {$(
        #[allow(dead_code)]
        struct $Extractor(Option<$Part>);

        impl<S> FromContextPart<ToolCallContext<'_, S>> for $Extractor {
            fn from_context_part(_: &mut ToolCallContext<'_, S>) -> Result<Self, ErrorData> {
                Err(ErrorData::internal_error("a handler that takes a `Round` needs rmcp 3.1.1", None))
            }
        }
    )+};
}

stand_ins!(InputResponses(model::InputResponses) RequestState(String));

fn binding(tool: &str, arguments: Option<&JsonObject>) -> Vec<u8> {
    let mut call = json!(["tools/call", tool, arguments.cloned().unwrap_or_default()]);
    // Under serde_json's `preserve_order`, a retry could spell the same call in another order.
    call.sort_all_objects();
    call.to_string().into_bytes()
}
