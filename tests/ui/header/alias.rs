use mcp_tool::{McpInput, McpTool};

#[derive(McpInput)]
enum Tier {
    #[serde(alias = "pro")]
    Paid,
}

/// Query.
#[derive(McpTool)]
struct Query {
    #[mcp(header = "Zone")]
    #[serde(alias = "area")]
    zone: String,
    #[serde(alias = "via")]
    route: other_crate::Route,
    #[mcp(header = "Tier")]
    tier: Tier,
}

fn main() {}
