//! Lists of tagged and of untagged unions.

use garde::Validate;
use mcp_tool::{McpInput, McpTool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::words::{amount, phrase, seeded, word};

/// Run actions in a browser tab.
#[derive(McpTool, Deserialize, JsonSchema, PartialEq, Serialize, Validate)]
#[serde(deny_unknown_fields)]
pub struct DriveBrowser {
    #[mcp(min = 1, max = 5000)]
    #[garde(length(min = 1, max = 5000), dive)]
    actions: Vec<Action>,
}

#[derive(McpInput, Deserialize, JsonSchema, PartialEq, Serialize, Validate)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
enum Action {
    Click {
        #[mcp(min = 1, max = 200)]
        #[garde(length(chars, min = 1, max = 200))]
        selector: String,
        #[mcp(min = 1, max = 3)]
        #[garde(range(min = 1, max = 3))]
        count: u8,
    },
    Fill {
        #[mcp(min = 1, max = 200)]
        #[garde(length(chars, min = 1, max = 200))]
        selector: String,
        #[mcp(min = 1, max = 1000)]
        #[garde(length(chars, min = 1, max = 1000))]
        text: String,
    },
    Scroll {
        #[mcp(min = -10_000, max = 10_000)]
        #[garde(range(min = -10_000, max = 10_000))]
        x: i32,
        #[mcp(min = -10_000, max = 10_000)]
        #[garde(range(min = -10_000, max = 10_000))]
        y: i32,
    },
    Wait {
        #[mcp(min = 1, max = 60_000)]
        #[garde(range(min = 1, max = 60_000))]
        milliseconds: u32,
    },
}

pub fn drive_browser(actions: usize) -> DriveBrowser {
    let rng = &mut seeded();
    let action = |index| match if index < 4 { index as u8 } else { rng.u8(..4) } {
        0 => Action::Click { selector: format!("button.{}", word(rng)), count: rng.u8(1..3) },
        1 => Action::Fill { selector: format!("input#{}", word(rng)), text: phrase(rng, 4) },
        2 => Action::Scroll { x: rng.i32(-500..500), y: rng.i32(-5000..5000) },
        _ => Action::Wait { milliseconds: rng.u32(1..5000) },
    };
    DriveBrowser { actions: (0..actions).map(action).collect() }
}

/// Append cells to a spreadsheet.
#[derive(McpTool, Deserialize, JsonSchema, PartialEq, Serialize, Validate)]
#[serde(deny_unknown_fields)]
pub struct AppendCells {
    #[mcp(min = 1, max = 100)]
    #[garde(length(chars, min = 1, max = 100))]
    sheet: String,
    #[mcp(min = 1, max = 5000)]
    #[garde(length(min = 1, max = 5000), dive)]
    cells: Vec<Cell>,
}

#[derive(McpInput, Deserialize, JsonSchema, PartialEq, Serialize, Validate)]
#[serde(untagged, deny_unknown_fields)]
enum Cell {
    Text(
        #[mcp(min = 1, max = 1000)]
        #[garde(length(chars, min = 1, max = 1000))]
        String,
    ),
    Number(
        #[mcp(min = -1e9, max = 1e9)]
        #[garde(range(min = -1e9, max = 1e9))]
        f64,
    ),
    Flag(#[garde(skip)] bool),
    Formula {
        #[mcp(min = 2, max = 1000)]
        #[garde(length(chars, min = 2, max = 1000))]
        formula: String,
    },
    Link {
        #[mcp(min = 1, max = 100)]
        #[garde(length(chars, min = 1, max = 100))]
        label: String,
        #[mcp(min = 1, max = 2000)]
        #[garde(length(chars, min = 1, max = 2000))]
        target: String,
    },
}

pub fn append_cells(cells: usize) -> AppendCells {
    let rng = &mut seeded();
    let cell = |index| match if index < 5 { index as u8 } else { rng.u8(..5) } {
        0 => Cell::Text(phrase(rng, 3)),
        1 => Cell::Number(amount(rng)),
        2 => Cell::Flag(rng.bool()),
        3 => Cell::Formula { formula: format!("=SUM(B2:B{})", rng.u32(3..900)) },
        _ => Cell::Link { label: phrase(rng, 2), target: format!("/reports/{}", word(rng)) },
    };
    AppendCells { sheet: "Forecast".into(), cells: (0..cells).map(cell).collect() }
}
