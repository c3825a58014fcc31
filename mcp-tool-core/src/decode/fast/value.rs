//! A `Value` as a source. A lent one has its strings copied, and an owned one gives them up.

use std::borrow::Cow;
use std::mem::take;

use serde_json::{Number, Value};

use super::source::Source;
use crate::shape::{Field, JsonType};

/// The methods that only look.
macro_rules! looking {
    () => {
        #[inline]
        fn peek(&self) -> Option<JsonType> {
            Some(match self {
                Value::Null => JsonType::Null,
                Value::Bool(_) => JsonType::Boolean,
                Value::Number(_) => JsonType::Number,
                Value::String(_) => JsonType::String,
                Value::Array(_) => JsonType::Array,
                Value::Object(_) => JsonType::Object,
            })
        }

        #[inline]
        fn boolean(&mut self) -> Option<bool> {
            if let Value::Bool(value) = self { Some(*value) } else { None }
        }

        #[inline]
        fn integer(&mut self) -> Option<i64> {
            if let Value::Number(number) = self { number.as_i64() } else { None }
        }

        #[inline]
        fn float(&mut self) -> Option<f64> {
            if let Value::Number(number) = self { number.as_f64() } else { None }
        }

        fn number(&mut self) -> Option<Number> {
            self.as_number().cloned()
        }

        #[inline]
        fn str(&mut self) -> Option<Cow<'_, str>> {
            if let Value::String(text) = self { Some(text.as_str().into()) } else { None }
        }

        #[inline]
        fn len_hint(&self) -> usize {
            match self {
                Value::Array(items) => items.len(),
                Value::Object(members) => members.len(),
                _ => 0,
            }
        }

        fn tag(&mut self, field: &Field) -> Option<Cow<'_, str>> {
            self.get(field.name)?.as_str().map(Cow::from)
        }

        fn first_key(&mut self) -> Option<Cow<'_, str>> {
            self.as_object()?.keys().next().map(Cow::from)
        }
    };
}

impl Source for &Value {
    looking!();

    fn any(&mut self, levels: u8) -> Option<Value> {
        is_within(self, levels).then(|| self.clone())
    }

    #[inline]
    fn items(&mut self, mut visit: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        let Value::Array(items) = self else { return None };
        items.iter().try_for_each(|mut item| visit(&mut item))
    }

    #[inline]
    fn members(&mut self, mut visit: impl FnMut(&str, &mut Self) -> Option<()>) -> Option<()> {
        let Value::Object(members) = self else { return None };
        members.iter().try_for_each(|(key, mut value)| visit(key, &mut value))
    }
}

impl Source for Value {
    const IS_CHECKED: bool = true;

    looking!();

    #[inline]
    fn string(&mut self, _: impl FnOnce(&str) -> bool) -> Option<String> {
        if let Self::String(text) = self { Some(take(text)) } else { None }
    }

    fn any(&mut self, _: u8) -> Option<Value> {
        Some(self.take())
    }

    #[inline]
    fn items(&mut self, visit: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        let Self::Array(items) = self else { return None };
        items.iter_mut().try_for_each(visit)
    }

    #[inline]
    fn members(&mut self, mut visit: impl FnMut(&str, &mut Self) -> Option<()>) -> Option<()> {
        let Self::Object(members) = self else { return None };
        members.iter_mut().try_for_each(|(key, value)| visit(key, value))
    }

    #[inline]
    fn entries(&mut self, mut visit: impl FnMut(String, &mut Self) -> Option<()>) -> Option<()> {
        take(self.as_object_mut()?)
            .into_iter()
            .try_for_each(|(key, mut value)| visit(key, &mut value))
    }
}

/// Whether `value` has no more than `levels` levels of containers.
pub(super) fn is_within(value: &Value, levels: u8) -> bool {
    match value {
        Value::Array(items) => levels > 0 && items.iter().all(|item| is_within(item, levels - 1)),
        Value::Object(members) => {
            levels > 0 && members.values().all(|it| is_within(it, levels - 1))
        }
        _ => true,
    }
}
