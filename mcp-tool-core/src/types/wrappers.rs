//! `Option`, references and smart pointers.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::{McpInput, McpOutput};
use crate::decode::{At, Decoder, Given, Node, Step};
use crate::shape::Shape;

impl<T: McpInput> McpInput for Option<T> {
    const INPUT_SHAPE: Shape = T::INPUT_SHAPE.option();
    const NONE: Option<Self> = Some(None);
    const IS_SCALAR: bool = T::IS_SCALAR;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_plain(
        decoder: &Decoder<'_>,
        shape: &Shape,
        given: &mut impl Given,
        put: impl FnOnce(Self),
    ) -> bool {
        T::read_plain(decoder, shape, given, |value| put(Some(value)))
    }

    #[inline]
    fn read_input(decoder: &mut Decoder<'_>, at: &At<'_>, given: &mut impl Given) -> Option<Self> {
        let is_none = given.located(at, |at| {
            // In a field of `Option<Option<T>>`, absence is the outer `None` and null the inner.
            let null_is_inner = const { T::INPUT_SHAPE.options > 0 }
                && matches!(at.step, Step::Field(..))
                && !matches!(at.node, Node::Absent);
            !null_is_inner && decoder.takes_none(at)
        });
        if is_none {
            return Some(None);
        }
        T::read_input(decoder, at, given).map(Some)
    }

    fn as_sent(&self) -> Option<serde_json::Value> {
        self.as_ref()?.as_sent()
    }
}

impl<T: McpOutput> McpOutput for Option<T> {
    const OUTPUT_SHAPE: Shape = T::OUTPUT_SHAPE.option();
}

impl<T: McpOutput + ?Sized> McpOutput for &T {
    const OUTPUT_SHAPE: Shape = T::OUTPUT_SHAPE;
}

/// Implements `McpInput` for a type that is built from another.
macro_rules! read_as {
    ($([$($generics:tt)*] $type:ty = $from:ty;)+) => {$(
        impl<$($generics)*> McpInput for $type {
            const INPUT_SHAPE: Shape = <$from>::INPUT_SHAPE;

            fn read_input(decoder: &mut Decoder<'_>, at: &At<'_>, given: &mut impl Given) -> Option<Self> {
                <$from>::read_input(decoder, at, given).map(Self::from)
            }
        }
    )+};
}

macro_rules! pointers {
    ($($pointer:ident)+) => {$(
        read_as! {
            [T: McpInput] $pointer<T> = T;
            [T: McpInput] $pointer<[T]> = Vec<T>;
            [] $pointer<str> = String;
            [] $pointer<Path> = PathBuf;
        }

        impl<T: McpOutput + ?Sized> McpOutput for $pointer<T> {
            const OUTPUT_SHAPE: Shape = T::OUTPUT_SHAPE;
        }
    )+};
}

pointers!(Box Rc Arc);

impl<T: ToOwned<Owned: McpInput> + ?Sized> McpInput for Cow<'_, T> {
    const INPUT_SHAPE: Shape = T::Owned::INPUT_SHAPE;

    fn read_input(decoder: &mut Decoder<'_>, at: &At<'_>, given: &mut impl Given) -> Option<Self> {
        T::Owned::read_input(decoder, at, given).map(Cow::Owned)
    }
}

impl<T: ToOwned + McpOutput + ?Sized> McpOutput for Cow<'_, T> {
    const OUTPUT_SHAPE: Shape = T::OUTPUT_SHAPE;
}

impl<T: ?Sized> McpInput for PhantomData<T> {
    const INPUT_SHAPE: Shape = Shape::NULL;

    fn read_input(decoder: &mut Decoder<'_>, at: &At<'_>, given: &mut impl Given) -> Option<Self> {
        <()>::read_input(decoder, at, given).map(|()| Self)
    }
}

impl<T: ?Sized> McpOutput for PhantomData<T> {
    const OUTPUT_SHAPE: Shape = Shape::NULL;
}
