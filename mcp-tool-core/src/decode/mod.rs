//! Checking a value against its shape, and building the Rust value from it.
//!
//! There are two decoders. [`reference`] defines what is accepted and words every problem.
//! [`fast`] can only accept: at anything unusual it gives up, and the reference decoder reads the
//! call from its start. A type's `read_input` talks to an [`Input`], and so serves both.
//!
//! Every reader returns `None` for a value that it did not read. On the fast path that means "gave
//! up". In the reference decoder it means that a problem has been reported.

mod author;
mod call;
mod fast;
mod input;
mod json;
mod mode;
mod reference;
mod route;
mod rules;

pub(crate) use call::{Arguments, Decoders, Root, check_result};
pub(crate) use fast::{Cursor, lost_strings};
pub use input::{Input, Slot, SlotWith};
pub use mode::{Mode, Tolerance};
pub use route::Route;
pub(crate) use route::{CheckThenMove, Fast};
