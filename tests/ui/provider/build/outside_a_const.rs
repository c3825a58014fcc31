use mcp_tool::McpInput;
use mcp_tool::provider::OpenAiStrict;

#[derive(McpInput)]
pub struct Mark {
    pub at: (u8, String),
}

fn main() {
    println!("{}", OpenAiStrict::schema::<Mark>());
}
