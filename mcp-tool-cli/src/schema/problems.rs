//! A validator's errors, in words.

use jsonschema::error::ValidationErrorKind as Kind;
use jsonschema::{ValidationError, Validator};
use serde_json::Value;

use crate::text::{brief, clip};

const MOST_PROBLEMS: usize = 50;

/// What is wrong with `instance`, one line for each problem.
pub fn problems(validator: &Validator, instance: &Value) -> Vec<String> {
    let mut lines = Vec::new();
    for error in validator.iter_errors(instance).take(MOST_PROBLEMS + 1) {
        explain(&error, &mut lines);
    }
    if lines.len() > MOST_PROBLEMS {
        lines.truncate(MOST_PROBLEMS);
        lines.push("and more".to_owned());
    }
    lines
}

fn explain(error: &ValidationError, lines: &mut Vec<String>) {
    // "Matches no branch" says little, so report from the branch that was evidently meant.
    if let Kind::AnyOf { context } | Kind::OneOfNotValid { context } = error.kind() {
        let depth = |error: &ValidationError| error.instance_path().as_str().matches('/').count();
        let rules_out = |inner: &ValidationError| match inner.kind() {
            Kind::Type { .. } => depth(inner) == depth(error),
            Kind::Constant { .. } => depth(inner) <= depth(error) + 1,
            Kind::Enum { options } => depth(inner) <= depth(error) + 1 && options.get(1).is_none(),
            _ => false,
        };
        let mut meant = context.iter().filter(|errors| !errors.iter().any(rules_out));
        if let (Some(errors), None) = (meant.next(), meant.next()) {
            return errors.iter().take(MOST_PROBLEMS + 1).for_each(|inner| explain(inner, lines));
        }
    }
    let path = error.instance_path().as_str();
    let path = if path.is_empty() { "(root)" } else { path };
    lines.push(format!("{}: {}", clip(path, 200), message(error)));
}

/// What the `jsonschema` crate says, at a readable length however large the value is.
pub fn message(error: &ValidationError) -> String {
    clip(&error.masked_with(brief(error.instance())).to_string(), 300)
}
