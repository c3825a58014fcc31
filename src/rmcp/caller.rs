//! What the client of one call can be sent. rmcp leaves most of this to the server.

use rmcp::model::{
    ClientCapabilities, ElicitRequestParams, ElicitationCapability, InputRequest,
    InputRequiredResult, ProtocolVersion,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer};

/// Whether the request follows 2026-07-28 or a later version.
pub(super) fn is_current(context: &RequestContext<RoleServer>) -> bool {
    context
        .protocol_version()
        .is_some_and(|it| it.as_str() >= ProtocolVersion::V_2026_07_28.as_str())
}

/// The capabilities that came with a call.
#[derive(Default)]
pub struct Caller(Option<Box<ClientCapabilities>>);

impl Caller {
    pub(super) fn of(context: &RequestContext<RoleServer>) -> Self {
        let mut declared = context.client_capabilities().map(Box::new);
        // An older version has tasks of another kind, so the extension counts as undeclared.
        if let Some(declared) = declared.as_mut().filter(|_| !is_current(context)) {
            declared.extensions = None;
        }
        Self(declared)
    }

    pub(super) fn takes_tasks(&self) -> Result<(), ErrorData> {
        if self.0.as_ref().is_some_and(|declared| declared.supports_tasks()) {
            return Ok(());
        }
        let missing = ClientCapabilities::builder().enable_tasks().build();
        Err(ErrorData::missing_required_client_capability(missing))
    }

    #[allow(deprecated, reason = "sampling and roots can still be asked for")]
    pub(super) fn can_answer(&self, asked: &InputRequiredResult) -> Result<(), ErrorData> {
        if asked.input_requests.is_none() && asked.request_state.is_none() {
            let message = "the handler asked for input with neither a request nor a state";
            return Err(ErrorData::internal_error(message, None));
        }
        let (none, mut missing) = (ClientCapabilities::default(), ClientCapabilities::default());
        let declared = self.0.as_deref().unwrap_or(&none);
        let modes = declared.elicitation.as_ref();
        // An empty capability means forms.
        let shows_forms = modes.is_some_and(|it| it.form.is_some() || it.url.is_none());
        let opens_urls = modes.is_some_and(|it| it.url.is_some());
        for request in asked.input_requests.iter().flat_map(|requests| requests.values()) {
            match request {
                InputRequest::Elicitation(request) => match request.params {
                    ElicitRequestParams::FormElicitationParams { .. } if !shows_forms => {
                        elicitation(&mut missing).form.get_or_insert_default();
                    }
                    ElicitRequestParams::UrlElicitationParams { .. } if !opens_urls => {
                        elicitation(&mut missing).url.get_or_insert_default();
                    }
                    _ => {}
                },
                InputRequest::CreateMessage(_) if declared.sampling.is_none() => {
                    missing.sampling.get_or_insert_default();
                }
                InputRequest::ListRoots(_) if declared.roots.is_none() => {
                    missing.roots.get_or_insert_default();
                }
                _ => {}
            }
        }
        if missing == none {
            Ok(())
        } else {
            Err(ErrorData::missing_required_client_capability(missing))
        }
    }
}

fn elicitation(capabilities: &mut ClientCapabilities) -> &mut ElicitationCapability {
    capabilities.elicitation.get_or_insert_default()
}
