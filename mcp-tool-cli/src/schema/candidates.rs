//! Strings and numbers that a schema is likely to accept.

use jsonschema::JsonType;
use jsonschema_regex::{
    StringSearch, pattern_example, split_leading_lookaheads, string_matching, to_standard_regex,
};
use serde_json::{Number, Value};

use super::bounds::Bound;
use super::node::Node;

const FORMATS: [(&str, &str); 19] = [
    ("date-time", "2026-01-31T09:30:00Z"),
    ("date", "2026-01-31"),
    ("time", "09:30:00Z"),
    ("duration", "PT15M"),
    ("email", "user@example.com"),
    ("idn-email", "user@example.com"),
    ("hostname", "example.com"),
    ("idn-hostname", "example.com"),
    ("ipv4", "192.0.2.1"),
    ("ipv6", "2001:db8::1"),
    ("uri", "https://example.com/"),
    ("url", "https://example.com/"),
    ("iri", "https://example.com/"),
    ("uri-reference", "/path"),
    ("iri-reference", "/path"),
    ("uri-template", "/items/{id}"),
    ("uuid", "123e4567-e89b-42d3-a456-426614174000"),
    ("json-pointer", "/path"),
    ("relative-json-pointer", "0/path"),
];

/// Strings likely to fit, the plainest first. With `search`, patterns are solved with the lengths.
pub fn strings(node: &Node, name: &str, variant: usize, search: bool) -> Vec<Value> {
    let length = node.count(JsonType::String);
    let format = FORMATS.iter().find(|(name, _)| Some(*name) == node.text("format"));
    let mut texts: Vec<String> = format.iter().map(|(_, text)| (*text).to_owned()).collect();

    let patterns: Vec<_> = node.all("pattern").filter_map(Value::as_str).collect();
    if !patterns.is_empty() && !search {
        texts.extend(pattern_example(patterns[0]).filter(|text| !text.is_empty()));
    } else if !patterns.is_empty() {
        let most =
            length.max.filter(|max| *max < 1000).map(|max| max.to_string()).unwrap_or_default();
        let sized = format!("^.{{{},{most}}}$", length.nearest(1 + variant));
        texts.extend(matching_string(&[&patterns[..], &[&sized]].concat(), &[]));
        texts.extend(patterns.iter().filter_map(|pattern| pattern_example(pattern)));
    }

    let name = if name.is_empty() { "text" } else { name };
    let number = if variant == 0 { String::new() } else { variant.to_string() };
    let placeholder = format!("<{name}{number}>");
    let size = placeholder.chars().count();
    texts.push(match length.nearest(size) {
        fitting if fitting == size => placeholder,
        fitting => number.chars().chain(std::iter::repeat('a')).take(fitting).collect(),
    });
    texts.into_iter().map(Value::from).collect()
}

/// The shortest string, as plain as can be, that matches all of `matching` and none of `failing`.
pub fn matching_string(matching: &[&str], failing: &[&str]) -> Option<String> {
    let translate = |patterns: &[&str]| -> Option<Vec<String>> {
        patterns.iter().map(|it| Some(to_standard_regex(it).ok()?.into_owned())).collect()
    };
    let split = |it: &&str| split_leading_lookaheads(it).unwrap_or_else(|| vec![(*it).to_owned()]);
    let matching: Vec<_> = matching.iter().flat_map(split).collect();
    let matching: Vec<_> = matching.iter().map(String::as_str).collect();
    let (matching, failing) = (translate(&matching)?, translate(failing)?);
    let failing: Vec<_> = failing.iter().map(String::as_str).collect();
    ["^[a-z0-9]+$", "^[ -~]*$", ""].into_iter().find_map(|alphabet| {
        let matching: Vec<_> = matching.iter().map(String::as_str).chain([alphabet]).collect();
        match string_matching(&matching, &failing) {
            StringSearch::Found(text) => Some(text),
            StringSearch::NoString | StringSearch::Undecided => None,
        }
    })
}

/// Numbers likely to be in range, the plainest first.
pub fn numbers(node: &Node, variant: usize) -> Vec<Value> {
    let (lower, upper) = (node.lower_bound(), node.upper_bound());
    let least = lower.as_ref().map_or(i128::MIN, Bound::last_integer);
    let most = upper.as_ref().map_or(i128::MAX, Bound::last_integer);
    let (start, offset) = (1.min(most).max(least), variant as i128);
    let integers = [
        start.saturating_add(offset),
        least.saturating_add(offset),
        start.saturating_sub(offset),
        0,
    ];
    let mut numbers: Vec<_> = integers.into_iter().filter_map(Number::from_i128).collect();

    let ends: Vec<f64> = lower.iter().chain(&upper).map(Bound::value).collect();
    let middle = ends.iter().sum::<f64>() / 2.0;
    let mut others = [ends.as_slice(), &[middle, middle * 4.0, 0.5]].concat();
    if let Some(step) = node.get("multipleOf").and_then(Value::as_f64) {
        let first = (ends.first().unwrap_or(&step) / step).ceil() + variant as f64;
        others.extend([0.0, 1.0, -1.0, 2.0].map(|shift| (first + shift) * step));
    }
    let exact = |it: f64| {
        if it.fract() == 0.0 { Number::from_i128(it as i128) } else { None }
    };
    numbers.extend(others.into_iter().filter_map(|it| exact(it).or(Number::from_f64(it))));
    numbers.into_iter().map(Value::Number).collect()
}
