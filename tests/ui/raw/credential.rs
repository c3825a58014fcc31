use mcp_tool::McpTool;
use serde::Deserialize;

/// Query.
#[derive(Deserialize, McpTool)]
#[mcp(schema = r#"{"type":"object","properties":{"a":{"type":"string","x-mcp-header":"Cookie"}}}"#)]
struct Whole {}

/// Query.
#[derive(McpTool)]
struct Fields {
    #[mcp(schema = r#"{"type":"string","x-mcp-header":"Authorization"}"#)]
    a: String,
    #[mcp(schema = r#"{"type":"string","x-mcp-header":"Cookie"}"#, not_sensitive)]
    flavour: String,
}

fn main() {}
