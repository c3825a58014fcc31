//! Problems, and the words that a model reads about them.

mod describe;
mod error;
pub(crate) mod explain;
mod path;
mod quote;
mod secrets;

pub use error::{InvalidArguments, InvalidOutput, Problem, ProblemKind};
pub(crate) use quote::quote;
pub(crate) use secrets::Secrets;

use crate::decode::{At, Step};
use crate::limits;

/// A problem, and its place in the order that problems are listed in.
pub(crate) struct Finding {
    problem: Problem,
    order: Vec<u8>,
}

impl Finding {
    pub(crate) fn new(at: &At<'_>, kind: ProblemKind, message: String) -> Self {
        let mut message = quote::one_line(message);
        if at.ancestors().any(|at| matches!(at.step, Step::Key(_))) {
            message.insert_str(0, "bad key: ");
        }
        let path::Path { pointer, readable, order } = path::Path::of(at);
        Self { problem: Problem { pointer, path: readable, kind, message }, order }
    }
}

/// The problems found so far.
#[derive(Default)]
pub(crate) struct Findings {
    list: Vec<Finding>,
    /// More were found than are listed.
    more: bool,
    /// The one problem listed ended the pass.
    is_final: bool,
}

impl Findings {
    /// Says whether there was room.
    pub(crate) fn add(&mut self, finding: Finding) -> bool {
        self.more = self.list.len() == limits::PROBLEMS;
        if !self.more {
            self.list.push(finding);
        }
        !self.more
    }

    /// Forgets all but the first `count`. Says whether it could.
    pub(crate) fn take_back(&mut self, count: usize) -> bool {
        if !self.is_final {
            self.list.truncate(count);
            self.more = false;
        }
        !self.is_final
    }

    pub(crate) fn len(&self) -> usize {
        self.list.len()
    }

    pub(crate) fn replace_all(&mut self, finding: Finding) {
        if !self.is_final {
            *self = Self { list: vec![finding], more: false, is_final: true };
        }
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub(crate) fn is_final(&self) -> bool {
        self.is_final
    }
}
