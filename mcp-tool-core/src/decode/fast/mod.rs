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
mod fields;
mod scalars;
mod source;
mod tally;
mod text;
mod unique;
mod value;
mod walk;

pub(crate) use check::lost_strings;
pub(super) use check::{check_to_move, is_sure_to_be_built, is_valid};
pub(super) use containers::{array, map, variant};
pub(super) use fields::{Fill, check_then_move, fields};
pub(super) use scalars::{choice, float, integer, number, position_of, str, string};
pub use source::Source;
pub(crate) use text::Cursor;
pub(super) use walk::Walk;
