//! The fast path, which reads ordinary calls straight from their text or their `Value`.
//!
//! It can only accept. It keeps no state, reports nothing and runs none of the author's checks. At
//! anything unusual it gives up, with `None`, so it need not know why a value is wrong, or even
//! whether it is. Whatever it does accept, the reference decoder must read as the same value.
//!
//! Inlining is forced in optimised builds only. There it fits the code to each struct, and in a
//! debug build it would cost time and stack for nothing.

mod check;
mod containers;
mod contract;
mod fields;
mod scalars;
mod source;
mod tally;
mod text;
mod value;
mod walk;

pub(super) use check::{is_valid, walk_for_owned};
pub(super) use containers::{array, map, variant};
pub(super) use contract::UnderContract;
pub(super) use fields::{Fill, fields};
pub(super) use scalars::{choice, float, integer, null, number, position_of, str, string};
pub use source::Source;
pub(crate) use text::Cursor;
pub(super) use walk::Walk;
