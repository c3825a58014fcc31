use serde_json::Value;

use super::part::Part;
use crate::shape::{Field, Shape};

/// One value on its way through the decoder: where it is, and what it must look like.
///
/// These chain up the stack to the root, so that a path costs nothing until there is a problem.
#[derive(Clone, Copy)]
pub struct At<'a> {
    pub(crate) node: Node<'a>,
    pub(crate) shape: &'static Shape,
    pub(crate) step: Step<'a>,
    pub(crate) parent: Option<&'a At<'a>>,
    /// The parts that share this object, where the value is flattened into it.
    pub(super) outer: Option<&'a Part<'a>>,
    /// How many arrays and objects enclose the value.
    pub(crate) depth: u8,
}

/// Where a value comes from.
#[derive(Clone, Copy)]
pub(crate) enum Node<'a> {
    /// Next in the decoder's text.
    Text,
    Value(&'a Value),
    /// A map's key, or a default. The second reference keeps a node in two registers.
    Str(&'a &'a str),
    /// An optional argument that was left out.
    Absent,
}

/// How a value is reached from its parent.
#[derive(Clone, Copy)]
pub(crate) enum Step<'a> {
    /// It is the same value under a narrower shape, or the root.
    Same,
    /// With the field's rank, by which problems are sorted.
    Field(&'static Field, u32),
    Index(usize),
    /// The value under a map's key.
    Entry(&'a str),
    /// That key itself.
    Key(&'a str),
    Undeclared(&'a str),
}

impl<'a> At<'a> {
    #[inline]
    pub(crate) fn root(node: Node<'a>, shape: &'static Shape) -> Self {
        Self { node, shape, step: Step::Same, parent: None, outer: None, depth: 0 }
    }

    #[inline]
    pub(crate) fn child(&'a self, node: Node<'a>, shape: &'static Shape, step: Step<'a>) -> Self {
        Self { node, shape, step, parent: Some(self), outer: None, depth: self.depth + 1 }
    }

    /// The same value as a variant, a flattened part or a link's target.
    #[inline]
    pub(crate) fn narrow(&'a self, shape: &'static Shape) -> Self {
        Self { shape, step: Step::Same, parent: Some(self), ..*self }
    }

    /// The same value under the definition of its recursive type.
    #[inline]
    pub fn resolved(&'a self) -> Self {
        self.narrow(self.shape.resolved())
    }

    /// Whether this is an optional argument that was left out.
    pub fn is_absent(&self) -> bool {
        matches!(self.node, Node::Absent)
    }

    /// The number of the value's items or entries, or 0 where that is not known.
    #[inline]
    pub(super) fn count(&self) -> usize {
        match self.node {
            Node::Value(Value::Array(items)) => items.len(),
            Node::Value(Value::Object(entries)) if self.outer.is_none() => entries.len(),
            _ => 0,
        }
    }

    /// The same value, apart from any object that it is flattened into.
    pub(super) fn alone(&self) -> Self {
        Self { outer: None, ..*self }
    }

    /// This value and each that encloses it, innermost first.
    pub(crate) fn ancestors(&'a self) -> impl Iterator<Item = &'a At<'a>> {
        std::iter::successors(Some(self), |at| at.parent)
    }
}
