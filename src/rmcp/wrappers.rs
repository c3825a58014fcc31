//! Stand-ins for rmcp's `Parameters` and `Json`, which its macros find by those names.

use std::borrow::Cow;

use rmcp::ErrorData;
use rmcp::handler::server::common::FromContextPart;
use rmcp::handler::server::prompt::PromptContext;
use rmcp::handler::server::tool::{IntoCallToolResult, ToolCallContext};
use rmcp::model::CallToolResponse;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::reply::{failure, structured};
use super::route::tolerance;
use crate::__private::RootOf;
use crate::schemars::{embed, is_root};
use crate::{Checked, McpInput, McpOutput};

/// rmcp turns an error into an `isError` result, which a model can see, only if it starts like this.
const SHOWN_TO_THE_MODEL: &str = "failed to deserialize parameters:";

/// The checked arguments of a `#[tool]` or `#[prompt]` method. Import it in place of rmcp's.
///
/// A bad call is an `isError` result that lists every problem. A prompt's arguments arrive as strings,
/// and are converted to their types; a bad one is the protocol error -32602.
///
/// ```
/// use mcp_tool::{McpInput, rmcp::Parameters};
/// use rmcp::{tool, tool_router};
///
/// #[derive(McpInput)]
/// struct Roll {
///     #[mcp(min = 2, max = 20)]
///     sides: u8,
/// }
///
/// struct Dice;
///
/// #[tool_router]
/// impl Dice {
///     #[tool(description = "Roll a die.")]
///     fn roll(&self, Parameters(roll): Parameters<Roll>) -> String {
///         fastrand::u8(1..=roll.sides).to_string()
///     }
/// }
///
/// assert_eq!(Dice::roll_tool_attr().input_schema["properties"]["sides"]["maximum"], 20);
/// ```
///
/// Arguments are an object, so `T` is a struct, a map or an enum with a `tag`. Any other type fails the build:
///
/// ```compile_fail,E0080
/// schemars::schema_for!(mcp_tool::rmcp::Parameters<Vec<u8>>);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Parameters<T>(pub T);

impl<S, T: McpInput> FromContextPart<ToolCallContext<'_, S>> for Parameters<T> {
    fn from_context_part(call: &mut ToolCallContext<'_, S>) -> Result<Self, ErrorData> {
        let arguments = call.arguments.take().map_or(Value::Null, Value::Object);
        RootOf::read_call(&call.name, arguments, tolerance(&call.request_context))
            .map(Self)
            .map_err(|error| {
                ErrorData::invalid_params(format!("{SHOWN_TO_THE_MODEL} {error}"), None)
            })
    }
}

impl<S, T: McpInput> FromContextPart<PromptContext<'_, S>> for Parameters<T> {
    fn from_context_part(prompt: &mut PromptContext<'_, S>) -> Result<Self, ErrorData> {
        let arguments = prompt.arguments.take().map_or(Value::Null, Value::Object);
        RootOf::read_prompt(&prompt.name, arguments)
            .map(Self)
            .map_err(|error| ErrorData::invalid_params(error.to_string(), None))
    }
}

impl<T: McpInput> JsonSchema for Parameters<T> {
    fn schema_name() -> Cow<'static, str> {
        std::any::type_name::<Self>().into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let schema = embed::<Self>(RootOf::<T>::SCHEMA, RootOf::<T>::complete, generator);
        if is_root::<Self>(generator) {
            forget_dialect(generator);
        }
        schema
    }
}

/// Keeps the generator from adding `$schema`, which some hosts refuse. Its settings cannot be changed.
fn forget_dialect(generator: &mut SchemaGenerator) {
    let definitions = generator.take_definitions(false);
    *generator = generator.settings().clone().with(|it| it.meta_schema = None).into_generator();
    *generator.definitions_mut() = definitions;
}

impl<'de, T: McpInput> Deserialize<'de> for Parameters<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Checked::deserialize(deserializer).map(|Checked(arguments)| Self(arguments))
    }
}

impl<T: Serialize> Serialize for Parameters<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

/// The checked result of a `#[tool]` method. Import it in place of rmcp's.
///
/// A result that breaks the rules of `T` is not sent: the call ends in an `isError` result.
/// `#[tool]` asks `T` itself for the schema to publish, so `T` derives `JsonSchema` beside `McpOutput`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Json<T>(pub T);

impl<T: McpOutput> IntoCallToolResult for Json<T> {
    fn into_call_tool_result(self) -> Result<CallToolResponse, ErrorData> {
        Ok(structured("the tool", self.0, None).unwrap_or_else(|error| failure(&error)).into())
    }
}
