//! The arrays and objects of a result.

use serde::ser::{self, Serialize};
use serde_json::{Map, Value};

use super::serializer::{Encoded, Encoder, in_variant};
use super::{Place, Unencodable};
use crate::report::ProblemKind;

type Added = Result<(), Unencodable>;

#[cold]
fn locate(failure: Unencodable, place: Place, variant: Option<&'static str>) -> Unencodable {
    let failure = failure.within(place);
    variant.into_iter().fold(failure, |failure, name| failure.within(Place::Key(name.to_owned())))
}

pub(super) struct Array {
    encoder: Encoder,
    items: Vec<Value>,
    variant: Option<&'static str>,
}

impl Array {
    #[inline]
    pub(super) fn new(encoder: Encoder, len: usize, variant: Option<&'static str>) -> Self {
        Self { encoder, items: Vec::with_capacity(len), variant }
    }

    #[inline]
    fn push(&mut self, item: Encoded) -> Added {
        let place = Place::Index(self.items.len());
        self.items.push(item.map_err(|failure| locate(failure, place, self.variant))?);
        Ok(())
    }
}

macro_rules! arrays {
    ($($name:ident::$method:ident)+) => {$(
        impl ser::$name for Array {
            type Ok = Value;
            type Error = Unencodable;

            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Added {
                self.push(item.serialize(self.encoder))
            }

            fn end(self) -> Encoded {
                in_variant(self.variant, Ok(Value::Array(self.items)))
            }
        }
    )+};
}

arrays! {
    SerializeSeq::serialize_element SerializeTuple::serialize_element
    SerializeTupleStruct::serialize_field SerializeTupleVariant::serialize_field
}

pub(super) struct Object {
    encoder: Encoder,
    members: Map<String, Value>,
    /// A map's key, until its value comes.
    key: String,
    variant: Option<&'static str>,
    /// serde_json's `RawValue`, and its `Number` under `arbitrary_precision`, pass their JSON text
    /// to a serializer as the one field of a struct.
    pub(super) holds_json_text: bool,
}

impl Object {
    #[inline]
    pub(super) fn new(encoder: Encoder, variant: Option<&'static str>) -> Self {
        Self { encoder, members: Map::new(), key: String::new(), variant, holds_json_text: false }
    }

    #[inline]
    fn insert(&mut self, key: &str, value: Encoded) -> Added {
        let failure = match value.map(|value| self.members.insert(key.to_owned(), value)) {
            Ok(None) => return Ok(()),
            // A flattened map can hold the name of a field, and one of the two would be lost.
            Ok(Some(_)) => Unencodable::new(ProblemKind::Repeated, "written more than once"),
            Err(failure) => failure,
        };
        Err(locate(failure, Place::Key(key.to_owned()), self.variant))
    }

    #[inline]
    fn finish(self) -> Encoded {
        match self.holds_json_text.then(|| self.members.values().next()) {
            Some(Some(Value::String(json))) => {
                serde_json::from_str(json).map_err(ser::Error::custom)
            }
            _ => in_variant(self.variant, Ok(Value::Object(self.members))),
        }
    }
}

impl ser::SerializeMap for Object {
    type Ok = Value;
    type Error = Unencodable;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Added {
        self.key = match key.serialize(self.encoder)? {
            Value::String(key) => key,
            key @ (Value::Number(_) | Value::Bool(_)) => key.to_string(),
            _ => return Err(Unencodable::new(ProblemKind::WrongType, "a key must be a string")),
        };
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Added {
        let key = std::mem::take(&mut self.key);
        self.insert(&key, value.serialize(self.encoder))
    }

    fn end(self) -> Encoded {
        Ok(Value::Object(self.members))
    }
}

macro_rules! structs {
    ($($name:ident)+) => {$(
        impl ser::$name for Object {
            type Ok = Value;
            type Error = Unencodable;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> Added {
                self.insert(key, value.serialize(self.encoder))
            }

            fn end(self) -> Encoded {
                self.finish()
            }
        }
    )+};
}

structs!(SerializeStruct SerializeStructVariant);
