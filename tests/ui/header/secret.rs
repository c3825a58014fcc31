use mcp_tool::McpTool;

/// Query.
#[derive(McpTool)]
struct Query {
    #[mcp(header = "Key")]
    api_key: String,
    #[mcp(header = "Pin", sensitive)]
    pin: u16,
    #[mcp(header = "Page", not_sensitive)]
    token_kind: String,
    #[mcp(header = "Budget")]
    max_tokens: u16,
    #[serde(flatten)]
    #[mcp(sensitive)]
    route: other_crate::Route,
}

/// Sign in.
#[derive(McpTool)]
#[mcp(sensitive)]
struct SignIn {
    #[mcp(header = "User")]
    user: String,
}

fn main() {}
