use mcp_tool::{McpInput, McpTool, Toolbox, toolbox};
use serde_json::{Map, Value};

/// TODO: say what this tool does, and when to use it.
#[derive(Debug, Clone, McpTool)]
#[serde(rename_all = "camelCase")]
pub struct PlaceOrder {
    // TODO: guessed required, from one sample.
    pub customer_id: i64,
    // TODO: guessed any type, from nothing but null.
    pub note: Option<Value>,
    // TODO: guessed required, from one sample; guessed any items, from nothing but [].
    pub coupons: Vec<Value>,
    // TODO: guessed required, from one sample; guessed free-form, from nothing but {}.
    pub options: Map<String, Value>,
    // TODO: guessed required, from one sample.
    pub lines: Vec<Line>,
}

#[derive(Debug, Clone, McpInput)]
pub struct Line {
    pub sku: Sku,
    pub price: f64,
    pub gift: Option<bool>,
}

#[derive(Debug, Clone, McpInput)]
#[serde(untagged)]
pub enum Sku {
    Text(String),
    Integer(i64),
}

/// Every tool in this module.
pub const TOOLS: Toolbox = toolbox![PlaceOrder];
