//! Questions about a finished shape.

use super::{Choice, Field, Kind, Object, Presence, Rest, Rules, Selector, Shape, Union};
use crate::number::Num;
use crate::text::same;

/// The six kinds of JSON value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum JsonType {
    Null,
    Boolean,
    Number,
    String,
    Array,
    Object,
}

impl Shape {
    /// The shape itself, or the recursive type that it links to.
    #[inline]
    pub(crate) const fn resolved(&self) -> &Self {
        match self.kind {
            Kind::Link(link) => link.target(),
            _ => self,
        }
    }

    /// The keys of a struct or a map.
    #[inline]
    pub(crate) const fn as_object(&self) -> Option<&Object> {
        if let Kind::Object(object) = &self.kind { Some(object) } else { None }
    }

    pub(crate) const fn is_numeric(&self) -> bool {
        matches!(self.kind, Kind::Integer { .. } | Kind::Number { .. })
    }

    /// Whether some value of the Rust type breaks a rule.
    pub(crate) const fn narrows_its_type(&self) -> bool {
        let Rules {
            lower,
            upper,
            multiple_of: None,
            pattern: None,
            format: None,
            values: [],
            unique: false,
            nonzero: _,
        } = self.rules
        else {
            return true;
        };
        match self.kind {
            Kind::Integer { min, max } => {
                !self.rules.within_bounds(Num::Int(min as i128))
                    || !self.rules.within_bounds(Num::Int(max as i128))
            }
            Kind::Array(item) if item.narrows_its_type() => true,
            _ => lower.is_some() || upper.is_some(),
        }
    }

    /// Whether it or any of its parts may have a rule that its Rust type does not keep.
    pub(crate) fn has_rules(&self) -> bool {
        self.narrows_its_type()
            || match self.kind {
                Kind::Array(item) => item.has_rules(),
                Kind::Object(Object { rest: Rest::Map { key, value }, .. }) => {
                    key.has_rules() || value.has_rules()
                }
                Kind::Object(object) => object.fields.iter().any(|field| field.shape.has_rules()),
                Kind::Union(union) => union.branches.iter().any(Self::has_rules),
                Kind::Tuple(_) | Kind::Link(_) | Kind::Raw(_) => true,
                _ => false,
            }
    }

    /// Whether every string fits.
    pub(crate) const fn is_any_string(&self) -> bool {
        matches!(self.kind, Kind::String) && !self.narrows_its_type()
    }

    pub(crate) const fn is_tagged(&self) -> bool {
        matches!(self.kind, Kind::Union(Union { selector: Selector::Tag, .. }))
    }

    /// Whether every value of this shape is an object.
    pub(crate) const fn is_object(&self) -> bool {
        let shape = self.resolved();
        !self.nullable
            && !shape.nullable
            && match shape.kind {
                Kind::Object(_) => true,
                Kind::Union(union) => !any!(branch in union.branches => !branch.is_object()),
                Kind::Raw(raw) => same(raw.json_type, "object"),
                _ => false,
            }
    }

    /// Whether null might fit. Unlike [`admits`](Self::admits), it is a constant for most constant shapes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn admits_null(&self) -> bool {
        match self.kind {
            Kind::Null
            | Kind::Any
            | Kind::Union(_)
            | Kind::Link(_)
            | Kind::Raw(_)
            | Kind::Unknown => self.admits(JsonType::Null),
            _ => self.nullable,
        }
    }

    /// Whether some value of this JSON type might fit.
    pub(crate) const fn admits(&self, found: JsonType) -> bool {
        (self.nullable && matches!(found, JsonType::Null))
            || match self.kind {
                Kind::Null => matches!(found, JsonType::Null),
                Kind::Boolean => matches!(found, JsonType::Boolean),
                Kind::Integer { .. } | Kind::Number { .. } => matches!(found, JsonType::Number),
                Kind::String | Kind::Choice(_) => matches!(found, JsonType::String),
                Kind::Array(_) | Kind::Tuple(_) => matches!(found, JsonType::Array),
                Kind::Object(_) => matches!(found, JsonType::Object),
                Kind::Union(union) => any!(branch in union.branches => branch.admits(found)),
                Kind::Link(link) => link.target().admits(found),
                Kind::Any | Kind::Raw(_) | Kind::Unknown => true,
            }
    }

    /// One field, tuple item or variant.
    #[inline]
    pub const fn part(&self, index: usize) -> &'static Self {
        match self.kind {
            Kind::Object(object) => &object.fields[index].shape,
            Kind::Union(union) => &union.branches[index],
            _ => self.item_at(index),
        }
    }

    /// The shape of the item at `index`, where this is an array.
    #[inline]
    pub(crate) const fn item_at(&self, index: usize) -> &'static Self {
        match self.kind {
            Kind::Array(item) => item,
            Kind::Tuple(items) if index < items.len() => &items[index],
            _ => &Self::ANY,
        }
    }

    /// A map's keys, for `keys(..)` to start from.
    pub const fn key(self) -> Self {
        match self.kind {
            Kind::Object(Object { rest: Rest::Map { key, .. }, .. }) => *key,
            _ => Self::UNKNOWN,
        }
    }

    /// The field that reads `key`, here or in a flattened part or a variant.
    pub(crate) const fn field_for(&self, key: &str) -> Option<&'static Field> {
        match self.resolved().kind {
            Kind::Object(object) => each!(field in object.fields => {
                if field.answers_to(key) {
                    return Some(field);
                }
                if field.is_flattened() && let Some(field) = field.shape.field_for(key) {
                    return Some(field);
                }
            }),
            Kind::Union(union) => each!(branch in union.branches => {
                if let Some(field) = branch.field_for(key) {
                    return Some(field);
                }
            }),
            _ => {}
        }
        None
    }

    /// Whether every value has `key`.
    pub(crate) const fn requires(&self, key: &str) -> bool {
        match self.resolved().kind {
            Kind::Object(object) => any!(field in object.fields => match field.is_flattened() {
                true => !field.is_optional_part() && field.shape.requires(key),
                false => field.is_required() && same(field.name, key),
            }),
            Kind::Union(union) => !any!(branch in union.branches => !branch.requires(key)),
            _ => false,
        }
    }

    /// The fewest declared keys that a value can have.
    pub(crate) fn required_keys(&self) -> usize {
        let of_field = |field: &Field| match field.presence {
            Presence::Flattened { optional: false } => field.shape.required_keys(),
            _ => field.is_required().into(),
        };
        match self.resolved().kind {
            Kind::Object(object) => object.fields.iter().map(of_field).sum(),
            Kind::Union(union) => union.branches.iter().map(Self::required_keys).min().unwrap_or(0),
            _ => 0,
        }
    }

    /// What the object that this shape merges into does with undeclared keys.
    pub(crate) const fn merged_rest(&self) -> Rest {
        match self.resolved().kind {
            Kind::Object(object) => {
                let mut rest = object.rest;
                each!(field in object.fields => {
                    if field.is_flattened() {
                        match (rest, field.shape.merged_rest()) {
                            (Rest::Map { .. }, _) | (_, Rest::Closed) => {}
                            // A variant without a map leaves those keys to this object.
                            (Rest::Open, _) if field.shape.resolved().is_tagged() => {}
                            (_, inner) => rest = inner,
                        }
                    }
                });
                rest
            }
            Kind::Union(union) => {
                let mut rest = Rest::Closed;
                each!(branch in union.branches => {
                    rest = match (rest, branch.merged_rest()) {
                        (only, Rest::Closed) | (Rest::Closed, only) => only,
                        _ => Rest::Open,
                    };
                });
                rest
            }
            Kind::Any => Rest::ANY,
            _ => Rest::Closed,
        }
    }

    /// The field that names a variant: its tag, or the one key of an externally tagged one.
    pub(crate) const fn first_field(&self) -> Option<&'static Field> {
        match self.kind {
            Kind::Object(Object { fields: [first, ..], .. }) => Some(first),
            _ => None,
        }
    }

    /// The value of the tag, where this is a branch of a tagged union.
    pub(crate) const fn tag(&self) -> Option<&'static Choice> {
        match self.first_field() {
            Some(Field { shape: Self { kind: Kind::Choice([choice]), .. }, .. }) => Some(choice),
            _ => None,
        }
    }

    /// The type as a compile error names it.
    pub(crate) const fn noun(&self) -> &'static str {
        match self.kind {
            Kind::Null => "a unit type",
            Kind::Boolean => "a boolean",
            Kind::Integer { .. } => "an integer",
            Kind::Number { .. } => "a float",
            Kind::String => "a string",
            Kind::Choice(_) => "a unit enum",
            Kind::Array(_) => "an array",
            Kind::Tuple(_) => "a tuple",
            Kind::Object(Object { rest: Rest::Map { .. }, .. }) => "a map",
            Kind::Object(_) => "a struct",
            Kind::Union(_) => "a union, such as an enum with data",
            Kind::Any | Kind::Unknown => "any JSON value",
            Kind::Link(_) => "a recursive type",
            Kind::Raw(_) => "given by a hand-written schema",
        }
    }
}
