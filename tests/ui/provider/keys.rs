use mcp_tool::McpInput;
use mcp_tool::provider::{AnthropicStrict, GeminiParameters, OpenAiStrict};

#[derive(McpInput)]
#[mcp(exact)]
struct List {
    folder: Option<String>,
}

const EXACT_IS_FINE_HERE: &str = AnthropicStrict::schema::<List>();
const EXACT: &str = OpenAiStrict::schema::<List>();

#[derive(McpInput)]
#[mcp(exact)]
#[serde(tag = "op")]
enum Notes {
    Get { id: u8 },
    Count,
}

const EXACT_VARIANTS: &str = OpenAiStrict::schema::<Notes>();

#[derive(McpInput)]
struct Update {
    assignee: Option<Option<String>>,
}

const NULL_OR_ABSENT: &str = OpenAiStrict::schema::<Update>();

#[derive(McpInput)]
#[serde(rename_all = "kebab-case")]
struct Page {
    page_size: u8,
    #[serde(rename = "$top")]
    top: u8,
}

const HYPHEN: &str = GeminiParameters::schema::<Page>();
const DOLLAR: &str = AnthropicStrict::schema::<Page>();

#[derive(McpInput)]
#[serde(tag = "op")]
enum Users {
    Find {
        #[serde(alias = "id")]
        name: String,
    },
    Get {
        id: u8,
    },
}

const ALIAS: &str = OpenAiStrict::schema::<Users>();

fn main() {}
