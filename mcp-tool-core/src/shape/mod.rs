//! A type's wire contract as plain const data.
//!
//! Each derive builds a [`Shape`] from the shapes of its fields. The same tree is then verified and
//! rendered by the compiler, and drives the decoder at run time.

mod compose;
mod constrain;
mod field;
mod link;
mod literal;
mod plain;
mod query;
mod rules;

pub(crate) use constrain::holds_float;
pub use field::Field;
pub(crate) use field::Presence;
pub use link::Link;
pub use literal::{Constant, Literal, Text, reader};
pub(crate) use query::JsonType;
pub(crate) use rules::{Bound, Rules, TextRule};

use crate::decode::{At, Decoder, Hints};
use crate::verify::Fault;

/// What one JSON value must look like.
#[derive(Clone, Copy)]
pub struct Shape {
    pub(crate) kind: Kind,
    pub(crate) rules: Rules,
    pub(crate) notes: Notes,
    pub(crate) nullable: bool,
    /// How many `Option`s wrap the type.
    pub(crate) options: u8,
    /// Whether a type of the author's wraps it, whose `Default` may be anything.
    pub(crate) wrapped: bool,
    /// Levels of types below this one.
    pub(crate) height: u8,
    /// The first header on this value or anywhere inside it.
    pub(crate) any_header: Option<&'static str>,
    pub(crate) fault: Option<Fault>,
}

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Null,
    Boolean,
    /// The range that the Rust type holds.
    Integer {
        min: i64,
        max: u64,
    },
    /// `single` for an `f32`.
    Number {
        single: bool,
    },
    String,
    Choice(&'static [Choice]),
    Array(&'static Shape),
    Tuple(&'static [Shape]),
    Object(Object),
    Union(Union),
    Any,
    Link(Link),
    Raw(&'static Raw),
    /// Stands in where the derive has already reported an error, so that no other follows.
    Unknown,
}

/// What a schema says about a value without restricting it.
#[derive(Clone, Copy)]
pub(crate) struct Notes {
    pub(crate) title: Option<Text>,
    pub(crate) description: Option<Text>,
    pub(crate) default: Option<&'static Literal>,
    pub(crate) examples: &'static [Literal],
    pub(crate) deprecated: bool,
    pub(crate) header: Option<&'static str>,
    /// `None` leaves it to the field's name.
    pub(crate) sensitive: Option<bool>,
}

/// A unit variant, or the tag of any variant.
pub struct Choice {
    /// The name on the wire.
    pub name: &'static str,
    /// Other names that are read but not published.
    pub aliases: &'static [&'static str],
    /// The variant's doc comment.
    pub doc: Option<Text>,
}

#[derive(Clone, Copy)]
pub(crate) struct Object {
    pub(crate) fields: &'static [Field],
    pub(crate) rest: Rest,
    pub(crate) flattens: bool,
    pub(crate) hints: Hints,
}

impl Object {
    pub(crate) const fn without_fields(rest: Rest) -> Self {
        Self { fields: &[], rest, flattens: false, hints: Hints::NONE }
    }

    /// A struct of at most 64 fields, none of them flattened.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_plain(&self) -> bool {
        !self.flattens && self.fields.len() <= 64 && !matches!(self.rest, Rest::Map { .. })
    }
}

/// What becomes of keys that no field declares.
#[derive(Clone, Copy)]
pub(crate) enum Rest {
    Closed,
    Open,
    Map { key: &'static Shape, value: &'static Shape },
}

#[derive(Clone, Copy)]
pub(crate) struct Union {
    pub(crate) selector: Selector,
    pub(crate) branches: &'static [Shape],
}

/// How a value picks its branch of a union.
#[derive(Clone, Copy)]
pub enum Selector {
    /// Each branch is an object whose first field is the tag.
    Tag,
    /// Each branch is an object with one key, but for one that lists the unit variants.
    Key,
    /// The first branch that accepts the value.
    First,
}

/// A hand-written schema, which the derive has checked.
pub struct Raw {
    /// Its members as JSON, without the braces.
    pub members: &'static str,
    /// Its `type`, where that is one name.
    pub json_type: &'static str,
    /// Whether it has a `$ref`, an `$id` or a `$schema`, which hold only at the root.
    pub root_only: bool,
    /// Whether it allows only strings, only booleans or only safe integers.
    pub fits_header: bool,
    /// Whether it has a `$schema`.
    pub names_dialect: bool,
    /// Whether it has its own `default`, `examples` or `deprecated`.
    pub annotated: bool,
    /// The path and the name of each header inside it.
    pub headers: &'static [(&'static str, &'static str)],
    /// Reads a value and checks it against the schema.
    pub read: fn(&mut Decoder<'_>, &At<'_>) -> Option<serde_json::Value>,
}

/// A regular expression, which the derive has checked.
pub struct Pattern {
    /// As published, in ECMA-262 syntax.
    pub source: &'static str,
    /// Whether it matches `""`.
    pub matches_empty: bool,
    /// A function, so that a program without patterns links no regex engine.
    pub is_match: fn(&str) -> bool,
}
