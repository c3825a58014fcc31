use mcp_tool::McpTool;

struct Foreign;

/// Three kinds of mistake, found at three stages, give three errors.
#[derive(McpTool)]
struct Query {
    #[mcp(min_length = 1)]
    text: String,
    foreign: Foreign,
    #[mcp(header = "Share")]
    share: f64,
}

#[derive(mcp_tool::McpInput, mcp_tool::McpOutput, serde::Serialize)]
struct TwoDerivesGiveOneErrorEach {
    #[mcp(maximum = 1)]
    a: u8,
    #[mcp(min = 2, max = 1)]
    b: u8,
}

fn main() {}
