//! Sequences, sets, maps and tuples.

use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::hash::{BuildHasher, Hash};

#[cfg(feature = "indexmap")]
use indexmap::{IndexMap, IndexSet};
use serde_core::Serialize;
use serde_json::{Map, Value};

use super::{McpInput, McpOutput};
use crate::decode::{At, Decoder, Entries, Given, Slot};
use crate::shape::Shape;

/// Implements both traits for a collection of `T`, with the rule, if any, that its kind implies.
macro_rules! sequences {
    ($($(#[$cfg:meta])? $type:ty $(, $hasher:ident)? where T: [$($bound:tt)*] = $convert:expr $(=> $rule:ident)?;)+) => {$(
        $(#[$cfg])?
        impl<T: McpInput + $($bound)*, $($hasher: BuildHasher + Default)?> McpInput for $type {
            const INPUT_SHAPE: Shape = Shape::array(&T::INPUT_SHAPE)$(.$rule())?;

            fn read_input(decoder: &mut Decoder<'_>, at: &At<'_>, given: &mut impl Given) -> Option<Self> {
                given.vec::<T>(decoder, at).map($convert)
            }

            fn as_sent(&self) -> Option<Value> {
                self.iter().map(T::as_sent).collect()
            }
        }

        $(#[$cfg])?
        impl<T: McpOutput, $($hasher)?> McpOutput for $type {
            const OUTPUT_SHAPE: Shape = Shape::array(&T::OUTPUT_SHAPE)$(.$rule())?;
        }
    )+};
}

sequences! {
    Vec<T> where T: [] = std::convert::identity;
    VecDeque<T> where T: [] = Self::from;
    LinkedList<T> where T: [] = Self::from_iter;
    BinaryHeap<T> where T: [Ord] = Self::from;
    BTreeSet<T> where T: [Ord] = Self::from_iter => unique;
    HashSet<T, S>, S where T: [Eq + Hash] = Self::from_iter => unique;
    #[cfg(feature = "indexmap")]
    IndexSet<T, S>, S where T: [Eq + Hash] = Self::from_iter => unique;
}

impl<T: McpOutput> McpOutput for [T] {
    const OUTPUT_SHAPE: Shape = Vec::<T>::OUTPUT_SHAPE;
}

impl<T: McpInput, const N: usize> McpInput for [T; N] {
    const INPUT_SHAPE: Shape = Vec::<T>::INPUT_SHAPE.exactly(N);

    fn read_input(decoder: &mut Decoder<'_>, at: &At<'_>, given: &mut impl Given) -> Option<Self> {
        Vec::read_input(decoder, at, given)?.try_into().ok()
    }
}

impl<T: McpOutput, const N: usize> McpOutput for [T; N]
where
    Self: Serialize,
{
    const OUTPUT_SHAPE: Shape = Vec::<T>::OUTPUT_SHAPE.exactly(N);
}

macro_rules! maps {
    ($($(#[$cfg:meta])? $type:ty $(, $hasher:ident)? where K: [$($bound:tt)*] = |$count:pat_param| $empty:expr;)+) => {$(
        $(#[$cfg])?
        impl<K: McpInput + $($bound)*, V: McpInput, $($hasher: BuildHasher + Default)?> McpInput for $type {
            const INPUT_SHAPE: Shape = Shape::map(&K::INPUT_SHAPE, &V::INPUT_SHAPE);

            fn read_input(decoder: &mut Decoder<'_>, at: &At<'_>, given: &mut impl Given) -> Option<Self> {
                given.map(decoder, at)
            }

            fn as_sent(&self) -> Option<Value> {
                self.is_empty().then(|| Map::new().into())
            }
        }

        $(#[$cfg])?
        impl<K: McpInput + $($bound)*, V: McpInput, $($hasher: BuildHasher + Default)?> Entries for $type {
            type Key = K;
            type Value = V;

            #[inline]
            fn with_room($count: usize) -> Self {
                $empty
            }

            #[inline]
            fn add(&mut self, key: K, value: V) -> bool {
                self.insert(key, value).is_none()
            }
        }

        $(#[$cfg])?
        impl<K: McpOutput, V: McpOutput, $($hasher)?> McpOutput for $type {
            const OUTPUT_SHAPE: Shape = Shape::map(&K::OUTPUT_SHAPE, &V::OUTPUT_SHAPE);
        }
    )+};
}

maps! {
    BTreeMap<K, V> where K: [Ord] = |_| Self::new();
    HashMap<K, V, S>, S where K: [Eq + Hash] = |count| Self::with_capacity_and_hasher(count, S::default());
    #[cfg(feature = "indexmap")]
    IndexMap<K, V, S>, S where K: [Eq + Hash] = |count| Self::with_capacity_and_hasher(count, S::default());
}

both_ways!(Map<String, Value>, BTreeMap::<String, Value>::INPUT_SHAPE, |decoder, at| {
    match decoder.value(at)? {
        Value::Object(members) => Some(members),
        _ => None,
    }
});

macro_rules! tuples {
    () => {};
    ($first:ident $first_slot:ident $($item:ident $slot:ident)*) => {
        tuples!($($item $slot)*);

        impl<$first: McpInput, $($item: McpInput),*> McpInput for ($first, $($item,)*) {
            const INPUT_SHAPE: Shape =
                Shape::tuple(&[$first::INPUT_SHAPE, $($item::INPUT_SHAPE),*]).generic();

            fn read_input(decoder: &mut Decoder<'_>, at: &At<'_>, given: &mut impl Given) -> Option<Self> {
                let $first_slot = Slot::<$first>::EMPTY;
                $(let $slot = Slot::<$item>::EMPTY;)*
                given.located(at, |at| decoder.tuple(at, &[&$first_slot, $(&$slot),*]))?;
                Some(($first_slot.take(), $($slot.take(),)*))
            }
        }

        impl<$first: McpOutput, $($item: McpOutput),*> McpOutput for ($first, $($item,)*) {
            const OUTPUT_SHAPE: Shape =
                Shape::tuple(&[$first::OUTPUT_SHAPE, $($item::OUTPUT_SHAPE),*]).generic();
        }
    };
}

tuples!(A a B b C c D d E e F f G g H h I i J j K k L l);
