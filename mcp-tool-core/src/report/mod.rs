//! Problems, and the words that a model reads about them.

mod describe;
mod error;
pub(crate) mod explain;
mod path;
mod quote;
mod secrets;

pub use error::{InvalidArguments, InvalidOutput, Problem, ProblemKind};
use path::Path;
pub(crate) use secrets::Secrets;

use crate::decode::{At, Step};
use crate::limits;

/// A problem, and its place in the order that problems are listed in.
pub(crate) struct Finding {
    problem: Problem,
    path: Path,
}

impl Finding {
    pub(crate) fn new(at: &At<'_>, kind: ProblemKind, message: String) -> Self {
        let mut message = quote::one_line(message);
        if at.ancestors().any(|at| matches!(at.step, Step::Key(_))) {
            message.insert_str(0, "bad key: ");
        }
        let path = Path::of(at);
        Self { problem: Problem::new(kind, message, &path), path }
    }
}

/// The problems found so far. Boxed, since most calls have none and every call makes a decoder.
#[derive(Default)]
pub(crate) struct Findings(Option<Box<Found>>);

#[derive(Default)]
struct Found {
    list: Vec<Finding>,
    /// More were found than are listed.
    more: bool,
    /// The one problem listed ended the pass.
    is_final: bool,
}

impl Findings {
    /// Says whether there was room.
    pub(crate) fn add(&mut self, finding: Finding) -> bool {
        let found = self.0.get_or_insert_default();
        found.more = found.list.len() == limits::PROBLEMS;
        if !found.more {
            found.list.push(finding);
        }
        !found.more
    }

    /// Forgets all but the first `count`. Says whether it could.
    pub(crate) fn take_back(&mut self, count: usize) -> bool {
        match &mut self.0 {
            Some(found) if found.is_final => return false,
            Some(found) if count > 0 => {
                found.list.truncate(count);
                found.more = false;
            }
            all => *all = None,
        }
        true
    }

    pub(crate) fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |found| found.list.len())
    }

    pub(crate) fn replace_all(&mut self, finding: Finding) {
        if !self.is_final() {
            self.0 = Some(Box::new(Found { list: vec![finding], more: false, is_final: true }));
        }
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn is_final(&self) -> bool {
        self.0.as_ref().is_some_and(|found| found.is_final)
    }
}
