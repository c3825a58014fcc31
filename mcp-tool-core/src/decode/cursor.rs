//! A place in JSON text. jiter does the parsing.

use std::borrow::Cow;

use jiter::{Jiter, JiterError, LinePosition, NumberInt, Peek};

use crate::shape::{Field, Object};

/// A parser that can move back, since a tag may come last.
pub(super) struct Cursor<'t> {
    text: &'t str,
    /// Where in `text` the parser's input starts.
    base: usize,
    pub(super) parser: Jiter<'t>,
}

impl<'t> Cursor<'t> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new(text: &'t str) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        Self { text, base: 0, parser: Jiter::new(text.as_bytes()) }
    }

    #[inline]
    pub(super) fn position(&self) -> usize {
        self.base + self.parser.current_index()
    }

    #[inline]
    pub(super) fn seek(&mut self, position: usize) {
        let rest = &self.text.as_bytes()[position..];
        let tape = std::mem::replace(&mut self.parser, Jiter::new(rest)).into_tape();
        self.parser = Jiter::with_tape(rest, tape);
        self.base = position;
    }

    /// The text from `start` to here.
    pub(super) fn since(&self, start: usize) -> &'t str {
        &self.text[start..self.position()]
    }

    pub(super) fn place_of(&self, error: &JiterError) -> LinePosition {
        LinePosition::find(self.text.as_bytes(), self.base + error.index)
    }

    /// Steps over the next key if it is spelled just as `field` opens: `,"key":`.
    ///
    /// Minified text mostly is, and this comparison costs far less than decoding the key.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn takes_key(&mut self, field: Option<&Field>, started: bool) -> bool {
        match (field, self.after_separator(started)) {
            (Some(field), Some(rest)) if field.opens(rest) => {
                self.seek(self.position() + field.opening.len());
                true
            }
            _ => false,
        }
    }

    /// Likewise for any field of `object`, also after white space. Gives the field's index.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn takes_any_key(&mut self, object: &Object, started: bool) -> Option<usize> {
        let start = self.position();
        self.after_separator(started)?;
        self.seek(start + 1);
        let index = match self.parser.peek() {
            Ok(Peek::String) => object.opened_by(&self.text.as_bytes()[self.position()..]),
            _ => None,
        };
        self.seek(
            index.map_or(start, |index| self.position() + object.fields[index].opening.len() - 1),
        );
        index
    }

    /// The text after the brace that is here or, once the object has `started`, after the comma.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn after_separator(&self, started: bool) -> Option<&'t [u8]> {
        let (separator, rest) = self.text.as_bytes()[self.position()..].split_first()?;
        (!started || *separator == b',').then_some(rest)
    }

    /// Moves to the value of `field` in the object that starts here, if its key is plainly spelled.
    pub(super) fn finds_key(&mut self, field: &Field) -> bool {
        if self.takes_key(Some(field), false) {
            return true;
        }
        let start = self.position();
        let mut next = self.parser.next_object_bytes();
        while let Ok(Some(key)) = next {
            if field.is_spelled(key) {
                return true;
            }
            if self.parser.next_skip().is_err() {
                break;
            }
            next = self.parser.next_key_bytes();
        }
        self.seek(start);
        false
    }

    #[inline]
    pub(super) fn is_at_null(&mut self) -> bool {
        matches!(self.parser.peek(), Ok(Peek::Null))
    }

    /// The next key of an object, or `None` at its end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn key(&mut self, started: bool) -> Result<Option<Cow<'t, str>>, JiterError> {
        let key = if started { self.parser.next_key() } else { self.parser.known_object() };
        Ok(key?.map(|key| borrow(self.text, key)))
    }

    /// The string that starts here.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn string(&mut self) -> Result<Cow<'t, str>, JiterError> {
        const HIGH_BITS: u128 = u128::from_ne_bytes([0x80; 16]);
        let start = self.text.as_bytes()[self.position()..].first_chunk();
        if start.is_some_and(|start| u128::from_ne_bytes(*start) & HIGH_BITS != 0)
            && let Some(text) = self.unescaped_string()?
        {
            return Ok(Cow::Borrowed(text));
        }
        Ok(borrow(self.text, self.parser.known_str()?))
    }

    /// Spares text outside ASCII the UTF-8 check that a `str` has had already, if it has no escapes.
    fn unescaped_string(&mut self) -> Result<Option<&'t str>, JiterError> {
        let rest = &self.text[self.position() + 1..];
        match memchr::memchr2(b'"', b'\\', rest.as_bytes()) {
            Some(end) if rest.as_bytes()[end] == b'"' => {
                self.parser.known_bytes().map(|_| Some(&rest[..end]))
            }
            _ => Ok(None),
        }
    }

    /// The boolean that starts here, if one does. Otherwise nothing is consumed.
    pub(super) fn boolean(&mut self) -> Option<bool> {
        self.scalar_if(|parser, peek| match peek {
            Peek::True | Peek::False => parser.known_bool(peek).ok(),
            _ => None,
        })
    }

    /// The integer that starts here, if it passes `test`. Otherwise nothing is consumed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn integer_if(&mut self, test: impl FnOnce(i64) -> bool) -> Option<i64> {
        self.scalar_if(|parser, peek| match parser.known_int(peek) {
            Ok(NumberInt::Int(int)) if test(int) => Some(int),
            _ => None,
        })
    }

    /// Likewise for any number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn float_if(&mut self, test: impl FnOnce(f64) -> bool) -> Option<f64> {
        self.scalar_if(|parser, peek| parser.known_float(peek).ok().filter(|float| test(*float)))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scalar_if<T>(&mut self, read: impl FnOnce(&mut Jiter<'t>, Peek) -> Option<T>) -> Option<T> {
        let peek = self.parser.peek().ok()?;
        let start = self.position();
        let scalar = read(&mut self.parser, peek);
        if scalar.is_none() {
            self.seek(start);
        }
        scalar
    }
}

/// Borrows `part` from `text` where it lies there, as a string without escapes does.
#[cfg_attr(not(debug_assertions), inline(always))]
fn borrow<'t>(text: &'t str, part: &str) -> Cow<'t, str> {
    let start = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
    match text.get(start..start.wrapping_add(part.len())) {
        Some(same) => Cow::Borrowed(same),
        None => Cow::Owned(part.to_owned()),
    }
}
