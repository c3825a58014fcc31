//! A Rust value as the model sees it. It prints and sorts as the real one does.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Debug};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Datum {
    Integer(i128),
    Char(char),
    String(String),
    /// Any other leaf, as its `Debug` text.
    Shown(String),
    List(Vec<Datum>),
    Set(BTreeSet<Datum>),
    Map(BTreeMap<Datum, Datum>),
    /// A variant's position, its name and its fields. A struct or a tuple is a first variant.
    Variant(usize, String, Vec<Datum>),
    /// A field that has a name.
    Field(String, Box<Datum>),
}

impl Datum {
    pub fn shown(value: &dyn Debug) -> Self {
        Self::Shown(format!("{value:?}"))
    }

    pub fn option(inner: Option<Self>) -> Self {
        match inner {
            None => Self::Variant(0, "None".to_owned(), Vec::new()),
            Some(inner) => Self::Variant(1, "Some".to_owned(), vec![inner]),
        }
    }

    pub fn reversed(self) -> Self {
        match self {
            Self::String(text) => Self::String(text.chars().rev().collect()),
            Self::List(items) => Self::List(items.into_iter().rev().collect()),
            other => unreachable!("{other:?} has no order"),
        }
    }
}

impl Debug for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(integer) => integer.fmt(f),
            Self::Char(letter) => letter.fmt(f),
            Self::String(text) => text.fmt(f),
            Self::Shown(text) => f.write_str(text),
            Self::List(items) => items.fmt(f),
            Self::Set(items) => items.fmt(f),
            Self::Map(entries) => entries.fmt(f),
            Self::Field(ident, value) => write!(f, "{ident}: {value:?}"),
            Self::Variant(_, name, fields) if matches!(fields[..], [Self::Field(..), ..]) => {
                let fields: Vec<_> = fields.iter().map(|field| format!("{field:?}")).collect();
                write!(f, "{name} {{ {} }}", fields.join(", "))
            }
            Self::Variant(_, name, items) => {
                items.iter().fold(&mut f.debug_tuple(name), |it, item| it.field(item)).finish()
            }
        }
    }
}
