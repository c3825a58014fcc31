//! Maps, and arrays of floats.

use std::collections::{BTreeMap, HashMap};

use garde::Validate;
use mcp_tool::{McpInput, McpTool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::words::{phrase, seeded, word};

/// Set a service's environment and quotas.
#[derive(McpTool, Deserialize, JsonSchema, PartialEq, Serialize, Validate)]
#[serde(deny_unknown_fields)]
pub struct Configure {
    #[mcp(max = 5000)]
    #[garde(length(max = 5000), dive)]
    #[schemars(extend("maxProperties" = 5000))]
    environment: BTreeMap<String, Setting>,
    #[garde(dive)]
    #[serde(serialize_with = "in_key_order")]
    quotas: HashMap<String, Quota>,
}

// garde reaches a map's values only through a type of their own.
#[derive(McpInput, Deserialize, JsonSchema, PartialEq, Serialize, Validate)]
#[serde(transparent)]
struct Setting(
    #[mcp(min = 1, max = 1000)]
    #[garde(length(chars, min = 1, max = 1000))]
    String,
);

#[derive(McpInput, Deserialize, JsonSchema, PartialEq, Serialize, Validate)]
#[serde(transparent)]
struct Quota(
    #[mcp(min = 1, max = 1_000_000)]
    #[garde(range(min = 1, max = 1_000_000))]
    u32,
);

/// A hash map's own order would change the input from run to run.
fn in_key_order<S: serde::Serializer>(
    map: &HashMap<String, Quota>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    map.iter().collect::<BTreeMap<_, _>>().serialize(serializer)
}

pub fn configure(entries: usize) -> Configure {
    let rng = &mut seeded();
    let setting =
        |index| (format!("{}_{index}", word(rng)).to_uppercase(), Setting(phrase(rng, 2)));
    let environment = (0..entries).map(setting).collect();
    let quota = |index| (format!("{}.{index}", word(rng)), Quota(rng.u32(1..100_000)));
    Configure { environment, quotas: (0..entries).map(quota).collect() }
}

/// Find the stored embeddings nearest to a vector.
#[derive(McpTool, Deserialize, JsonSchema, PartialEq, Serialize, Validate)]
#[serde(deny_unknown_fields)]
pub struct FindNearest {
    #[mcp(min = 1, max = 4096, each(min = -1.0, max = 1.0))]
    #[garde(length(min = 1, max = 4096), inner(range(min = -1.0, max = 1.0)))]
    vector: Vec<f64>,
    #[mcp(min = 1, max = 100)]
    #[garde(range(min = 1, max = 100))]
    count: u32,
}

pub fn find_nearest(dimensions: usize) -> FindNearest {
    let rng = &mut seeded();
    // Nine decimals, as embedding services print them.
    let component = |_| f64::from(rng.i32(-200_000_000..200_000_000)) / 1e9;
    FindNearest { vector: (0..dimensions).map(component).collect(), count: 10 }
}
