//! The escapes that mean the same inside a class and outside one.

use super::atom::{Atom, complement};
use super::property::property;
use super::reader::{FOREIGN, Reader, Result};

const DIGIT: &str = "0-9";
const WORD: &str = "0-9A-Za-z_";
const SPACE: &str = concat!(
    r"\t-\r\x{20}\x{A0}\x{1680}\x{2000}-\x{200A}",
    r"\x{2028}\x{2029}\x{202F}\x{205F}\x{3000}\x{FEFF}",
);

/// Reads an escape after its backslash, which stands at `start`.
pub(super) fn escape(reader: &mut Reader<'_>, start: usize) -> Result<Atom> {
    let letter = reader.next().ok_or(r"it ends in a backslash; write `\\` for the character")?;
    let members = match letter.to_ascii_lowercase() {
        'd' => DIGIT.to_owned(),
        's' => SPACE.to_owned(),
        'w' => WORD.to_owned(),
        'p' => property(reader, start)?,
        _ => return character(reader, start, letter).map(Atom::Character),
    };
    Ok(Atom::Set(if letter.is_lowercase() { format!("[{members}]") } else { complement(&members) }))
}

fn character(reader: &mut Reader<'_>, start: usize, letter: char) -> Result<u32> {
    let digit_follows = reader.rest().starts_with(|next: char| next.is_ascii_digit());
    Ok(match letter {
        't' => 0x09,
        'n' => 0x0A,
        'v' => 0x0B,
        'f' => 0x0C,
        'r' => 0x0D,
        '0' if !digit_follows => 0,
        '0'..='9' => return Err(r"there are no octal escapes; use hexadecimal, like `\x1B`".into()),
        'c' => {
            let control = reader.next().filter(char::is_ascii_alphabetic);
            u32::from(control.ok_or(r"`\c` needs a letter after it, like `\cJ`")?) % 32
        }
        'a' => respelled(reader, start, 0x07),
        'e' => respelled(reader, start, 0x1B),
        'u' => {
            let code = braced_hex(reader).or_else(|| utf16(reader));
            code.ok_or(r"`\u` needs a code point, like `\u00E9` or `\u{1F600}`")?
        }
        'x' => match braced_hex(reader) {
            Some(code) => respelled(reader, start, code),
            None => hex(reader, 2).ok_or(r"`\x` needs two hexadecimal digits, like `\x1B`")?,
        },
        _ if letter.is_ascii_alphanumeric() => {
            return Err(format!(
                r"`\{letter}` means nothing here; remove the backslash, or list the characters"
            ));
        }
        _ => {
            if !r"^$\.*+?()[]{}|/".contains(letter) {
                reader.replace(start, letter.encode_utf8(&mut [0; 4]));
            }
            letter.into()
        }
    })
}

fn respelled(reader: &mut Reader<'_>, start: usize, code: u32) -> u32 {
    reader.correct(start, FOREIGN, &format!(r"\u{{{code:X}}}"));
    code
}

fn braced_hex(reader: &mut Reader<'_>) -> Option<u32> {
    let digits = reader.rest().strip_prefix('{')?.split_once('}')?.0;
    let code = parse_hex(digits).filter(|code| *code <= char::MAX.into())?;
    reader.skip(digits.len() + 2);
    Some(code)
}

/// Four digits, or both halves of a surrogate pair, which make one character.
fn utf16(reader: &mut Reader<'_>) -> Option<u32> {
    let first = hex(reader, 4)?;
    let second = reader.rest().strip_prefix(r"\u").and_then(|rest| parse_hex(rest.get(..4)?));
    if let (0xD800..0xDC00, Some(second @ 0xDC00..0xE000)) = (first, second) {
        reader.skip(r"\uDC00".len());
        return Some(0x10000 + ((first - 0xD800) << 10) + (second - 0xDC00));
    }
    Some(first)
}

fn hex(reader: &mut Reader<'_>, digits: usize) -> Option<u32> {
    let code = parse_hex(reader.rest().get(..digits)?)?;
    reader.skip(digits);
    Some(code)
}

fn parse_hex(digits: &str) -> Option<u32> {
    u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
}
