use mcp_tool::McpTool;
use mcp_tool::rmcp::Tools;

/// Check that the server is up.
#[derive(McpTool)]
struct Ping;

struct Database;

fn not_async(_: Ping) -> Result<(), String> {
    todo!()
}

async fn state_last(_: Ping, _: &Database) -> Result<(), String> {
    todo!()
}

async fn another_state(_: &String, _: Ping) -> Result<(), String> {
    todo!()
}

async fn not_a_tool(_: Database) -> Result<(), String> {
    todo!()
}

async fn not_send(_: Ping) -> Result<(), String> {
    let _held = std::rc::Rc::new(());
    std::future::ready(Ok(())).await
}

fn main() {
    let _ = Tools::<Database>::new().tool(not_async);
    let _ = Tools::<Database>::new().tool(state_last);
    let _ = Tools::<Database>::new().tool(another_state);
    let _ = Tools::<Database>::new().tool(not_a_tool);
    let _ = Tools::<Database>::new().tool(not_send);
}
