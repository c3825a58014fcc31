//! The outside judge, and calls through every entry point.

use std::fmt::Debug;
use std::path::Path;

use jsonschema::Validator;
use mcp_tool::__private::without_fast_path;
use mcp_tool::{InvalidArguments, McpTool};
use serde_json::Value;

pub fn parse(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

/// Also checks `schema` against the 2020-12 meta-schema.
pub fn judge(schema: &Value) -> Validator {
    jsonschema::draft202012::meta::validate(schema).unwrap();
    jsonschema::draft202012::options().should_validate_formats(true).build(schema).unwrap()
}

pub fn input_schema<T: McpTool>() -> Value {
    let schema = parse(T::INPUT_SCHEMA);
    judge(&schema);
    schema
}

pub fn output_schema<T: McpTool>() -> Value {
    let schema = parse(T::OUTPUT_SCHEMA.unwrap());
    judge(&schema);
    schema
}

/// Calls from text and from a `Value`, lent and owned, with the fast path and without, which must all agree.
#[track_caller]
pub fn call<T: McpTool + Debug>(arguments: &Value) -> Result<T, InvalidArguments> {
    let (from_text, from_value) = (T::from_json(&arguments.to_string()), T::from_value(arguments));
    assert_eq!(format!("{from_text:?}"), format!("{from_value:?}"), "for {arguments}");
    let from_owned = T::from_owned(arguments.clone());
    assert_eq!(format!("{from_owned:?}"), format!("{from_value:?}"), "for {arguments}");
    for reference in [
        without_fast_path::from_json::<T>(&arguments.to_string()),
        without_fast_path::from_value(arguments),
    ] {
        assert_eq!(
            format!("{reference:?}"),
            format!("{from_value:?}"),
            "without the fast path, for {arguments}"
        );
    }
    from_value
}

#[track_caller]
pub fn accepted<T: McpTool + Debug>(arguments: Value) -> T {
    call(&arguments).unwrap_or_else(|error| panic!("{error}"))
}

/// One line for each problem.
#[track_caller]
pub fn refused<T: McpTool + Debug>(arguments: Value) -> Vec<String> {
    lines(&call::<T>(&arguments).unwrap_err())
}

pub fn lines(error: &InvalidArguments) -> Vec<String> {
    error.problems().iter().map(ToString::to_string).collect()
}

/// A file from the folder of outside data beside the checkout.
pub fn shared(path: &str) -> Value {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(path);
    parse(&std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path:?}: {error}")))
}

/// Declares a tool with one argument, `v`.
macro_rules! holder {
    ($name:ident $([$($mode:tt)*])?: $(#[$($attribute:tt)*])* $type:ty) => {
        /// Holds one value.
        #[derive(Debug, mcp_tool::McpTool)]
        $(#[mcp($($mode)*)])?
        struct $name {
            $(#[$($attribute)*])*
            v: $type,
        }
    };
}
pub(crate) use holder;
