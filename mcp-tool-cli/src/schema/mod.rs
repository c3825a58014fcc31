//! Reading JSON Schema: where its subschemas are, what they say together, and what fits them.

mod bounds;
mod candidates;
mod containers;
mod document;
mod example;
mod expansion;
mod node;
mod overlap;
mod problems;
mod reference;
mod unions;
mod walk;

pub use bounds::{Bound, Count};
pub use candidates::matching_string;
pub use document::{Document, validator_options};
pub use example::Examples;
pub use jsonschema::JsonType;
pub use mcp_tool_rules::protocol::HEADER_KEYWORD as HEADER;
pub use node::{Identity, Node};
pub use overlap::Signature;
pub use problems::{message, problems};
pub use reference::BareReference;
pub use walk::{Address, Holds, Place, address, is_annotation, subschemas};
