use std::collections::BTreeMap;

use mcp_tool::{McpInput, McpOutput, McpTool, Toolbox, toolbox};
use serde::Serialize;
use serde_json::Value;

#[derive(Debug, Clone, McpTool)]
#[mcp(
    output = Vec<SearchBooksOutputItem>,
    title = "Search the catalogue",
    read_only,
    open_world = false,
    description = "Find books by their text. Returns the best match first.\n\nTips:\n- quote a `\"phrase\"`\n- see [the guide](https://example.com/search)"
)]
#[serde(rename_all = "camelCase")]
pub struct SearchBooks {
    /// The branch to search.
    #[mcp(header = "Branch", pattern = "^[A-Z]{2}-[0-9]{3}$")]
    pub branch_id: String,
    /// Words to look for.
    #[mcp(min = 1, max = 200, example = "whales")]
    pub query: String,
    /// Most books to return.
    #[mcp(min = 1, max = 50, default = 10)]
    pub limit: u32,
    /// Keep one kind.
    pub r#type: Option<Type>,
    /// Added on or after.
    #[mcp(format = "date")]
    pub since: Option<String>,
    pub filter: Option<Filter>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, McpInput)]
#[serde(rename_all = "kebab-case")]
pub enum Type {
    Hardback,
    Paperback,
    EBook,
}

/// A condition on a book.
#[derive(Debug, Clone, McpInput)]
#[serde(tag = "op", rename_all = "snake_case")]
pub enum Filter {
    HasTag {
        #[mcp(max = 40)]
        tag: String,
    },
    All {
        #[mcp(max = 8)]
        of: Vec<Filter>,
    },
}

#[derive(Debug, Clone, McpOutput, Serialize)]
pub struct SearchBooksOutputItem {
    pub title: String,
    /// Out of five.
    pub rating: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shelf: Option<(String, i64)>,
}

/// TODO: say what this tool does, and when to use it.
#[derive(Debug, Clone, McpTool)]
#[mcp(name = "lend-book", destructive = false)]
pub struct LendBook {
    /// Who borrows it.
    #[mcp(
        schema = r#"{"type":"object","properties":{"card":{"type":"integer","minimum":0},"email":{"type":"string","format":"email"}},"oneOf":[{"required":["card"]},{"required":["email"]}]}"#
    )]
    pub reader: Value,
    #[mcp(min = 2, unique, each(min = 10, max = 13))]
    pub isbns: Vec<String>,
    #[deprecated]
    pub notes: Option<BTreeMap<String, String>>,
}

/// Every tool in this module.
pub const TOOLS: Toolbox = toolbox![SearchBooks, LendBook];
