use mcp_tool::McpTool;
use mcp_tool::rmcp::{Reply, Tools};

/// Count the rows.
#[derive(McpTool)]
#[mcp(output = u64)]
struct Count;

/// Check that the server is up.
#[derive(McpTool)]
struct Ping;

struct NotDisplay;

async fn another_type(_: Count) -> Result<String, String> {
    todo!()
}

async fn undeclared_output(_: Ping) -> Result<u64, String> {
    todo!()
}

async fn no_result(_: Count) -> u64 {
    todo!()
}

async fn silent_error(_: Count) -> Result<u64, NotDisplay> {
    todo!()
}

async fn another_reply(_: Count) -> Result<Reply<String>, String> {
    todo!()
}

async fn undeclared_reply(_: Ping) -> Result<Reply<u64>, String> {
    todo!()
}

fn main() {
    let _ = Tools::<()>::new().tool(another_type);
    let _ = Tools::<()>::new().tool(undeclared_output);
    let _ = Tools::<()>::new().tool(no_result);
    let _ = Tools::<()>::new().tool(silent_error);
    let _ = Tools::<()>::new().tool(another_reply);
    let _ = Tools::<()>::new().tool(undeclared_reply);
}
