use mcp_tool::McpTool;

/// Query.
#[derive(McpTool)]
struct Query {
    #[mcp(header = "My Region")]
    region: String,
    #[mcp(header = "")]
    zone: String,
    #[mcp(header = "Tenant\r\n")]
    tenant: String,
}

fn main() {}
