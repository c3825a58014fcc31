//! Finding a string among those that a shape lists.

use std::collections::{HashMap, HashSet};
use std::hash::{Hash, Hasher};

use foldhash::fast::RandomState;

use super::{Kind, Literal, Shape};
use crate::text::same_bytes;

/// A shape's `values` again, hashed, since a list from a server's settings can be long.
#[derive(Default)]
pub(crate) struct ValueIndex {
    exact: HashSet<Key<'static>, RandomState>,
    /// `None` where several differ only in case.
    by_lowercase: HashMap<String, Option<&'static str>, RandomState>,
}

/// A string that is quicker to hash and to compare while it is short.
struct Key<'a>(&'a str);

impl Hash for Key<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(self.0.as_bytes());
    }
}

impl PartialEq for Key<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        same_bytes(self.0.as_bytes(), other.0.as_bytes())
    }
}

impl Eq for Key<'_> {}

impl ValueIndex {
    /// Says whether the value is new.
    pub(crate) fn insert(&mut self, value: &'static str) -> bool {
        let is_new = self.exact.insert(Key(value));
        if is_new {
            let entry = self.by_lowercase.entry(lowercase(value).collect());
            entry.and_modify(|only| *only = None).or_insert(Some(value));
        }
        is_new
    }

    #[inline]
    pub(crate) fn contains(&self, text: &str) -> bool {
        self.exact.contains(&Key(text))
    }
}

impl Shape {
    /// Whether `values` allows the string. It allows any if it is empty.
    #[inline]
    pub(crate) fn lists(&self, text: &str) -> bool {
        match self.value_index {
            Some(index) => index.contains(text),
            None => self.rules.lists_string(text),
        }
    }

    /// The strings that a unit enum, a tag or `values` allows.
    pub(crate) fn names(&self) -> Box<dyn Iterator<Item = &'static str>> {
        let text = |value: &Literal| if let Literal::String(it) = value { Some(*it) } else { None };
        match (self.kind, self.rules.values) {
            (Kind::Choice(choices), []) => Box::new(choices.iter().map(|choice| choice.name)),
            (Kind::Union(union), _) => {
                Box::new(union.branches.iter().filter_map(|branch| Some(branch.tag()?.name)))
            }
            (_, values) => Box::new(values.iter().filter_map(text)),
        }
    }

    /// The one string that this shape lists and that is `text` but for its letters' case.
    pub(crate) fn listed_in_any_case(&self, text: &str) -> Option<&'static str> {
        let shape = self.resolved();
        match (shape.value_index, shape.kind) {
            (Some(index), _) => *index.by_lowercase.get(&lowercase(text).collect::<String>())?,
            (_, Kind::Union(union)) => {
                only(union.branches.iter().filter_map(|branch| branch.listed_in_any_case(text)))
            }
            _ => shape.name_in_any_case(text),
        }
    }

    /// The same among its [`names`](Self::names).
    pub(crate) fn name_in_any_case(&self, text: &str) -> Option<&'static str> {
        only(self.names().filter(|name| lowercase(name).eq(lowercase(text))))
    }
}

fn lowercase(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_lowercase)
}

fn only(mut names: impl Iterator<Item = &'static str>) -> Option<&'static str> {
    names.next().filter(|first| names.all(|other| other == *first))
}
