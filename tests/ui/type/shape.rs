use mcp_tool::McpInput;

use std::collections::HashMap;

#[derive(McpInput)]
union Bits {
    byte: u8,
}

#[derive(McpInput)]
enum Never {}

#[derive(McpInput)]
struct List<T> {
    next: Option<Box<List<T>>>,
    item: T,
}

#[derive(McpInput)]
#[serde(untagged)]
enum Endless {
    Again(Box<Endless>),
    Done(u8),
}

#[derive(McpInput)]
struct Keys {
    by_flag: HashMap<bool, u8>,
    #[mcp(keys(max = 9))]
    by_number: HashMap<u8, u8>,
}

fn main() {}
