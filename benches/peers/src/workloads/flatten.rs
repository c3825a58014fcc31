//! Objects put together from flattened structs, one field with a format.

use garde::Validate;
use mcp_tool::{McpInput, McpTool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::words::{seeded, word};

/// Add hosts to a load balancer.
#[derive(McpTool, Deserialize, JsonSchema, PartialEq, Serialize, Validate)]
#[serde(deny_unknown_fields)]
pub struct AddHosts {
    #[mcp(min = 1, max = 64)]
    #[garde(length(chars, min = 1, max = 64))]
    pool: String,
    #[mcp(min = 1, max = 5000)]
    #[garde(length(min = 1, max = 5000), dive)]
    hosts: Vec<Host>,
}

#[derive(McpInput, Deserialize, JsonSchema, PartialEq, Serialize, Validate)]
#[serde(deny_unknown_fields)]
struct Host {
    #[mcp(min = 1, max = 64)]
    #[garde(length(chars, min = 1, max = 64))]
    name: String,
    #[serde(flatten)]
    #[garde(dive)]
    endpoint: Endpoint,
    #[serde(flatten)]
    #[garde(dive)]
    limits: Limits,
}

#[derive(McpInput, Deserialize, JsonSchema, PartialEq, Serialize, Validate)]
struct Endpoint {
    #[mcp(format = "ipv4")]
    #[garde(ipv4)]
    address: String,
    #[mcp(min = 1, max = 49_151)]
    #[garde(range(min = 1, max = 49_151))]
    port: u16,
}

#[derive(McpInput, Deserialize, JsonSchema, PartialEq, Serialize, Validate)]
struct Limits {
    #[mcp(min = 1, max = 100)]
    #[garde(range(min = 1, max = 100))]
    weight: u32,
    #[mcp(min = 1, max = 60_000)]
    #[garde(range(min = 1, max = 60_000))]
    timeout_ms: u32,
}

pub fn add_hosts(hosts: usize) -> AddHosts {
    let rng = &mut seeded();
    let host = |index| Host {
        name: format!("{}-{index}", word(rng)),
        endpoint: Endpoint {
            address: format!("10.0.{}.{}", rng.u8(..), rng.u8(..)),
            port: rng.u16(1024..10_000),
        },
        limits: Limits { weight: rng.u32(1..100), timeout_ms: rng.u32(100..30_000) },
    };
    AddHosts { pool: "web".into(), hosts: (0..hosts).map(host).collect() }
}
