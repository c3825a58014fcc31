//! Reading JSON Schema: where its subschemas are, what they say together, and what fits them.

mod bounds;
mod candidates;
mod document;
mod example;
mod node;
mod unions;
mod walk;

pub use bounds::{Bound, Count};
pub use candidates::matching_string;
pub use document::{Document, validator_options};
pub use example::Examples;
pub use jsonschema::JsonType;
pub use node::{Identity, Node};
pub use walk::{Address, Holds, Place, address, is_annotation, subschemas};

/// The keyword that mirrors an argument into an HTTP header.
pub const HEADER: &str = "x-mcp-header";
