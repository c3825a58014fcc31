//! The fast path, which reads ordinary calls straight from their text or their `Value`.
//!
//! It can only accept. It keeps no state, reports nothing and runs none of the author's checks. At
//! anything unusual it gives up, with `None`, so it need not know why a value is wrong, or even
//! whether it is. Whatever it does accept, the reference decoder must read as the same value.

mod check;
mod containers;
mod scalars;
mod source;
mod text;
mod value;

pub(super) use check::{is_movable, is_valid};
pub(super) use containers::{Walk, array, fields, map, variant};
pub(super) use scalars::{choice, float, integer, number, str, string};
pub(super) use source::Source;
pub(super) use text::Cursor;
