use mcp_tool::McpInput;
use mcp_tool::provider::OpenAiStrict;

#[derive(McpInput)]
struct Ship {
    #[mcp(schema = r#"{"type": "string", "not": {"const": "nowhere"}}"#)]
    to: String,
}

const SCHEMA: &str = OpenAiStrict::schema::<Ship>();

fn main() {}
