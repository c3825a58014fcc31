//! Reading by shape alone, with no Rust type to build.

use std::cell::RefCell;

use serde_json::{Map, Value};

use super::{At, Decoder, Fill, Located, Node, Slot, Step, Token};
use crate::number::Num;
use crate::report::{ProblemKind, explain};
use crate::shape::{Field, JsonType, Kind, Object, Shape};

const ANY_ARRAY: &Shape = &Shape::array(&Shape::ANY);
const ANY_OBJECT: &Shape = &Shape::map(&Shape::STRING, &Shape::ANY);

impl Decoder<'_> {
    /// Checks a value and keeps nothing: a result, or a branch on trial.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn check(&mut self, at: &At<'_>) -> Option<()> {
        match at.node {
            Node::Value(value) if at.shape.plainly_takes(value) => Some(()),
            _ => self.check_by_kind(at),
        }
    }

    fn check_by_kind(&mut self, at: &At<'_>) -> Option<()> {
        if at.shape.nullable && self.takes_literal_null(at) {
            return Some(());
        }
        match at.shape.kind {
            Kind::Null => self.null(at),
            Kind::Boolean => self.boolean(at).map(drop),
            Kind::Integer { .. } => self.integer(at).map(drop),
            Kind::Number { .. } => self.float(at, Num::to_f64).map(drop),
            Kind::String => self.string(at).map(drop),
            Kind::Choice(_) => self.any_choice(at).map(drop),
            Kind::Array(_) | Kind::Tuple(_) => self.tuple(at, &[]),
            Kind::Object(_) => self.object(at, &[]),
            Kind::Union(_) => self.check_union(at),
            Kind::Link(_) => self.check(&at.resolved()),
            Kind::Raw(raw) => (raw.read)(self, at).map(drop),
            Kind::Any | Kind::Unknown => match self.container(at) {
                Some(shape) => self.check(&at.narrow(shape)),
                None => self.token(at).map(drop),
            },
        }
    }

    /// Checks a value and gives it as serde should see it: with defaults applied, repairs made,
    /// aliases resolved, and `5.0` as `5` where an integer is wanted.
    pub fn value(&mut self, at: &At<'_>) -> Option<Value> {
        if matches!(at.node, Node::Absent) || (at.shape.nullable && self.takes_literal_null(at)) {
            return Some(Value::Null);
        }
        Some(match at.shape.kind {
            Kind::Null if at.outer.is_some() => self.null(at).map(|()| Map::new())?.into(),
            Kind::Null => self.null(at)?.into(),
            Kind::Boolean => self.boolean(at)?.into(),
            Kind::Integer { .. } => serde_json::Number::from_i128(self.integer(at)?).into(),
            Kind::Number { .. } => self.number(at)?.to_json().into(),
            Kind::String => self.string(at)?.into(),
            Kind::Choice(choices) => choices[self.any_choice(at)?].name.into(),
            Kind::Array(_) | Kind::Tuple(_) => Value::Array(self.vec(at, Self::value)?),
            Kind::Object(object) => self.object_value(at, object)?.into(),
            Kind::Union(_) => {
                let (_, variant) = self.variant(at, &Located)?;
                self.value(&variant)?
            }
            Kind::Link(_) => self.value(&at.resolved())?,
            Kind::Raw(raw) => (raw.read)(self, at)?,
            Kind::Any | Kind::Unknown => match self.container(at) {
                Some(shape) => self.value(&at.narrow(shape))?,
                None => self.scalar_value(at)?,
            },
        })
    }

    /// The value that was just read from `start`, or `None` if it was not valid.
    pub(super) fn reread(&mut self, at: &At<'_>, start: usize) -> Option<Value> {
        self.trial(self.mode, |decoder| {
            decoder.seek(start);
            decoder.child_value(&at.alone(), Self::value)
        })
    }

    fn container(&mut self, at: &At<'_>) -> Option<&'static Shape> {
        match self.peek(at)? {
            _ if at.outer.is_some() => Some(ANY_OBJECT),
            JsonType::Array => Some(ANY_ARRAY),
            JsonType::Object => Some(ANY_OBJECT),
            _ => None,
        }
    }

    fn scalar_value(&mut self, at: &At<'_>) -> Option<Value> {
        Some(match self.token(at)? {
            Token::Bool(value) => value.into(),
            Token::String(text) => text.into(),
            Token::Number(number) => match number.to_json() {
                Some(number) => number.into(),
                None => return self.refuse(at, ProblemKind::OutOfRange, explain::not_held, number),
            },
            _ => Value::Null,
        })
    }

    fn object_value(&mut self, at: &At<'_>, object: Object) -> Option<Map<String, Value>> {
        let read = |decoder: &mut Decoder<'_>, at: &At<'_>, _: &mut Located| match at.node {
            Node::Absent => Some(None),
            _ => decoder.value(at).map(Some),
        };
        let slots: Vec<_> = object.fields.iter().map(|_| Slot::with(read)).collect();
        let members = RefCell::new(Map::new());
        let fills: Vec<_> = slots.iter().map(|slot| slot as &dyn Fill).collect();
        self.collect(at, &fills, &|decoder, key, value| {
            let (checked, value) = (decoder.check(key), decoder.child_value(value, Decoder::value));
            let Step::Key(key) = checked.map(|()| key.step)? else { return None };
            Some(members.borrow_mut().insert(key.to_owned(), value?).is_none())
        })?;
        let mut members = members.into_inner();
        for (field, slot) in object.fields.iter().zip(slots) {
            match (field, slot.0.filled().flatten()) {
                (Field { flatten: true, .. }, Some(Value::Object(part))) => members.extend(part),
                (_, Some(value)) => _ = members.insert(field.name.to_owned(), value),
                (_, None) => {}
            }
        }
        Some(members)
    }
}
