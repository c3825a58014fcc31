//! Reading by shape alone, with no Rust type to build.

use std::cell::RefCell;

use serde_json::{Map, Number, Value};

use super::Decoder;
use super::object::Half;
use super::untagged::Chosen;
use crate::decode::json::Json;
use crate::report::{Step, Violation};
use crate::shape::{BrokenRule, Kind, Object, Selector, Shape, Union};

/// What [`Decoder::normalised`] does about an absent argument that has a published default.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::decode) enum Defaults {
    Apply,
    Omit,
}

impl Decoder<'_> {
    /// Checks a value and keeps nothing: a result, or a variant on trial.
    pub(in crate::decode) fn check(&self) -> Option<()> {
        match self.shape().kind {
            _ if self.is_none() => Some(()),
            Kind::Null => self.null(),
            Kind::Boolean => self.boolean().map(drop),
            Kind::Integer { .. } => self.integer().map(drop),
            Kind::Number { .. } => self.float().map(drop),
            Kind::String => self.string().map(drop),
            Kind::Choice(_) => self.choice().map(drop),
            Kind::Array(_) | Kind::Tuple(_) => self.array(&mut |item| item.check()),
            Kind::Object(_) => self.object(
                &mut |_, field| {
                    if self.filled_in(field) { Some(()) } else { field.without_function().check() }
                },
                &mut |_, half| half.check(),
            ),
            Kind::Union(Union { selector: Selector::First, branches }) => {
                match self.by_trial(branches)? {
                    // Its trial has checked it. To do so again would cost a pass for each level.
                    Chosen::First(_) => Some(()),
                    Chosen::Only(index) => self.narrowed(&branches[index]).check(),
                }
            }
            Kind::Union(_) => self.narrowed(self.shape().part(self.select()?)).check(),
            Kind::Link(link) => self.narrowed(link.target()).check(),
            Kind::Raw(_) => self.normalised(Defaults::Omit).map(drop),
            Kind::Any | Kind::Unknown => match self.container() {
                Some(shape) => self.narrowed(shape).check(),
                None => Some(()),
            },
        }
    }

    /// The value as serde code should see it: with repairs made, aliases resolved, dropped keys
    /// gone, and `5.0` as `5` where an integer is wanted.
    ///
    /// It does not test an array's own rules, so the value must have been checked if there are any.
    pub(in crate::decode) fn normalised(&self, defaults: Defaults) -> Option<Value> {
        Some(match &self.shape().kind {
            _ if self.is_none() => Value::Null,
            Kind::Null if self.flattened.is_some() => Map::new().into(),
            Kind::Null => self.null()?.into(),
            Kind::Boolean => self.boolean()?.into(),
            Kind::Integer { .. } => Number::from_i128(self.integer()?).into(),
            Kind::Number { .. } => self.float().and_then(|_| self.scalar_to_json())?,
            Kind::String => self.string()?.into(),
            Kind::Choice(choices) => choices[self.choice()?].name.into(),
            Kind::Array(_) | Kind::Tuple(_) => {
                let mut items = Vec::new();
                self.each_item(&mut |_, item| item.normalised(defaults).map(|it| items.push(it)))?;
                items.into()
            }
            Kind::Object(object) => self.object_to_json(object, defaults)?.into(),
            Kind::Union(_) => {
                self.narrowed(self.shape().part(self.select()?)).normalised(defaults)?
            }
            Kind::Link(link) => self.narrowed(link.target()).normalised(defaults)?,
            #[cfg(feature = "raw-schema")]
            Kind::Raw(raw) => self.by_schema((raw.compiled)())?,
            _ => match self.container() {
                Some(shape) => self.narrowed(shape).normalised(defaults)?,
                None => self.scalar_to_json()?,
            },
        })
    }

    fn is_none(&self) -> bool {
        self.is_absent() || (self.shape().nullable && matches!(self.json, Json::Null))
    }

    /// Whether `field` holds a default, rather than something that was sent with this object.
    fn filled_in(&self, field: &Decoder<'_>) -> bool {
        field.origin != self.origin
    }

    /// The shape that takes an array or an object of anything, if the value is one.
    fn container(&self) -> Option<&'static Shape> {
        match self.json {
            Json::Array(..) => Some(Shape::ANY_ARRAY),
            Json::Object(..) => Some(Shape::ANY_OBJECT),
            _ => None,
        }
    }

    fn scalar_to_json(&self) -> Option<Value> {
        match self.json {
            Json::Bool(value) => Some((*value).into()),
            Json::String(text) => Some((**text).into()),
            Json::Number(numeral) => numeral
                .to_json()
                .map(Value::Number)
                .or_else(|| self.refuse(Violation::Broken(BrokenRule::TypeRange, self.json.got()))),
            _ => Some(Value::Null),
        }
    }

    fn object_to_json(&self, object: &Object, defaults: Defaults) -> Option<Map<String, Value>> {
        let (members, mut key) = (RefCell::new(Map::new()), None);
        let mut read_field = |index: usize, decoder: &Decoder<'_>| {
            if decoder.is_absent() || (defaults == Defaults::Omit && self.filled_in(decoder)) {
                return Some(());
            }
            match (&object.fields[index], decoder.without_function().normalised(defaults)?) {
                (field, Value::Object(part)) if field.is_flattened() => {
                    members.borrow_mut().extend(part)
                }
                (field, value) => _ = members.borrow_mut().insert(field.name.to_owned(), value),
            }
            Some(())
        };
        self.object(&mut read_field, &mut |half, decoder| match half {
            Half::Key => {
                key = decoder.key_to_json();
                key.as_ref().map(drop)
            }
            Half::Value => {
                let value = decoder.normalised(defaults)?;
                let earlier = members.borrow_mut().insert(key.take()?, value);
                earlier.map_or(Some(()), |_| decoder.repeated())
            }
        })?;
        Some(members.into_inner())
    }

    fn key_to_json(&self) -> Option<String> {
        match (self.normalised(Defaults::Omit)?, self.location.step) {
            (Value::String(name), _) => Some(name),
            (_, Step::Key(digits)) => Some(digits.to_owned()),
            _ => None,
        }
    }
}
