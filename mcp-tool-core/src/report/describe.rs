//! A shape in plain words.

use super::quote::{list, quote};
use crate::shape::{Bound, Kind, Literal, Rest, Rules, Selector, Shape};

/// The type alone: "an integer".
pub(super) fn noun(shape: &Shape) -> String {
    let noun = match shape.resolved().kind {
        Kind::Null => "null",
        Kind::Boolean => "a boolean",
        Kind::Integer { .. } => "an integer",
        Kind::Number { .. } => "a number",
        Kind::String => "a string",
        Kind::Array(_) | Kind::Tuple(_) => "an array",
        Kind::Object(_) => "an object",
        Kind::Choice(_) | Kind::Union(_) => return in_full(shape),
        Kind::Any | Kind::Link(_) | Kind::Raw(_) | Kind::Unknown => "a value",
    };
    [noun, if shape.nullable { " or null" } else { "" }].concat()
}

/// With enough of its rules to tell it from the other branches of a union.
pub(super) fn in_full(shape: &Shape) -> String {
    let (resolved, mut text) = (shape.resolved(), String::new());
    let Rules { lower, upper, multiple_of, pattern, format, values, nonzero: _, unique: _ } =
        resolved.rules;
    match resolved.kind {
        _ if !values.is_empty() => text = allowed(resolved).0,
        Kind::Choice(_) => text = allowed(resolved).0,
        Kind::Union(union) if matches!(union.selector, Selector::Tag) => {
            let tag = union.branches[0].first_field().map_or("", |tag| tag.name);
            text = format!("an object whose {} is {}", quote(tag), allowed(resolved).0);
        }
        Kind::Union(union) if matches!(union.selector, Selector::Key) => {
            if union.branches[0].first_field().is_none() {
                text = in_full(&union.branches[0]) + ", or ";
            }
            let keys =
                union.branches.iter().filter_map(|branch| Some(quote(branch.first_field()?.name)));
            text.extend([
                "an object whose only key is ",
                &one_of(keys.collect::<Vec<_>>().into_iter()).0,
            ]);
        }
        Kind::Union(union) => {
            let mut forms: Vec<_> = union.branches.iter().map(in_full).collect();
            forms.dedup();
            text = forms.join(", or ");
        }
        Kind::Object(object) if !matches!(object.rest, Rest::Map { .. }) => {
            let required = object.fields.iter().filter(|field| field.is_required());
            let keys = list(required.map(|field| quote(field.name))).0;
            text.extend(["an object", if keys.is_empty() { "" } else { " with " }, &keys]);
        }
        _ => {
            let by_type = || noun(&Shape { nullable: false, ..*resolved });
            text = format.map_or_else(by_type, |format| format.description.to_owned());
            if lower.is_some() || upper.is_some() {
                text.push_str(" (");
                push_extent(resolved, &mut text);
                text.push(')');
            }
            if let Some(divisor) = multiple_of {
                text.extend([" that is a multiple of ", &divisor.to_text()]);
            }
            if let Some(pattern) = pattern {
                text.extend([" that matches ", pattern.source]);
            }
        }
    }
    if shape.nullable {
        text.push_str(", or null");
    }
    text
}

/// The bounds: "at least 1", "from 1 to 50 items".
pub(super) fn push_extent(shape: &Shape, text: &mut String) {
    let mut side = |words: [&str; 2], bound: Bound| {
        text.push_str(words[usize::from(bound.exclusive)]);
        bound.value.push_to(text);
        bound
    };
    let last = match (shape.rules.lower, shape.rules.upper) {
        (Some(a), Some(b)) if a.value.compare(b.value).is_eq() => side(["exactly "; 2], a),
        (Some(a), Some(b)) if !a.exclusive && !b.exclusive => {
            side(["from "; 2], a);
            side([" to "; 2], b)
        }
        (Some(a), Some(b)) => {
            side(["at least ", "above "], a);
            side([" and at most ", " and below "], b)
        }
        (Some(a), None) => side(["at least ", "above "], a),
        (None, Some(b)) => side(["at most ", "below "], b),
        (None, None) => return,
    };
    let is_one = last.value.to_integer() == Some(1);
    let unit = match shape.kind {
        Kind::String => [" characters", " character"],
        Kind::Array(_) | Kind::Tuple(_) => [" items", " item"],
        Kind::Object(_) => [" entries", " entry"],
        _ => ["", ""],
    };
    text.push_str(unit[usize::from(is_one)]);
}

/// The values that a shape lists: `one of "a", "b"`. Also says whether that is all of them.
pub(super) fn allowed(shape: &Shape) -> (String, bool) {
    match shape.rules.values {
        [] => one_of(shape.names().map(quote).collect::<Vec<_>>().into_iter()),
        // These can be many, so only those that are shown are quoted.
        values => one_of(values.iter().map(|value| match value {
            Literal::String(text) => quote(text),
            other => other.to_json().to_string(),
        })),
    }
}

fn one_of(values: impl ExactSizeIterator<Item = String>) -> (String, bool) {
    let lead = if values.len() == 1 { "" } else { "one of " };
    let (values, is_whole) = list(values);
    ([lead, &values].concat(), is_whole)
}
