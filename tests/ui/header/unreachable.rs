use mcp_tool::{McpInput, McpTool};

use other_crate::{Page, Route};

/// Query.
#[derive(McpTool)]
struct Query {
    list: Vec<Route>,
    map: std::collections::HashMap<String, Route>,
    pair: (u8, Route),
    generic: Page<Route>,
    tagged: Tagged,
}

#[derive(McpInput)]
#[serde(tag = "kind")]
enum Tagged {
    Routed(Route),
}

#[derive(McpInput)]
#[serde(untagged)]
enum Untagged {
    Routed(Route),
    Local(bool),
}

#[derive(McpInput)]
struct Chain {
    #[mcp(header = "Hop")]
    hop: String,
    next: Option<Box<Chain>>,
}

fn main() {}
