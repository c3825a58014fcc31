//! Where a value stands in a call or a result.

use crate::shape::{Field, Shape};

/// A value's place and its shape.
///
/// Locations chain up the stack to the root, so that a path costs nothing until there is a problem.
#[derive(Clone, Copy)]
pub(crate) struct Location<'a> {
    pub(crate) shape: &'static Shape,
    pub(crate) step: Step<'a>,
    pub(crate) parent: Option<&'a Location<'a>>,
    /// How many arrays and objects enclose the value.
    pub(crate) depth: u8,
}

/// How a value is reached from its parent.
#[derive(Clone, Copy)]
pub(crate) enum Step<'a> {
    /// The root, or the same value as a variant or as the definition of its recursive type.
    Narrowed,
    /// The JSON that was sent inside the parent, a string.
    Unquoted,
    /// The same object, as the flattened field at this index reads it.
    Flattened(usize),
    /// The field at this index.
    Field(&'static Field, usize),
    /// The key that chooses a variant.
    Tag(&'static Field),
    Index(usize),
    /// The value under a map's key.
    Entry(&'a str),
    /// That key itself.
    Key(&'a str),
    Undeclared(&'a str),
}

impl<'a> Location<'a> {
    pub(crate) fn root(shape: &'static Shape) -> Self {
        Self { shape, step: Step::Narrowed, parent: None, depth: 0 }
    }

    pub(crate) fn child(&'a self, shape: &'static Shape, step: Step<'a>) -> Self {
        Self { shape, step, parent: Some(self), depth: self.depth + 1 }
    }

    pub(crate) fn same_value(&'a self, shape: &'static Shape, step: Step<'a>) -> Self {
        Self { shape, step, parent: Some(self), depth: self.depth }
    }

    /// This location and each that encloses it, innermost first.
    pub(crate) fn ancestors(&'a self) -> impl Iterator<Item = &'a Location<'a>> {
        std::iter::successors(Some(self), |location| location.parent)
    }

    /// Whether this is a field that may be left out.
    pub(super) fn is_optional(&'a self) -> bool {
        let mut steps = self.ancestors().map(|location| location.step);
        let step = steps.find(|step| !matches!(step, Step::Narrowed | Step::Unquoted));
        matches!(step, Some(Step::Field(field, _)) if !field.is_required())
    }
}
