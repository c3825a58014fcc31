//! Tests of the `mcp-tool` binary. Those that read `../shared` are ignored by default.

mod agreement;
mod corpus;
mod diff;
mod docs;
mod files;
mod import;
mod infer;
mod lint;
mod live;
mod random;
mod soundness;
mod support;
mod validate;
