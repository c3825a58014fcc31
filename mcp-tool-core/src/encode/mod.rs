//! A handler's value as a checked result.

mod compound;
mod failure;
mod serializer;
mod text;

use serde_core::Serialize;
use serde_json::Value;

use crate::decode::{Decoders, check_result};
use crate::report::InvalidOutput;
use crate::shape::Shape;
use failure::Unencodable;
use serializer::Encoder;
pub use text::json_text;

/// `output` as JSON that `shape` allows. `tool` names it in an error.
pub(crate) fn encode<T: Serialize + ?Sized>(
    tool: &str,
    output: &T,
    shape: &'static Shape,
    decoders: Decoders,
) -> Result<Value, InvalidOutput> {
    check(tool, Encoder::encode(output, 0), shape, decoders)
}

/// Apart from [`encode`], so that it is not compiled again for each type.
fn check(
    tool: &str,
    encoded: Result<Value, Unencodable>,
    shape: &'static Shape,
    decoders: Decoders,
) -> Result<Value, InvalidOutput> {
    encoded
        .map_err(|failure| failure.into_problems(shape))
        .and_then(|value| check_result(&value, shape, decoders).map(|()| value))
        .map_err(|problems| InvalidOutput::new(tool, problems))
}
