//! JSON text, written by the compiler.

use std::ptr::copy_nonoverlapping;

use crate::number::{Decimal, Num};
use crate::shape::{Fault, Field, Literal, Text};

/// Fills a buffer, and goes on counting once that is full.
pub(crate) struct Writer<'a> {
    buffer: &'a mut [u8],
    /// The buffer's length, which would take a call to get.
    room: usize,
    /// The bytes written so far, or that would have been.
    pub(crate) len: usize,
    /// A limit that was passed, which makes the text useless.
    pub(crate) fault: Option<Fault>,
}

impl<'a> Writer<'a> {
    pub(crate) const fn new(buffer: &'a mut [u8]) -> Self {
        Self { room: buffer.len(), buffer, len: 0, fault: None }
    }

    /// The text so far, which must have fitted.
    pub(crate) const fn into_str(self) -> &'a str {
        match str::from_utf8(self.buffer.split_at(self.len).0) {
            Ok(text) => text,
            Err(_) => panic!("a writer writes whole characters"),
        }
    }

    /// Most of a tool's build time is spent here: const evaluation interprets every call, and the
    /// safe way to copy makes a dozen.
    #[allow(unsafe_code)]
    pub(crate) const fn push(&mut self, text: &str) {
        let (bytes, start) = (text.as_bytes(), self.len);
        self.len += bytes.len();
        if start < self.len && self.len <= self.room {
            let (from, buffer) = (&raw const *bytes as *const u8, &raw mut *self.buffer);
            // SAFETY: the copy ends within the buffer, which is borrowed apart from `text`.
            unsafe { copy_nonoverlapping(from, &raw mut (*buffer)[start], self.len - start) }
        }
    }

    /// One ASCII character, in one call where `push` takes six.
    pub(crate) const fn put(&mut self, ascii: u8) {
        assert!(ascii < 0x80);
        if self.len < self.room {
            self.buffer[self.len] = ascii;
        }
        self.len += 1;
    }

    pub(crate) const fn push_all(&mut self, texts: &[&str]) {
        each!(text in texts => { self.push(text) });
    }

    /// Writes `opening` before the first item of a list, and a comma before each other.
    pub(crate) const fn separate(&mut self, started: &mut bool, opening: &str) {
        if *started {
            self.put(b',')
        } else {
            self.push(opening)
        }
        *started = true;
    }

    /// The inside of a JSON string.
    pub(crate) const fn escape(&mut self, mut text: &str) {
        let mut rest = text.as_bytes();
        while let [byte, tail @ ..] = rest {
            rest = tail;
            let escape = match *byte {
                b'"' => "\\\"",
                b'\\' => "\\\\",
                b' '.. => continue,
                b'\n' => "\\n",
                0..16 => "\\u000",
                16..32 => "\\u001",
            };
            let (before, after) = text.split_at(text.len() - rest.len() - 1);
            self.push_all(&[before, escape]);
            if escape.len() > 2 {
                self.put(b"0123456789abcdef"[*byte as usize % 16]);
            }
            text = after.split_at(1).1;
        }
        self.push(text);
    }

    /// A field's key, as a JSON string.
    #[allow(unsafe_code)]
    pub(crate) const fn key(&mut self, field: &Field) {
        if let [quoted @ .., b':'] = field.spelling.as_bytes() {
            // SAFETY: this is a `str` less an ASCII character at its end.
            self.push(unsafe { as_text(quoted) });
        }
    }

    pub(crate) const fn string(&mut self, text: &str) {
        self.put(b'"');
        self.escape(text);
        self.put(b'"');
    }

    pub(crate) const fn text(&mut self, text: Text) {
        match text {
            Text::Escaped(text) => self.push(text),
            Text::Unescaped(text) => self.escape(text),
        }
    }

    /// The text as its author wrote it, which undoes the derive's escapes.
    pub(crate) const fn plain(&mut self, text: Text) {
        let mut text = match text {
            Text::Escaped(text) => text,
            Text::Unescaped(text) => return self.push(text),
        };
        let mut rest = text.as_bytes();
        while let [_, tail @ ..] = rest {
            let (ascii, after) = match rest {
                [b'\\', b'u', _, _, high, low, after @ ..] => {
                    let low = if *low > b'9' { *low - b'a' + 10 } else { *low - b'0' };
                    (16 * (*high - b'0') + low, after)
                }
                [b'\\', b'n', after @ ..] => (b'\n', after),
                [b'\\', sign, after @ ..] => (*sign, after),
                _ => {
                    rest = tail;
                    continue;
                }
            };
            self.push(text.split_at(text.len() - rest.len()).0);
            self.put(ascii);
            (text, rest) = (text.split_at(text.len() - after.len()).1, after);
        }
        self.push(text);
    }

    /// A string member, where `opening` holds the key and the first quote.
    pub(crate) const fn text_member(&mut self, opening: &str, text: Option<Text>) {
        if let Some(text) = text {
            self.push(opening);
            self.text(text);
            self.put(b'"');
        }
    }

    pub(crate) const fn number(&mut self, number: Num) {
        if let Num::Int(int @ 0..) = number {
            return self.digits(int as u128, 1);
        }
        let Decimal { negative, digits, exponent } = number.to_decimal();
        if negative {
            self.put(b'-');
        }
        match (number, exponent) {
            (Num::Int(_), _) => self.digits(digits, 1),
            (_, -16..0) => {
                let scale = 10_u128.pow(exponent.unsigned_abs());
                self.digits(digits / scale, 1);
                self.put(b'.');
                self.digits(digits % scale, exponent.unsigned_abs() as usize);
            }
            (Num::Float(float), 0..) if float.abs() < 1e16 => {
                self.digits(digits * 10_u128.pow(exponent as u32), 1);
                self.push(".0");
            }
            _ => {
                self.digits(digits, 1);
                self.push(if exponent < 0 { "e-" } else { "e" });
                self.digits(exponent.unsigned_abs() as u128, 1);
            }
        }
    }

    /// `value` in decimal, with zeros in front up to `width`.
    pub(crate) const fn digits(&mut self, mut value: u128, width: usize) {
        let mut buffer = [b'0'; 39];
        let mut start = 39;
        while value > 0 || 39 - start < width {
            start -= 1;
            buffer[start] += (value % 10) as u8;
            value /= 10;
        }
        while start < 39 {
            self.put(buffer[start]);
            start += 1;
        }
    }

    pub(crate) const fn literal(&mut self, value: &Literal) {
        match *value {
            Literal::Null => self.push("null"),
            Literal::Bool(value) => self.push(if value { "true" } else { "false" }),
            Literal::Number(number) if number.to_f64().is_finite() => self.number(number),
            Literal::Number(_) => self.push("null"),
            Literal::String(text) => self.string(text),
            Literal::Array([]) => self.push("[]"),
            Literal::Array(items) => self.literals("[", items),
            Literal::Object(members) => {
                self.put(b'{');
                self.members(members, "");
                self.put(b'}');
            }
        }
    }

    /// An array, where `opening` ends in its bracket. Nothing at all if it is empty.
    pub(crate) const fn literals(&mut self, opening: &str, values: &[Literal]) {
        let mut started = false;
        each!(value in values => {
            self.separate(&mut started, opening);
            self.literal(value);
        });
        if started {
            self.put(b']');
        }
    }

    /// An object's members without its braces, after `opening` unless there are none.
    pub(crate) const fn members(&mut self, members: &[(&str, Literal)], opening: &str) {
        let mut started = false;
        each!(member in members => {
            self.separate(&mut started, opening);
            self.string(member.0);
            self.put(b':');
            self.literal(&member.1);
        });
    }
}

/// Checking every byte again would take const evaluation longer than writing them did.
///
/// # Safety
///
/// `bytes` must be UTF-8, as is all that a [`Writer`] wrote into a buffer that had room for it.
#[allow(unsafe_code)]
pub(crate) const unsafe fn as_text(bytes: &[u8]) -> &str {
    // SAFETY: the caller vouches for it.
    unsafe { str::from_utf8_unchecked(bytes) }
}
