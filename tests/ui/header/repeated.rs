use mcp_tool::{McpInput, McpTool};

/// Query.
#[derive(McpTool)]
struct Query {
    #[mcp(header = "Zone")]
    zone: String,
    #[mcp(header = "zone")]
    area: String,
}

#[derive(McpInput)]
struct Place {
    #[mcp(header = "Region")]
    region: String,
}

/// Move.
#[derive(McpTool)]
struct Move {
    from: Place,
    to: Option<Box<Place>>,
    #[serde(flatten)]
    route: other_crate::Route,
}

#[derive(McpInput)]
struct AddsNoErrorOfItsOwn {
    inner: Query,
}

fn main() {}
