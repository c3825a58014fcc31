//! A form as one of rmcp's input requests.

use rmcp::model::{ElicitRequest, ElicitRequestParams, InputRequest};

use crate::McpForm;

/// Asks the user to fill in the form `F`, with its fields in order. `message` tells them why.
///
/// They stay in order on the wire only under serde_json's `preserve_order`, since rmcp sorts them otherwise.
///
/// Send it with [`Reply::input_required`](super::Reply::input_required). `mcp_tool::guide::forms` has a whole handler.
pub fn input_request<F: McpForm>(message: impl Into<String>) -> InputRequest {
    // From the text, since a `Value` would sort the fields.
    let requested_schema =
        serde_json::from_str(F::REQUESTED_SCHEMA).expect("rmcp takes every derived form");
    let form = ElicitRequestParams::FormElicitationParams {
        meta: None,
        message: message.into(),
        requested_schema,
    };
    InputRequest::Elicitation(ElicitRequest::new(form))
}
