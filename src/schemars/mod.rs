//! Wrappers that give a derived schema and its checks to any framework built on schemars.
//!
#![doc = include_str!("../../docs/from-schemars.md")]

mod embed;
mod wrappers;

pub use wrappers::{Checked, CheckedOutput};
