//! JSON text as a source. The cursor steps over punctuation and known keys; jiter parses the rest.

use std::borrow::Cow;
use std::cell::Cell;

use jiter::{Jiter, JiterError, NumberInt, Peek};
use serde_json::{Map, Number, Value};

use super::source::Source;
use crate::decode::json::borrow_from;
use crate::number::Numeral;
use crate::shape::{Field, JsonType, Object};

/// A place in JSON text. Whenever a value is to be read, it stands at that value's first byte.
pub(in crate::decode) struct Cursor<'t> {
    text: &'t str,
    position: Cell<usize>,
}

impl<'t> Cursor<'t> {
    #[inline]
    pub(in crate::decode) fn new(text: &'t str) -> Self {
        let cursor = Self { text, position: Cell::new(0) };
        cursor.next_token();
        cursor
    }

    #[inline]
    pub(in crate::decode) fn is_at_end(&self) -> bool {
        self.next_token().is_none()
    }

    #[inline]
    fn rest(&self) -> &'t [u8] {
        self.text.as_bytes().get(self.position.get()..).unwrap_or_default()
    }

    #[inline]
    fn byte(&self) -> Option<u8> {
        self.text.as_bytes().get(self.position.get()).copied()
    }

    #[inline]
    fn advance(&self, bytes: usize) {
        self.position.set(self.position.get() + bytes);
    }

    /// Steps over white space, and gives the byte after it.
    #[inline]
    fn next_token(&self) -> Option<u8> {
        loop {
            match self.byte()? {
                byte @ b'!'.. => return Some(byte),
                b' ' | b'\n' | b'\r' | b'\t' => self.advance(1),
                control => return Some(control),
            }
        }
    }

    /// Calls `visit` at the start of each element of the container that starts here.
    #[inline]
    fn elements(&self, brackets: [u8; 2], mut visit: impl FnMut() -> Option<()>) -> Option<()> {
        (self.byte()? == brackets[0]).then(|| self.advance(1))?;
        let mut next = self.next_token()?;
        while next != brackets[1] {
            visit()?;
            next = match self.next_token()? {
                b',' => {
                    self.advance(1);
                    self.next_token().filter(|next| *next != brackets[1])?
                }
                other => (other == brackets[1]).then_some(other)?,
            };
        }
        self.advance(1);
        Some(())
    }

    /// Reads a key, and moves to its value.
    fn key(&self) -> Option<Cow<'t, str>> {
        let key = self.text_string()?;
        (self.next_token()? == b':').then(|| self.advance(1))?;
        self.next_token().map(|_| key)
    }

    /// Moves to the value of `field`, whose key is known to stand here.
    #[inline]
    fn pass_key(&self, field: &Field) -> Option<()> {
        self.advance(field.spelling.len());
        self.next_token().map(drop)
    }

    #[inline]
    fn text_string(&self) -> Option<Cow<'t, str>> {
        (self.byte()? == b'"').then_some(())?;
        const HIGH_BITS: u128 = u128::from_ne_bytes([0x80; 16]);
        if self.rest().first_chunk().is_some_and(|it| u128::from_ne_bytes(*it) & HIGH_BITS != 0)
            && let Some(text) = self.unescaped_string()
        {
            return Some(text.into());
        }
        self.parse(|jiter, _| jiter.known_str().map(|text| borrow_from(self.text, text)))
    }

    /// Spares text outside ASCII the UTF-8 check that a `str` has had already, if it has no escapes.
    fn unescaped_string(&self) -> Option<&'t str> {
        let inside = self.text.get(self.position.get() + 1..)?;
        let (text, rest) = inside.split_at(memchr::memchr2(b'"', b'\\', inside.as_bytes())?);
        rest.starts_with('"').then_some(())?;
        self.parse(|jiter, _| jiter.known_bytes().map(|_| text))
    }

    #[inline]
    fn parse<T>(
        &self,
        read: impl FnOnce(&mut Jiter<'t>, Peek) -> Result<T, JiterError>,
    ) -> Option<T> {
        let mut jiter = Jiter::new(self.rest());
        let value = read(&mut jiter, Peek::new(self.byte()?)).ok()?;
        self.advance(jiter.current_index());
        Some(value)
    }
}

impl Source for &Cursor<'_> {
    #[inline]
    fn peek(&self) -> Option<JsonType> {
        Some(match self.byte()? {
            b'n' => JsonType::Null,
            b't' | b'f' => JsonType::Boolean,
            b'"' => JsonType::String,
            b'[' => JsonType::Array,
            b'{' => JsonType::Object,
            _ => JsonType::Number,
        })
    }

    #[inline]
    fn look_ahead<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.position.get();
        let answer = read(self);
        self.position.set(start);
        answer
    }

    fn skip(&mut self) -> Option<()> {
        self.parse(|jiter, peek| jiter.known_skip(peek))
    }

    #[inline]
    fn boolean(&mut self) -> Option<bool> {
        self.parse(|jiter, peek| jiter.known_bool(peek))
    }

    #[inline]
    fn integer(&mut self) -> Option<i64> {
        #[allow(
            irrefutable_let_patterns,
            reason = "another crate may turn on jiter's big integers"
        )]
        let NumberInt::Int(int) = self.parse(|jiter, peek| jiter.known_int(peek))? else {
            return None;
        };
        Some(int)
    }

    #[inline]
    fn float(&mut self) -> Option<f64> {
        self.parse(|jiter, peek| jiter.known_float(peek))
    }

    fn number(&mut self) -> Option<Number> {
        let start = self.position.get();
        self.parse(|jiter, peek| jiter.known_number_bytes(peek).map(drop))?;
        Numeral::Text(self.text.get(start..self.position.get())?).to_json()
    }

    #[inline]
    fn str(&mut self) -> Option<Cow<'_, str>> {
        self.text_string()
    }

    fn any(&mut self, levels: u8) -> Option<Value> {
        Some(match self.peek()? {
            JsonType::Null => self.skip()?.into(),
            JsonType::Boolean => self.boolean()?.into(),
            JsonType::Number => self.number()?.into(),
            JsonType::String => self.str()?.into(),
            JsonType::Array => {
                let (levels, mut items) = (levels.checked_sub(1)?, Vec::new());
                self.items(|item| item.any(levels).map(|item| items.push(item)))?;
                items.into()
            }
            JsonType::Object => {
                let (levels, mut members) = (levels.checked_sub(1)?, Map::new());
                self.entries(|key, it| {
                    members.insert(key, it.any(levels)?).is_none().then_some(())
                })?;
                members.into()
            }
        })
    }

    #[inline]
    fn items(&mut self, mut visit: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        let cursor = *self;
        cursor.elements(*b"[]", || visit(self))
    }

    #[inline]
    fn members(&mut self, mut visit: impl FnMut(&str, &mut Self) -> Option<()>) -> Option<()> {
        let cursor = *self;
        cursor.elements(*b"{}", || visit(&cursor.key()?, self))
    }

    /// Comparing the text with a field's spelling costs far less than decoding the key.
    #[inline]
    fn fields(
        &mut self,
        object: &Object,
        mut visit: impl FnMut(Result<usize, &str>, &mut Self) -> Option<()>,
    ) -> Option<()> {
        let cursor = *self;
        cursor.elements(*b"{}", || {
            let key;
            let field = match object.spelled_at(cursor.rest()) {
                Some(index) => cursor.pass_key(&object.fields[index]).map(|()| Ok(index))?,
                None => {
                    key = cursor.key()?;
                    object.position(&key).ok_or(&*key)
                }
            };
            visit(field, self)
        })
    }

    fn tag(&mut self, field: &Field) -> Option<Cow<'_, str>> {
        let (cursor, mut tag) = (*self, None);
        // Giving up ends the search, here also at the tag.
        self.look_ahead(|source| {
            cursor.elements(*b"{}", || {
                if cursor.rest().starts_with(field.spelling.as_bytes()) {
                    tag = cursor.pass_key(field).and_then(|()| cursor.text_string());
                    return None;
                }
                cursor.key().and_then(|_| source.skip())
            })
        });
        tag
    }

    fn first_key(&mut self) -> Option<Cow<'_, str>> {
        let cursor = *self;
        self.look_ahead(|_| {
            (cursor.byte()? == b'{').then(|| cursor.advance(1))?;
            cursor.next_token().and_then(|_| cursor.text_string())
        })
    }
}
