//! The arrays and objects of a result.

use serde_core::ser::{self, Serialize};
use serde_json::map::Entry;
use serde_json::{Map, Value};

use super::serializer::{Encoded, Encoder};
use super::{Place, Unencodable};
use crate::report::ProblemKind;

/// What an array and an object both know of their place.
#[derive(Clone, Copy)]
pub(super) struct Nest {
    /// The depth of what is inside.
    pub(super) depth: u8,
    /// The variant that this is the content of.
    pub(super) variant: Option<&'static str>,
}

impl Nest {
    #[cold]
    fn locate(self, failure: Unencodable, place: Place) -> Unencodable {
        let failure = failure.within(place);
        self.variant.into_iter().fold(failure, |failure, name| failure.within(Place::key(name)))
    }
}

pub(super) struct Array<'a> {
    pub(super) items: &'a mut Vec<Value>,
    pub(super) nest: Nest,
}

macro_rules! arrays {
    ($($name:ident::$method:ident)+) => {$(
        impl ser::$name for Array<'_> {
            type Ok = ();
            type Error = Unencodable;

            #[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Encoded {
                let index = self.items.len();
                let encoder = Encoder::new(self.items.push_mut(Value::Null), self.nest.depth);
                item.serialize(encoder).map_err(|failure| self.nest.locate(failure, Place::Index(index)))
            }

            #[inline]
            fn end(self) -> Encoded {
                Ok(())
            }
        }
    )+};
}

arrays! {
    SerializeSeq::serialize_element SerializeTuple::serialize_element
    SerializeTupleStruct::serialize_field SerializeTupleVariant::serialize_field
}

pub(super) struct Object<'a> {
    members: &'a mut Map<String, Value>,
    nest: Nest,
    /// A map's key, until its value comes.
    key: String,
}

impl<'a> Object<'a> {
    #[inline]
    pub(super) fn new(members: &'a mut Map<String, Value>, nest: Nest) -> Self {
        Self { members, nest, key: String::new() }
    }

    #[inline]
    fn insert<T: Serialize + ?Sized>(&mut self, key: &str, value: &T) -> Encoded {
        let nest = self.nest;
        let written =
            self.place(key).and_then(|place| value.serialize(Encoder::new(place, nest.depth)));
        written.map_err(|failure| nest.locate(failure, Place::key(key)))
    }

    fn place(&mut self, key: &str) -> Result<&mut Value, Unencodable> {
        match self.members.entry(key) {
            Entry::Vacant(place) => Ok(place.insert(Value::Null)),
            // A flattened map can hold the name of a field, and one of the two would be lost.
            _ => Err(Unencodable::new(ProblemKind::Repeated, "written more than once")),
        }
    }
}

impl ser::SerializeMap for Object<'_> {
    type Ok = ();
    type Error = Unencodable;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Encoded {
        self.key = match Encoder::encode(key, self.nest.depth)? {
            Value::String(key) => key,
            key @ (Value::Number(_) | Value::Bool(_)) => key.to_string(),
            _ => return Err(Unencodable::new(ProblemKind::WrongType, "a key must be a string")),
        };
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Encoded {
        let key = std::mem::take(&mut self.key);
        self.insert(&key, value)
    }

    fn end(self) -> Encoded {
        Ok(())
    }
}

impl ser::SerializeStructVariant for Object<'_> {
    type Ok = ();
    type Error = Unencodable;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> Encoded {
        self.insert(key, value)
    }

    fn end(self) -> Encoded {
        Ok(())
    }
}

pub(super) enum Struct<'a> {
    Fields(Object<'a>),
    /// serde_json's `RawValue`, and its `Number` under `arbitrary_precision`, pass their JSON text
    /// to a serializer as the one field of a struct.
    JsonText(&'a mut Value),
}

impl ser::SerializeStruct for Struct<'_> {
    type Ok = ();
    type Error = Unencodable;

    #[inline]
    fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> Encoded {
        match self {
            Self::Fields(object) => object.insert(key, value),
            Self::JsonText(place) => parse_into(place, Encoder::encode(value, 0)?),
        }
    }

    #[inline]
    fn end(self) -> Encoded {
        Ok(())
    }
}

#[cold]
fn parse_into(place: &mut Value, json: Value) -> Encoded {
    *place = serde_json::from_str(json.as_str().unwrap_or_default()).map_err(ser::Error::custom)?;
    Ok(())
}
