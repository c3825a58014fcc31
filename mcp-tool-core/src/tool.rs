//! The trait of a whole tool.

use std::marker::PhantomData;

use serde_json::Value;

use crate::decode::{Arguments, Decoders, Root};
use crate::encode::{encode, json_text};
use crate::entry::{Entry, by_reference};
use crate::render::{Details, Document, Listing, Rendered, Source};
use crate::report::{InvalidArguments, InvalidOutput, call_result};
use crate::shape::Shape;
use crate::traits::{McpInput, McpOutput};

/// The arguments of an MCP tool, and with them its whole contract. Derive it.
///
/// Every schema is a `const`, rendered by the compiler. Calls and results are checked against
/// exactly what was published.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an MCP tool",
    label = "not a tool",
    note = "add `#[derive(McpTool)]` to the type"
)]
pub trait McpTool: McpInput {
    /// The type named in `#[mcp(output = ..)]`, or `()` without one.
    type Output: McpOutput + 'static;

    /// [`Structured`] or [`Unstructured`], so that an adapter can tell by type.
    #[doc(hidden)]
    type Returns;
    #[doc(hidden)]
    const DETAILS: &'static Details;
    #[doc(hidden)]
    const LISTING: Listing = Rendered::<OfTool<Self>>::LISTING;

    /// The name that clients call the tool by.
    const NAME: &'static str = Self::TOOL_NAME.unwrap();

    /// What the tool does, as plain text.
    const DESCRIPTION: &'static str = Rendered::<DescriptionOf<Self>>::TEXT;

    /// The whole `Tool` object, as minified JSON.
    const DEFINITION: &'static str = Rendered::<OfTool<Self>>::TEXT;

    /// The `inputSchema`, as minified JSON.
    const INPUT_SCHEMA: &'static str = Rendered::<OfTool<Self>>::INPUT;

    /// The `outputSchema`, as minified JSON, if the tool declares an output.
    const OUTPUT_SCHEMA: Option<&'static str> = Rendered::<OfTool<Self>>::OUTPUT;

    /// Checks and reads a call's `arguments` from JSON text. Blank text and `null` mean `{}`.
    ///
    /// # Errors
    ///
    /// Lists every problem, in words that a model can act on.
    fn from_json(arguments: &str) -> Result<Self, InvalidArguments> {
        Entry::<Self>::text(OfTool::<Self>::ROOT, arguments)
    }

    /// Checks and reads a call's `arguments` from a JSON value. `null` means `{}`.
    ///
    /// # Errors
    ///
    /// Lists every problem, in words that a model can act on.
    fn from_value(arguments: &Value) -> Result<Self, InvalidArguments> {
        Entry::<Self>::lent(OfTool::<Self>::ROOT, arguments)
    }

    /// Like [`from_value`](Self::from_value), but takes the value, so that its strings need no copying.
    ///
    /// # Errors
    ///
    /// Lists every problem, in words that a model can act on.
    fn from_owned(arguments: Value) -> Result<Self, InvalidArguments> {
        Entry::<Self>::owned(OfTool::<Self>::ROOT, arguments)
    }

    /// A `CallToolResult` that holds `output` as `structuredContent`, and again as a text block.
    ///
    /// For a tool that declares no output, it is a result with no content.
    ///
    /// # Errors
    ///
    /// Fails if `output` breaks the output schema, or holds NaN or an infinity.
    fn result(output: &Self::Output) -> Result<Value, InvalidOutput> {
        if const { Self::DETAILS.output.is_none() } {
            return Ok(call_result(None, None));
        }
        let value = checked_output(Self::NAME, output)?;
        Ok(call_result(Some(json_text(&value)), Some(("structuredContent", value))))
    }
}

/// `output` as JSON that its schema allows. `tool` names it in an error.
pub fn checked_output<T: McpOutput + ?Sized>(
    tool: &str,
    output: &T,
) -> Result<Value, InvalidOutput> {
    encode(tool, output, const { &T::OUTPUT_SHAPE }, Decoders::Both)
}

/// The entry points with the fast path switched off, so that tests can compare the two decoders.
pub mod without_fast_path {
    use super::*;

    /// Like [`McpTool::from_json`].
    pub fn from_json<T: McpTool>(arguments: &str) -> Result<T, InvalidArguments> {
        by_reference(OfTool::<T>::ROOT, Arguments::Text(arguments))
    }

    /// Like [`McpTool::from_value`].
    pub fn from_value<T: McpTool>(arguments: &Value) -> Result<T, InvalidArguments> {
        by_reference(OfTool::<T>::ROOT, Arguments::Lent(arguments))
    }

    /// The `structuredContent` of [`McpTool::result`].
    pub fn output<T: McpTool>(output: &T::Output) -> Result<Value, InvalidOutput> {
        encode(T::NAME, output, const { &T::Output::OUTPUT_SHAPE }, Decoders::Reference)
    }
}

/// Marks a tool that declares an output.
pub enum Structured {}

/// Marks a tool that declares none.
pub enum Unstructured {}

struct OfTool<T>(PhantomData<T>);

impl<T: McpTool> OfTool<T> {
    const SHAPE: &'static Shape = &T::INPUT_SHAPE;
    const ROOT: &'static Root<'static> = &Root::new(T::NAME, Self::SHAPE, T::MODE);
}

impl<T: McpTool> Document for OfTool<T> {
    const SOURCE: Source = Source::Tool { name: T::NAME, input: Self::SHAPE, details: T::DETAILS };
}

struct DescriptionOf<T>(PhantomData<T>);

impl<T: McpTool> Document for DescriptionOf<T> {
    const SOURCE: Source = Source::Plain(T::DETAILS.description);
}

struct OfOutput<T: ?Sized>(PhantomData<T>);

impl<T: McpOutput + ?Sized> Document for OfOutput<T> {
    const SOURCE: Source = Source::Value(&T::OUTPUT_SHAPE);
}

/// The schema of an output type on its own.
pub const fn output_schema<T: McpOutput + ?Sized>() -> &'static str {
    Rendered::<OfOutput<T>>::TEXT
}

/// Holds for a type that also derives `McpInput` or `McpTool`.
#[diagnostic::on_unimplemented(
    message = "this attribute has no effect on `{Self}`, which is only an output",
    label = "applies to arguments only",
    note = "remove the attribute, or also derive `McpInput`"
)]
pub trait AlsoInput {}

#[diagnostic::do_not_recommend]
impl<T: McpInput> AlsoInput for T {}

/// Holds for a type that also derives `McpTool`.
#[diagnostic::on_unimplemented(
    message = "this attribute has no effect on `{Self}`, which is not a tool",
    label = "applies to a tool only",
    note = "move the attribute to the type that derives `McpTool`"
)]
pub trait AlsoTool {}

#[diagnostic::do_not_recommend]
impl<T: McpTool> AlsoTool for T {}
