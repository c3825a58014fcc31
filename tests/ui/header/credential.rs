use mcp_tool::{McpInput, McpTool};

#[derive(McpInput)]
#[mcp(header = "Proxy-Authorization")]
struct Grant(String);

/// Query.
#[derive(McpTool)]
struct Query {
    #[mcp(header = "Authorization")]
    a: String,
    #[mcp(header = "Api-Key")]
    b: Option<String>,
    #[mcp(header = "Jar")]
    cookie: String,
    c: Grant,
    #[mcp(header = "Cookie", not_sensitive)]
    flavour: String,
    #[mcp(header = "Page-Token")]
    next_page_token: String,
}

fn main() {}
