//! What a type's `read` function talks to. Each method goes to the fast path or to the reference
//! decoder, so that a derive emits one function for both, and it is compiled once.

use std::any::type_name;
use std::borrow::Cow;
use std::cell::Cell;
use std::fmt::Display;

use serde_json::{Number, Value};

use super::fast::{self, Cursor, Source, Walk};
use super::reference::{Decoder, Defaults, Half};
use crate::number::Num;
use crate::shape::{Construction, Field, JsonType, Shape};

/// One value of a call, with the shape that it must have.
pub struct Input<'a> {
    route: Route<'a>,
    shape: &'static Shape,
    /// Means nothing on the reference route.
    walk: Walk,
}

enum Route<'a> {
    Text(&'a Cursor<'a>),
    Lent(&'a Value),
    /// A value that has been checked, and may have its strings moved out.
    Owned(&'a mut Value),
    Reference(Decoder<'a>),
}

/// A source of the fast path, which an [`Input`] can hold.
pub(super) trait FastRoute: Source {
    fn input(&mut self, shape: &'static Shape, walk: Walk) -> Input<'_>;
}

macro_rules! fast_routes {
    ($($variant:ident: $source:ty,)+) => {$(
        impl FastRoute for $source {
            #[inline]
            fn input(&mut self, shape: &'static Shape, walk: Walk) -> Input<'_> {
                Input { route: Route::$variant(self), shape, walk }
            }
        }
    )+};
}

fast_routes!(Text: &Cursor<'_>, Lent: &Value, Owned: Value,);

/// Evaluates `$fast` with whichever source the input has, or else `$reference` with its decoder.
macro_rules! route {
    ($input:ident, |$source:ident| $fast:expr, |$decoder:pat_param| $reference:expr $(,)?) => {
        match &mut $input.route {
            Route::Text($source) => $fast,
            Route::Lent($source) => $fast,
            Route::Owned(value) => {
                let $source = &mut **value;
                $fast
            }
            Route::Reference($decoder) => $reference,
        }
    };
}

/// Where a field or an item goes, while the value that holds it is being read.
pub trait Slot {
    /// Reads the input into the slot.
    fn fill(&mut self, input: &mut Input<'_>) -> Option<()>;
}

/// The slot of a tag, which is checked and not kept.
impl Slot for () {
    fn fill(&mut self, input: &mut Input<'_>) -> Option<()> {
        input.choice().map(drop)
    }
}

/// A slot that is filled by a function, rather than by its type's own `read`.
pub struct SlotWith<T, F>(pub Option<T>, pub F);

impl<T, F: FnMut(&mut Input<'_>) -> Option<T>> SlotWith<T, F> {
    /// `absent` is what the slot holds if it is never filled.
    #[inline]
    pub fn new(absent: Option<T>, read: F) -> Self {
        Self(absent, read)
    }
}

impl<T, F: FnMut(&mut Input<'_>) -> Option<T>> Slot for SlotWith<T, F> {
    fn fill(&mut self, input: &mut Input<'_>) -> Option<()> {
        (self.1)(input).map(|value| self.0 = Some(value))
    }
}

impl<'a> Input<'a> {
    pub(super) fn reference(decoder: &Decoder<'a>) -> Self {
        let walk = Walk::root(super::Mode::Exact);
        Self { route: Route::Reference(*decoder), shape: decoder.shape(), walk }
    }

    /// The reference decoder. The fast path gives up where this is asked for.
    pub(super) fn decoder(&self) -> Option<&Decoder<'a>> {
        if let Route::Reference(decoder) = &self.route { Some(decoder) } else { None }
    }

    pub(super) fn shape(&self) -> &'static Shape {
        self.shape
    }

    /// Reads `null`, as a unit type is written.
    pub fn null(&mut self) -> Option<()> {
        route!(self, |source| (source.peek()? == JsonType::Null).then(|| source.skip())?, |it| it
            .null())
    }

    /// Whether an `Option` is `None` here. If so, the value is consumed.
    ///
    /// `is_nested` says that the `Option` holds another. In a field, absence is then the outer
    /// `None`, and null the inner.
    #[inline]
    pub(crate) fn is_none(&mut self, is_nested: bool) -> bool {
        let shape = self.shape;
        let takes_null = !(is_nested && shape.is_field);
        route!(
            self,
            |source| source.peek() == Some(JsonType::Null)
                && takes_null
                && shape.admits(JsonType::Null)
                && source.skip().is_some(),
            |it| it.is_absent() || (takes_null && it.is_allowed_null()),
        )
    }

    #[inline]
    pub(crate) fn boolean(&mut self) -> Option<bool> {
        route!(self, |source| source.boolean(), |it| it.boolean())
    }

    /// An integer that the shape's type can hold.
    #[inline]
    pub(crate) fn integer(&mut self) -> Option<i128> {
        route!(self, |source| fast::integer(source, self.shape).map(i128::from), |it| it.integer())
    }

    /// A number that the shape's float type can hold.
    #[inline]
    pub(crate) fn float(&mut self) -> Option<Num> {
        route!(self, |source| fast::float(source, self.shape).map(Num::Float), |it| it.float())
    }

    pub(crate) fn number(&mut self) -> Option<Number> {
        route!(self, |source| fast::number(source, self.shape), |it| {
            it.normalised(Defaults::Omit)?.as_number().cloned()
        })
    }

    #[inline]
    pub(crate) fn string(&mut self) -> Option<String> {
        route!(self, |source| fast::string(source, self.shape), |it| it.string().map(Into::into))
    }

    /// Checks a string, and makes a value of it with code that is not the author's.
    pub(crate) fn parse<T, E: Display>(
        &mut self,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Option<T> {
        let parsed = parse(&self.str()?);
        parsed.map_err(|reason| self.decoder()?.refused_by_author(&reason)).ok()
    }

    fn str(&mut self) -> Option<Cow<'_, str>> {
        route!(self, |source| fast::str(source, self.shape), |it| it.string().map(Into::into))
    }

    /// Any JSON value.
    pub(crate) fn any(&mut self) -> Option<Value> {
        route!(self, |source| source.any(self.walk.levels()?), |it| it.normalised(Defaults::Omit))
    }

    /// A unit variant, as its position among the shape's choices.
    pub fn choice(&mut self) -> Option<usize> {
        route!(self, |source| fast::choice(source, self.shape), |it| it.choice())
    }

    /// How many items of type `T` to make room for.
    #[inline]
    pub(crate) fn capacity<T>(&mut self) -> usize {
        // Capped, since many tiny bad items could otherwise reserve room for large ones.
        route!(self, |source| source.len_hint(), |_| 0).min((1 << 20) / size_of::<T>().max(1))
    }

    /// Calls `read` on each item of an array.
    #[inline]
    pub(crate) fn array(
        &mut self,
        mut read: impl FnMut(&mut Input<'_>) -> Option<()>,
    ) -> Option<()> {
        route!(
            self,
            |source| fast::array(source, self.shape, self.walk, |_, item, shape, walk| {
                read(&mut item.input(shape, walk))
            }),
            |it| it.array(&mut |item| read(&mut Input::reference(item))),
        )
    }

    /// The same, compiled once for all types.
    pub(crate) fn array_of_any(
        &mut self,
        read: &mut dyn FnMut(&mut Input<'_>) -> Option<()>,
    ) -> Option<()> {
        self.array(read)
    }

    /// Reads an array of fixed length, one item to a slot.
    pub fn tuple(&mut self, slots: &mut [&mut dyn Slot]) -> Option<()> {
        let mut slots = slots.iter_mut();
        self.array_of_any(&mut |item| match slots.next() {
            Some(slot) => slot.fill(item),
            None => item.decoder()?.check(),
        })
    }

    /// Reads a struct, one field to a slot.
    pub fn object(&mut self, slots: &mut [&mut dyn Slot]) -> Option<()> {
        route!(self, |source| fill_fields(source, self.shape, self.walk, slots), |it| {
            it.object(&mut |at, field| slots[at].fill(&mut Input::reference(field)), &mut |_, _| {
                None
            })
        })
    }

    /// Reads a map. `insert` says whether the key is new.
    pub(crate) fn map<K, V>(
        &mut self,
        read_key: impl Fn(&mut Input<'_>) -> Option<K>,
        read_value: impl Fn(&mut Input<'_>) -> Option<V>,
        mut insert: impl FnMut(K, V) -> bool,
    ) -> Option<()> {
        let pending_key = Cell::new(None);
        route!(
            self,
            |source| {
                let mut map = fast::map(self.shape, self.walk)?;
                source.entries(|key, value| {
                    map.next(&key)?;
                    let key = read_key(&mut Value::String(key).input(map.keys, map.inside))?;
                    insert(key, read_value(&mut value.input(map.values, map.inside))?).then_some(())
                })?;
                map.end()
            },
            |it| it.object(&mut |_, _| None, &mut |half, decoder| match half {
                Half::Key =>
                    read_key(&mut Input::reference(decoder)).map(|key| pending_key.set(Some(key))),
                Half::Value => {
                    let key = pending_key.take();
                    let value = read_value(&mut Input::reference(decoder))?;
                    if insert(key?, value) { Some(()) } else { decoder.repeated() }
                }
            }),
        )
    }

    /// The same value under the definition of its recursive type.
    pub fn resolved(&mut self) -> Input<'_> {
        self.narrowed(self.shape.resolved(), self.walk)
    }

    /// Picks the variant of an enum. Gives its position, and the value under the variant's shape.
    pub fn variant(&mut self) -> Option<(usize, Input<'_>)> {
        let (index, walk) =
            route!(self, |source| fast::variant(source, self.shape, self.walk)?, |it| {
                (it.select()?, self.walk)
            });
        Some((index, self.narrowed(self.shape.part(index), walk)))
    }

    /// Reads an untagged enum, whose variant also depends on the author's code.
    pub fn untagged<T>(&mut self, read: impl Fn(usize, &mut Input<'_>) -> Option<T>) -> Option<T> {
        let Some(decoder) = self.decoder() else {
            let (index, variant) = &mut self.variant()?;
            return read(*index, variant);
        };
        let mut value = None;
        decoder.untagged(type_name::<T>(), &mut |index, variant| {
            read(index, &mut Input::reference(variant)).map(|read| value = Some(read))
        })?;
        value
    }

    fn narrowed(&mut self, shape: &'static Shape, walk: Walk) -> Input<'_> {
        route!(self, |source| source.input(shape, walk), |it| Input::reference(&it.narrowed(shape)))
    }
}

#[inline(never)]
fn fill_fields<S: FastRoute>(
    source: &mut S,
    shape: &'static Shape,
    walk: Walk,
    slots: &mut [&mut dyn Slot],
) -> Option<()> {
    fast::fields(
        source,
        shape,
        walk,
        slots,
        |slots, at, value, shape, walk| slots[at].fill(&mut value.input(shape, walk)),
        |slots, at, field| fill_default(slots[at], field),
    )
}

fn fill_default(slot: &mut dyn Slot, Field { shape, .. }: &'static Field) -> Option<()> {
    let (mut default, walk) = (shape.notes.default?.to_json(), Walk::root(super::Mode::Exact));
    match shape.construction {
        // The compiler has checked it.
        Construction::Certain => slot.fill(&mut default.input(shape, walk)),
        _ => slot.fill(&mut (&default).input(shape, walk)),
    }
}
