//! Values and text that an author writes in attributes.

use std::marker::PhantomData;
use std::num::NonZero;

use serde_json::Value;

use crate::number::Num;

/// Text on its way into a JSON string.
#[derive(Clone, Copy)]
pub enum Text {
    /// Escaped by the derive, which is much faster at it than const evaluation.
    Escaped(&'static str),
    /// From a constant or a macro, which the derive cannot read.
    Unescaped(&'static str),
}

/// A JSON value in an attribute.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum Literal {
    Null,
    Bool(bool),
    Number(Num),
    String(&'static str),
    Array(&'static [Literal]),
    Object(&'static [(&'static str, Literal)]),
}

impl Literal {
    /// The same value, as serde_json holds it.
    #[inline]
    pub fn to_json(self) -> Value {
        match self {
            Self::Null => Value::Null,
            Self::Bool(value) => value.into(),
            Self::Number(number) => number.to_json().into(),
            Self::String(text) => text.into(),
            Self::Array(items) => array(items),
            Self::Object(members) => object(members),
        }
    }
}

fn array(items: &[Literal]) -> Value {
    items.iter().map(|item| item.to_json()).collect()
}

fn object(members: &[(&str, Literal)]) -> Value {
    members.iter().map(|(key, value)| (*key, value.to_json())).collect()
}

/// A type whose constants may stand in an attribute. `INPUT` picks a variant's name on the wire.
///
/// A trait cannot have a `const fn`, so each type names a reader that has one, called `literal`.
#[diagnostic::on_unimplemented(
    message = "a constant of type `{Self}` cannot stand in this attribute",
    label = "not a boolean, a number, a `&str` or a unit variant",
    note = "write the value out as it is in JSON, such as `\"a\"` or `[1, 2]`"
)]
pub trait Constant<const INPUT: bool> {
    /// Has `const fn literal(self, &Self) -> Literal`.
    type Reader;
    /// The reader.
    const READER: Self::Reader;
}

/// The reader for a constant's type.
pub const fn reader<const INPUT: bool, T: Constant<INPUT>>(_: &T) -> T::Reader {
    T::READER
}

/// Reads a standard type.
pub struct Reader<T>(PhantomData<T>);

macro_rules! constants {
    ($($type:ty),+ => |$value:ident| $literal:expr) => {$(
        #[diagnostic::do_not_recommend]
        impl<const INPUT: bool> Constant<INPUT> for $type {
            type Reader = Reader<$type>;
            const READER: Self::Reader = Reader(PhantomData);
        }

        impl Reader<$type> {
            /// The constant as JSON.
            pub const fn literal(self, &$value: &$type) -> Literal {
                $literal
            }
        }
    )+};
}

macro_rules! integers {
    ($($type:ty)+) => {
        constants!($($type),+ => |value| Literal::Number(Num::cast(value as i128, value as f64, 0)));
        constants!($(NonZero<$type>),+ => |value| {
            Literal::Number(Num::cast(value.get() as i128, value.get() as f64, 0))
        });
    };
}

constants!(bool => |value| Literal::Bool(value));
constants!(&'static str => |value| Literal::String(value));
constants!(f32 => |value| Literal::Number(Num::from_f32(value)));
constants!(f64 => |value| Literal::Number(Num::Float(value)));
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
