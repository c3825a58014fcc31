//! Wrappers that give a derived schema and its checks to any framework built on schemars.

mod embed;
mod wrappers;

pub use wrappers::{Checked, CheckedOutput};
