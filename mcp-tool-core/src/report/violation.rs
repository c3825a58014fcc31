//! What can be wrong with a value.

use crate::number::Numeral;
use crate::shape::{BrokenRule, Object, Shape};

/// Who made a value, which decides what may be quoted and what advice helps.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    /// The model sent it.
    Call,
    /// The server filled it in.
    Default,
    /// A handler returned it. A bad result must not reach the client, even as a quotation.
    Result,
}

/// A scalar, or the type of a container.
#[derive(Clone, Copy)]
pub(crate) enum Got<'a> {
    Null,
    Bool(bool),
    Number(Numeral<'a>),
    String(&'a str),
    Array,
    Object,
}

/// What is wrong with the value at some location.
pub(crate) enum Violation<'a> {
    /// The text is not JSON, for this reason.
    Syntax(String),
    TooLarge,
    TooDeep,
    WrongType(Got<'a>),
    Broken(BrokenRule, Got<'a>),
    /// An item repeats the one at this index.
    SameAs(usize),
    Missing,
    Repeated,
    /// A key that is in none of the objects that share its place.
    Unknown {
        key: &'a str,
        declared: &'a [&'static Object],
    },
    /// A key of another variant than this one, which the tag chose.
    OfOtherVariant(&'static Shape),
    /// These three name the enum, since the location is that of one of its keys.
    MissingTag(&'static Shape),
    WrongTag(&'static Shape, Got<'a>),
    UnknownVariant(&'static Shape, &'a str),
    NoVariant(Got<'a>),
    /// The hand-written `Deserialize` of this generic type could not be run.
    DeserializeNotRun(&'static str),
    /// Something that the author's code or another library has worded.
    Other(ProblemKind, String),
}

impl Violation<'_> {
    pub(super) fn kind(&self) -> ProblemKind {
        match self {
            Self::Syntax(_) => ProblemKind::Syntax,
            Self::TooLarge | Self::TooDeep => ProblemKind::Limit,
            Self::WrongType(_) => ProblemKind::WrongType,
            Self::Broken(rule, _) => match rule {
                BrokenRule::Bounds | BrokenRule::BoundsWhenRounded | BrokenRule::TypeRange => {
                    ProblemKind::OutOfRange
                }
                BrokenRule::MultipleOf => ProblemKind::NotMultiple,
                BrokenRule::Length(_) => ProblemKind::Length,
                BrokenRule::Pattern => ProblemKind::Pattern,
                BrokenRule::Format => ProblemKind::Format,
                BrokenRule::Values => ProblemKind::NotAllowed,
            },
            Self::SameAs(_) => ProblemKind::NotUnique,
            Self::Missing | Self::MissingTag(_) => ProblemKind::Missing,
            Self::Repeated => ProblemKind::Repeated,
            Self::Unknown { .. } | Self::OfOtherVariant(_) => ProblemKind::Unknown,
            Self::WrongTag(..) => ProblemKind::NotAllowed,
            Self::UnknownVariant(..) | Self::NoVariant(_) => ProblemKind::NoVariant,
            Self::DeserializeNotRun(_) => ProblemKind::Invalid,
            Self::Other(kind, _) => *kind,
        }
    }

    /// Whether it is a problem of the whole call, which makes every other beside the point.
    pub(crate) fn is_final(&self) -> bool {
        matches!(self, Self::Syntax(_) | Self::TooLarge | Self::TooDeep)
    }
}

/// The kind of a [`Problem`](super::Problem).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ProblemKind {
    /// The text is not JSON.
    Syntax,
    /// The value is nested too deeply, or its text is too long.
    Limit,
    /// A required key is absent.
    Missing,
    /// A key is not declared.
    Unknown,
    /// A key is given twice, perhaps under an alias.
    Repeated,
    /// The value is of the wrong JSON type.
    WrongType,
    /// A number is out of bounds, or its Rust type cannot hold it.
    OutOfRange,
    /// A number breaks `multiple_of`.
    NotMultiple,
    /// A string, an array or a map is too short or too long.
    Length,
    /// A string does not match its `pattern`.
    Pattern,
    /// A string is not in its `format`.
    Format,
    /// The value is not one of those listed.
    NotAllowed,
    /// An item equals an earlier one.
    NotUnique,
    /// The value fits no variant of an enum.
    NoVariant,
    /// A result holds NaN or an infinity.
    NotFinite,
    /// The author's own code, or a hand-written schema, refused the value.
    Invalid,
}
