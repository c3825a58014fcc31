use mcp_tool::McpInput;

#[derive(McpInput)]
struct Strings {
    #[mcp(pattern = "(a")]
    unclosed: String,
    #[mcp(pattern = "^(?=a)")]
    lookahead: String,
    #[mcp(pattern = r"(a)\1")]
    backreference: String,
    #[mcp(pattern = "(?i)a")]
    rust_only: String,
    #[mcp(format = "datetime")]
    near_format: String,
    #[mcp(format = "phone")]
    far_format: String,
}

fn main() {}
