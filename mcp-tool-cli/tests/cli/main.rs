//! Tests of the `mcp-tool` binary. Those that read `../shared` are ignored by default.

mod agreement;
mod call;
mod corpus;
mod diff;
mod docs;
mod files;
mod import;
mod infer;
mod lint;
mod live;
mod mock;
mod probe;
mod proxy;
mod random;
mod soundness;
mod support;
mod validate;
