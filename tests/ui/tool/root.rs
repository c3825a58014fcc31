use mcp_tool::McpTool;

/// Search.
#[derive(McpTool)]
struct Text(String);

/// Search.
#[derive(McpTool)]
struct Pair(u8, u8);

/// Search.
#[derive(McpTool)]
enum Untagged {
    Get { id: u8 },
    List,
}

/// Search.
#[derive(McpTool)]
struct Maybe(Option<other_crate::Route>);

fn main() {}
