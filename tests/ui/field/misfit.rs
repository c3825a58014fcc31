use mcp_tool::McpInput;

#[derive(McpInput)]
struct Rules {
    #[mcp(min = 1)]
    flag: bool,
    #[mcp(pattern = "^a")]
    number: u8,
    #[mcp(exclusive_min = 0)]
    text: String,
    #[mcp(unique)]
    single: String,
    #[mcp(each(format = "date"))]
    numbers: Vec<u8>,
    #[mcp(keys(min = 1))]
    list: Vec<u8>,
    #[mcp(nullable)]
    plain: u8,
    #[mcp(values = [1.5])]
    float: f64,
    #[mcp(pattern = "^b")]
    slug: other_crate::Slug,
}

fn main() {}
