use mcp_tool::{McpInput, McpOutput};

#[derive(McpInput)]
#[mcp(read_only)]
struct Input {
    #[mcp(open)]
    a: u8,
    #[mcp(each(header = "A"))]
    b: Vec<String>,
}

#[derive(McpInput)]
enum Choice {
    #[mcp(min = 1)]
    One(u8),
}

#[derive(McpOutput, serde::Serialize)]
#[mcp(name = "report")]
struct Output {
    #[mcp(header = "A")]
    a: u8,
}

fn main() {}
