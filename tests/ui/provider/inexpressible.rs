use std::collections::BTreeMap;

use mcp_tool::McpInput;
use mcp_tool::provider::{AnthropicStrict, GeminiParameters, OpenAiStrict};

#[derive(McpInput)]
struct Deploy {
    services: Vec<Service>,
}

#[derive(McpInput)]
struct Service {
    labels: Option<BTreeMap<String, String>>,
}

const MAP: &str = OpenAiStrict::schema::<Deploy>();

#[derive(McpInput)]
struct Request {
    url: String,
    #[serde(flatten)]
    headers: BTreeMap<String, String>,
}

const FLATTENED_MAP: &str = GeminiParameters::schema::<Request>();

#[derive(McpInput)]
struct Mark {
    at: (u8, String),
}

const TUPLE: &str = AnthropicStrict::schema::<Mark>();

#[derive(McpInput)]
struct Store {
    payload: serde_json::Value,
}

const ANY: &str = GeminiParameters::schema::<Store>();

#[derive(McpInput)]
struct Outline {
    sections: Vec<Outline>,
}

const RECURSION_IS_FINE_HERE: &str = OpenAiStrict::schema::<Outline>();
const RECURSION: &str = AnthropicStrict::schema::<Outline>();

const NOT_AN_OBJECT: &str = OpenAiStrict::schema::<Vec<String>>();

fn main() {}
