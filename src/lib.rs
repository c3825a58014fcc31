//! Derive a Model Context Protocol tool: schemas as consts, compile errors for whatever would make a
//! client drop the tool, and checked calls.
//!
//! ```
//! use mcp_tool::McpTool;
//!
//! /// List the deployments running in a region.
//! #[derive(McpTool)]
//! #[mcp(read_only, output = Vec<String>)]
//! struct ListDeployments {
//!     #[mcp(header = "Region", min = 1)]
//!     region: String,
//!     #[mcp(min = 1, max = 50, default = 10)]
//!     limit: u32,
//! }
//!
//! const DEFINITION: &str = ListDeployments::DEFINITION;
//!
//! let call = ListDeployments::from_json(r#"{"region": "eu"}"#)?;
//! assert_eq!(call.limit, 10);
//! let result = ListDeployments::result(&vec!["web-42".to_owned()])?;
//! assert_eq!(result["structuredContent"][0], "web-42");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The [`guide`] has the reference. The features `rmcp` and `schemars` add adapters for servers,
//! `raw-schema` allows hand-written schemas, and `uuid`, `url`, `chrono`, `time`, `jiff` and
//! `indexmap` give those crates' types a schema.

#![forbid(unsafe_code)]

#[cfg(feature = "rmcp")]
pub mod rmcp;
#[cfg(feature = "schemars")]
pub mod schemars;

#[cfg(feature = "schemars")]
pub use self::schemars::{Checked, CheckedOutput};
pub use mcp_tool_core::{
    Answer, Contract, ContractBuilder, InvalidAnswer, InvalidArguments, InvalidContract,
    InvalidOutput, McpForm, McpInput, McpOutput, McpTool, Mode, Problem, ProblemKind, Toolbox,
    from_json, from_value, provider,
};
pub use mcp_tool_derive::{McpForm, McpInput, McpOutput, McpTool};

/// Makes a [`Toolbox`] of the given tools, in that order. Two with one name are a compile error.
/// An entry may carry a `#[cfg]`.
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

/// The reference. These modules hold only documentation.
pub mod guide {
    #[doc = include_str!("../docs/attributes.md")]
    pub mod attributes {}
    #[doc = include_str!("../docs/checking.md")]
    pub mod checking {}
    #[doc = include_str!("../docs/forms.md")]
    pub mod forms {}
    #[cfg(feature = "rmcp")]
    #[doc = include_str!("../docs/from-schemars.md")]
    pub mod from_schemars {}
    #[doc = include_str!("../docs/headers.md")]
    pub mod headers {}
    #[doc = include_str!("../docs/providers.md")]
    pub mod providers {}
    #[doc = include_str!("../docs/settings.md")]
    pub mod settings {}
    #[doc = include_str!("../docs/types.md")]
    pub mod types {}
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// What generated code calls. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use mcp_tool_core::__private::*;
    pub use mcp_tool_derive::toolbox;
}
