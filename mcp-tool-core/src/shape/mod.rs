//! A type's wire contract as const data.
//!
//! The compiler verifies and renders a [`Shape`], and the decoders follow it at run time. This
//! module knows nothing of either.

mod compare;
mod fault;
mod field;
mod link;
mod listed;
mod literal;
mod object;
mod query;
mod rules;
mod window;

pub(crate) use compare::{same_literal, same_schema, same_schemas};
pub(crate) use fault::Fault;
pub use field::Field;
pub(crate) use field::Presence;
pub(crate) use link::Link;
pub(crate) use listed::ValueIndex;
pub use literal::{Constant, Literal, Text, reader};
pub(crate) use object::{Masks, Object, Rest};
pub(crate) use query::JsonType;
pub use rules::Pattern;
pub(crate) use rules::{Bound, BrokenRule, Rules, holds_float};
pub(crate) use window::Window;

/// What one JSON value must look like.
#[derive(Clone, Copy)]
pub struct Shape {
    pub(crate) kind: Kind,
    pub(crate) rules: Rules,
    /// A summary of the rules, for the fast path.
    pub(crate) window: Window,
    /// Set where a contract has given the `values`, each of which passes every other rule.
    pub(crate) value_index: Option<&'static ValueIndex>,
    pub(crate) notes: Notes,
    pub(crate) nullable: bool,
    /// How many `Option`s wrap the type.
    pub(crate) options: u8,
    /// Whether the type has one value for null and another for absence, as `Option<Option<T>>` does.
    pub(crate) tells_null_from_absent: bool,
    /// Whether this is the value of a field, which can be absent as well as null.
    pub(crate) is_field: bool,
    pub(crate) outermost: Outermost,
    pub(crate) construction: Construction,
    /// For a type that has a `Deserialize`, tells whether that is hand-written.
    pub(crate) has_own_deserialize: Option<fn() -> bool>,
    /// Whether a `deserialize_with` function gets the value as it was sent, and may take more.
    pub(crate) is_tolerant: bool,
    /// Levels of types below this one.
    pub(crate) height: u8,
    /// The first header on this value or anywhere inside it.
    pub(crate) any_header: Option<&'static str>,
    pub(crate) fault: Option<Fault>,
}

/// The outermost Rust type that has the shape.
#[derive(Clone, Copy)]
pub(crate) enum Outermost {
    /// Its `Default` is zero or empty.
    Standard,
    /// It is `None` when it is left out.
    Option,
    /// A type that takes its shape from another. Its `Default` may be anything.
    Wrapper,
}

/// What it takes to build the Rust value from JSON that fits the schema, at worst, at any depth.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Construction {
    /// Nothing that can fail.
    Certain,
    /// Something that can: parsing a URL, or checking a default that the compiler could not.
    Fallible,
    /// A check of the author's: `validate`, `try_from`, or serde code.
    Custom,
}

/// With a tag of its own, which is quicker to test than one that hides in a field.
#[derive(Clone, Copy)]
#[repr(u8)]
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
    /// What the type says of itself, which outlasts a field's own `description`. Only for inputs.
    pub(crate) type_description: Option<&'static TypeDescription>,
    pub(crate) default: Option<&'static Literal>,
    pub(crate) examples: &'static [Literal],
    pub(crate) deprecated: bool,
    pub(crate) header: Option<&'static str>,
    /// `None` leaves it to the field's name.
    pub(crate) sensitive: Option<bool>,
    /// Whether a rule comes from a validator's attribute, and so must not fail the build.
    pub(crate) has_validator_rules: bool,
}

/// The description of a type. It lies outside the shape, of which a program has many copies.
pub struct TypeDescription {
    /// The type's doc comment.
    pub text: Text,
    /// That of the type which this one wraps.
    pub inner: Option<&'static Self>,
}

/// A unit variant, or the tag of any variant.
pub struct Choice {
    /// The name on the wire.
    pub name: &'static str,
    /// Other names that are read but not published.
    pub aliases: &'static [&'static str],
    /// The variant's doc comment.
    pub doc: Option<Text>,
    /// What a form calls it, in place of that.
    pub title: Option<Text>,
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
    /// The schema, ready to check a value.
    #[cfg(feature = "raw-schema")]
    pub compiled: fn() -> &'static crate::raw::RawSchema,
}

#[allow(missing_docs)]
impl Shape {
    pub const NULL: Self = Self::of(Kind::Null);
    pub const UNKNOWN: Self = Self::of(Kind::Unknown);
    pub const ANY: Self = Self::of(Kind::Any);
    pub(crate) const BOOLEAN: Self = Self::of(Kind::Boolean);
    pub(crate) const STRING: Self = Self::of(Kind::String);
    pub(crate) const ANY_ARRAY: &Self = &Self::of(Kind::Array(&Self::ANY));
    pub(crate) const ANY_OBJECT: &Self = &Self::of(Kind::Object(Object::new(&[], Rest::ANY)));

    /// A shape with no rules and no notes.
    pub(crate) const fn of(kind: Kind) -> Self {
        Self {
            kind,
            rules: Rules::NONE,
            window: Window::of(&kind, &Rules::NONE),
            value_index: None,
            notes: Notes {
                title: None,
                description: None,
                type_description: None,
                default: None,
                examples: &[],
                deprecated: false,
                header: None,
                sensitive: None,
                has_validator_rules: false,
            },
            nullable: false,
            options: 0,
            tells_null_from_absent: false,
            is_field: false,
            outermost: Outermost::Standard,
            construction: Construction::Certain,
            has_own_deserialize: None,
            is_tolerant: false,
            height: 0,
            any_header: None,
            fault: None,
        }
    }
}
