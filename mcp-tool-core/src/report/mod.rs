//! Problems, and the words that a model reads about them.

mod describe;
mod error;
pub(crate) mod explain;
mod path;
mod problem;
mod quote;
mod secrets;

use error::Report;
pub use error::{InvalidArguments, InvalidOutput};
pub use problem::{Problem, ProblemKind};
pub(crate) use secrets::Secrets;

use crate::limits;

/// The problems found so far. Boxed, since most calls have none and every call makes a decoder.
#[derive(Default)]
pub(crate) struct Findings(Option<Box<Report>>);

impl Findings {
    /// Says whether there was room.
    pub(crate) fn add(&mut self, problem: Problem) -> bool {
        let found = self.0.get_or_insert_default();
        found.more = found.problems.len() == limits::PROBLEMS;
        if !found.more {
            found.problems.push(problem);
        }
        !found.more
    }

    /// Forgets all but the first `count`. Says whether it could.
    pub(crate) fn take_back(&mut self, count: usize) -> bool {
        match &mut self.0 {
            Some(found) if found.is_final => return false,
            Some(found) if count > 0 => {
                found.problems.truncate(count);
                found.more = false;
            }
            all => *all = None,
        }
        true
    }

    pub(crate) fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |found| found.problems.len())
    }

    pub(crate) fn replace_all(&mut self, problem: Problem) {
        if !self.is_final() {
            let found = self.0.get_or_insert_default();
            (found.problems, found.more, found.is_final) = (vec![problem], false, true);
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
