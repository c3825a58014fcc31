//! Values and text that an author writes in attributes.

use serde_json::Value;

use super::{Choice, Kind, Shape};
use crate::number::Num;
use crate::text::same;

/// Text on its way into a JSON string.
#[derive(Clone, Copy)]
pub enum Text {
    /// Escaped by the derive, which is much faster at it than const evaluation.
    Escaped(&'static str),
    /// From a constant or a macro, which the derive cannot read.
    Plain(&'static str),
}

/// A JSON value in an attribute.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum Literal {
    Null,
    Bool(bool),
    Number(Num),
    String(&'static str),
    /// A unit variant by its Rust name. Only the shape knows its name on the wire.
    Variant(&'static str),
    Array(&'static [Literal]),
    Object(&'static [(&'static str, Literal)]),
}

impl Literal {
    /// Takes the variant itself too, so that the compiler checks its path.
    pub const fn variant<T>(variant: T, ident: &'static str) -> Self {
        std::mem::forget(variant);
        Self::Variant(ident)
    }

    /// The string that this is on the wire, as a value of `shape`.
    pub(crate) const fn as_str(&self, shape: &Shape) -> Option<&'static str> {
        match *self {
            Self::String(text) => Some(text),
            Self::Variant(ident) => match shape.variant_named(ident) {
                Some(choice) => Some(choice.name),
                None => None,
            },
            _ => None,
        }
    }

    pub(crate) fn to_json(self, shape: &Shape) -> Value {
        match self {
            Self::Null => Value::Null,
            Self::Bool(value) => value.into(),
            Self::Number(number) => number.to_json().into(),
            Self::String(_) | Self::Variant(_) => self.as_str(shape).into(),
            Self::Array(items) => {
                let items = items.iter().enumerate();
                items.map(|(index, item)| item.to_json(shape.item_at(index))).collect()
            }
            Self::Object(members) => {
                members.iter().map(|(key, value)| (*key, value.to_json(&Shape::ANY))).collect()
            }
        }
    }
}

impl Shape {
    const fn variant_named(&self, ident: &str) -> Option<&'static Choice> {
        match self.kind {
            Kind::Choice(choices) => each!(choice in choices => {
                if same(choice.ident, ident) {
                    return Some(choice);
                }
            }),
            Kind::Union(union) => each!(branch in union.branches => {
                if let Some(choice) = branch.variant_named(ident) {
                    return Some(choice);
                }
            }),
            _ => {}
        }
        None
    }
}

/// Turns a named constant into a [`Literal`]: its type picks the method.
pub struct Constant<T>(pub T);

macro_rules! constants {
    ($($type:ty),+ => |$value:ident| $literal:expr) => {$(
        impl Constant<$type> {
            /// The constant as JSON.
            pub const fn literal(self) -> Literal {
                let $value = self.0;
                $literal
            }
        }
    )+};
}

constants!(bool => |value| Literal::Bool(value));
constants!(&'static str => |value| Literal::String(value));
constants!(f32 => |value| Literal::Number(Num::from_f32(value)));
constants!(f64 => |value| Literal::Number(Num::Float(value)));
constants!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize
    => |value| Literal::Number(Num::cast(value as i128, value as f64, 0)));
