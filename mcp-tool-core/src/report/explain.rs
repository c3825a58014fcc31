//! One sentence for each problem: what was expected, what came, and the fix.

use mcp_tool_rules::did_you_mean;

use super::describe::{allowed, in_full, noun, push_extent};
use super::location::{Location, Step};
use super::quote::{list, push_quoted, quote};
use super::secrets::Secrets;
use super::violation::{Got, Origin, Violation};
use crate::number::{Num, Numeral};
use crate::shape::{BrokenRule, JsonType, Kind, Object, Selector, Shape, Union};

pub(super) fn explain(location: &Location<'_>, origin: Origin, violation: Violation<'_>) -> String {
    let subject = Subject { location, origin };
    match violation {
        Violation::Syntax(reason) => format!("not valid JSON: {reason}"),
        Violation::TooLarge => "the arguments are larger than 64 MiB; send less".to_owned(),
        Violation::TooDeep => "nested more than 128 levels deep; send a flatter value".to_owned(),
        Violation::WrongType(got) => subject.wrong_type(got),
        Violation::Broken(rule, got) => subject.broken(rule, got),
        Violation::SameAs(first) => {
            format!("the same as item {first}; each item must be different")
        }
        Violation::Missing => "required".to_owned(),
        Violation::Repeated => "given more than once; send it once".to_owned(),
        Violation::Unknown { key, declared } => subject.unknown(key, declared),
        Violation::OfOtherVariant(variant) => {
            let (tag, choice) = (variant.first_field(), variant.tag());
            let (tag, name) = (tag.map_or("", |it| it.name), choice.map_or("", |it| it.name));
            format!("not allowed when {tag} is {}; leave it out", quote(name))
        }
        Violation::MissingTag(union) => {
            format!("required; it must be {}", allowed(union).0)
        }
        Violation::WrongTag(union, got) => subject.unlisted(union, got),
        Violation::UnknownVariant(union, key) => unknown_variant(union, key),
        Violation::NoVariant(got) => subject.no_variant(got),
        Violation::DeserializeNotRun(name) => format!(
            "the server is at fault: the hand-written `Deserialize` of the generic type `{name}` \
             cannot be run where it is used; give that type its wire shape with `#[mcp(as = ..)]`"
        ),
        Violation::Other(_, message) => message,
    }
}

/// The value as JSON, unless it is a container or must not be repeated.
pub(crate) fn shown(location: &Location<'_>, origin: Origin, got: Got<'_>) -> Option<String> {
    let mut text = Subject { location, origin }.may_show(got).then(String::new)?;
    push_value(got, &mut text);
    Some(text)
}

/// The value that a sentence is about.
struct Subject<'a> {
    location: &'a Location<'a>,
    origin: Origin,
}

impl Subject<'_> {
    fn broken(&self, rule: BrokenRule, got: Got<'_>) -> String {
        let shape = self.location.shape;
        let rules = &shape.rules;
        // Room for the usual message, and for the path that is added to it.
        let mut message = String::with_capacity(160) + "must ";
        match rule {
            BrokenRule::Bounds | BrokenRule::BoundsWhenRounded => {
                message.push_str("be ");
                push_extent(shape, &mut message);
                if let BrokenRule::BoundsWhenRounded = rule {
                    message.push_str(" when rounded to a 32-bit float");
                }
            }
            BrokenRule::TypeRange => message.extend(["be ", &type_range(shape, got)]),
            BrokenRule::MultipleOf => {
                message.push_str("be a multiple of ");
                message.extend(rules.multiple_of.map(|divisor| divisor.to_text()));
            }
            BrokenRule::Length(length) => {
                message.push_str("have ");
                push_extent(shape, &mut message);
                let number = length.into();
                let count = Got::Number(Numeral::Parsed(&number));
                return self.or_leave_out(length == 0, self.with_value(count, message));
            }
            BrokenRule::Pattern => {
                message.extend(["match the pattern ", rules.pattern.map_or("", |it| it.source)]);
            }
            BrokenRule::Format => {
                message.extend(["be ", rules.format.map_or("", |it| it.description)])
            }
            BrokenRule::Values if rules.nonzero && rules.values.is_empty() => {
                return message + "not be 0";
            }
            BrokenRule::Values => return self.unlisted(shape, got),
        }
        self.with_value(got, message)
    }

    fn wrong_type(&self, got: Got<'_>) -> String {
        let found = match (got, shown(self.location, self.origin, got)) {
            (Got::String(_), Some(text)) => format!("the string {text}"),
            (Got::Number(_), Some(number)) => format!("the number {number}"),
            (Got::String(_), None) => "a string".to_owned(),
            (Got::Number(number), None) if !number.is_whole() => "a fraction".to_owned(),
            (Got::Number(_), None) => "a number".to_owned(),
            (Got::Bool(_), shown) => shown.unwrap_or_else(|| "a boolean".to_owned()),
            (Got::Null, _) => "null".to_owned(),
            (Got::Array, _) => "an array".to_owned(),
            (Got::Object, _) => "an object".to_owned(),
        };
        let fix = self.type_fix(got).filter(|_| self.origin != Origin::Result).unwrap_or_default();
        format!("expected {}, got {found}{fix}", noun(self.location.shape))
    }

    fn type_fix(&self, got: Got<'_>) -> Option<&'static str> {
        let shape = self.location.shape;
        let inside = |text: &str| match text.trim() {
            "true" | "false" => Some(JsonType::Boolean),
            text if text.starts_with('[') && text.ends_with(']') => Some(JsonType::Array),
            text if text.starts_with('{') && text.ends_with('}') => Some(JsonType::Object),
            text => text.parse::<serde_json::Number>().ok().map(|_| JsonType::Number),
        };
        let item_admits = |found| matches!(shape.kind, Kind::Array(item) if item.admits(found));
        Some(match got {
            _ if matches!(self.location.step, Step::Key(_)) => "; write it in plain digits",
            Got::Null | Got::String("") if self.location.is_optional() => "; leave it out instead",
            Got::String(text) => match inside(text).filter(|found| shape.admits(*found)) {
                Some(JsonType::Array | JsonType::Object) => {
                    "; send it as JSON, not as text in a string"
                }
                Some(_) => "; send it without quotes",
                None if item_admits(JsonType::String) => "; put it in an array",
                None => return None,
            },
            Got::Number(_) | Got::Bool(_) if matches!(shape.kind, Kind::String) => {
                "; send it in quotes"
            }
            Got::Number(_) if item_admits(JsonType::Number) => "; put it in an array",
            Got::Object if item_admits(JsonType::Object) => "; put it in an array",
            _ => return None,
        })
    }

    /// `choices` is the shape that lists the allowed values: for a tag, its enum.
    fn unlisted(&self, choices: &Shape, got: Got<'_>) -> String {
        let (values, is_whole) = allowed(choices);
        let mut message = self.with_value(got, format!("must be {values}"));
        if let Got::String(text) = got
            && !is_whole
            && self.may_show(got)
            && let Some(nearest) = did_you_mean(text, choices.names())
        {
            message.extend(["; did you mean ", &quote(nearest), "?"]);
        }
        message
    }

    fn no_variant(&self, got: Got<'_>) -> String {
        let shape = self.location.shape;
        if let (Kind::Union(Union { selector: Selector::Key, .. }), Got::String(name)) =
            (shape.kind, got)
            && self.may_show(got)
            && shape.field_for(name).is_some_and(|field| field.name == name)
        {
            return format!("this variant needs its content; send {{{}: ...}}", quote(name));
        }
        self.with_value(got, format!("must be {}", in_full(shape)))
    }

    fn unknown(&self, key: &str, objects: &[&Object]) -> String {
        let is_argument = self.location.depth == 1 && self.origin != Origin::Result;
        let lead = if is_argument { "unknown argument" } else { "unknown key" };
        let fields = objects.iter().flat_map(|object| object.fields);
        let declared = fields
            .filter(|field| !field.is_flattened() && !field.is_hidden)
            .map(|field| field.name);
        match did_you_mean(key, declared.clone()) {
            Some(name) => format!("{lead}; did you mean {}?", quote(name)),
            None if declared.clone().next().is_none() => format!("{lead}; none are allowed here"),
            None => format!("{lead}; allowed: {}", list(declared.map(quote)).0),
        }
    }

    fn with_value(&self, got: Got<'_>, mut message: String) -> String {
        if self.may_show(got) {
            message.push_str("; got ");
            push_value(got, &mut message);
        }
        self.or_leave_out(matches!(got, Got::String("")), message)
    }

    /// Some hosts make a model send something empty for an argument that it has no use for.
    fn or_leave_out(&self, is_empty: bool, mut message: String) -> String {
        if is_empty && self.origin == Origin::Call && self.location.is_optional() {
            message.push_str("; leave it out instead");
        }
        message
    }

    fn may_show(&self, got: Got<'_>) -> bool {
        let secrets = Secrets::of(self.location);
        match got {
            _ if self.origin == Origin::Result || secrets.are_declared() => false,
            // A map or a free-form value that was sent as text may hold anything.
            Got::String(text) => secrets.is_empty() || !text.trim_start().starts_with(['{', '[']),
            Got::Array | Got::Object => false,
            _ => true,
        }
    }
}

/// Completes "must be ..." for a number that its Rust type cannot hold.
fn type_range(shape: &Shape, got: Got<'_>) -> String {
    let value = if let Got::Number(numeral) = got { Some(numeral.value()) } else { None };
    match (shape.kind, value) {
        (Kind::Integer { min, max }, Some(Num::Float(float)))
            if (min as f64) < float && float < max as f64 =>
        {
            "written in full, with no point or exponent, when it is this large".to_owned()
        }
        (Kind::Integer { min, max }, _) => format!("from {min} to {max}"),
        (Kind::Number { single: true }, _) => format!("within ±{:e}", f32::MAX),
        _ => format!("within ±{:e}", f64::MAX),
    }
}

/// For a key that names no variant of an externally tagged enum.
fn unknown_variant(union: &Shape, key: &str) -> String {
    let branches = if let Kind::Union(union) = union.kind { union.branches } else { &[] };
    let keys = branches.iter().filter_map(|branch| Some(branch.first_field()?.name));
    if union.part(0).names().any(|name| name == key) {
        format!("takes no content; send the string {} in place of this object", quote(key))
    } else if let Some(name) = did_you_mean(key, keys) {
        format!("unknown variant; did you mean {}?", quote(name))
    } else {
        format!("unknown variant; send {}", in_full(union))
    }
}

fn push_value(scalar: Got<'_>, message: &mut String) {
    match scalar {
        Got::String(text) => push_quoted(text, message),
        Got::Number(numeral) => numeral.value().push_to(message),
        Got::Bool(value) => message.push_str(if value { "true" } else { "false" }),
        _ => message.push_str("null"),
    }
}
