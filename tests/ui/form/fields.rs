use std::collections::HashMap;

use mcp_tool::{McpForm, McpInput};

#[derive(McpInput)]
struct Address {
    street: String,
}

#[derive(McpInput)]
struct Login {
    password: String,
}

#[derive(McpForm)]
struct Order {
    address: Address,
    notes: Vec<String>,
    options: HashMap<String, bool>,
    #[mcp(sensitive)]
    answer: String,
    api_key: Option<String>,
    #[serde(rename = "number")]
    card_number: u64,
    #[serde(flatten)]
    login: Login,
    #[mcp(header = "Region")]
    region: String,
    #[mcp(not_sensitive)]
    pin: String,
}

#[derive(McpForm)]
enum Choice {
    Yes,
    No,
}

#[derive(McpForm)]
struct Pick<T> {
    choice: T,
}

const PICK: &str = Pick::<Address>::REQUESTED_SCHEMA;

fn main() {}
