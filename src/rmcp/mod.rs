//! Serve derived tools with rmcp, the official Rust SDK.
//!
#![doc = include_str!("../../docs/serving.md")]

mod caller;
mod dialect;
mod form;
mod handler;
mod live;
mod outcome;
mod reply;
mod round;
mod route;
mod server;
mod tools;
mod wrappers;

pub use dialect::without_dialect;
pub use form::input_request;
pub use handler::Handler;
pub use live::LiveTools;
pub use reply::Reply;
pub use round::Round;
pub use route::{route, route_with};
pub use server::Server;
pub use tools::{RepeatedName, Tools, is_read_only};
pub use wrappers::{Json, Parameters};
