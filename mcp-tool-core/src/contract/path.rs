//! Paths to arguments, spelled as in errors, with `[]` for every item: `filters[].year`.

use mcp_tool_rules::did_you_mean;

use crate::report::push_key;
use crate::shape::{Kind, Rest, Shape};

pub(super) enum Step {
    Key(String),
    /// One item of a tuple.
    Index(usize),
    /// Every item of an array, or every value of a map.
    Each,
}

pub(super) fn parse(path: &str) -> Option<Vec<Step>> {
    let (mut steps, mut rest) = (Vec::new(), path);
    while !rest.is_empty() || steps.is_empty() {
        let (step, after) = match rest.strip_prefix('[') {
            Some(inside) => bracketed(inside)?,
            None if !steps.is_empty() => bare(rest.strip_prefix('.')?),
            None => quoted(rest).unwrap_or_else(|| bare(rest)),
        };
        steps.push(step);
        rest = after;
    }
    Some(steps)
}

fn bare(text: &str) -> (Step, &str) {
    let (key, rest) = text.split_at(text.find(['.', '[']).unwrap_or(text.len()));
    (Step::Key(key.to_owned()), rest)
}

fn quoted(text: &str) -> Option<(Step, &str)> {
    let mut strings = serde_json::Deserializer::from_str(text).into_iter();
    Some((Step::Key(strings.next()?.ok()?), &text[strings.byte_offset()..]))
}

fn bracketed(text: &str) -> Option<(Step, &str)> {
    if let Some((key, rest)) = quoted(text) {
        return Some((key, rest.strip_prefix(']')?));
    }
    let (index, rest) = text.split_once(']')?;
    Some((if index.is_empty() { Step::Each } else { Step::Index(index.parse().ok()?) }, rest))
}

/// The path within `shape` that `wrong` is most likely a slip for.
pub(super) fn nearest(wrong: &str, shape: &Shape) -> Option<String> {
    let mut paths = Paths::default();
    paths.inside(shape, "");
    did_you_mean(wrong, paths.found.iter().map(String::as_str)).map(str::to_owned)
}

#[derive(Default)]
struct Paths {
    found: Vec<String>,
    /// The recursive types that have been entered.
    entered: Vec<&'static str>,
}

impl Paths {
    fn at(&mut self, shape: &Shape, path: String) {
        self.found.push(path.clone());
        self.inside(shape, &path);
    }

    fn inside(&mut self, shape: &Shape, path: &str) {
        match shape.kind {
            Kind::Array(item) => self.at(item, format!("{path}[]")),
            Kind::Tuple(items) => {
                items
                    .iter()
                    .enumerate()
                    .for_each(|(index, it)| self.at(it, format!("{path}[{index}]")));
            }
            Kind::Union(union) => union.branches.iter().for_each(|it| self.inside(it, path)),
            Kind::Link(link) if !self.entered.contains(&link.id) => {
                self.entered.push(link.id);
                self.inside(link.target(), path);
            }
            Kind::Object(object) => {
                object.flattened().for_each(|part| self.inside(&part.shape, path));
                for field in object.fields.iter().filter(|field| !field.is_flattened()) {
                    let mut path = path.to_owned();
                    push_key(field.name, path.is_empty(), &mut path);
                    self.at(&field.shape, path);
                }
                if let Rest::Map { value, .. } = object.rest {
                    self.at(value, format!("{path}[]"));
                }
            }
            _ => {}
        }
    }
}
