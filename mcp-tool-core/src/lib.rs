//! The shape model, rules and checks behind `mcp-tool`.

pub mod protocol;
