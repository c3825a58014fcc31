use mcp_tool::{McpInput, McpTool, Toolbox, toolbox};

/// Check that the server is up.
#[derive(McpTool)]
struct PingArgs;

const REPEATED: Toolbox = toolbox![other_crate::Ping, PingArgs];

const NOT_A_TOOL: Toolbox = toolbox![other_crate::Route];

/// Route.
#[derive(McpTool)]
struct Generic<T: McpInput> {
    #[mcp(header = "Key")]
    key: T,
}

const GENERIC: Toolbox = toolbox![Generic<f64>];

fn main() {}
