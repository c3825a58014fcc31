//! Derive a Model Context Protocol tool.
#![forbid(unsafe_code)]

#[cfg(feature = "rmcp")]
pub mod rmcp;
#[cfg(feature = "schemars")]
pub mod schemars;

#[cfg(feature = "schemars")]
pub use self::schemars::{Checked, CheckedOutput};
pub use mcp_tool_core::{
    InvalidArguments, InvalidOutput, McpInput, McpOutput, McpTool, Problem, ProblemKind, Toolbox,
};
pub use mcp_tool_derive::{McpInput, McpOutput, McpTool};

/// Makes a [`Toolbox`] of the given tools, in that order. Two with one name are a compile error.
///
/// ```
/// use mcp_tool::{McpTool, Toolbox, toolbox};
///
/// /// Check that the server is up.
/// #[derive(McpTool)]
/// struct Ping;
///
/// const TOOLS: Toolbox = toolbox![Ping];
/// assert_eq!(TOOLS.json(), format!(r#"{{"tools":[{}]}}"#, Ping::DEFINITION));
/// ```
#[macro_export]
macro_rules! toolbox {
    ($($tools:tt)*) => {
        $crate::__private::toolbox!($crate $($tools)*)
    };
}

/// What generated code calls. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use mcp_tool_core::__private::*;
    pub use mcp_tool_derive::toolbox;
}
