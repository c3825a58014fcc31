//! A recursive type.

use fastrand::Rng;
use garde::Validate;
use mcp_tool::{McpInput, McpTool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::words::{phrase, seeded};

/// Save the outline of a document.
#[derive(McpTool, Deserialize, JsonSchema, PartialEq, Serialize, Validate)]
#[serde(deny_unknown_fields)]
pub struct SaveOutline {
    #[garde(dive)]
    root: Heading,
}

#[derive(McpInput, Deserialize, JsonSchema, PartialEq, Serialize, Validate)]
#[serde(deny_unknown_fields)]
struct Heading {
    #[mcp(min = 1, max = 200)]
    #[garde(length(chars, min = 1, max = 200))]
    title: String,
    #[mcp(min = 1, max = 5000)]
    #[garde(range(min = 1, max = 5000))]
    page: u32,
    #[mcp(max = 50)]
    #[garde(length(max = 50), dive)]
    children: Vec<Heading>,
}

pub fn save_outline(depth: usize) -> SaveOutline {
    SaveOutline { root: heading(&mut seeded(), depth) }
}

fn heading(rng: &mut Rng, depth: usize) -> Heading {
    let children = if depth == 0 { 0 } else { rng.u8(2..=4) };
    Heading {
        title: phrase(rng, 3),
        page: rng.u32(1..900),
        children: (0..children).map(|_| heading(rng, depth - 1)).collect(),
    }
}
