//! JSON text as a source.
//!
//! The cursor steps over what stands in the text just as it is meant: punctuation, keywords, and
//! strings without escapes. jiter parses the rest.

use std::borrow::Cow;

use jiter::{Jiter, JiterError, NumberInt, Peek};
use serde_json::{Map, Number, Value};

use super::source::{Source, copy};
use super::walk::Walk;
use crate::number::Numeral;
use crate::shape::{Field, JsonType};

/// A place in JSON text. Whenever a value is due, it stands at that value's first byte.
pub(crate) struct Cursor<'t> {
    text: &'t str,
    position: usize,
}

impl<'t> Cursor<'t> {
    #[inline]
    pub(crate) fn new(text: &'t str) -> Self {
        let mut cursor = Self { text, position: 0 };
        cursor.next_token();
        cursor
    }

    #[inline]
    pub(crate) fn is_at_end(&mut self) -> bool {
        self.next_token().is_none()
    }

    #[inline]
    fn rest(&self) -> &'t [u8] {
        self.text.as_bytes().get(self.position..).unwrap_or_default()
    }

    #[inline]
    fn byte(&self) -> Option<u8> {
        self.text.as_bytes().get(self.position).copied()
    }

    /// Steps over `token`, if it stands here.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn takes(&mut self, token: &str) -> bool {
        let stands_here = self.rest().starts_with(token.as_bytes());
        if stands_here {
            self.position += token.len();
        }
        stands_here
    }

    /// Steps over white space, and gives the byte after it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_token(&mut self) -> Option<u8> {
        if let byte @ b'!'.. = self.byte()? { Some(byte) } else { self.token_after_space() }
    }

    #[inline]
    fn token_after_space(&mut self) -> Option<u8> {
        loop {
            match self.byte()? {
                byte @ b'!'.. => return Some(byte),
                b' ' | b'\n' | b'\r' | b'\t' => self.position += 1,
                control => return Some(control),
            }
        }
    }

    /// Calls `visit` at the start of each element of the container that starts here.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn elements(
        &mut self,
        [open, close]: [u8; 2],
        mut visit: impl FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        (self.byte()? == open).then(|| self.position += 1)?;
        let mut next = self.next_token()?;
        if next != close {
            loop {
                visit(self)?;
                next = self.next_token()?;
                if next != b',' {
                    break;
                }
                self.position += 1;
                self.next_token()?;
            }
        }
        (next == close).then(|| self.position += 1)
    }

    /// Reads a key, and moves to its value.
    fn key(&mut self) -> Option<Cow<'t, str>> {
        let key = self.any_string()?;
        (self.next_token()? == b':').then(|| self.position += 1)?;
        self.next_token().map(|_| key)
    }

    #[inline]
    fn any_string(&mut self) -> Option<Cow<'t, str>> {
        self.verbatim_string().map(Cow::from).or_else(|| self.escaped_string().map(Cow::from))
    }

    /// The string that starts here, if it needs no decoding. Otherwise nothing is consumed.
    #[inline(never)]
    fn verbatim_string(&mut self) -> Option<&'t str> {
        let inside = self.text.get(self.position..)?.strip_prefix('"')?;
        let length = verbatim_length(inside.as_bytes());
        (*inside.as_bytes().get(length)? == b'"').then(|| self.position += length + 2)?;
        inside.get(..length)
    }

    #[inline(never)]
    fn escaped_string(&mut self) -> Option<String> {
        (self.byte()? == b'"').then_some(())?;
        self.parse(|jiter, _| jiter.known_str().map(str::to_owned))
    }

    #[inline]
    fn parse<T>(
        &mut self,
        read: impl FnOnce(&mut Jiter<'t>, Peek) -> Result<T, JiterError>,
    ) -> Option<T> {
        let mut jiter = Jiter::new(self.rest());
        let value = read(&mut jiter, Peek::new(self.byte()?)).ok()?;
        self.position += jiter.current_index();
        Some(value)
    }
}

/// How many bytes come before the first quote, backslash or control character.
#[inline]
fn verbatim_length(bytes: &[u8]) -> usize {
    const ONES: u64 = u64::from_ne_bytes([1; 8]);
    // Eight bytes at a time. The lowest byte that is below `limit` gets its high bit set.
    let below = |word: u64, limit: u8| word.wrapping_sub(ONES * u64::from(limit)) & !word;
    let (words, tail) = bytes.as_chunks();
    for (index, word) in words.iter().map(|word| u64::from_le_bytes(*word)).enumerate() {
        let equal_to = |byte: u8| below(word ^ (ONES * u64::from(byte)), 1);
        let found = (equal_to(b'"') | equal_to(b'\\') | below(word, b' ')) & (ONES << 7);
        if found != 0 {
            return 8 * index + found.trailing_zeros() as usize / 8;
        }
    }
    8 * words.len() + tail.iter().take_while(|byte| !matches!(byte, b'"' | b'\\' | ..b' ')).count()
}

impl Source for Cursor<'_> {
    const MAY_REPEAT_KEYS: bool = true;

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
    fn is_null(&self) -> bool {
        self.byte() == Some(b'n')
    }

    #[inline]
    fn position(&self) -> usize {
        self.position
    }

    #[inline]
    fn rewind(&mut self, position: usize) {
        self.position = position;
    }

    #[inline(never)]
    fn skip(&mut self) -> Option<()> {
        match self.byte()? {
            b'"' if self.verbatim_string().is_some() => Some(()),
            b'0'..=b'9' => self.parse(|jiter, peek| jiter.known_number_bytes(peek).map(drop)),
            _ => self.parse(|jiter, peek| jiter.known_skip(peek)),
        }
    }

    fn boolean(&mut self) -> Option<bool> {
        if self.takes("true") { Some(true) } else { self.takes("false").then_some(false) }
    }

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
        let start = self.position;
        self.parse(|jiter, peek| jiter.known_number_bytes(peek).map(drop))?;
        Numeral::Text(self.text.get(start..self.position)?).to_json()
    }

    #[inline]
    fn str(&mut self) -> Option<Cow<'_, str>> {
        self.any_string()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn string(&mut self, test: impl FnOnce(&str) -> bool) -> Option<String> {
        match self.verbatim_string() {
            Some(text) => test(text).then(|| copy(text).into_string()),
            None => self.escaped_string().filter(|text| test(text)),
        }
    }

    fn any(&mut self, walk: Walk) -> Option<Value> {
        walk.levels()?;
        Some(match self.peek()? {
            JsonType::Null => self.skip()?.into(),
            JsonType::Boolean => self.boolean()?.into(),
            JsonType::Number => self.number()?.into(),
            JsonType::String => self.str()?.into(),
            JsonType::Array => {
                let (inside, mut items) = (walk.inside()?, Vec::new());
                self.items(|item| item.any(inside).map(|item| items.push(item)))?;
                items.into()
            }
            JsonType::Object => {
                let (inside, mut members) = (walk.inside()?, Map::new());
                self.entries(|key, it| {
                    members.insert(key, it.any(inside)?).is_none().then_some(())
                })?;
                members.into()
            }
        })
    }

    #[inline]
    fn items(&mut self, visit: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        self.elements(*b"[]", visit)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn members(&mut self, mut visit: impl FnMut(&str, &mut Self) -> Option<()>) -> Option<()> {
        self.elements(
            *b"{}",
            #[cfg_attr(not(debug_assertions), inline(always))]
            |cursor| visit("", cursor),
        )
    }

    /// Comparing the text with a field's spelling costs far less than decoding the key.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn takes_key(&mut self, _: &str, field: &Field) -> bool {
        let stands_here = !field.is_flattened() && self.takes(field.spelling);
        if stands_here {
            self.next_token();
        }
        stands_here
    }

    #[inline]
    fn read_key<'k>(&mut self, _: &'k str) -> Option<&'k str>
    where
        Self: 'k,
    {
        let key = self.verbatim_string()?;
        self.takes(":").then(|| self.next_token())?.map(|_| key)
    }

    #[inline]
    fn entries(&mut self, mut visit: impl FnMut(String, &mut Self) -> Option<()>) -> Option<()> {
        self.elements(*b"{}", |cursor| visit(cursor.key()?.into_owned(), cursor))
    }

    fn tag(&mut self, field: &Field) -> Option<Cow<'_, str>> {
        let mut tag = None;
        // Giving up ends the search, here also at the tag.
        Self { ..*self }.elements(*b"{}", |ahead| {
            if ahead.takes_key("", field) {
                tag = ahead.any_string();
                return None;
            }
            ahead.key().and_then(|_| ahead.skip())
        });
        tag
    }

    fn first_key(&mut self) -> Option<Cow<'_, str>> {
        let mut ahead = Self { ..*self };
        ahead.takes("{").then(|| ahead.next_token())??;
        ahead.any_string()
    }
}

#[cfg(test)]
mod tests {
    use super::verbatim_length;

    #[test]
    fn a_verbatim_string_ends_at_the_first_special_byte_wherever_that_stands() {
        for byte in 0..=u8::MAX {
            for at in 0..20 {
                let mut text = [b'!', 0xff, b']', b' ', b'#'].repeat(4);
                text[at] = byte;
                let is_special = byte < b' ' || byte == b'"' || byte == b'\\';
                assert_eq!(
                    verbatim_length(&text),
                    if is_special { at } else { 20 },
                    "{byte} at {at}"
                );
            }
        }
    }
}
