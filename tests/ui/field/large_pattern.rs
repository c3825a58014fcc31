use mcp_tool::McpInput;

#[derive(McpInput)]
struct Name(#[mcp(pattern = r"^\p{L}{1,5000}$")] String);

fn main() {}
