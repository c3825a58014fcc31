//! Reading JSON Schema: where its subschemas are, what they say together, and what fits them.

mod bounds;
mod candidates;
mod document;
mod example;
mod expansion;
mod node;
mod overlap;
mod problems;
mod unions;
mod walk;

pub use bounds::{Bound, Count};
pub use candidates::matching_string;
pub use document::{Document, validator_options};
pub use example::Examples;
pub use jsonschema::JsonType;
pub use node::{Identity, Node};
pub use overlap::Signature;
pub use problems::{message, problems};
pub use walk::{Address, Holds, Place, address, is_annotation, subschemas};

/// The keyword that mirrors an argument into an HTTP header.
pub const HEADER: &str = "x-mcp-header";

/// The formats that `#[derive(McpTool)]` and Anthropic's strict mode know.
pub const ENFORCED_FORMATS: &[&str] =
    &["uri", "date-time", "date", "time", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"];

/// Those but for `uri`: the formats whose values are short by nature, and OpenAI's strict mode knows.
pub const SHORT_FORMATS: &[&str] = ENFORCED_FORMATS.split_at(1).1;
