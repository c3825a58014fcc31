//! The same server once it has moved over: `peer-moved [--http ADDR]`.

#[macro_use]
mod server;
#[path = "../../../../examples/server/transport.rs"]
mod transport;

use mcp_tool::McpInput;
use mcp_tool::rmcp::Parameters;

server!(McpInput);
