//! What a type's `read_input` talks to. Each method goes to the fast path or to the reference
//! decoder, so that a derive emits one function for both.

use std::any::type_name;
use std::borrow::Cow;
use std::cell::Cell;
use std::fmt::Display;

use serde_json::{Number, Value};

use super::Mode;
use super::fast::{self, Fill, Source, Walk};
use super::reference::{Decoder, Defaults, Half};
use super::route::Route;
use crate::number::Num;
use crate::shape::{Literal, Shape};

/// One value of a call, with the shape that it must have.
pub struct Input<'a, R: Route> {
    value: Held<'a, R::Source>,
    shape: &'static Shape,
    /// Means nothing to the reference decoder.
    walk: Walk,
}

#[repr(u8)]
enum Held<'a, S> {
    Fast(&'a mut S),
    /// The fast path fills in a default, which the compiler has checked.
    Default(&'static Literal),
    Reference(Decoder<'a>),
}

/// Evaluates one of the expressions, by the input's route. Any other default makes it give up.
macro_rules! route {
    (
        $input:ident,
        fast: |$source:ident| $fast:expr,
        reference: |$decoder:pat_param| $reference:expr,
        $(default: $literal:pat => $default:expr,)?
    ) => {
        // A constant, so that only one side is compiled.
        if R::IS_FAST {
            match &mut $input.value {
                Held::Fast($source) => {
                    let $source = &mut **$source;
                    $fast
                }
                $(Held::Default($literal) => $default,)?
                _ => None,
            }
        } else {
            if let Held::Reference($decoder) = &$input.value { $reference } else { None }
        }
    };
}

/// Where a field or an item goes, while the value that holds it is being read.
pub trait Slot<R: Route> {
    /// Reads the input into the slot, which is done at most once.
    fn fill(&mut self, input: &mut Input<'_, R>) -> Option<()>;
}

/// The slot of a tag, which is checked and not kept.
impl<R: Route> Slot<R> for () {
    fn fill(&mut self, input: &mut Input<'_, R>) -> Option<()> {
        input.choice().map(drop)
    }
}

/// A slot that is filled by a function, rather than by its type's own `read_input`.
pub struct SlotWith<T, F>(pub Option<T>, pub F);

impl<R: Route, T, F: FnMut(&mut Input<'_, R>) -> Option<T>> Slot<R> for SlotWith<T, F> {
    fn fill(&mut self, input: &mut Input<'_, R>) -> Option<()> {
        (self.1)(input).map(|value| self.0 = Some(value))
    }
}

impl<R: Route, const N: usize> Fill<R::Source> for [&mut dyn Slot<R>; N] {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fill(
        &mut self,
        index: usize,
        value: &mut R::Source,
        shape: &'static Shape,
        walk: Walk,
    ) -> Option<()> {
        self[index].fill(&mut Input::fast(value, shape, walk))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fill_default(&mut self, index: usize, shape: &'static Shape) -> Option<()> {
        self[index].fill(&mut Input {
            value: Held::Default(shape.notes.default?),
            shape,
            walk: Walk::root(Mode::Exact),
        })
    }
}

impl<'a, R: Route> Input<'a, R> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn fast(source: &'a mut R::Source, shape: &'static Shape, walk: Walk) -> Self {
        Self { value: Held::Fast(source), shape, walk }
    }

    pub(super) fn reference(decoder: &Decoder<'a>) -> Self {
        Self {
            value: Held::Reference(*decoder),
            shape: decoder.shape(),
            walk: Walk::root(Mode::Exact),
        }
    }

    /// A slot that `read` fills. `absent` is what it holds until then.
    #[inline]
    pub fn slot<T, F: FnMut(&mut Input<'_, R::Inner>) -> Option<T>>(
        &self,
        absent: Option<T>,
        read: F,
    ) -> SlotWith<T, F> {
        SlotWith(absent, read)
    }

    /// The reference decoder. The fast path gives up where this is asked for.
    pub(super) fn decoder(&self) -> Option<&Decoder<'a>> {
        match &self.value {
            Held::Reference(decoder) if !R::IS_FAST => Some(decoder),
            _ => None,
        }
    }

    pub(super) fn shape(&self) -> &'static Shape {
        self.shape
    }

    /// Reads `null`, as a unit type is written.
    pub fn null(&mut self) -> Option<()> {
        route!(self,
            fast: |source| source.is_null().then(|| source.skip())?,
            reference: |it| it.null(),
        )
    }

    /// Whether an `Option` is `None` here. If so, the value is consumed.
    ///
    /// `is_nested` says that the `Option` holds another. In a field, absence is then the outer
    /// `None`, and null the inner.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_none(&mut self, is_nested: bool) -> bool {
        let takes_null = !(is_nested && self.shape.is_field);
        route!(self,
            fast: |source| if takes_null && self.shape.admits_null() && source.is_null() { source.skip() } else { None },
            reference: |it| (it.is_absent() || (takes_null && it.is_allowed_null())).then_some(()),
        )
        .is_some()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn boolean(&mut self) -> Option<bool> {
        route!(self,
            fast: |source| source.boolean(),
            reference: |it| it.boolean(),
            default: Literal::Bool(value) => Some(*value),
        )
    }

    /// An integer that the shape's type can hold.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn integer(&mut self) -> Option<i128> {
        route!(self,
            fast: |source| fast::integer(source, self.shape).map(i128::from),
            reference: |it| it.integer(),
            default: Literal::Number(Num::Int(int)) => Some(*int),
        )
    }

    /// A number that the shape's float type can hold.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn float(&mut self) -> Option<Num> {
        route!(self,
            fast: |source| fast::float(source, self.shape).map(Num::Float),
            reference: |it| it.float(),
            default: Literal::Number(number) => Some(*number),
        )
    }

    pub(crate) fn number(&mut self) -> Option<Number> {
        route!(self,
            fast: |source| fast::number(source, self.shape),
            reference: |it| it.normalised(Defaults::Omit)?.as_number().cloned(),
            default: Literal::Number(number) => number.to_json(),
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn string(&mut self) -> Option<String> {
        route!(self,
            fast: |source| fast::string(source, self.shape, R::HAS_CONTRACT),
            reference: |it| it.string().map(Into::into),
            default: Literal::String(text) => Some((*text).into()),
        )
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
        route!(self,
            fast: |source| fast::str(source, self.shape),
            reference: |it| it.string().map(Into::into),
            default: Literal::String(text) => Some((*text).into()),
        )
    }

    /// Any JSON value.
    pub(crate) fn any(&mut self) -> Option<Value> {
        route!(self,
            fast: |source| source.any(self.walk),
            reference: |it| it.normalised(Defaults::Omit),
        )
    }

    /// The value as it is, where it is owned and has been checked already.
    #[inline]
    pub(crate) fn take(&mut self) -> Option<Value> {
        match &mut self.value {
            Held::Fast(source) if R::Source::IS_OWNED => source.any(self.walk),
            _ => None,
        }
    }

    /// A unit variant, as its position among the shape's choices.
    pub fn choice(&mut self) -> Option<usize> {
        route!(self,
            fast: |source| fast::choice(source, self.shape),
            reference: |it| it.choice(),
            default: Literal::String(name) => fast::position_of(name, self.shape),
        )
    }

    /// How many items of type `T` to make room for.
    #[inline]
    pub(crate) fn capacity<T>(&self) -> usize {
        let Held::Fast(source) = &self.value else { return 0 };
        // Capped, since many tiny bad items could otherwise reserve room for large ones.
        source.len_hint().min((1 << 20) / size_of::<T>().max(1))
    }

    /// Calls `read` on each item of an array.
    #[inline]
    pub(crate) fn array(
        &mut self,
        mut read: impl FnMut(&mut Input<'_, R::Inner>) -> Option<()>,
    ) -> Option<()> {
        let shape = self.shape.item_at(0);
        route!(self,
            fast: |source| fast::array(source, self.shape, self.walk, |item, _, walk| {
                read(&mut Input::fast(item, shape, walk))
            }),
            reference: |it| it.array(&mut |item| read(&mut Input::reference(item))),
            default: Literal::Array([]) => Some(()),
        )
    }

    /// Reads an array of fixed length, one item to a slot.
    pub fn tuple(&mut self, slots: &mut [&mut dyn Slot<R::Inner>]) -> Option<()> {
        let mut slots = slots.iter_mut();
        route!(self,
            fast: |source| fast::array(source, self.shape, self.walk, |item, index, walk| {
                slots.next()?.fill(&mut Input::fast(item, self.shape.item_at(index), walk))
            }),
            reference: |it| it.array(&mut |item| match slots.next() {
                Some(slot) => slot.fill(&mut Input::reference(item)),
                None => item.check(),
            }),
        )
    }

    /// Reads a struct, one field to a slot. `shape` has the input's own fields, but is a constant.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn object<const N: usize>(
        &mut self,
        shape: &'static Shape,
        mut slots: [&mut dyn Slot<R::Inner>; N],
    ) -> Option<()> {
        route!(self,
            fast: |source| {
                let rules = if R::HAS_CONTRACT { self.shape } else { shape };
                if R::MUST_CHECK {
                    fast::check_then_move::<_, N>(source, shape, rules, self.walk, &mut slots)
                } else {
                    fast::fields::<_, N>(source, shape, rules, self.walk, &mut slots)
                }
            },
            reference: |it| fill_by_reference(it, &mut slots),
        )
    }

    /// Reads a map. `insert` says whether the key is new.
    ///
    /// The fast path reads only keys that `from_key` can take as they are.
    pub(crate) fn map<K, V>(
        &mut self,
        from_key: Option<fn(String) -> K>,
        read_key: impl Fn(&mut Input<'_, R::Inner>) -> Option<K>,
        read_value: impl Fn(&mut Input<'_, R::Inner>) -> Option<V>,
        mut insert: impl FnMut(K, V) -> bool,
    ) -> Option<()> {
        let pending_key = Cell::new(None);
        route!(self,
            fast: |source| {
                let (from_key, mut map) = (from_key?, fast::map(self.shape, self.walk)?);
                source.entries(|key, value| {
                    map.next(&key)?;
                    let value = read_value(&mut Input::fast(value, map.values, map.inside))?;
                    insert(from_key(key), value).then_some(())
                })?;
                map.end()
            },
            reference: |it| it.object(&mut |_, _| None, &mut |half, decoder| {
                let input = &mut Input::reference(decoder);
                match half {
                    Half::Key => read_key(input).map(|key| pending_key.set(Some(key))),
                    Half::Value => {
                        let (key, value) = (pending_key.take(), read_value(input)?);
                        if insert(key?, value) { Some(()) } else { decoder.repeated() }
                    }
                }
            }),
        )
    }

    /// The same value under the definition of its recursive type.
    #[inline]
    pub fn resolved(&mut self) -> Option<Input<'_, R>> {
        self.narrowed(self.shape.resolved(), self.walk)
    }

    /// Picks the variant of an enum. Gives its position, and the value under the variant's shape.
    #[inline]
    pub fn variant(&mut self) -> Option<(usize, Input<'_, R>)> {
        let (index, walk) = route!(self,
            fast: |source| fast::variant(source, self.shape, self.walk),
            reference: |it| it.select().map(|index| (index, self.walk)),
        )?;
        Some((index, self.narrowed(self.shape.part(index), walk)?))
    }

    /// Reads an untagged enum, whose variant also depends on the author's code.
    pub fn untagged<T>(
        &mut self,
        read: impl Fn(usize, &mut Input<'_, R>) -> Option<T>,
    ) -> Option<T> {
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

    #[inline]
    fn narrowed(&mut self, shape: &'static Shape, walk: Walk) -> Option<Input<'_, R>> {
        route!(self,
            fast: |source| Some(Input::fast(source, shape, walk)),
            reference: |it| Some(Input::reference(&it.narrowed(shape))),
        )
    }
}

#[inline(never)]
fn fill_by_reference<R: Route>(
    decoder: &Decoder<'_>,
    slots: &mut [&mut dyn Slot<R>],
) -> Option<()> {
    decoder
        .object(&mut |index, field| slots[index].fill(&mut Input::reference(field)), &mut |_, _| {
            None
        })
}
