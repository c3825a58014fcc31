use mcp_tool::McpInput;

#[derive(McpInput)]
struct Values {
    #[mcp(min = 1)]
    #[mcp(min = 2)]
    repeated: u8,
    #[mcp(min = "1")]
    quoted: u8,
    #[mcp(header)]
    bare: String,
    #[mcp(unique = true)]
    valued: Vec<u8>,
    #[mcp(min = 1 max = 2)]
    unseparated: u8,
    #[mcp(values = [])]
    empty: u8,
    #[mcp(each = 1)]
    unlisted: Vec<u8>,
    #[mcp(sensitive, not_sensitive)]
    torn: u8,
    #[mcp]
    nothing: u8,
    #[mcp(42)]
    nameless: u8,
    #[mcp(values = [1 2], default = [,])]
    nested: u8,
    #[mcp(validate = wants_text)]
    mismatched: u8,
}

fn wants_text(_: &str) -> Result<(), String> {
    Ok(())
}

fn main() {}
