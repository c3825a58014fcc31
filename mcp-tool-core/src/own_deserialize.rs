//! Finding and running a `Deserialize` that the author wrote by hand.
//!
//! A macro cannot see a type's other impls, but generated code can: `DeserializeOf::<T>::ITEM` is
//! the inherent item where `T` has a `Deserialize`, and that of [`NoDeserialize`] where it has none.
//! Whether serde derived the impl shows only when it runs. In any doubt, it counts as hand-written.

use std::any::type_name;
use std::cell::Cell;
use std::marker::PhantomData;
use std::sync::OnceLock;

use serde_core::de::value::Error;
use serde_core::de::{Deserialize, DeserializeOwned, Deserializer, Error as _, Visitor};
use serde_core::forward_to_deserialize_any;
use serde_json::Value;

use crate::decode::{Input, Route};
use crate::traits::McpInput;

type Build<T> = fn(&Value) -> serde_json::Result<T>;

/// Looks up the `Deserialize` of a type without lifetimes.
pub struct DeserializeOf<T>(PhantomData<T>);

/// Looks up the `Deserialize` of a type with lifetimes, which cannot borrow from the call.
pub struct BorrowingDeserializeOf<'de, T>(PhantomData<(&'de (), T)>);

macro_rules! lookups {
    ($(impl<$($de:lifetime,)? T: $bound:path> $lookup:ty = |$json:ident| $source:expr;)+) => {$(
        #[allow(missing_docs)]
        impl<$($de,)? T: $bound> $lookup {
            pub const EXISTS: bool = true;
            pub const BUILD: Option<Build<T>> = Some(|$json| T::deserialize($source));

            /// `untagged_refusal` is for an enum with untagged variants: the error of serde's derive
            /// for a value that fits none.
            pub fn is_hand_written(untagged_refusal: Option<&str>) -> bool {
                let visitor = Cell::new("");
                match (T::deserialize(Probe { visitor: &visitor, feeds: untagged_refusal.is_some() }), untagged_refusal) {
                    (Ok(_), _) => true,
                    (Err(error), Some(expected)) => error.to_string() != expected,
                    (Err(_), None) => !is_derived_visitor(visitor.get(), type_name::<T>()),
                }
            }
        }

        impl<$($de,)? T> NoDeserialize<T> for $lookup {}
    )+};
}

lookups! {
    impl<T: DeserializeOwned> DeserializeOf<T> = |json| json;
    impl<'de, T: Deserialize<'de>> BorrowingDeserializeOf<'de, T> = |json| json.clone();
}

/// What the lookups give for a type with no `Deserialize`.
#[allow(missing_docs)]
pub trait NoDeserialize<T> {
    const EXISTS: bool = false;
    const BUILD: Option<Build<T>> = None;

    fn is_hand_written(_: Option<&str>) -> bool {
        false
    }
}

/// Whether one type's `Deserialize` is hand-written, once that has been found out.
#[derive(Default)]
pub struct Finding(OnceLock<bool>);

#[allow(missing_docs)]
impl Finding {
    pub const fn new() -> Self {
        Self(OnceLock::new())
    }

    #[inline]
    pub fn get(
        &self,
        is_hand_written: fn(Option<&str>) -> bool,
        untagged_refusal: Option<&str>,
    ) -> bool {
        *self.0.get_or_init(|| is_hand_written(untagged_refusal))
    }
}

impl<R: Route> Input<'_, R> {
    /// Builds a value again, now that it has passed our checks, with its hand-written `Deserialize`.
    ///
    /// A generic type has no `build` if the impl asks more of its parameters than ours does. The
    /// field that names them runs it instead, through [`read_with_own_deserialize`].
    pub fn rebuild<T>(&self, checked: Option<T>, build: Option<Build<T>>) -> Option<T> {
        match (checked?, build) {
            (_, Some(build)) => self.deserialize(build),
            (value, None) => self.defer_deserialize(type_name::<T>()).map(|()| value),
        }
    }
}

/// Reads a field whose type may hold a generic type with a hand-written `Deserialize`.
pub fn read_with_own_deserialize<T: McpInput>(
    input: &mut Input<'_, impl Route>,
    build: Option<Build<T>>,
) -> Option<T> {
    match build {
        Some(build) => input.read_and_settle(T::read_input, build),
        None => T::read_input(input),
    }
}

/// Whether the visitor is one that serde's derive declares for the type itself, and not for a
/// helper that a hand-written impl passes its work to.
fn is_derived_visitor(visitor: &str, of_type: &str) -> bool {
    let without_parameters = |name: &'_ str| name.split('<').next().unwrap_or_default().to_owned();
    // The last impl in the path is the one that declares the visitor.
    let declared_in = visitor.split_once(">::deserialize::__").and_then(|(path, _)| {
        let (module, owner) = path.rsplit_once("::_::<impl ")?;
        (!module.contains("::deserialize")).then_some(owner.split_once(" for ")?.1)
    });
    declared_in.is_some_and(|owner| without_parameters(owner) == without_parameters(of_type))
}

/// A deserializer that only notes the visitor that it is handed.
struct Probe<'a> {
    visitor: &'a Cell<&'static str>,
    /// An untagged enum has no visitor of its own, so it is fed what no variant takes.
    feeds: bool,
}

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.visitor.set(type_name::<V>());
        if self.feeds { visitor.visit_bytes(b"\xff") } else { Err(Error::custom("only probing")) }
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}
