//! Other people's text, cut short and made harmless.

use std::fmt::Write;

use crate::limits;

/// `text` as a JSON string of at most 80 characters, with an ellipsis after it if there was more.
pub(crate) fn quote(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len().min(limits::QUOTED_CHARS) + 2);
    push_quoted(text, &mut quoted);
    quoted
}

pub(super) fn push_quoted(text: &str, out: &mut String) {
    out.push('"');
    let is_whole = escape(text, limits::QUOTED_CHARS, true, out);
    out.push_str(if is_whole { "\"" } else { "\"…" });
}

/// A message as one line of bounded length, whoever wrote it.
pub(super) fn one_line(message: String) -> String {
    const CHARACTERS: usize = 400;
    if message.len() <= CHARACTERS && is_printable_ascii(&message) {
        return message;
    }
    let mut line = String::with_capacity(message.len().min(CHARACTERS));
    if !escape(&message, CHARACTERS, false, &mut line) {
        line.push('…');
    }
    line
}

/// Without an early exit, so that it compiles to vector instructions.
fn is_printable_ascii(text: &str) -> bool {
    text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'))
}

/// Says whether all of `text` fitted in `room` characters.
fn escape(text: &str, mut room: usize, quotes: bool, out: &mut String) -> bool {
    if text.len() <= room
        && is_printable_ascii(text)
        && memchr::memchr2(b'"', b'\\', text.as_bytes()).is_none()
    {
        out.push_str(text);
        return true;
    }
    for character in text.chars() {
        let start = out.len();
        match character {
            '"' | '\\' if quotes => out.extend(['\\', character]),
            '\n' => out.push_str("\\n"),
            // Controls, and what breaks or reorders a line on a terminal.
            '\0'..='\x1f'
            | '\x7f'..='\u{9f}'
            | '\u{2028}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}' => {
                _ = write!(out, "\\u{:04x}", character as u32);
            }
            _ => out.push(character),
        }
        let written = if out.len() - start == character.len_utf8() { 1 } else { out.len() - start };
        let Some(left) = room.checked_sub(written) else {
            out.truncate(start);
            return false;
        };
        room = left;
    }
    true
}

/// `"a", "b"`, cut short after a couple of lines. Also says whether that is all of them.
pub(super) fn list(items: impl IntoIterator<Item = String>) -> (String, bool) {
    let (mut text, mut items) = (String::new(), items.into_iter());
    while let Some(item) = items.next() {
        if text.len() + item.len() > 200 && !text.is_empty() {
            let left = match items.size_hint() {
                (least, Some(most)) if least == most => most,
                _ => items.count(),
            };
            _ = write!(text, " and {} more", left + 1);
            return (text, false);
        }
        if !text.is_empty() {
            text.push_str(", ");
        }
        text.push_str(&item);
    }
    (text, true)
}
