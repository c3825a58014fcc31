//! Any input type as the whole of a call's arguments, or of a model's answer.

use std::marker::PhantomData;

use serde_json::Value;

use crate::decode::{Mode, Root, Tolerance};
use crate::defaults::list_defaults;
use crate::descriptions::restore_descriptions;
use crate::entry::Entry;
use crate::render::{Document, Rendered, Source};
use crate::report::InvalidArguments;
use crate::shape::Shape;
use crate::traits::McpInput;
use crate::verify::fault_as_arguments;

/// Checks and reads any [`McpInput`] from JSON text, such as a model's structured answer.
///
/// For a tool, it is the same as the tool's own `from_json`.
///
/// # Errors
///
/// Lists every problem, in words that a model can act on.
pub fn from_json<T: McpInput>(json: &str) -> Result<T, InvalidArguments> {
    Entry::<T>::text(RootOf::<T>::VALUE, json).map_err(|it| it.renamed(name_of::<T>()))
}

/// Like [`from_json`], but from a JSON value.
///
/// # Errors
///
/// Lists every problem, in words that a model can act on.
pub fn from_value<T: McpInput>(json: &Value) -> Result<T, InvalidArguments> {
    Entry::<T>::lent(RootOf::<T>::VALUE, json).map_err(|it| it.renamed(name_of::<T>()))
}

/// Where there is no tool for an error to name, the type's name stands in, less its path and parameters.
pub(crate) fn name_of<T: McpInput>() -> &'static str {
    T::TOOL_NAME.unwrap_or_else(|| {
        let path = std::any::type_name::<T>().split('<').next().unwrap_or_default();
        if path.starts_with(['(', '[']) {
            "the value"
        } else {
            path.rsplit(':').next().unwrap_or(path)
        }
    })
}

/// The entry points of a type that need not be a tool, for the adapters. They know the tool's name.
pub struct RootOf<T>(PhantomData<T>);

impl<T: McpInput> RootOf<T> {
    /// The input schema. It fails to compile unless `T` can be a tool's arguments.
    pub const SCHEMA: &'static str = Rendered::<Self>::TEXT;

    /// The same for a type that can, and for any other the schema of its value.
    pub const ANY_SCHEMA: &'static str = Rendered::<AnyValue<T>>::TEXT;

    const SHAPE: &'static Shape = &T::INPUT_SHAPE;
    const NAME: &'static str = if let Some(name) = T::TOOL_NAME { name } else { "the tool" };
    /// It has no name, since finding a type's takes time that only an error needs to spend.
    const VALUE: &'static Root<'static> = &Root::new("", Self::SHAPE, T::MODE);

    /// Reads a value whose tool is not known.
    pub fn read(value: Value) -> Result<T, InvalidArguments> {
        Self::read_call(Self::NAME, value, Tolerance::NONE)
    }

    /// Reads the arguments of the tool that was called as `name`, on a server that forgives so much.
    pub fn read_call(
        name: &str,
        arguments: Value,
        server: &Tolerance,
    ) -> Result<T, InvalidArguments> {
        let root = Root::new(name, Self::SHAPE, T::MODE).forgiving(Tolerance::NONE, server);
        Entry::<T>::owned(&root, arguments)
    }

    /// Reads the arguments of the prompt `name`, which arrive as strings whatever their types.
    pub fn read_prompt(name: &str, arguments: Value) -> Result<T, InvalidArguments> {
        Entry::<T>::owned(&Root::new(name, Self::SHAPE, Mode::Prompt), arguments)
    }

    /// Adds serde's defaults to the type's schema. Only the running program knows them.
    pub fn list_defaults(schema: &mut Value) {
        list_defaults(Self::SHAPE, schema);
    }

    /// Adds those, and each description that schemars would have published and the const has not.
    pub fn complete(schema: &mut Value) {
        restore_descriptions(Self::SHAPE, schema);
        Self::list_defaults(schema);
    }
}

impl<T: McpInput> Document for RootOf<T> {
    const SOURCE: Source = Source::Arguments(Self::SHAPE);
}

struct AnyValue<T>(PhantomData<T>);

impl<T: McpInput> Document for AnyValue<T> {
    const SOURCE: Source = match fault_as_arguments(RootOf::<T>::SHAPE) {
        None => Source::Arguments(RootOf::<T>::SHAPE),
        Some(_) => Source::Value(RootOf::<T>::SHAPE),
    };
}
