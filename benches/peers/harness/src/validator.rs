//! jsonschema's run-time validator.

use jsonschema::json::Json;
use jsonschema::{PatternOptions, Validator};
use serde_json::Value;

/// Checks formats, as we do, and uses the linear-time regex engine, as we do.
pub fn validator<Input: Json>(schema: &Value) -> Validator<Input> {
    jsonschema::options_for::<Input>()
        .should_validate_formats(true)
        .with_pattern_options(PatternOptions::regex())
        .build(schema)
        .expect("jsonschema compiles the schema")
}
