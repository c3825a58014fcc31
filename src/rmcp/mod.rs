//! Serve derived tools with rmcp, the official Rust SDK.
//!
#![doc = include_str!("../../docs/serving.md")]

mod dialect;
mod handler;
mod reply;
mod route;
mod server;
mod tools;
mod wrappers;

pub use dialect::without_dialect;
pub use handler::Handler;
pub use route::route;
pub use server::Server;
pub use tools::{RepeatedName, Tools};
pub use wrappers::{Json, Parameters};
