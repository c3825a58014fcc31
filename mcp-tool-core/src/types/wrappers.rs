//! `Option`, references, smart pointers and cells.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::marker::PhantomData;
use std::num::Wrapping;
use std::path::{Path, PathBuf};
use std::rc::{self, Rc};
use std::sync::{self, Arc, Mutex, RwLock};

use serde_core::Serialize;
use serde_json::Value;

use crate::decode::{Input, Route};
use crate::shape::Shape;
use crate::traits::{McpInput, McpOutput};

impl<T: McpInput> McpInput for Option<T> {
    const INPUT_SHAPE: Shape = T::INPUT_SHAPE.option();
    const ABSENT_INPUT: Option<Self> = Some(None);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_input(input: &mut Input<'_, impl Route>) -> Option<Self> {
        if input.is_none(const { T::INPUT_SHAPE.options > 0 }) {
            return Some(None);
        }
        // Not `map`, which a debug build would compile again for each type.
        if let value @ Some(_) = T::read_input(input) { Some(value) } else { None }
    }

    fn input_json(&self) -> Option<Value> {
        self.as_ref().map_or(Some(Value::Null), T::input_json)
    }
}

impl<T: McpOutput> McpOutput for Option<T> {
    const OUTPUT_SHAPE: Shape = T::OUTPUT_SHAPE.option();
}

impl<T: McpOutput + ?Sized> McpOutput for &T {
    const OUTPUT_SHAPE: Shape = T::OUTPUT_SHAPE;
}

impl<T: McpOutput + ?Sized> McpOutput for &mut T {
    const OUTPUT_SHAPE: Shape = T::OUTPUT_SHAPE;
}

/// A pointer to an `Option` has no `None` of its own to start from.
const fn behind_pointer(shape: Shape) -> Shape {
    if shape.options > 0 { shape.wrapped() } else { shape }
}

/// Implements `McpInput` for a type that is built from another.
macro_rules! read_as {
    ($([$($generics:tt)*] $type:ty = $from:ty, |$value:ident| $json:expr;)+) => {$(
        impl<$($generics)*> McpInput for $type {
            const INPUT_SHAPE: Shape = behind_pointer(<$from>::INPUT_SHAPE);

            fn read_input(input: &mut Input<'_, impl Route>) -> Option<Self> {
                <$from>::read_input(input).map(Self::from)
            }

            fn input_json(&self) -> Option<Value> {
                let $value = &**self;
                $json
            }
        }
    )+};
}

macro_rules! pointers {
    ($($pointer:ident)+) => {$(
        read_as! {
            [T: McpInput] $pointer<T> = T, |value| value.input_json();
            [T: McpInput] $pointer<[T]> = Vec<T>, |items| items.iter().map(T::input_json).collect();
            [] $pointer<str> = String, |text| Some(text.into());
            [] $pointer<Path> = PathBuf, |path| path.to_str().map(Value::from);
        }

        impl<T: McpOutput + ?Sized> McpOutput for $pointer<T> {
            const OUTPUT_SHAPE: Shape = T::OUTPUT_SHAPE;
        }
    )+};
}

pointers!(Box Rc Arc);

/// Implements both traits for a type that serde reads and writes as another.
macro_rules! stand_ins {
    ($($type:ty = $inner:ty, $new:expr $(, |$this:ident| $json:expr)?;)+) => {$(
        impl<T: McpInput> McpInput for $type {
            const INPUT_SHAPE: Shape = <$inner>::INPUT_SHAPE.wrapped();

            fn read_input(input: &mut Input<'_, impl Route>) -> Option<Self> {
                <$inner>::read_input(input).map($new)
            }

            $(fn input_json(&self) -> Option<Value> {
                let $this = self;
                $json.input_json()
            })?
        }

        impl<T: McpOutput> McpOutput for $type where Self: Serialize {
            const OUTPUT_SHAPE: Shape = <$inner>::OUTPUT_SHAPE;
        }
    )+};
}

stand_ins! {
    Wrapping<T> = T, Self, |this| this.0;
    Reverse<T> = T, Self, |this| this.0;
    Cell<T> = T, Self::new;
    RefCell<T> = T, Self::new, |this| this.try_borrow().ok()?;
    Mutex<T> = T, Self::new, |this| this.try_lock().ok()?;
    RwLock<T> = T, Self::new, |this| this.try_read().ok()?;
    // As under serde, the value is dropped, since nothing else holds it.
    rc::Weak<T> = Option<T>, |_| Self::new();
    sync::Weak<T> = Option<T>, |_| Self::new();
}

impl<T: ToOwned<Owned: McpInput> + ?Sized> McpInput for Cow<'_, T> {
    const INPUT_SHAPE: Shape = behind_pointer(T::Owned::INPUT_SHAPE);

    fn read_input(input: &mut Input<'_, impl Route>) -> Option<Self> {
        T::Owned::read_input(input).map(Cow::Owned)
    }

    fn input_json(&self) -> Option<Value> {
        T::to_owned(self).input_json()
    }
}

impl<T: ToOwned + McpOutput + ?Sized> McpOutput for Cow<'_, T> {
    const OUTPUT_SHAPE: Shape = T::OUTPUT_SHAPE;
}

impl<T: ?Sized> McpInput for PhantomData<T> {
    const INPUT_SHAPE: Shape = Shape::NULL;

    fn read_input(input: &mut Input<'_, impl Route>) -> Option<Self> {
        <()>::read_input(input).map(|()| Self)
    }
}

impl<T: ?Sized> McpOutput for PhantomData<T> {
    const OUTPUT_SHAPE: Shape = Shape::NULL;
}
