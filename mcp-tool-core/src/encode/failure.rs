//! Why a value could not be written as JSON.

use crate::report::{Location, Origin, Problem, ProblemKind, Problems, Step, Violation};
use crate::shape::Shape;

/// Why a value has no JSON form, and the way to it, innermost step first.
#[derive(Debug)]
pub(super) struct Unencodable(Box<(ProblemKind, String, Vec<Place>)>);

#[derive(Debug)]
pub(super) enum Place {
    Key(String),
    Index(usize),
}

impl Place {
    pub(super) fn key(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

impl Unencodable {
    pub(super) fn new(kind: ProblemKind, message: impl ToString) -> Self {
        Self(Box::new((kind, message.to_string(), Vec::new())))
    }

    pub(super) fn within(mut self, place: Place) -> Self {
        self.0.2.push(place);
        self
    }

    pub(super) fn into_problems(self, shape: &'static Shape) -> Problems {
        fn descend(location: &Location<'_>, places: &[Place], violation: Violation<'_>) -> Problem {
            let Some((outermost, inner)) = places.split_last() else {
                return Problem::new(location, Origin::Result, violation);
            };
            let (shape, step) = match outermost {
                Place::Index(index) => {
                    (location.shape.resolved().item_at(*index), Step::Index(*index))
                }
                Place::Key(key) => match location.shape.field_for(key) {
                    Some(field) => (&field.shape, Step::Field(field, 0)),
                    None => (&Shape::ANY, Step::Entry(key)),
                },
            };
            descend(&location.child(shape, step), inner, violation)
        }
        let ((kind, message, places), mut problems) = (*self.0, Problems::default());
        problems.add(descend(&Location::root(shape), &places, Violation::Other(kind, message)));
        problems
    }
}

impl std::fmt::Display for Unencodable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.1)
    }
}

impl std::error::Error for Unencodable {}

impl serde_core::ser::Error for Unencodable {
    fn custom<T: std::fmt::Display>(message: T) -> Self {
        Self::new(ProblemKind::Invalid, message)
    }
}
