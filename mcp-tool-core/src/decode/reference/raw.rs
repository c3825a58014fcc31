//! Values whose schema is hand-written.

use jsonschema::error::ValidationErrorKind as Broken;
use jsonschema::{ValidationError, Validator};
use serde_json::Value;

use super::Decoder;
use super::by_shape::Defaults;
use crate::decode::Mode;
use crate::decode::json::Json;
use crate::raw::RawSchema;
use crate::report::{ProblemKind, Step, Violation, shown};
use crate::shape::Shape;

impl Decoder<'_> {
    /// Reads any value, and checks it against the schema.
    pub(super) fn by_schema(&self, schema: &RawSchema) -> Option<Value> {
        let (schema, validator) = schema.compiled();
        // Only the schema knows which keys are declared, so none is dropped before it is asked.
        let as_sent =
            Decoder { mode: Mode::Exact, ..self.narrowed(&Shape::ANY) }.dropping(&[&[]; 2]);
        let mut value = as_sent.normalised(Defaults::Omit)?;
        if let (0, Value::Object(arguments)) = (self.location.depth, &mut value) {
            let is_declared = |key: &str| schema["properties"].get(key).is_some();
            arguments.retain(|key, _| is_declared(key) || !self.drops_argument(key));
        }
        if validator.is_valid(&value) {
            return Some(value);
        }
        if self.mode.forgives_null()
            && let Some(forgiven) = without_refused_nulls(validator, &value)
        {
            return Some(forgiven);
        }
        self.all(validator.iter_errors(&value).map(|error| {
            let path: Vec<_> = error.instance_path().iter().map(|step| step.to_string()).collect();
            self.report(&value, &path, &error)
        }));
        None
    }

    /// Walks `path` down from here, so that the problem is worded and guarded like any other.
    fn report(&self, value: &Value, path: &[String], error: &ValidationError<'_>) -> Option<()> {
        let child = |step| self.child(&Json::Absent, &Shape::ANY, step);
        if let [key, rest @ ..] = path {
            return match (value, key.parse()) {
                (Value::Array(items), Ok(index)) => {
                    child(Step::Index(index)).report(&items[index], rest, error)
                }
                _ => child(Step::Entry(key)).report(&value[key], rest, error),
            };
        }
        let message = match error.kind() {
            Broken::Required { property: Value::String(key) } => {
                return child(Step::Entry(key)).refuse(Violation::Missing);
            }
            Broken::AdditionalProperties { unexpected }
            | Broken::UnevaluatedProperties { unexpected } => {
                return self.all(unexpected.iter().map(|key| {
                    let message = "unknown key; leave it out".to_owned();
                    child(Step::Undeclared(key))
                        .refuse(Violation::Other(ProblemKind::Unknown, message))
                }));
            }
            // The crate's own wording for this one quotes the key whole.
            Broken::PropertyNames { error } => error.masked_with("a key").to_string(),
            _ => {
                let scalar = Json::from_value(value, crate::limits::NESTING);
                let shown = shown(&self.location, self.origin, scalar.got());
                error.masked_with(shown.as_deref().unwrap_or("the value")).to_string()
            }
        };
        self.refuse(Violation::Other(kind_of(error.kind()), message))
    }
}

/// The value less each null member that the schema refuses, if that makes it valid.
fn without_refused_nulls(validator: &Validator, value: &Value) -> Option<Value> {
    let mut forgiven = value.clone();
    for error in validator.iter_errors(value) {
        let (parent, _) = error.instance_path().as_str().rsplit_once('/')?;
        let key = error.instance_path().iter().last()?.to_string();
        error.instance().as_null()?;
        forgiven.pointer_mut(parent)?.as_object_mut()?.remove(&key);
    }
    validator.is_valid(&forgiven).then_some(forgiven)
}

fn kind_of(broken: &Broken) -> ProblemKind {
    match broken.keyword() {
        "type" => ProblemKind::WrongType,
        "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" => ProblemKind::OutOfRange,
        "multipleOf" => ProblemKind::NotMultiple,
        "pattern" => ProblemKind::Pattern,
        "format" => ProblemKind::Format,
        "enum" | "const" => ProblemKind::NotAllowed,
        "uniqueItems" => ProblemKind::NotUnique,
        "anyOf" | "oneOf" => ProblemKind::NoVariant,
        keyword if keyword.starts_with("min") || keyword.starts_with("max") => ProblemKind::Length,
        _ => ProblemKind::Invalid,
    }
}
