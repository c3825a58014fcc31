use mcp_tool::McpInput;

#[derive(McpInput)]
struct Names {
    id: u8,
    #[serde(rename = "id")]
    key: u8,
    #[serde(alias = "id")]
    code: u8,
}

#[derive(McpInput)]
struct Flattened {
    region: String,
    #[serde(flatten)]
    route: other_crate::Route,
}

#[derive(McpInput)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Tagged {
    One { kind: u8 },
    ONE,
}

fn main() {}
