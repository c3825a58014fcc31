//! Groups, alternatives, assertions and repetition.

use std::collections::HashSet;

use super::atom::Atom;
use super::class::class;
use super::escape::escape;
use super::reader::{FOREIGN, Reader, Result};

#[derive(Default)]
pub(super) struct Translation<'a> {
    pub(super) regex: String,
    pub(super) needs_backtracking: bool,
    /// What each open group will be once it is closed.
    open: Vec<Piece>,
    /// How many groups capture.
    captures: usize,
    names: HashSet<&'a str>,
    /// The numbers and names that backreferences use.
    references: Vec<&'a str>,
}

/// What was read last, which decides whether a quantifier may follow.
#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Repeatable,
    Class,
    Quantifier,
    /// An assertion, or the start of an alternative.
    Position,
}

pub(super) fn translate<'a>(reader: &mut Reader<'a>) -> Result<Translation<'a>> {
    let mut translation = Translation::default();
    let mut last = Piece::Position;
    while !reader.rest().is_empty() {
        last = translation.piece(reader, last)?;
    }
    if !translation.open.is_empty() {
        return Err(r"a `(` is never closed; add a `)`, or write `\(` for the character".into());
    }
    match translation.references.iter().find(|group| !translation.has_group(group)) {
        Some(group) => {
            Err(format!("there is no group `{group}` to refer to; remove the reference"))
        }
        None => Ok(translation),
    }
}

impl<'a> Translation<'a> {
    fn piece(&mut self, reader: &mut Reader<'a>, last: Piece) -> Result<Piece> {
        let start = reader.position();
        if let Some(quantifier) = quantifier(reader)? {
            let written = reader.since(start);
            return match last {
                Piece::Repeatable | Piece::Class => Ok(self.write(&quantifier, Piece::Quantifier)),
                Piece::Quantifier => Err(format!(
                    "`{written}` follows another quantifier, and none is possessive; remove it, \
                     or put what it repeats in `(?:..)`"
                )),
                Piece::Position => Err(format!(
                    "`{written}` has nothing to repeat; put a `\\` before it for the character"
                )),
            };
        }
        if let Some(assertion) = assertion(reader) {
            return Ok(self.write(assertion, Piece::Position));
        }
        if let Some(group) = backreference(reader) {
            self.needs_backtracking = true;
            self.references.push(group);
            return Ok(Piece::Repeatable);
        }
        let atom = match reader.next().expect("the caller saw more") {
            '|' => return Ok(self.write("|", Piece::Position)),
            '(' => {
                let group = self.group(reader, start)?;
                self.open.push(group);
                return Ok(self.write("(?:", Piece::Position));
            }
            ')' => {
                let group = self.open.pop().ok_or(r"a `)` closes nothing; write `\)`")?;
                return Ok(self.write(")", group));
            }
            '[' => return Ok(self.write(&class(reader)?, Piece::Class)),
            ']' if last == Piece::Class => {
                return Err("a class ends at its first `]`, and classes do not nest; list the \
                    characters in one class, and write `\\]` for the character"
                    .into());
            }
            bracket @ (']' | '{' | '}') => {
                reader.correct(start, "needs a backslash", &format!("\\{bracket}"));
                Atom::Character(bracket.into())
            }
            '.' => Atom::Set(r"[^\n\r\x{2028}\x{2029}]".into()),
            '\\' => escape(reader, start)?,
            other => Atom::Character(other.into()),
        };
        Ok(self.write(&atom.into_regex(), Piece::Repeatable))
    }

    fn write(&mut self, regex: &str, piece: Piece) -> Piece {
        self.regex.push_str(regex);
        piece
    }

    /// Reads what follows a `(` and says what kind of group it opens.
    fn group(&mut self, reader: &mut Reader<'a>, start: usize) -> Result<Piece> {
        if ["?=", "?!", "?<=", "?<!"].iter().any(|mark| reader.eat(mark)) {
            self.needs_backtracking = true;
            return Ok(Piece::Position);
        }
        if reader.eat("?:") {
            return Ok(Piece::Repeatable);
        }
        self.captures += 1;
        let mut named = |open| reader.enclosed(open, is_in_name, ">");
        if let Some(name) = named("?<").or_else(|| named("?P<")) {
            if !name.starts_with(|first: char| !first.is_ascii_digit()) || !name.is_ascii() {
                reader.correct(start, "needs a name that is an ASCII identifier", "(");
            } else if !self.names.insert(name) {
                reader.correct(start, "repeats the name of another group", "(");
            } else if reader.since(start).starts_with("(?P") {
                reader.correct(start, FOREIGN, &format!("(?<{name}>"));
            }
        } else if reader.eat("?") {
            return Err(unknown_group(reader.rest()).into());
        }
        Ok(Piece::Repeatable)
    }

    fn has_group(&self, group: &str) -> bool {
        self.names.contains(group) || group.parse().is_ok_and(|n| (1..=self.captures).contains(&n))
    }
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Why the group that goes on with `rest`, after `(?`, is refused.
fn unknown_group(rest: &str) -> &'static str {
    match rest.chars().next() {
        Some('i') => "there is no inline flag `i`; list both cases, like `[Aa]` or `[A-Za-z]`",
        Some('s') => r"there is no inline flag `s`; write `[\s\S]` for any character",
        Some('m') => r"there is no inline flag `m`; write `(?:^|\n)` and `(?:\n|$)` around a line",
        Some('x') => "there is no inline flag `x`; remove it, with the spaces and comments",
        Some('u' | 'U' | 'R' | '-') => "there are no inline flags; remove them",
        _ => "this kind of group does not exist; write `(..)`, `(?:..)` or `(?<name>..)`",
    }
}

fn assertion(reader: &mut Reader<'_>) -> Option<&'static str> {
    let start = reader.position();
    for (foreign, anchor) in [(r"\A", "^"), (r"\z", "$"), (r"\Z", "$")] {
        if reader.eat(foreign) {
            reader.correct(start, FOREIGN, anchor);
            return Some(anchor);
        }
    }
    // JavaScript's words are ASCII.
    let assertions = [("^", "^"), ("$", "$"), (r"\b", r"(?-u:\b)"), (r"\B", r"(?-u:\B)")];
    assertions.into_iter().find(|(written, _)| reader.eat(written)).map(|(_, regex)| regex)
}

/// The number or the name of the group that is referred to.
fn backreference<'a>(reader: &mut Reader<'a>) -> Option<&'a str> {
    match reader.rest().as_bytes() {
        [b'\\', b'1'..=b'9', ..] => reader.enclosed("\\", |c| c.is_ascii_digit(), ""),
        [b'\\', b'k', b'<', b'0'..=b'9', ..] => None,
        _ => reader.enclosed(r"\k<", is_in_name, ">"),
    }
}

fn quantifier(reader: &mut Reader<'_>) -> Result<Option<String>> {
    let start = reader.position();
    let quantifier = if ["*", "+", "?"].iter().any(|sign| reader.eat(sign)) {
        reader.since(start).to_owned()
    } else if let Some(counts) =
        reader.enclosed("{", |c| c.is_ascii_digit() || c == ',' || c == ' ', "}")
    {
        counted(reader, start, counts)?
    } else {
        return Ok(None);
    };
    // Laziness changes which text is matched, but not whether any is.
    reader.eat("?");
    Ok(Some(quantifier))
}

/// `counts` is what stood between the braces.
fn counted(reader: &mut Reader<'_>, start: usize, counts: &str) -> Result<String> {
    let tidy = counts.replace(' ', "");
    let tidy = if tidy.starts_with(',') { format!("0{tidy}") } else { tidy };
    // A count too large for the `regex` crate is refused with every other pattern that is.
    let number = |digits: &str| digits.parse().unwrap_or(u32::MAX);
    let quantifier = match tidy.split(',').collect::<Vec<_>>()[..] {
        [exact] if !exact.is_empty() => format!("{{{}}}", number(exact)),
        [least, ""] => format!("{{{},}}", number(least)),
        [least, most] if number(least) <= number(most) => {
            format!("{{{},{}}}", number(least), number(most))
        }
        [least, most] => {
            return Err(format!("`{{{counts}}}` counts down; write `{{{most},{least}}}`"));
        }
        _ => return Err(format!(r"`{{{counts}}}` is no count; write `\{{` and `\}}` for braces")),
    };
    if tidy != counts {
        reader.correct(start, FOREIGN, &quantifier);
    }
    Ok(quantifier)
}
