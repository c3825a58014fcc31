//! The rules that the derive, the library and the command of `mcp-tool` share, so that each is
//! written once. Depend on that crate, not on this one.
//!
//! What the compiler must check is a `const fn`.

#![forbid(unsafe_code)]

mod ascii;
mod format;
pub mod limits;
pub mod pattern;
pub mod protocol;
pub mod secrets;
mod suggest;

pub use format::Format;
pub use suggest::did_you_mean;
