//! JSON text and `serde_json::Value` behind one set of operations.

use std::borrow::Cow;

use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType, NumberAny, NumberInt, Peek};
use serde_json::Value;

use super::{At, Decoder, Node};
use crate::limits;
use crate::number::Num;
use crate::report::ProblemKind;
use crate::shape::JsonType;

/// A scalar, which has been consumed, or the start of a container, which has not.
pub(crate) enum Token<'a> {
    Null,
    Bool(bool),
    Number(Num),
    String(Cow<'a, str>),
    Array,
    Object,
}

/// The rest of an array.
pub(super) enum Items<'a> {
    Text { started: bool },
    Value(std::slice::Iter<'a, Value>),
}

/// The rest of an object.
pub(super) enum Members<'a> {
    Text { started: bool },
    Value(serde_json::map::Iter<'a>),
}

impl<'t> Decoder<'t> {
    #[inline]
    pub(crate) fn position(&self) -> usize {
        self.cursor.position()
    }

    #[inline]
    pub(crate) fn seek(&mut self, position: usize) {
        if position != self.position() {
            self.cursor.seek(position);
        }
    }

    /// The type of the value, without consuming it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn peek(&mut self, at: &At<'_>) -> Option<JsonType> {
        Some(match at.node {
            Node::Text => match self.parse(Jiter::peek)? {
                Peek::Null => JsonType::Null,
                Peek::True | Peek::False => JsonType::Boolean,
                Peek::String => JsonType::String,
                Peek::Array => JsonType::Array,
                Peek::Object => JsonType::Object,
                _ => JsonType::Number,
            },
            Node::Value(Value::Null) | Node::Absent => JsonType::Null,
            Node::Value(Value::Bool(_)) => JsonType::Boolean,
            Node::Value(Value::Number(_)) => JsonType::Number,
            Node::Value(Value::String(_)) | Node::Str(_) => JsonType::String,
            Node::Value(Value::Array(_)) => JsonType::Array,
            Node::Value(Value::Object(_)) => JsonType::Object,
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn token<'r>(&mut self, at: &At<'r>) -> Option<Token<'r>>
    where
        't: 'r,
    {
        Some(match at.node {
            Node::Text => return self.text_token(),
            Node::Value(Value::Null) | Node::Absent => Token::Null,
            Node::Value(Value::Bool(value)) => Token::Bool(*value),
            Node::Value(Value::Number(number)) => Token::Number(Num::from_json(number)),
            Node::Value(Value::String(text)) => Token::String(Cow::Borrowed(text)),
            Node::Str(text) => Token::String(Cow::Borrowed(text)),
            Node::Value(Value::Array(_)) => Token::Array,
            Node::Value(Value::Object(_)) => Token::Object,
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn text_token(&mut self) -> Option<Token<'t>> {
        Some(match self.parse(Jiter::peek)? {
            Peek::Array => Token::Array,
            Peek::Object => Token::Object,
            Peek::String => Token::String(self.text_string()?),
            Peek::Null => self.parse(Jiter::known_null).map(|()| Token::Null)?,
            peek @ (Peek::True | Peek::False) => {
                Token::Bool(self.parse(|parser| parser.known_bool(peek))?)
            }
            peek => Token::Number(self.text_number(peek)?),
        })
    }

    /// As serde_json reads it: an integer where 64 bits hold it, and a float otherwise.
    fn text_number(&mut self, peek: Peek) -> Option<Num> {
        let start = self.position();
        match self.cursor.parser.known_number(peek) {
            Ok(NumberAny::Int(NumberInt::Int(int))) => return Some(Num::Int(int.into())),
            Ok(NumberAny::Float(float)) => return Some(Num::Float(float)),
            _ => self.seek(start),
        }
        let float = self.parse(|parser| parser.known_float(peek))?;
        let int = self.cursor.since(start).parse().ok();
        let held = int.filter(|int| (i64::MIN.into()..=u64::MAX.into()).contains(int));
        Some(held.map_or(Num::Float(float), Num::Int))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn text_string(&mut self) -> Option<Cow<'t, str>> {
        let string = self.cursor.string();
        self.parsed(string)
    }

    /// Consumes a value without looking at it.
    pub(super) fn skip(&mut self, at: &At<'_>) {
        if matches!(at.node, Node::Text) && !self.stopped {
            self.parse(Jiter::next_skip);
        }
    }

    /// Consumes a null, if that is what comes next.
    #[inline]
    pub(super) fn takes_literal_null(&mut self, at: &At<'_>) -> bool {
        let is_null = self.peek(at) == Some(JsonType::Null);
        if is_null {
            self.skip(at);
        }
        is_null
    }

    #[inline]
    pub(super) fn items<'a>(&mut self, at: &At<'a>) -> Option<Items<'a>> {
        self.enter(at, JsonType::Array)?;
        Some(match at.node {
            Node::Value(Value::Array(items)) => Items::Value(items.iter()),
            _ => Items::Text { started: false },
        })
    }

    /// `None` at the end of the array, and also after malformed text, which stops the pass.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn next_item<'a>(&mut self, items: &mut Items<'a>) -> Option<Node<'a>> {
        match items {
            Items::Value(items) => items.next().map(Node::Value),
            Items::Text { started } => {
                let next = match std::mem::replace(started, true) {
                    true => self.parse(Jiter::array_step),
                    false => self.parse(Jiter::known_array),
                };
                next?.map(|_| Node::Text)
            }
        }
    }

    #[inline]
    pub(super) fn members<'a>(&mut self, at: &At<'a>) -> Option<Members<'a>> {
        self.enter(at, JsonType::Object)?;
        Some(match at.node {
            Node::Value(Value::Object(members)) => Members::Value(members.iter()),
            _ => Members::Text { started: false },
        })
    }

    /// `None` at the end of the object, and also after malformed text, which stops the pass.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn next_member<'r>(
        &mut self,
        members: &mut Members<'r>,
    ) -> Option<(Cow<'r, str>, Node<'r>)>
    where
        't: 'r,
    {
        match members {
            Members::Value(members) => {
                members.next().map(|(key, value)| (Cow::Borrowed(key.as_str()), Node::Value(value)))
            }
            Members::Text { started } => {
                let key = self.cursor.key(std::mem::replace(started, true));
                Some((self.parsed(key)??, Node::Text))
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn enter(&mut self, at: &At<'_>, container: JsonType) -> Option<()> {
        if self.peek(at)? != container {
            self.wrong_type(at)
        } else if at.depth >= limits::NESTING {
            self.too_deep()
        } else {
            Some(())
        }
    }

    #[cold]
    fn too_deep<T>(&mut self) -> Option<T> {
        let message = "nested more than 128 levels deep; send a flatter value".to_owned();
        self.abort(ProblemKind::Limit, message)
    }

    /// Checks that nothing follows the value.
    pub(super) fn finish(&mut self) {
        if !self.stopped {
            self.parse(Jiter::finish);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn parse<T>(
        &mut self,
        step: impl FnOnce(&mut Jiter<'t>) -> Result<T, JiterError>,
    ) -> Option<T> {
        let result = step(&mut self.cursor.parser);
        self.parsed(result)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn parsed<T>(&mut self, result: Result<T, JiterError>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.malformed(error);
                None
            }
        }
    }

    #[cold]
    fn malformed(&mut self, error: JiterError) -> Option<()> {
        if let JiterErrorType::JsonError(JsonErrorType::RecursionLimitExceeded) = error.error_type {
            return self.too_deep();
        }
        let place = self.cursor.place_of(&error);
        let message = format!("not valid JSON: {} at {place}", error.error_type);
        self.abort(ProblemKind::Syntax, message)
    }
}
