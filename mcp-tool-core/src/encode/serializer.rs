//! `serde_json::to_value`, but for three things: NaN is an error rather than null, an `f32` keeps
//! its shortest form, and nesting is limited.

use serde::ser::{Serialize, Serializer};
use serde_json::{Number, Value};

use super::compound::{Array, Object};
use super::{Place, Unencodable};
use crate::limits;
use crate::report::ProblemKind;

pub(super) type Encoded = Result<Value, Unencodable>;

#[derive(Clone, Copy)]
pub(super) struct Encoder {
    depth: u8,
}

impl Encoder {
    pub(super) const ROOT: Self = Self { depth: 0 };

    /// The encoder for what is inside an array or an object.
    #[inline]
    fn nested(self) -> Result<Self, Unencodable> {
        if self.depth == limits::NESTING {
            return Err(Unencodable::new(ProblemKind::Limit, "nested more than 128 levels deep"));
        }
        Ok(Self { depth: self.depth + 1 })
    }
}

/// `{"variant": content}`, as serde writes an enum by default.
#[inline]
pub(super) fn in_variant(variant: Option<&'static str>, content: Encoded) -> Encoded {
    match (variant, content) {
        (None, content) => content,
        (Some(name), Ok(content)) => Ok(Value::from_iter([(name, content)])),
        (Some(name), Err(failure)) => Err(failure.within(Place::Key(name.to_owned()))),
    }
}

fn wide(number: Option<Number>) -> Encoded {
    let too_wide = || Unencodable::new(ProblemKind::OutOfRange, "must fit in 64 bits");
    number.map(Value::Number).ok_or_else(too_wide)
}

macro_rules! plain {
    ($($method:ident($type:ty))+) => {$(
        #[inline]
        fn $method(self, value: $type) -> Encoded {
            Ok(value.into())
        }
    )+};
}

impl Serializer for Encoder {
    type Ok = Value;
    type Error = Unencodable;
    type SerializeSeq = Array;
    type SerializeTuple = Array;
    type SerializeTupleStruct = Array;
    type SerializeTupleVariant = Array;
    type SerializeMap = Object;
    type SerializeStruct = Object;
    type SerializeStructVariant = Object;

    plain! {
        serialize_bool(bool) serialize_str(&str) serialize_bytes(&[u8])
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
    }

    fn serialize_i128(self, value: i128) -> Encoded {
        wide(Number::from_i128(value))
    }

    fn serialize_u128(self, value: u128) -> Encoded {
        wide(Number::from_u128(value))
    }

    fn serialize_f32(self, value: f32) -> Encoded {
        self.serialize_f64(zmij::Buffer::new().format(value).parse().unwrap_or(f64::NAN))
    }

    #[inline]
    fn serialize_f64(self, value: f64) -> Encoded {
        let not_finite = || {
            Unencodable::new(
                ProblemKind::NotFinite,
                format!("must be a finite number, not {value}"),
            )
        };
        Number::from_f64(value).map(Value::Number).ok_or_else(not_finite)
    }

    fn serialize_char(self, value: char) -> Encoded {
        Ok(String::from(value).into())
    }

    #[inline]
    fn serialize_none(self) -> Encoded {
        Ok(Value::Null)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Encoded {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Encoded {
        Ok(Value::Null)
    }

    fn serialize_unit_struct(self, _: &'static str) -> Encoded {
        Ok(Value::Null)
    }

    #[inline]
    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Encoded {
        Ok(variant.into())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        value: &T,
    ) -> Encoded {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Encoded {
        in_variant(Some(variant), value.serialize(self.nested()?))
    }

    #[inline]
    fn serialize_seq(self, len: Option<usize>) -> Result<Array, Unencodable> {
        Ok(Array::new(self.nested()?, len.unwrap_or(0), None))
    }

    fn serialize_tuple(self, len: usize) -> Result<Array, Unencodable> {
        self.serialize_seq(Some(len))
    }

    fn serialize_tuple_struct(self, _: &'static str, len: usize) -> Result<Array, Unencodable> {
        self.serialize_seq(Some(len))
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        len: usize,
    ) -> Result<Array, Unencodable> {
        Ok(Array::new(self.nested()?.nested()?, len, Some(variant)))
    }

    #[inline]
    fn serialize_map(self, _: Option<usize>) -> Result<Object, Unencodable> {
        Ok(Object::new(self.nested()?, None))
    }

    #[inline]
    fn serialize_struct(self, name: &'static str, _: usize) -> Result<Object, Unencodable> {
        let mut object = self.serialize_map(None)?;
        object.holds_json_text = name.starts_with("$serde_json::private::");
        Ok(object)
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Object, Unencodable> {
        Ok(Object::new(self.nested()?.nested()?, Some(variant)))
    }
}
