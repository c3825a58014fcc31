//! The two wrappers.

use std::any::type_name;
use std::borrow::Cow;
use std::ops::{Deref, DerefMut};

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::Value;

use super::embed::{embed, has_references};
use crate::__private::{RootOf, Shape, checked_output, output_schema};
use crate::{McpInput, McpOutput};

/// Any [`McpInput`]: `JsonSchema` publishes its input schema, and `Deserialize` enforces it.
///
/// It is for frameworks that are built on schemars. With rmcp, use `mcp_tool::rmcp::Parameters`.
///
/// ```
/// use mcp_tool::{Checked, McpTool};
///
/// /// Wait a while.
/// #[derive(Debug, McpTool)]
/// struct Sleep {
///     #[mcp(max = 60)]
///     seconds: u32,
/// }
///
/// let Checked(sleep) = serde_json::from_str::<Checked<Sleep>>(r#"{"seconds": 5}"#)?;
/// assert_eq!(sleep.seconds, 5);
/// assert!(serde_json::from_str::<Checked<Sleep>>(r#"{"seconds": 61}"#).is_err());
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Checked<T>(pub T);

/// A tool's result: `JsonSchema` publishes its output schema, and `Serialize` enforces it.
///
/// In an rmcp `#[tool]` method, write `Json<CheckedOutput<T>>`.
///
/// ```
/// use mcp_tool::CheckedOutput;
///
/// assert_eq!(serde_json::to_string(&CheckedOutput([0.5, 2.0]))?, "[0.5,2.0]");
/// assert!(serde_json::to_string(&CheckedOutput([0.5, f64::NAN])).is_err());
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CheckedOutput<T>(pub T);

impl<'de, T: McpInput> Deserialize<'de> for Checked<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        RootOf::read(Value::deserialize(deserializer)?).map(Self).map_err(de::Error::custom)
    }
}

impl<T: Serialize> Serialize for Checked<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<T: McpOutput> Serialize for CheckedOutput<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        checked_output("the tool", &self.0).map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<T: McpOutput> McpOutput for CheckedOutput<T> {
    const OUTPUT_SHAPE: Shape = T::OUTPUT_SHAPE;
}

macro_rules! wrapper {
    ($Wrapper:ident<T: $Bound:ident>, name: $name:expr, schema: $schema:expr, then: $complete:expr) => {
        impl<T: $Bound> JsonSchema for $Wrapper<T> {
            fn inline_schema() -> bool {
                !has_references($schema)
            }

            // This is also the schema's id, since wrappers such as rmcp's pass on only the name.
            // So a schema that is referred to needs a name of its own.
            fn schema_name() -> Cow<'static, str> {
                if Self::inline_schema() { $name.into() } else { type_name::<Self>().into() }
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                embed::<Self>($schema, $complete, generator)
            }
        }

        impl<T> From<T> for $Wrapper<T> {
            fn from(value: T) -> Self {
                Self(value)
            }
        }

        impl<T> Deref for $Wrapper<T> {
            type Target = T;

            fn deref(&self) -> &T {
                &self.0
            }
        }

        impl<T> DerefMut for $Wrapper<T> {
            fn deref_mut(&mut self) -> &mut T {
                &mut self.0
            }
        }
    };
}

wrapper!(
    Checked<T: McpInput>,
    name: T::TOOL_NAME.unwrap_or("input"),
    schema: RootOf::<T>::ANY_SCHEMA,
    then: RootOf::<T>::complete
);
wrapper!(CheckedOutput<T: McpOutput>, name: "output", schema: output_schema::<T>(), then: |_| ());
