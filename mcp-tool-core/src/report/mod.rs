//! Problems, and the words that a model reads about them.
//!
//! A problem is made from a [`Location`] and a [`Violation`]. Nothing here knows how it was found.

mod describe;
mod error;
mod explain;
mod location;
mod path;
mod problem;
mod quote;
mod redact;
mod secrets;
mod violation;

pub use error::{InvalidAnswer, InvalidArguments, InvalidOutput};
pub(crate) use error::{Problems, call_result};
#[cfg(feature = "raw-schema")]
pub(crate) use explain::shown;
pub(crate) use location::{Location, Step};
pub(crate) use path::push_key;
pub use problem::Problem;
pub(crate) use quote::quote;
pub(crate) use redact::UnsentSecret;
pub(crate) use secrets::Secrets;
pub use violation::ProblemKind;
pub(crate) use violation::{Got, Origin, Violation};
