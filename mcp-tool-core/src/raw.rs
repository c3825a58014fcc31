//! Hand-written schemas, enforced by the `jsonschema` crate.

use std::sync::OnceLock;

use jsonschema::{PatternOptions, Validator};
use serde_json::Value;

/// A schema that is compiled on first use.
pub struct RawSchema {
    text: &'static str,
    compiled: OnceLock<(Value, Validator)>,
}

impl RawSchema {
    /// `text` is known to compile.
    pub const fn new(text: &'static str) -> Self {
        Self { text, compiled: OnceLock::new() }
    }

    /// The schema as JSON, and its validator.
    pub(crate) fn compiled(&self) -> &(Value, Validator) {
        self.compiled.get_or_init(|| compile(self.text))
    }
}

fn compile(text: &str) -> (Value, Validator) {
    const CHECKED: &str = "the schema compiled at build time";
    let schema = serde_json::from_str(text).expect(CHECKED);
    let options = jsonschema::draft202012::options().should_validate_formats(true);
    let validator = options.with_pattern_options(PatternOptions::regex()).build(&schema);
    (schema, validator.expect(CHECKED))
}
