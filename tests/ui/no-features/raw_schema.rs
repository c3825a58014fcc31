use mcp_tool::McpInput;

#[derive(McpInput)]
struct Paint {
    #[mcp(schema = r#"{"type": "string"}"#)]
    colour: String,
}

fn main() {}
