//! Defines a tool, then shows its definition, a good call, a bad call and a result.

use mcp_tool::{McpInput, McpOutput, McpTool};
use serde::Serialize;

/// List the deployments running in a region.
///
/// Returns the newest first. Use `get_deployment` when you have an id.
#[derive(Debug, McpTool)]
#[mcp(read_only, output = Vec<Deployment>)]
struct ListDeployments {
    /// Where to look.
    #[mcp(header = "Region", min = 1)]
    region: String,
    /// Most deployments to return.
    #[mcp(min = 1, max = 50, default = 10)]
    limit: u32,
    /// Keep only this state.
    state: Option<State>,
}

#[derive(Clone, Copy, Debug, PartialEq, McpInput, McpOutput, Serialize)]
#[serde(rename_all = "snake_case")]
enum State {
    /// Serving traffic.
    Live,
    /// Replaced by an earlier version.
    RolledBack,
}

#[derive(McpOutput, Serialize)]
struct Deployment {
    id: String,
    state: State,
    replicas: u32,
}

fn list_deployments(call: &ListDeployments) -> Vec<Deployment> {
    [("web-42", State::Live, 3), ("web-41", State::RolledBack, 0)]
        .into_iter()
        .filter(|(_, state, _)| call.state.is_none_or(|wanted| wanted == *state))
        .take(call.limit as usize)
        .map(|(id, state, replicas)| Deployment {
            id: format!("{}/{id}", call.region),
            state,
            replicas,
        })
        .collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("The definition, a const:\n{}\n", ListDeployments::DEFINITION);

    let good = r#"{"region": "eu-west-1", "state": "live"}"#;
    let call = ListDeployments::from_json(good)?;
    println!("A good call, {good}:\n{call:?}\n");

    let bad = r#"{"limt": 5, "state": "Live"}"#;
    if let Err(error) = ListDeployments::from_json(bad) {
        println!("A bad call, {bad}:\n{error}\n");
    }

    println!("The good call's result:\n{:#}", ListDeployments::result(&list_deployments(&call))?);
    Ok(())
}
