//! Faults that lie within one value: its rules, and the place where it stands.

use crate::limits;
use crate::number::Num;
use crate::protocol::{MAX_SAFE_INTEGER, is_header_name};
use crate::secrets::is_credential_header;
use crate::shape::{Bound, Fault, Field, Kind, Literal, Shape, holds_float, same_literal};
use crate::text::{code_points, same};

impl Shape {
    /// Rules that rule each other out.
    pub(crate) const fn contradiction(&self) -> Option<Fault> {
        if let (Some(header), Some(true)) = (self.any_header, self.notes.sensitive) {
            return Some(Fault::new(Fault::HEADER_SECRET, [header]));
        }
        if let (Some(header), Kind::Integer { .. }) = (self.notes.header, self.kind)
            && (is_unsafe(self.rules.lower) || is_unsafe(self.rules.upper))
        {
            return Some(Fault::new(Fault::HEADER_RANGE, [header]));
        }
        if let (Some(lower), Some(upper)) = (self.rules.lower, self.rules.upper) {
            let no_integer_between = matches!(
                (self.kind, lower.value, upper.value),
                (Kind::Integer { .. }, Num::Int(a), Num::Int(b))
                    if a + lower.exclusive as i128 > b - upper.exclusive as i128
            );
            if lower.is_above(upper.value) || upper.is_below(lower.value) || no_integer_between {
                return Some(Fault::new(Fault::EMPTY_RANGE, []));
            }
        }
        each!(value in self.rules.values => {
            if let Some(reason) = self.refuses(value, false) {
                return Some(Fault::new(Fault::BAD_LITERAL, ["one of `values`", reason]));
            }
        });
        each!(value in self.notes.examples => {
            if let Some(reason) = self.refuses(value, true) {
                return Some(Fault::new(Fault::BAD_LITERAL, ["an example", reason]));
            }
        });
        if let Some(value) = self.notes.default
            && let Some(reason) = self.refuses(value, true)
        {
            return Some(Fault::new(Fault::BAD_LITERAL, ["the default", reason]));
        }
        None
    }

    /// Why `value` does not fit, as far as the compiler can tell.
    const fn refuses(&self, value: &Literal, check_list: bool) -> Option<&'static str> {
        const NOT_LISTED: &str = "is not among the allowed values";
        const NOT_HELD: &str = "does not fit the type";
        let rules = &self.rules;
        let measure = match (self.kind, *value) {
            (Kind::Choice(choices), Literal::String(name)) => {
                let listed = any!(choice in choices => same(choice.name, name));
                return if listed { None } else { Some(NOT_LISTED) };
            }
            (_, Literal::Null) if self.nullable => return None,
            (Kind::Union(union), _) => {
                let fits = any!(branch in union.branches => branch.refuses(value, true).is_none());
                return if fits { None } else { Some("fits no variant") };
            }
            (Kind::Unknown, _) => return None,
            (_, Literal::Number(number)) if !number.to_f64().is_finite() => return Some(NOT_HELD),
            (Kind::Any | Kind::Link(_) | Kind::Raw(_), _)
            | (Kind::Null, Literal::Null)
            | (Kind::Boolean, Literal::Bool(_)) => return None,
            (Kind::Integer { min, max }, Literal::Number(number)) => match number.to_integer() {
                Some(int) if int < min as i128 || int > max as i128 => return Some(NOT_HELD),
                Some(int) if check_list && !rules.lists_integer(int) => return Some(NOT_LISTED),
                Some(_) => number,
                None => return Some(NOT_HELD),
            },
            (Kind::Number { single }, Literal::Number(number)) if holds_float(single, number) => {
                number
            }
            (Kind::String, Literal::String(text)) if check_list && !rules.lists_string(text) => {
                return Some(NOT_LISTED);
            }
            (Kind::String, Literal::String(text)) => Num::Int(code_points(text) as i128),
            (Kind::Array(_) | Kind::Tuple(_), Literal::Array(items)) => {
                let mut index = 0;
                each!(item in items => {
                    if self.item_at(index).refuses(item, true).is_some() {
                        return Some("has an item that breaks the rules for items");
                    }
                    let earlier = items.split_at(index).0;
                    if rules.unique && any!(other in earlier => same_literal(item, other)) {
                        return Some("repeats an item");
                    }
                    index += 1;
                });
                Num::Int(items.len() as i128)
            }
            (Kind::Object(_), Literal::Object(members)) => Num::Int(members.len() as i128),
            _ => return Some(NOT_HELD),
        };
        if !rules.within_bounds(measure) {
            Some("is out of bounds")
        } else if !rules.divides(measure) {
            Some("breaks `multiple_of`")
        } else {
            None
        }
    }

    /// Whether `Default::default()` is known to break the rules.
    pub(crate) const fn fault_as_zero(&self) -> Option<Fault> {
        let (zero, noun) = match self.kind {
            Kind::Integer { .. } | Kind::Number { .. } => (Literal::Number(Num::Int(0)), "zero"),
            Kind::String => (Literal::String(""), "an empty string"),
            Kind::Array(_) => (Literal::Array(&[]), "an empty array"),
            Kind::Object(_) => (Literal::Object(&[]), "an empty map"),
            _ => return None,
        };
        let needs_text = self.rules.format.is_some()
            || matches!(self.rules.pattern, Some(pattern) if !pattern.matches_empty);
        if needs_text || self.refuses(&zero, true).is_some() {
            return Some(Fault::new(Fault::BAD_ZERO, [noun]));
        }
        None
    }

    pub(crate) const fn fault_as_header(&self, name: &'static str) -> Option<Fault> {
        match self.kind {
            _ if !is_header_name(name) => Some(Fault::new(Fault::HEADER_NAME, [name])),
            Kind::Choice(choices) if any!(choice in choices => !choice.aliases.is_empty()) => {
                Some(Fault::new(Fault::HEADER_ALIAS, [name]))
            }
            Kind::String | Kind::Integer { .. } | Kind::Boolean | Kind::Choice(_) => None,
            Kind::Raw(raw) if raw.fits_header => None,
            _ => Some(Fault::new(Fault::HEADER_TYPE, [name, self.noun()])),
        }
    }

    pub(crate) const fn fault_as_key(&self) -> Option<Fault> {
        match self.kind {
            _ if self.nullable => Some(Fault::new(Fault::BAD_KEY, ["an `Option`"])),
            Kind::Integer { .. } if self.notes.has_validator_rules => None,
            Kind::Integer { .. } if self.narrows_its_type() || self.rules.nonzero => {
                Some(Fault::new(Fault::RULED_INTEGER_KEY, []))
            }
            Kind::Integer { .. } => None,
            _ if self.is_textual() => None,
            _ => Some(Fault::new(Fault::BAD_KEY, [self.noun()])),
        }
    }

    const fn is_textual(&self) -> bool {
        match self.kind {
            Kind::String | Kind::Choice(_) | Kind::Unknown => true,
            Kind::Union(union) => !any!(branch in union.branches => !branch.is_textual()),
            _ => false,
        }
    }

    /// The fault of a value inside an array, a map, a tuple or a union.
    pub(crate) const fn fault_within(&self, container: &'static str) -> Option<Fault> {
        match (self.fault, self.any_header) {
            (Some(_), _) => self.unreported(),
            (None, Some(header)) => {
                Some(Fault::new(Fault::HEADER_UNREACHABLE, [header, container]))
            }
            (None, None) => self.fault_as_part(),
        }
    }

    const fn fault_as_part(&self) -> Option<Fault> {
        match self.kind {
            Kind::Raw(raw) if raw.root_only => Some(Fault::new(Fault::NESTED_REF, [])),
            _ if self.height >= limits::TYPE_NESTING => Some(Fault::new(Fault::TOO_DEEP, [])),
            _ => None,
        }
    }
}

impl Field {
    pub(crate) const fn fault_as_property(&self) -> Option<Fault> {
        let shape = &self.shape;
        match shape.any_header {
            None => shape.fault_as_part(),
            Some(header) if shape.nullable => Some(Fault::new(Fault::HEADER_NULLABLE, [header])),
            Some(header) if shape.is_tagged() => {
                Some(Fault::new(Fault::HEADER_UNREACHABLE, [header, "an enum"]))
            }
            Some(header) if self.is_sensitive() || self.has_credential_header() => {
                Some(Fault::new(Fault::HEADER_SECRET, [header]))
            }
            Some(_) => shape.fault_as_part(),
        }
    }

    const fn has_credential_header(&self) -> bool {
        match (self.shape.notes.header, self.shape.notes.sensitive) {
            (Some(header), None) => is_credential_header(self.name, header),
            _ => false,
        }
    }
}

const fn is_unsafe(bound: Option<Bound>) -> bool {
    let Some(Bound { value: Num::Int(int), .. }) = bound else { return false };
    int.abs() > MAX_SAFE_INTEGER as i128
}
