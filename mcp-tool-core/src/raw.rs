//! Hand-written schemas, enforced by the `jsonschema` crate.

use std::sync::OnceLock;

use jsonschema::error::ValidationErrorKind as Broken;
use jsonschema::{PatternOptions, ValidationError, Validator};
use serde_json::Value;

use crate::decode::{At, Decoder, HOST_ARGUMENT, Mode, Node, Step, Token};
use crate::number::Num;
use crate::report::{ProblemKind, explain};
use crate::shape::Shape;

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

    /// Reads any value, and checks it against the schema.
    pub fn read(&self, decoder: &mut Decoder<'_>, at: &At<'_>) -> Option<Value> {
        let (schema, validator) = self.compiled.get_or_init(|| compile(self.text));
        let mut value = decoder.value(&at.narrow(&Shape::ANY))?;
        let forgives = decoder.mode != Mode::Exact;
        if forgives
            && at.depth == 0
            && schema["properties"].get(HOST_ARGUMENT).is_none()
            && let Value::Object(arguments) = &mut value
        {
            arguments.remove(HOST_ARGUMENT);
        }
        if validator.is_valid(&value) {
            return Some(value);
        }
        if forgives && let Some(forgiven) = without_refused_nulls(validator, &value) {
            return Some(forgiven);
        }
        for error in validator.iter_errors(&value) {
            let path: Vec<_> = error.instance_path().iter().map(|step| step.to_string()).collect();
            report(decoder, at, (&value, &path), &error);
            if decoder.stopped {
                break;
            }
        }
        None
    }
}

fn compile(text: &str) -> (Value, Validator) {
    const CHECKED: &str = "the schema compiled at build time";
    let schema = serde_json::from_str(text).expect(CHECKED);
    let options = jsonschema::draft202012::options().should_validate_formats(true);
    let validator = options.with_pattern_options(PatternOptions::regex()).build(&schema);
    (schema, validator.expect(CHECKED))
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

/// Walks `path` down from `at`, so that the problem is worded and guarded like any other.
fn report(
    decoder: &mut Decoder<'_>,
    at: &At<'_>,
    place: (&Value, &[String]),
    error: &ValidationError<'_>,
) {
    let (value, path) = place;
    let child = |step| at.child(Node::Absent, &Shape::ANY, step);
    if let [key, rest @ ..] = path {
        return match (value, key.parse()) {
            (Value::Array(items), Ok(index)) => {
                report(decoder, &child(Step::Index(index)), (&items[index], rest), error)
            }
            _ => report(decoder, &child(Step::Entry(key)), (&value[key], rest), error),
        };
    }
    match error.kind() {
        Broken::Required { property: Value::String(key) } => {
            decoder.report::<()>(&child(Step::Entry(key)), ProblemKind::Missing, |_| {
                "required".into()
            });
        }
        Broken::AdditionalProperties { unexpected }
        | Broken::UnevaluatedProperties { unexpected } => {
            for key in unexpected {
                let message = |_: &Decoder<'_>| "unknown key; leave it out".to_owned();
                decoder.report::<()>(&child(Step::Undeclared(key)), ProblemKind::Unknown, message);
            }
        }
        broken => {
            decoder.report::<()>(at, kind_of(broken), |decoder| {
                let token = match value {
                    Value::Null => Token::Null,
                    Value::Bool(value) => Token::Bool(*value),
                    Value::Number(number) => Token::Number(Num::from_json(number)),
                    Value::String(text) => Token::String(text.into()),
                    _ => Token::Object,
                };
                match (broken, explain::shown(decoder, at, &token)) {
                    // The crate's own wording for this one quotes the key whole.
                    (Broken::PropertyNames { error }, _) => error.masked_with("a key").to_string(),
                    (_, Some(shown)) => error.masked_with(shown).to_string(),
                    (_, None) => error.masked_with("the value").to_string(),
                }
            });
        }
    }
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
