//! The two traits that give a type its schema.

use std::marker::PhantomData;

use serde_json::Value;

use crate::decode::{Input, Mode, Route, Slot};
use crate::shape::{Construction, Shape};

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
    const INPUT_BODY: &'static Shape = &Self::INPUT_SHAPE;

    /// What a call is forgiven, where this type is the whole of its arguments.
    #[doc(hidden)]
    const MODE: Mode = Mode::Default;

    /// The name of the tool, if the type is one.
    #[doc(hidden)]
    const TOOL_NAME: Option<&'static str> = None;

    /// What a field's slot holds before its key is read: for an `Option`, `None`.
    #[doc(hidden)]
    const ABSENT_INPUT: Option<Self> = None;

    /// Makes a map's key into this type, where two keys are equal only if they are spelled alike.
    #[doc(hidden)]
    const FROM_KEY: Option<fn(String) -> Self> = None;

    /// `input` has `INPUT_SHAPE`, with the rules of the field that holds the value.
    #[doc(hidden)]
    fn read_input(input: &mut Input<'_, impl Route>) -> Option<Self>;

    /// The value as JSON, where that is known without `Serialize`, so that a serde default can be checked.
    #[doc(hidden)]
    fn input_json(&self) -> Option<Value> {
        None
    }

    /// Whether the type has a `Deserialize` that serde did not derive.
    #[doc(hidden)]
    fn has_own_deserialize() -> bool {
        false
    }
}

impl<R: Route, T: McpInput> Slot<R> for Option<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fill(&mut self, input: &mut Input<'_, R>) -> Option<()> {
        // Not `?`, which a debug build would compile again for each type.
        let value @ Some(_) = T::read_input(input) else { return None };
        // The slot holds nothing to drop, but the optimiser cannot tell.
        std::mem::forget(std::mem::replace(self, value));
        Some(())
    }
}

/// Reads a field with its `deserialize_with` function.
pub fn read_with<T: McpInput>(
    input: &mut Input<'_, impl Route>,
    function: impl Fn(&Value) -> serde_json::Result<T>,
) -> Option<T> {
    let has_own_checks = const { matches!(T::INPUT_SHAPE.construction, Construction::Custom) };
    let mut value = None;
    input.tolerantly(
        &mut |sent| Ok(value.insert(function(sent)?).input_json()),
        if has_own_checks { Some(|input| T::read_input(input).map(drop)) } else { None },
    )?;
    value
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
    const OUTPUT_BODY: &'static Shape = &Self::OUTPUT_SHAPE;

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
    pub const ABSENT: Option<T> = T::ABSENT_INPUT;
    pub const JSON: fn(&T) -> Option<Value> = T::input_json;
}

#[allow(missing_docs)]
impl<T: McpOutput + ?Sized> ShapeOf<T> {
    pub const OUTPUT: Shape = T::OUTPUT_SHAPE;
}

/// What [`ShapeOf`] gives for a type with no schema.
#[allow(missing_docs)]
pub trait NoShape<T> {
    const INPUT: Shape = Shape::UNKNOWN;
    const ABSENT: Option<T> = None;
    const JSON: fn(&T) -> Option<Value> = |_| None;
    const OUTPUT: Shape = Shape::UNKNOWN;
}

impl<T> NoShape<T> for ShapeOf<T> {}
