use mcp_tool::{McpInput, McpTool};

type Share = f64;

#[derive(McpInput)]
struct Weight(f32);

/// Query.
#[derive(McpTool)]
struct Query {
    #[mcp(header = "A")]
    plain: f64,
    #[mcp(header = "B")]
    alias: Option<Share>,
    #[mcp(header = "C")]
    newtype: Weight,
    #[mcp(header = "D")]
    from_another_crate: other_crate::Ratio,
    #[mcp(header = "E")]
    list: Vec<String>,
    #[mcp(header = "F", nullable)]
    nullable: Option<String>,
    #[mcp(header = "G")]
    twice_optional: Option<Option<String>>,
    #[mcp(header = "H", max = u64::MAX)]
    too_wide: u64,
}

fn main() {}
