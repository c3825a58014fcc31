use mcp_tool::McpInput;

use std::collections::HashMap;

#[derive(McpInput)]
struct Hidden {
    #[serde(with = "parse")]
    value: u8,
}

#[derive(McpInput)]
enum Level {
    Low,
    #[serde(other)]
    Unknown,
}

#[derive(McpInput)]
#[serde(remote = "std::ops::Range")]
struct Remote {}

#[derive(McpInput)]
struct Tuple(u8, #[serde(default)] u8);

#[derive(McpInput)]
#[mcp(open)]
#[serde(deny_unknown_fields)]
struct Torn {}

#[derive(McpInput)]
enum By {
    Name(String),
}

#[derive(McpInput)]
struct Flattened {
    #[serde(flatten)]
    by: By,
    #[serde(flatten)]
    maybe: Option<other_crate::Route>,
    #[serde(flatten)]
    first: HashMap<String, u8>,
    #[serde(flatten)]
    second: HashMap<String, u8>,
}

#[derive(McpInput)]
#[serde(tag = "kind")]
enum Tagged {
    Text(String),
}

fn main() {}
