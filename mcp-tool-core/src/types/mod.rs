//! The two traits that give a type its schema, and their impls for other crates' types.

/// Implements both traits for a type whose shape is the same in both directions.
///
/// `plain` reads a parsed value that is plainly valid.
macro_rules! both_ways {
    (
        $type:ty, $shape:expr, |$decoder:ident, $at:ident| $read:expr
        $(, plain: |$own:pat_param, $value:ident| $plain:expr)?
    ) => {
        impl McpInput for $type {
            const INPUT_SHAPE: Shape = $shape;

            #[inline]
            fn read_input($decoder: &mut Decoder<'_>, at: &At<'_>, given: &mut impl Given) -> Option<Self> {
                given.located(at, |$at| $read)
            }

            $(
                const IS_SCALAR: bool = true;

                #[cfg_attr(not(debug_assertions), inline(always))]
                fn read_plain(_: &Decoder<'_>, $own: &Shape, given: &mut impl Given, put: impl FnOnce(Self)) -> bool {
                    given.parsed().and_then(|$value| $plain).map(put).is_some()
                }
            )?

            fn as_sent(&self) -> Option<serde_json::Value> {
                serde_json::to_value(self).ok()
            }
        }

        impl McpOutput for $type {
            const OUTPUT_SHAPE: Shape = $shape;
        }
    };
}

mod collections;
#[cfg(any(
    feature = "chrono",
    feature = "jiff",
    feature = "time",
    feature = "url",
    feature = "uuid"
))]
mod foreign;
mod scalars;
mod wrappers;

use std::marker::PhantomData;

use crate::decode::{At, Decoder, Given};
use crate::shape::Shape;

/// A type that can stand in a tool's arguments. Derive it.
///
/// It mirrors `Deserialize`, and needs none: the derive reads the value itself, checking the schema
/// as it goes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no MCP input schema",
    label = "no schema for this type",
    note = "on a type of your own, add `#[derive(McpInput)]`",
    note = "for a type from uuid, url, chrono, time, jiff or indexmap, turn on the mcp-tool feature of that name",
    note = "for any other, give the field its wire shape with `#[mcp(as = Type)]`"
)]
pub trait McpInput: Sized {
    #[doc(hidden)]
    const INPUT_SHAPE: Shape;

    /// The shape itself, where `INPUT_SHAPE` is only a link to it.
    #[doc(hidden)]
    const INPUT_BODY: Shape = Self::INPUT_SHAPE;

    /// What an absent argument is read as, where that takes no code.
    #[doc(hidden)]
    const NONE: Option<Self> = None;

    /// Makes a map's key into this type, where that cannot fail.
    #[doc(hidden)]
    const FROM_KEY: Option<fn(String) -> Self> = None;

    /// `at` has `INPUT_SHAPE`, with the rules of the field that holds the value.
    #[doc(hidden)]
    fn read_input(decoder: &mut Decoder<'_>, at: &At<'_>, given: &mut impl Given) -> Option<Self>;

    /// Whether `read_plain` takes the type's usual values.
    #[doc(hidden)]
    const IS_SCALAR: bool = false;

    /// Whether this is a parsed scalar that is plainly valid. If so, `put` gets it, unless the
    /// decoder discards it.
    #[doc(hidden)]
    #[inline]
    fn read_plain(_: &Decoder<'_>, _: &Shape, _: &mut impl Given, _put: impl FnOnce(Self)) -> bool {
        false
    }

    /// The value as JSON, where that is known without `Serialize`, so that a serde default can be checked.
    #[doc(hidden)]
    fn as_sent(&self) -> Option<serde_json::Value> {
        None
    }
}

/// A type that can stand in a tool's result. Derive it, beside `Serialize`.
///
/// The type's own `Serialize` writes the value, which is then checked against the schema.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no MCP output schema",
    label = "no schema for this type",
    note = "on a type of your own, add `#[derive(McpOutput, Serialize)]`",
    note = "for a type from uuid, url, chrono, time, jiff or indexmap, turn on the mcp-tool feature of that name",
    note = "for any other, give the field its wire shape with `#[mcp(as = Type)]`"
)]
pub trait McpOutput: serde_core::Serialize {
    #[doc(hidden)]
    const OUTPUT_SHAPE: Shape;

    /// The shape itself, where `OUTPUT_SHAPE` is only a link to it.
    #[doc(hidden)]
    const OUTPUT_BODY: Shape = Self::OUTPUT_SHAPE;

    /// Never called. A derive names each field's type here, so that a missing impl is an error.
    #[doc(hidden)]
    fn require_parts() {}
}

/// Looks up a type's shapes. Where it has none, [`NoShape`] answers.
///
/// The derive has a missing impl reported elsewhere. Were it an error in the shape, the compiler
/// would skip the checks of every other field.
pub struct ShapeOf<T: ?Sized>(PhantomData<T>);

#[allow(missing_docs)]
impl<T: McpInput> ShapeOf<T> {
    pub const INPUT: Shape = T::INPUT_SHAPE;
}

#[allow(missing_docs)]
impl<T: McpOutput + ?Sized> ShapeOf<T> {
    pub const OUTPUT: Shape = T::OUTPUT_SHAPE;
}

/// What [`ShapeOf`] gives for a type with no schema.
#[allow(missing_docs)]
pub trait NoShape {
    const INPUT: Shape = Shape::UNKNOWN;
    const OUTPUT: Shape = Shape::UNKNOWN;
}

impl<T: ?Sized> NoShape for ShapeOf<T> {}
