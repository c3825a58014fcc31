//! Sequences, sets, maps and tuples.

use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::hash::{BuildHasher, Hash};

#[cfg(feature = "indexmap")]
use indexmap::{IndexMap, IndexSet};
use serde_core::Serialize;
use serde_json::{Map, Value};

use crate::decode::{Input, Route};
use crate::shape::Shape;
use crate::traits::{McpInput, McpOutput};

#[inline(never)]
fn read_items<T: McpInput>(input: &mut Input<'_, impl Route>) -> Option<Vec<T>> {
    let mut items = Vec::with_capacity(input.capacity::<T>());
    input.array(
        #[cfg_attr(not(debug_assertions), inline(always))]
        |item| T::read_input(item).map(|item| items.push(item)),
    )?;
    Some(items)
}

/// Two keys of another type than `String` may turn out to be equal, which refuses the call.
const fn map_shape<K: McpInput, V: McpInput>() -> Shape {
    let shape = Shape::map(const { &K::INPUT_SHAPE }, const { &V::INPUT_SHAPE });
    if K::FROM_KEY.is_some() { shape } else { shape.fallible() }
}

/// Implements both traits for a collection of `T`, with the rule, if any, that its kind implies.
macro_rules! sequences {
    ($($(#[$cfg:meta])? $type:ty $(, $hasher:ident)? where T: [$($bound:tt)*] = $convert:expr $(=> $rule:ident)?;)+) => {$(
        $(#[$cfg])?
        impl<T: McpInput + $($bound)*, $($hasher: BuildHasher + Default)?> McpInput for $type {
            const INPUT_SHAPE: Shape = Shape::array(&T::INPUT_SHAPE)$(.$rule().settled())?;

            fn read_input(input: &mut Input<'_, impl Route>) -> Option<Self> {
                read_items::<T>(input).map($convert)
            }

            fn input_json(&self) -> Option<Value> {
                self.iter().map(T::input_json).collect()
            }
        }

        $(#[$cfg])?
        impl<T: McpOutput, $($hasher)?> McpOutput for $type {
            const OUTPUT_SHAPE: Shape = Shape::array(&T::OUTPUT_SHAPE)$(.$rule().settled())?;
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
    const INPUT_SHAPE: Shape = Vec::<T>::INPUT_SHAPE.exactly(N).wrapped();

    fn read_input(input: &mut Input<'_, impl Route>) -> Option<Self> {
        Vec::read_input(input)?.try_into().ok()
    }

    fn input_json(&self) -> Option<Value> {
        self.iter().map(T::input_json).collect()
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
            const INPUT_SHAPE: Shape = map_shape::<K, V>();

            fn read_input(input: &mut Input<'_, impl Route>) -> Option<Self> {
                let $count = input.capacity::<(K, V)>();
                let mut map = $empty;
                input.map(K::FROM_KEY, K::read_input, V::read_input, |key, value| map.insert(key, value).is_none())?;
                Some(map)
            }

            fn input_json(&self) -> Option<Value> {
                let entry = |(key, value): (&K, &V)| match key.input_json()? {
                    Value::String(key) => Some((key, value.input_json()?)),
                    number => Some((number.to_string(), value.input_json()?)),
                };
                self.iter().map(entry).collect::<Option<Map<_, _>>>().map(Value::Object)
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

both_ways!(Map<String, Value>, BTreeMap::<String, Value>::INPUT_SHAPE, |input| {
    if let Some(Value::Object(map)) = input.take() {
        return Some(map);
    }
    let mut map = Map::new();
    input.map(String::FROM_KEY, String::read_input, Value::read_input, |key, value| map.insert(key, value).is_none())?;
    Some(map)
});

macro_rules! tuples {
    () => {};
    ($first:ident $first_slot:ident $($item:ident $slot:ident)*) => {
        tuples!($($item $slot)*);

        impl<$first: McpInput, $($item: McpInput),*> McpInput for ($first, $($item,)*) {
            const INPUT_SHAPE: Shape =
                Shape::tuple(&[$first::INPUT_SHAPE, $($item::INPUT_SHAPE),*]).generic();

            fn read_input(input: &mut Input<'_, impl Route>) -> Option<Self> {
                let (mut $first_slot, $(mut $slot,)*) = (None::<$first>, $(None::<$item>,)*);
                input.tuple(&mut [&mut $first_slot, $(&mut $slot),*])?;
                Some(($first_slot?, $($slot?,)*))
            }
        }

        impl<$first: McpOutput, $($item: McpOutput),*> McpOutput for ($first, $($item,)*) {
            const OUTPUT_SHAPE: Shape =
                Shape::tuple(&[$first::OUTPUT_SHAPE, $($item::OUTPUT_SHAPE),*]).generic();
        }
    };
}

tuples!(A a B b C c D d E e F f G g H h I i J j K k L l M m N n O o P p);
