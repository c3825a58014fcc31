//! What a handler returns.

use mcp_tool::{McpOutput, McpTool};
use serde::Serialize;

use super::words::{amount, seeded, word};

/// List the running deployments.
#[derive(McpTool)]
#[mcp(output = Page)]
pub struct ListDeployments;

#[derive(McpOutput, Serialize)]
pub struct Page {
    deployments: Vec<Deployment>,
    next_cursor: Option<String>,
}

#[derive(McpOutput, Serialize)]
struct Deployment {
    #[mcp(min = 1, max = 64)]
    id: String,
    state: State,
    #[mcp(max = 1000)]
    replicas: u32,
    #[mcp(min = 0.0)]
    daily_cost: f64,
    regions: Vec<String>,
}

#[derive(McpOutput, Serialize)]
#[serde(rename_all = "snake_case")]
enum State {
    Live,
    RolledBack,
}

pub fn page(deployments: usize) -> Page {
    let rng = &mut seeded();
    let deployment = |index| Deployment {
        id: format!("{}-{index}", word(rng)),
        state: if rng.bool() { State::Live } else { State::RolledBack },
        replicas: rng.u32(..50),
        daily_cost: amount(rng),
        regions: vec!["eu-west-1".into(), "us-east-2".into()],
    };
    Page { deployments: (0..deployments).map(deployment).collect(), next_cursor: None }
}

pub fn page_out_of_bounds() -> Page {
    let mut page = page(1);
    page.deployments[0].replicas = 1001;
    page
}
