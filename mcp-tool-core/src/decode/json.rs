//! The tree that the reference decoder reads, made from text, from a `Value` or from a default.
//!
//! A `serde_json::Value` would lose the order of the keys, and hide a repeated one.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::collections::HashSet;

use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType, Peek};
use serde_json::Value;

use super::Mode;
use crate::limits;
use crate::number::Numeral;
use crate::report::{Got, Violation};
use crate::shape::JsonType;

/// A container below the nesting limit is left empty. The decoder refuses to enter it.
pub(super) enum Json<'a> {
    /// An optional argument that was left out.
    Absent,
    Null,
    Bool(bool),
    Number(Numeral<'a>),
    String(Cow<'a, str>),
    Array(Box<[Json<'a>]>, Verdicts),
    Object(Box<[Member<'a>]>, Verdicts),
}

pub(super) struct Member<'a> {
    pub(super) key: Cow<'a, str>,
    pub(super) value: Json<'a>,
    /// An earlier member of the object has the same key.
    pub(super) is_repeat: bool,
}

impl<'a> Json<'a> {
    /// `depth` is the number of containers that enclose the value.
    pub(super) fn from_value(value: &'a Value, depth: u8) -> Self {
        let room = if depth < limits::NESTING { usize::MAX } else { 0 };
        let child = |value| Self::from_value(value, depth + 1);
        match value {
            Value::Null => Self::Null,
            Value::Bool(value) => Self::Bool(*value),
            Value::Number(number) => Self::Number(Numeral::Parsed(number)),
            Value::String(text) => Self::String(text.into()),
            Value::Array(items) => {
                Self::Array(items.iter().take(room).map(child).collect(), Verdicts::default())
            }
            Value::Object(members) => {
                let mut own = Vec::with_capacity(members.len().min(room));
                for (key, value) in members.iter().take(room) {
                    own.push(Member { key: key.into(), value: child(value), is_repeat: false });
                }
                Self::Object(own.into(), Verdicts::default())
            }
        }
    }

    pub(super) fn from_text(text: &'a str, depth: u8) -> Result<Self, Violation<'static>> {
        let mut parser = Parser { text, jiter: Jiter::new(text.as_bytes()) };
        let parsed = parser.value(depth).and_then(|json| parser.jiter.finish().map(|()| json));
        parsed.map_err(|error| match error.error_type {
            JiterErrorType::JsonError(JsonErrorType::RecursionLimitExceeded) => Violation::TooDeep,
            reason => {
                let place = parser.jiter.error_position(error.index);
                Violation::Syntax(format!("{reason} at {place}"))
            }
        })
    }

    pub(super) fn json_type(&self) -> JsonType {
        match self {
            Self::Absent | Self::Null => JsonType::Null,
            Self::Bool(_) => JsonType::Boolean,
            Self::Number(_) => JsonType::Number,
            Self::String(_) => JsonType::String,
            Self::Array(..) => JsonType::Array,
            Self::Object(..) => JsonType::Object,
        }
    }

    /// As much of the value as an error may quote.
    pub(super) fn got(&self) -> Got<'_> {
        match self {
            Self::Absent | Self::Null => Got::Null,
            Self::Bool(value) => Got::Bool(*value),
            Self::Number(numeral) => Got::Number(*numeral),
            Self::String(text) => Got::String(text),
            Self::Array(..) => Got::Array,
            Self::Object(..) => Got::Object,
        }
    }

    /// A scalar has none, since it is quick to try again.
    pub(super) fn verdicts(&self) -> Option<&Verdicts> {
        match self {
            Self::Array(_, verdicts) | Self::Object(_, verdicts) => Some(verdicts),
            _ => None,
        }
    }
}

struct Parser<'a> {
    text: &'a str,
    jiter: Jiter<'a>,
}

impl<'a> Parser<'a> {
    fn value(&mut self, depth: u8) -> Result<Json<'a>, JiterError> {
        Ok(match self.jiter.peek()? {
            Peek::Null => self.jiter.known_null().map(|()| Json::Null)?,
            peek @ (Peek::True | Peek::False) => Json::Bool(self.jiter.known_bool(peek)?),
            Peek::String => Json::String(borrow_from(self.text, self.jiter.known_str()?)),
            Peek::Array => Json::Array(self.items(depth)?.into(), Verdicts::default()),
            Peek::Object => Json::Object(self.members(depth)?.into(), Verdicts::default()),
            peek => {
                let start = self.jiter.current_index();
                self.jiter.known_number_bytes(peek)?;
                Json::Number(Numeral::Text(&self.text[start..self.jiter.current_index()]))
            }
        })
    }

    fn items(&mut self, depth: u8) -> Result<Vec<Json<'a>>, JiterError> {
        let mut items = Vec::new();
        if depth >= limits::NESTING {
            return self.jiter.next_skip().map(|()| items);
        }
        let mut next = self.jiter.known_array()?;
        while next.is_some() {
            items.push(self.value(depth + 1)?);
            next = self.jiter.array_step()?;
        }
        Ok(items)
    }

    fn members(&mut self, depth: u8) -> Result<Vec<Member<'a>>, JiterError> {
        let mut members = Vec::new();
        if depth >= limits::NESTING {
            return self.jiter.next_skip().map(|()| members);
        }
        let mut next = self.jiter.known_object()?;
        while let Some(key) = next {
            let key = borrow_from(self.text, key);
            members.push(Member { key, value: self.value(depth + 1)?, is_repeat: false });
            next = self.jiter.next_key()?;
        }
        mark_repeats(&mut members);
        Ok(members)
    }
}

fn mark_repeats(members: &mut [Member<'_>]) {
    // Comparing a few keys in pairs is quicker than hashing them.
    if members.len() <= 16 {
        for index in 1..members.len() {
            members[index].is_repeat =
                members[..index].iter().any(|it| it.key == members[index].key);
        }
    } else {
        let mut seen = HashSet::with_hasher(foldhash::fast::RandomState::default());
        for Member { key, is_repeat, .. } in members {
            *is_repeat = !seen.insert(&**key);
        }
    }
}

/// Borrows `part` from `text` if it lies there, as a string without escapes does.
fn borrow_from<'t>(text: &'t str, part: &str) -> Cow<'t, str> {
    let start = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
    match text.get(start..start.wrapping_add(part.len())) {
        Some(same) => Cow::Borrowed(same),
        None => Cow::Owned(part.to_owned()),
    }
}

/// Which variants of untagged enums one container has been found to fit.
///
/// Without these, a recursive enum would take exponential time. They are kept in the container
/// itself, so that one value's verdict can never be taken for another's.
#[derive(Default)]
pub(super) struct Verdicts(OnceCell<Box<RefCell<Answers>>>);

type Answers = Vec<(Question, Verdict)>;

/// The index of the variant, if one fits.
pub(super) type Verdict = Option<usize>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Question {
    /// Which is the first variant whose schema accepts the value? The enum is known by the address
    /// of its shape's branches.
    Schema(usize, Mode),
    /// Which other variant takes the value, since the author's code refused that first one? The
    /// enum is known by its name, as two types can share a shape.
    Code(&'static str, Mode),
}

impl Verdicts {
    pub(super) fn get(&self, question: Question) -> Option<Verdict> {
        let known = self.0.get()?.borrow();
        known.iter().find(|(asked, _)| *asked == question).map(|(_, verdict)| *verdict)
    }

    pub(super) fn insert(&self, question: Question, verdict: Verdict) {
        self.0.get_or_init(Box::default).borrow_mut().push((question, verdict));
    }
}
