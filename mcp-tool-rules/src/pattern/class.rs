//! Classes, such as `[^a-z\d]`.

use super::atom::{Atom, NOTHING, complement, range};
use super::escape::escape;
use super::reader::{FOREIGN, Reader, Result};

const UNCLOSED: &str = r"a `[` is never closed; add a `]`, or write `\[` for the character";

/// Reads a class after its `[`.
pub(super) fn class(reader: &mut Reader<'_>) -> Result<String> {
    let is_negated = reader.eat("^");
    let mut members = String::new();
    while !reader.eat("]") {
        members.push_str(&member(reader)?);
    }
    Ok(match (is_negated, members.is_empty()) {
        (false, false) => format!("[{members}]"),
        (true, false) => complement(&members),
        (false, true) => NOTHING.to_owned(),
        (true, true) => format!("[{}]", range(0, char::MAX.into())),
    })
}

/// A character, a range or a set.
fn member(reader: &mut Reader<'_>) -> Result<String> {
    let start = reader.position();
    let first = atom(reader)?;
    let hyphen = reader.position();
    if reader.rest().starts_with("-]") || !reader.eat("-") {
        return Ok(first.into_regex());
    }
    let set_follows = matches!(
        reader.rest().as_bytes(),
        [b'\\', b'd' | b'D' | b's' | b'S' | b'w' | b'W' | b'p' | b'P', ..]
    );
    if set_follows || matches!(first, Atom::Set(_)) {
        while reader.eat("-") {}
        reader.correct(hyphen, r"needs a backslash beside a set such as `\w`", r"\-");
        return Ok(first.into_regex() + r"\-");
    }
    match (first, atom(reader)?) {
        (Atom::Character(first), Atom::Character(last)) if first <= last => Ok(range(first, last)),
        _ => Err(format!(
            r"the range `{}` is out of order; swap its ends, or write `\-` for a hyphen",
            reader.since(start)
        )),
    }
}

fn atom(reader: &mut Reader<'_>) -> Result<Atom> {
    let start = reader.position();
    if let Some((_, members)) = POSIX_CLASSES.iter().find(|(name, _)| reader.eat(name)) {
        reader.correct(start, FOREIGN, members);
        return Ok(Atom::Set(format!("[{members}]")));
    }
    Ok(match reader.next().ok_or(UNCLOSED)? {
        '\\' if reader.eat("b") => Atom::Character(8),
        '\\' if reader.eat("-") => Atom::Character('-'.into()),
        '\\' => escape(reader, start)?,
        other => Atom::Character(other.into()),
    })
}

const POSIX_CLASSES: [(&str, &str); 14] = [
    ("[:alnum:]", "0-9A-Za-z"),
    ("[:alpha:]", "A-Za-z"),
    ("[:ascii:]", r"\x00-\x7F"),
    ("[:blank:]", r"\t "),
    ("[:cntrl:]", r"\x7F\x00-\x1F"),
    ("[:digit:]", "0-9"),
    ("[:graph:]", "!-~"),
    ("[:lower:]", "a-z"),
    ("[:print:]", " -~"),
    ("[:punct:]", r"!-/:-@\[-`{-~"),
    ("[:space:]", r" \t-\r"),
    ("[:upper:]", "A-Z"),
    ("[:word:]", "_0-9A-Za-z"),
    ("[:xdigit:]", "0-9A-Fa-f"),
];
