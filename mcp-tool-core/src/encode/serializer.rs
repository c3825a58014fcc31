//! `serde_json::to_value`, but for three things: NaN is an error rather than null, an `f32` keeps
//! its shortest form, and nesting is limited.
//!
//! Each value is written straight to its place, since moving a `Value` is slow.

use serde_core::ser::{Serialize, Serializer};
use serde_json::{Map, Number, Value};

use super::compound::{Array, Nest, Object, Struct};
use super::failure::{Place, Unencodable};
use crate::limits;
use crate::report::ProblemKind;

pub(super) type Encoded<T = ()> = Result<T, Unencodable>;

pub(super) struct Encoder<'a> {
    /// Null, until the value is written.
    place: &'a mut Value,
    depth: u8,
}

impl<'a> Encoder<'a> {
    #[inline]
    pub(super) fn new(place: &'a mut Value, depth: u8) -> Self {
        Self { place, depth }
    }

    pub(super) fn encode<T: Serialize + ?Sized>(value: &T, depth: u8) -> Encoded<Value> {
        let mut place = Value::Null;
        value.serialize(Encoder::new(&mut place, depth))?;
        Ok(place)
    }

    #[inline]
    fn put(self, value: Value) -> &'a mut Value {
        // Null needs no dropping, but the optimiser cannot tell.
        std::mem::forget(std::mem::replace(self.place, value));
        self.place
    }

    #[inline]
    fn scalar(self, value: impl Into<Value>) -> Encoded {
        self.put(value.into());
        Ok(())
    }

    fn wide(self, number: Option<Number>) -> Encoded {
        let too_wide = || Unencodable::new(ProblemKind::OutOfRange, "must fit in 64 bits");
        self.scalar(number.ok_or_else(too_wide)?)
    }

    #[inline]
    fn nest(&self, variant: Option<&'static str>) -> Encoded<Nest> {
        if self.depth == limits::NESTING {
            return Err(Unencodable::new(ProblemKind::Limit, "nested more than 128 levels deep"));
        }
        Ok(Nest { depth: self.depth + 1, variant })
    }

    #[inline]
    fn array(self, len: usize, variant: Option<&'static str>) -> Encoded<Array<'a>> {
        let nest = self.nest(variant)?;
        let Value::Array(items) = self.put(Value::Array(Vec::with_capacity(len))) else {
            unreachable!("an array was just put there")
        };
        Ok(Array { items, nest })
    }

    #[inline]
    fn fields(self, len: usize, variant: Option<&'static str>) -> Encoded<Struct<'a>> {
        let (nest, fields) = (self.nest(variant)?, Vec::with_capacity(len));
        Ok(Struct { place: self.place, nest, fields, is_json_text: false })
    }

    /// The encoder for the content of `{"variant": content}`, as serde writes an enum by default.
    fn in_variant(self, variant: &'static str) -> Encoded<Self> {
        let depth = self.nest(None)?.depth;
        Ok(Self { place: &mut self.place[variant], depth })
    }
}

macro_rules! scalars {
    ($($method:ident($type:ty))+) => {$(
        #[inline]
        fn $method(self, value: $type) -> Encoded {
            self.scalar(value)
        }
    )+};
}

impl<'a> Serializer for Encoder<'a> {
    type Ok = ();
    type Error = Unencodable;
    type SerializeSeq = Array<'a>;
    type SerializeTuple = Array<'a>;
    type SerializeTupleStruct = Array<'a>;
    type SerializeTupleVariant = Array<'a>;
    type SerializeMap = Object<'a>;
    type SerializeStruct = Struct<'a>;
    type SerializeStructVariant = Struct<'a>;

    scalars! {
        serialize_bool(bool) serialize_bytes(&[u8])
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
    }

    fn serialize_i128(self, value: i128) -> Encoded {
        self.wide(Number::from_i128(value))
    }

    fn serialize_u128(self, value: u128) -> Encoded {
        self.wide(Number::from_u128(value))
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
        self.scalar(Number::from_f64(value).ok_or_else(not_finite)?)
    }

    fn serialize_char(self, value: char) -> Encoded {
        self.scalar(String::from(value))
    }

    fn serialize_str(self, value: &str) -> Encoded {
        self.scalar(value.to_owned())
    }

    #[inline]
    fn serialize_none(self) -> Encoded {
        Ok(())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Encoded {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Encoded {
        Ok(())
    }

    fn serialize_unit_struct(self, _: &'static str) -> Encoded {
        Ok(())
    }

    #[inline]
    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Encoded {
        self.serialize_str(variant)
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
        value
            .serialize(self.in_variant(variant)?)
            .map_err(|failure| failure.within(Place::key(variant)))
    }

    #[inline]
    fn serialize_seq(self, len: Option<usize>) -> Encoded<Array<'a>> {
        self.array(len.unwrap_or(0), None)
    }

    fn serialize_tuple(self, len: usize) -> Encoded<Array<'a>> {
        self.array(len, None)
    }

    fn serialize_tuple_struct(self, _: &'static str, len: usize) -> Encoded<Array<'a>> {
        self.array(len, None)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        len: usize,
    ) -> Encoded<Array<'a>> {
        self.in_variant(variant)?.array(len, Some(variant))
    }

    #[inline]
    fn serialize_map(self, _: Option<usize>) -> Encoded<Object<'a>> {
        let nest = self.nest(None)?;
        let Value::Object(members) = self.put(Value::Object(Map::new())) else {
            unreachable!("an object was just put there")
        };
        Ok(Object { members, nest, key: String::new() })
    }

    #[inline]
    fn serialize_struct(self, name: &'static str, len: usize) -> Encoded<Struct<'a>> {
        let is_json_text = name.starts_with("$serde_json::private::");
        Ok(Struct { is_json_text, ..self.fields(len, None)? })
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        len: usize,
    ) -> Encoded<Struct<'a>> {
        self.in_variant(variant)?.fields(len, Some(variant))
    }
}
