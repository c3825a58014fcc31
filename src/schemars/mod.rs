//! Wrappers that give a derived schema and its checks to any framework built on schemars.
//!
#![doc = include_str!("../../docs/other-frameworks.md")]

mod embed;
mod wrappers;

#[cfg(feature = "rmcp")]
pub(crate) use embed::{embed, is_root};
pub use wrappers::{Checked, CheckedOutput};
