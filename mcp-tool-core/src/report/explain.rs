//! One sentence for each problem: what was expected, what came, and the fix.

use mcp_tool_rules::did_you_mean;

use super::describe::{allowed, in_full, names, noun, one_of, push_extent};
use super::quote::{list, push_quoted, quote};
use super::secrets::Secrets;
use crate::decode::{At, Decoder, Step, Token};
use crate::number::Num;
use crate::shape::{JsonType, Kind, Selector, Shape, Union};

pub(crate) type Explanation = fn(&Decoder<'_>, &At<'_>, &Token<'_>) -> String;

pub(crate) fn wrong_type(decoder: &Decoder<'_>, at: &At<'_>, got: &Token<'_>) -> String {
    let found = match (got, shown(decoder, at, got)) {
        (Token::String(_), Some(text)) => format!("the string {text}"),
        (Token::Number(_), Some(number)) => format!("the number {number}"),
        (Token::String(_), None) => "a string".to_owned(),
        (Token::Number(number), None) if !number.is_whole() => "a fraction".to_owned(),
        (Token::Number(_), None) => "a number".to_owned(),
        (Token::Bool(_), shown) => shown.unwrap_or_else(|| "a boolean".to_owned()),
        (Token::Null, _) => "null".to_owned(),
        (Token::Array, _) => "an array".to_owned(),
        (Token::Object, _) => "an object".to_owned(),
    };
    let fix = type_fix(at, got).filter(|_| !decoder.is_output).unwrap_or_default();
    format!("expected {}, got {found}{fix}", noun(at.shape))
}

fn type_fix(at: &At<'_>, got: &Token<'_>) -> Option<&'static str> {
    let shape = at.shape;
    let inside = |text: &str| match text.trim() {
        "true" | "false" => Some(JsonType::Boolean),
        text if text.starts_with('[') && text.ends_with(']') => Some(JsonType::Array),
        text if text.starts_with('{') && text.ends_with('}') => Some(JsonType::Object),
        text => text.parse::<serde_json::Number>().ok().map(|_| JsonType::Number),
    };
    let item_admits = |found| matches!(shape.kind, Kind::Array(item) if item.admits(found));
    Some(match got {
        _ if matches!(at.step, Step::Key(_)) => "; write it in plain digits",
        Token::Null if is_optional(at) => "; leave it out instead",
        Token::String(text) if text.is_empty() && is_optional(at) => "; leave it out instead",
        Token::String(text) => match inside(text).filter(|found| shape.admits(*found)) {
            Some(JsonType::Array | JsonType::Object) => {
                "; send it as JSON, not as text in a string"
            }
            Some(_) => "; send it without quotes",
            None if item_admits(JsonType::String) => "; put it in an array",
            None => return None,
        },
        Token::Number(_) | Token::Bool(_) if matches!(shape.kind, Kind::String) => {
            "; send it in quotes"
        }
        Token::Number(_) if item_admits(JsonType::Number) => "; put it in an array",
        Token::Object if item_admits(JsonType::Object) => "; put it in an array",
        _ => return None,
    })
}

pub(crate) fn out_of_bounds(decoder: &Decoder<'_>, at: &At<'_>, got: &Token<'_>) -> String {
    with_value(decoder, at, got, must_keep_to("must be ", at.shape))
}

pub(crate) fn not_held(decoder: &Decoder<'_>, at: &At<'_>, got: &Token<'_>) -> String {
    let range = match (at.shape.kind, got) {
        (Kind::Integer { min, max }, Token::Number(Num::Float(float)))
            if (min as f64) < *float && *float < max as f64 =>
        {
            "written in full, with no point or exponent, when it is this large".to_owned()
        }
        (Kind::Integer { min, max }, _) => format!("from {min} to {max}"),
        (Kind::Number { single: true }, _) => format!("within ±{:e}", f32::MAX),
        _ => format!("within ±{:e}", f64::MAX),
    };
    must(decoder, at, got, &["be ", &range])
}

pub(crate) fn too_close(decoder: &Decoder<'_>, at: &At<'_>, got: &Token<'_>) -> String {
    with_value(
        decoder,
        at,
        got,
        must_keep_to("must be ", at.shape) + " when rounded to a 32-bit float",
    )
}

pub(crate) fn not_multiple(decoder: &Decoder<'_>, at: &At<'_>, got: &Token<'_>) -> String {
    let divisor = at.shape.rules.multiple_of.map(|divisor| divisor.to_text());
    must(decoder, at, got, &["be a multiple of ", &divisor.unwrap_or_default()])
}

pub(crate) fn unmatched(decoder: &Decoder<'_>, at: &At<'_>, got: &Token<'_>) -> String {
    let source = at.shape.rules.pattern.map_or("", |pattern| pattern.source);
    must(decoder, at, got, &["match the pattern ", source])
}

pub(crate) fn misformatted(decoder: &Decoder<'_>, at: &At<'_>, got: &Token<'_>) -> String {
    must(decoder, at, got, &["be ", at.shape.rules.format.map_or("", |format| format.description)])
}

pub(crate) fn unlisted(decoder: &Decoder<'_>, at: &At<'_>, got: &Token<'_>) -> String {
    match got {
        Token::Number(_) if at.shape.rules.values.is_empty() => "must not be 0".to_owned(),
        _ => wrong_tag(decoder, at, at.shape, got),
    }
}

/// `choices` is the shape that lists the allowed values: for a tag, its union.
pub(crate) fn wrong_tag(
    decoder: &Decoder<'_>,
    at: &At<'_>,
    choices: &Shape,
    got: &Token<'_>,
) -> String {
    let (values, is_whole) = one_of(allowed(choices));
    let mut message = must(decoder, at, got, &["be ", &values]);
    if let Token::String(text) = got
        && !is_whole
        && may_show(decoder, at, got)
        && let Some(nearest) = did_you_mean(text, names(choices))
    {
        message.extend(["; did you mean ", &quote(nearest), "?"]);
    }
    message
}

pub(crate) fn missing_tag(union: &Shape) -> String {
    format!("required; it must be {}", one_of(allowed(union)).0)
}

/// For a key that names no variant of an externally tagged enum.
pub(crate) fn stray_variant(union: &Shape, key: &str) -> String {
    let branches = if let Kind::Union(union) = union.kind { union.branches } else { &[] };
    let keys: Vec<_> =
        branches.iter().filter_map(|branch| Some(branch.first_field()?.name)).collect();
    if names(union.part(0)).contains(&key) {
        format!("takes no content; send the string {} in place of this object", quote(key))
    } else if let Some(name) = did_you_mean(key, keys.iter().copied()) {
        format!("unknown variant; did you mean {}?", quote(name))
    } else {
        format!("unknown variant; send {}", in_full(union))
    }
}

pub(crate) fn no_variant(decoder: &Decoder<'_>, at: &At<'_>, got: &Token<'_>) -> String {
    match (at.shape.kind, got) {
        (Kind::Union(Union { selector: Selector::Key, branches }), Token::String(name))
            if may_show(decoder, at, got)
                && branches
                    .iter()
                    .any(|branch| branch.first_field().is_some_and(|field| field.name == name)) =>
        {
            format!("this variant needs its content; send {{{}: ...}}", quote(name))
        }
        _ => must(decoder, at, got, &["be ", &in_full(at.shape)]),
    }
}

pub(crate) fn wrong_length(decoder: &Decoder<'_>, at: &At<'_>, length: usize) -> String {
    let got = Token::Number(Num::Int(length as i128));
    let mut message = with_value(decoder, at, &got, must_keep_to("must have ", at.shape));
    if length == 0 && can_be_left_out(decoder, at) {
        message.push_str("; leave it out instead");
    }
    message
}

/// `variant` is the one that the tag chose, where `key` belongs to another.
pub(crate) fn undeclared(
    decoder: &Decoder<'_>,
    at: &At<'_>,
    key: &str,
    declared: &[&'static str],
    variant: Option<&Shape>,
) -> String {
    let lead = if at.depth == 1 && !decoder.is_output { "unknown argument" } else { "unknown key" };
    if let Some((tag, choice)) = variant.and_then(|shape| shape.first_field().zip(shape.tag())) {
        return format!("not allowed when {} is {}; leave it out", tag.name, quote(choice.name));
    }
    match did_you_mean(key, declared.iter().copied()) {
        Some(name) => format!("{lead}; did you mean {}?", quote(name)),
        None if declared.is_empty() => format!("{lead}; none are allowed here"),
        None => format!("{lead}; allowed: {}", list(declared.iter().copied().map(quote)).0),
    }
}

/// Room for the usual message, and for the path that is added to it.
fn begin(words: &str) -> String {
    String::with_capacity(160) + words
}

fn must(decoder: &Decoder<'_>, at: &At<'_>, got: &Token<'_>, rule: &[&str]) -> String {
    let mut message = begin("must ");
    message.extend(rule.iter().copied());
    with_value(decoder, at, got, message)
}

fn must_keep_to(words: &str, bounds: &Shape) -> String {
    let mut message = begin(words);
    push_extent(bounds, &mut message);
    message
}

fn with_value(decoder: &Decoder<'_>, at: &At<'_>, got: &Token<'_>, mut message: String) -> String {
    if may_show(decoder, at, got) {
        message.push_str("; got ");
        push_value(got, &mut message);
    }
    if matches!(got, Token::String(text) if text.is_empty()) && can_be_left_out(decoder, at) {
        message.push_str("; leave it out instead");
    }
    message
}

/// The value as JSON, unless it is a container or must not be repeated.
pub(crate) fn shown(decoder: &Decoder<'_>, at: &At<'_>, got: &Token<'_>) -> Option<String> {
    let mut text = may_show(decoder, at, got).then(String::new)?;
    push_value(got, &mut text);
    Some(text)
}

fn may_show(decoder: &Decoder<'_>, at: &At<'_>, got: &Token<'_>) -> bool {
    let secrets = Secrets::of(at);
    match got {
        _ if decoder.is_output || secrets.are_declared() => false,
        // A map or a free-form value that was sent as text may hold anything.
        Token::String(text) => secrets.is_empty() || !text.trim_start().starts_with(['{', '[']),
        Token::Array | Token::Object => false,
        _ => true,
    }
}

fn push_value(scalar: &Token<'_>, message: &mut String) {
    match scalar {
        Token::String(text) => push_quoted(text, message),
        Token::Number(number) => number.push_to(message),
        Token::Bool(value) => message.push_str(if *value { "true" } else { "false" }),
        _ => message.push_str("null"),
    }
}

fn can_be_left_out(decoder: &Decoder<'_>, at: &At<'_>) -> bool {
    is_optional(at) && !decoder.is_output && !decoder.defaulting
}

fn is_optional(at: &At<'_>) -> bool {
    let step = at.ancestors().map(|at| at.step).find(|step| !matches!(step, Step::Same));
    matches!(step, Some(Step::Field(field, _)) if !field.is_required())
}
