use mcp_tool::McpTool;

/// Query.
#[derive(McpTool)]
#[mcp(meta("dev.mcp/x" = 1, "io.modelcontextprotocol/mine" = 2))]
#[mcp(meta("io.modelcontextprotocol/ui" = {}, "com.example.mcp/x" = 3))]
struct Query {}

fn main() {}
