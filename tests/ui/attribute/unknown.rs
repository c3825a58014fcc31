use mcp_tool::McpInput;

#[derive(McpInput)]
struct Names {
    #[mcp(min_length = 1, maxItems = 2)]
    a: String,
    #[mcp(heder = "A")]
    b: String,
    #[mcp(rename = "x")]
    c: String,
    #[mcp(range(min = 1))]
    d: u8,
    #[mcp(colour = "red")]
    e: u8,
    #[serde(defualt)]
    f: u8,
}

fn main() {}
