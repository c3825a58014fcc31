//! The server as rmcp and schemars make it: `peer-schemars [--http ADDR]`.

#[macro_use]
mod server;
#[path = "../../../../examples/server/transport.rs"]
mod transport;

use rmcp::handler::server::wrapper::Parameters;
use rmcp::schemars::{self, JsonSchema};
use serde::Deserialize;

server!(Deserialize, JsonSchema);
