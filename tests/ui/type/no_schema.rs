use mcp_tool::{McpOutput, McpTool};

#[derive(serde::Serialize)]
struct Foreign;

/// Wait.
#[derive(McpTool)]
#[mcp(output = Foreign)]
struct Wait {
    until: Option<Foreign>,
}

#[derive(mcp_tool::McpInput)]
struct Newtype(Foreign);

#[derive(McpOutput, serde::Serialize)]
struct Report {
    item: Foreign,
}

fn main() {}
