//! Closed objects with bounds: small, medium and large.

use garde::Validate;
use mcp_tool::{McpInput, McpTool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::words::{amount, phrase, seeded};

/// Search the documentation.
#[derive(McpTool, Deserialize, JsonSchema, PartialEq, Serialize, Validate)]
#[serde(deny_unknown_fields)]
pub struct Search {
    #[mcp(min = 1, max = 200)]
    #[garde(length(chars, min = 1, max = 200))]
    query: String,
    #[mcp(min = 1, max = 100)]
    #[garde(range(min = 1, max = 100))]
    limit: u32,
    #[mcp(max = 10_000)]
    #[garde(range(max = 10_000))]
    offset: u32,
}

pub fn search() -> Search {
    Search { query: "how to rotate the api gateway keys".into(), limit: 25, offset: 100 }
}

/// Open an issue in a repository.
#[derive(McpTool, Deserialize, JsonSchema, PartialEq, Serialize, Validate)]
#[serde(deny_unknown_fields)]
pub struct CreateIssue {
    #[mcp(min = 1, max = 39)]
    #[garde(length(chars, min = 1, max = 39))]
    owner: String,
    #[mcp(pattern = "^[a-z0-9][a-z0-9._-]*$")]
    #[garde(pattern("^[a-z0-9][a-z0-9._-]*$"))]
    repository: String,
    #[mcp(min = 1, max = 256)]
    #[garde(length(chars, min = 1, max = 256))]
    title: String,
    #[mcp(min = 1, max = 65_536)]
    #[garde(length(chars, min = 1, max = 65_536))]
    body: String,
    #[garde(skip)]
    priority: Priority,
    #[mcp(max = 20, unique, each(min = 1, max = 50))]
    #[garde(length(max = 20), custom(all_distinct), inner(length(chars, min = 1, max = 50)))]
    #[schemars(extend("uniqueItems" = true))]
    labels: Vec<String>,
    #[mcp(min = 1, max = 39)]
    #[garde(length(chars, min = 1, max = 39))]
    assignee: Option<String>,
    #[mcp(min = 1, max = 10_000)]
    #[garde(range(min = 1, max = 10_000))]
    milestone: Option<u32>,
    #[mcp(min = 0.0, max = 1000.0)]
    #[garde(range(min = 0.0, max = 1000.0))]
    estimate_hours: f64,
    #[garde(skip)]
    draft: bool,
    #[garde(skip)]
    notify: bool,
    #[garde(dive)]
    location: Location,
}

#[derive(McpInput, Deserialize, JsonSchema, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Priority {
    Low,
    Normal,
    High,
    Urgent,
}

#[derive(McpInput, Deserialize, JsonSchema, PartialEq, Serialize, Validate)]
#[serde(deny_unknown_fields)]
struct Location {
    #[mcp(min = 1, max = 4096)]
    #[garde(length(chars, min = 1, max = 4096))]
    path: String,
    #[mcp(min = 1, max = 1_000_000)]
    #[garde(range(min = 1, max = 1_000_000))]
    line: u32,
    #[mcp(min = 1, max = 255)]
    #[garde(length(chars, min = 1, max = 255))]
    branch: String,
}

/// Compares pairs, which for a short list beats hashing.
fn all_distinct(items: &[String], _: &()) -> garde::Result {
    let repeats = items.iter().enumerate().any(|(at, item)| items[..at].contains(item));
    if repeats { Err(garde::Error::new("repeats an item")) } else { Ok(()) }
}

pub fn create_issue() -> CreateIssue {
    CreateIssue {
        owner: "northwind".into(),
        repository: "billing-service".into(),
        title: "Invoices are sent twice after a gateway timeout".into(),
        body: phrase(&mut seeded(), 35),
        priority: Priority::High,
        labels: ["bug", "payments", "regression", "needs-triage"].map(String::from).into(),
        assignee: Some("mkowalski".into()),
        milestone: Some(42),
        estimate_hours: 6.5,
        draft: false,
        notify: true,
        location: Location {
            path: "src/invoices/dispatch.rs".into(),
            line: 218,
            branch: "main".into(),
        },
    }
}

/// Place an order.
#[derive(McpTool, Deserialize, JsonSchema, PartialEq, Serialize, Validate)]
#[serde(deny_unknown_fields)]
pub struct PlaceOrder {
    #[mcp(min = 1, max = 64)]
    #[garde(length(chars, min = 1, max = 64))]
    customer: String,
    #[mcp(min = 1, max = 5000)]
    #[garde(length(min = 1, max = 5000), dive)]
    items: Vec<Item>,
}

#[derive(McpInput, Deserialize, JsonSchema, PartialEq, Serialize, Validate)]
#[serde(deny_unknown_fields)]
struct Item {
    #[mcp(min = 1, max = 32)]
    #[garde(length(chars, min = 1, max = 32))]
    sku: String,
    #[mcp(min = 1, max = 1000)]
    #[garde(range(min = 1, max = 1000))]
    quantity: u32,
    #[mcp(min = 0.0, max = 100_000.0)]
    #[garde(range(min = 0.0, max = 100_000.0))]
    price: f64,
    #[garde(dive)]
    shelf: Shelf,
}

#[derive(McpInput, Deserialize, JsonSchema, PartialEq, Serialize, Validate)]
#[serde(deny_unknown_fields)]
struct Shelf {
    #[mcp(min = 1, max = 100)]
    #[garde(length(chars, min = 1, max = 100))]
    label: String,
    #[mcp(min = 1, max = 99)]
    #[garde(range(min = 1, max = 99))]
    row: u8,
}

pub fn place_order(items: usize) -> PlaceOrder {
    let rng = &mut seeded();
    let item = |_| Item {
        sku: format!("SKU-{:06}", rng.u32(..1_000_000)),
        quantity: rng.u32(1..200),
        price: amount(rng),
        shelf: Shelf { label: phrase(rng, 3), row: rng.u8(1..100) },
    };
    PlaceOrder { customer: "northwind".into(), items: (0..items).map(item).collect() }
}
