//! The arrays and objects of a result.

use serde::ser::{self, Serialize};
use serde_json::map::Entry;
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
    pub(super) fn new(encoder: Encoder, len: usize, variant: Option<&'static str>) -> Self {
        Self { encoder, items: Vec::with_capacity(len), variant }
    }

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
}

impl Object {
    pub(super) fn new(encoder: Encoder, variant: Option<&'static str>) -> Self {
        Self { encoder, members: Map::new(), key: String::new(), variant }
    }

    fn insert(&mut self, key: String, value: Encoded) -> Added {
        let (key, failure) = match (self.members.entry(key), value) {
            (Entry::Vacant(entry), Ok(value)) => {
                entry.insert(value);
                return Ok(());
            }
            (entry, Err(failure)) => (entry.key().clone(), failure),
            // A flattened map can hold the name of a field, and one of the two would be lost.
            (entry, Ok(_)) => (
                entry.key().clone(),
                Unencodable::new(ProblemKind::Repeated, "written more than once"),
            ),
        };
        Err(locate(failure, Place::Key(key), self.variant))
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
        self.insert(key, value.serialize(self.encoder))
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
                self.insert(key.to_owned(), value.serialize(self.encoder))
            }

            fn end(self) -> Encoded {
                in_variant(self.variant, unwrap_embedded(self.members))
            }
        }
    )+};
}

structs!(SerializeStruct SerializeStructVariant);

/// serde_json's `RawValue`, and its `Number` under `arbitrary_precision`, pass their JSON text to a
/// serializer as the one field of a struct.
fn unwrap_embedded(members: Map<String, Value>) -> Encoded {
    match members.iter().next() {
        Some((key, Value::String(json))) if key.starts_with("$serde_json::private::") => {
            serde_json::from_str(json).map_err(ser::Error::custom)
        }
        _ => Ok(Value::Object(members)),
    }
}
