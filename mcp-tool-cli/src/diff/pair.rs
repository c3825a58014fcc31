//! The two versions of one schema, and what a change does to the values that it accepts.

use std::cmp::Ordering;

use crate::schema::Node;
use crate::tool::Side;

/// What a change does to the set of values that a schema accepts.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Narrows,
    Widens,
    /// It loses some values and gains others.
    Shifts,
    Unknown,
}

impl Effect {
    /// From how tight the new version is beside the old.
    pub fn of_tightness(ordering: Ordering) -> Option<Self> {
        match ordering {
            Ordering::Greater => Some(Self::Narrows),
            Ordering::Less => Some(Self::Widens),
            Ordering::Equal => None,
        }
    }
}

/// The two versions of the schema for one value.
#[derive(Clone)]
pub struct Pair<'a> {
    pub old: Node<'a>,
    pub new: Node<'a>,
    pub side: Side,
}

impl<'a> Pair<'a> {
    /// The version that describes what is sent.
    pub fn sent(&self) -> &Node<'a> {
        if self.side == Side::Input { &self.old } else { &self.new }
    }

    pub fn received(&self) -> &Node<'a> {
        if self.side == Side::Input { &self.new } else { &self.old }
    }

    /// The same reading of the old and the new version.
    pub fn both<T>(&self, read: impl Fn(&Node<'a>) -> T) -> (T, T) {
        (read(&self.old), read(&self.new))
    }

    pub fn map(&self, step: impl Fn(&Node<'a>) -> Node<'a>) -> Self {
        let (old, new) = self.both(step);
        Self { old, new, side: self.side }
    }
}
