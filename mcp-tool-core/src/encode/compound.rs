//! The arrays and objects of a result.

use serde_core::ser::{self, Serialize};
use serde_json::map::Entry;
use serde_json::{Map, Value};

use super::failure::{Place, Unencodable};
use super::serializer::{Encoded, Encoder};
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
                self.items.push(Value::Null);
                let encoder = Encoder::new(&mut self.items[index], self.nest.depth);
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
    pub(super) members: &'a mut Map<String, Value>,
    pub(super) nest: Nest,
    /// A key, until its value comes.
    pub(super) key: String,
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
        let written = match self.members.entry(&self.key) {
            Entry::Vacant(place) => {
                value.serialize(Encoder::new(place.insert(Value::Null), self.nest.depth))
            }
            // A flattened map can hold the name of a field, and one of the two would be lost.
            _ => Err(Unencodable::new(ProblemKind::Repeated, "written more than once")),
        };
        written.map_err(|failure| self.nest.locate(failure, Place::key(&self.key)))
    }

    fn end(self) -> Encoded {
        Ok(())
    }
}

/// Its fields are listed first, since a map is much quicker to build all at once.
pub(super) struct Struct<'a> {
    pub(super) place: &'a mut Value,
    pub(super) nest: Nest,
    pub(super) fields: Vec<(String, Value)>,
    /// serde_json's `RawValue`, and its `Number` under `arbitrary_precision`, pass their JSON text
    /// to a serializer as the one field of a struct.
    pub(super) is_json_text: bool,
}

impl Struct<'_> {
    fn finish(self) -> Encoded {
        if let (true, [(_, Value::String(json))]) = (self.is_json_text, &self.fields[..]) {
            *self.place = serde_json::from_str(json).map_err(ser::Error::custom)?;
            return Ok(());
        }
        let (count, members) = (self.fields.len(), Map::from_iter(self.fields));
        if members.len() < count {
            return Err(Unencodable::new(ProblemKind::Repeated, "a key is written more than once"));
        }
        *self.place = Value::Object(members);
        Ok(())
    }
}

macro_rules! structs {
    ($($name:ident)+) => {$(
        impl ser::$name for Struct<'_> {
            type Ok = ();
            type Error = Unencodable;

            #[inline]
            fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> Encoded {
                let index = self.fields.len();
                self.fields.push((key.to_owned(), Value::Null));
                let written = value.serialize(Encoder::new(&mut self.fields[index].1, self.nest.depth));
                written.map_err(|failure| self.nest.locate(failure, Place::key(key)))
            }

            #[inline]
            fn end(self) -> Encoded {
                self.finish()
            }
        }
    )+};
}

structs!(SerializeStruct SerializeStructVariant);
