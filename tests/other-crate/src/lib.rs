//! Types that the tests use across a crate boundary. The library goes by another name here.

use renamed::{McpInput, McpTool};

/// Where a call is sent.
#[derive(Debug, PartialEq, McpInput)]
#[mcp(crate = renamed)]
pub struct Route {
    #[mcp(header = "Region", min = 1)]
    pub region: String,
}

#[derive(Debug, PartialEq, McpInput)]
#[mcp(crate = renamed)]
pub struct Ratio(#[mcp(min = 0, max = 1)] pub f64);

#[derive(Debug, PartialEq, McpInput)]
#[mcp(crate = renamed, pattern = "^[a-z]+$", max = 8)]
pub struct Slug(pub String);

#[derive(Debug, PartialEq, McpInput)]
#[mcp(crate = renamed)]
pub struct Page<T> {
    #[mcp(max = 3)]
    pub items: Vec<T>,
}

/// The derives keep a documented crate clean.
#[deny(missing_docs, missing_debug_implementations, missing_copy_implementations, unnameable_types)]
pub mod documented {
    /// A plan.
    #[derive(Clone, Copy, Debug, renamed::McpInput)]
    #[mcp(crate = renamed)]
    pub enum Tier {
        /// The only one.
        Free,
    }
}

/// Check that the server is up.
#[derive(Debug, PartialEq, McpTool)]
#[mcp(crate = renamed)]
pub struct Ping;
