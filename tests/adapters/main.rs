//! The `rmcp` and `schemars` adapters and the example server, judged by what goes over the wire.

mod defaults;
mod descriptions;
mod example;
mod handlers;
mod http;
mod lists;
mod parameters;
mod peer;
mod replies;
mod routers;
mod server;
mod wrappers;

#[test]
fn compile_errors() {
    trybuild::TestCases::new().compile_fail("tests/adapters/ui/*.rs");
}
