//! A type's schema in the part of JSON Schema that one model provider takes.

use std::marker::PhantomData;

use crate::decode::Mode;
use crate::render::{Document, Rendered, Source, Target};
use crate::shape::Fault;
use crate::traits::McpInput;
use crate::verify::raise;

macro_rules! providers {
    ($($(#[$doc:meta])+ $name:ident: $provider:ident)+) => {$(
        $(#[$doc])+
        #[derive(Debug)]
        pub enum $name {}

        impl $name {
            /// The schema of `T`, as minified JSON.
            ///
            /// It fails to compile unless `T` is an object that this provider can express. Call it in
            /// a `const` for `cargo check` to tell you so.
            #[track_caller]
            pub const fn schema<T: McpInput>() -> &'static str {
                // In a `const`, this fails at the caller's span. Anywhere else, `text` stops the build.
                Schema::<Self, T>::check();
                Schema::<Self, T>::text()
            }
        }

        impl Spelling for $name {
            const TARGET: Target = Target::$provider;
        }
    )+};
}

providers! {
    /// For OpenAI's function calling and structured outputs, with `"strict": true`.
    ///
    /// Every key is required, and one that could be left out takes null.
    OpenAiStrict: OpenAi

    /// For Anthropic's tools with `"strict": true`, and for its structured outputs.
    ///
    /// Bounds and patterns are stated in the description.
    AnthropicStrict: Anthropic

    /// For Gemini's `parameters` and `responseSchema`, which take a part of OpenAPI 3.0.
    ///
    /// Its `parametersJsonSchema` takes a tool's `INPUT_SCHEMA` as it is.
    GeminiParameters: Gemini
}

trait Spelling {
    const TARGET: Target;
}

struct Schema<S, T>(PhantomData<(S, T)>);

impl<S: Spelling, T: McpInput> Schema<S, T> {
    #[track_caller]
    const fn check() {
        match Rendered::<Self>::LISTING.fault {
            Some(fault @ Fault { origin: Some(field), .. }) => {
                raise(field.label, Some(Fault { origin: None, ..fault }))
            }
            fault => raise(if let Some(name) = T::TOOL_NAME { name } else { "schema" }, fault),
        }
    }

    /// A function of its own, since a function's consts are evaluated before its first line is.
    const fn text() -> &'static str {
        const { Self::check() };
        Rendered::<Self>::LISTING.text
    }
}

impl<S: Spelling, T: McpInput> Document for Schema<S, T> {
    const SOURCE: Source = Source::ForProvider {
        target: S::TARGET,
        shape: &T::INPUT_SHAPE,
        is_tool: T::TOOL_NAME.is_some(),
        is_exact: matches!(T::MODE, Mode::Exact),
    };
}
