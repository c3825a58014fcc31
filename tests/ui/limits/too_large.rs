use mcp_tool::{McpInput, McpTool, Toolbox, toolbox};

#[derive(McpInput)]
struct Eight<T> {
    a: T,
    b: T,
    c: T,
    d: T,
    e: T,
    f: T,
    g: T,
    h: T,
}

/// Repeat one type 32,768 times.
#[derive(McpTool)]
struct Huge {
    all: Eight<Eight<Eight<Eight<Eight<u8>>>>>,
}

const TOOLS: Toolbox = toolbox![Huge];

fn main() {}
