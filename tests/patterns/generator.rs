//! Patterns and texts, built from the pieces on which dialects disagree.

use fastrand::Rng;

/// Unicode has not changed the properties of any of these since version 15.
pub const CHARACTERS: &str = "abcAZz_019-&~^[]<>.,/\\ \t\n\r\x0B\0\x03\x08\x7F\u{85}\u{A0}\u{2028}\
    \u{FEFF}éßſ\u{212A}αЖ٣中😀🐲\u{D7FF}\u{E000}\u{FFFF}\u{10FFFF}";

const LITERALS: &str = r"a a a b b c A z _ 0 1 9 - - & ~ < > , / é α 中 😀 🐲";
const ESCAPES: &str = r"\d \D \w \W \s \S \n \r \t \v \f \0 \cC \cj \x41 \x2d \u0061 \u00e9 \u2028
    \u{61} \u{1F600} \u{00010FFFF} \uD83D\uDE00 \uD83D \uDE00 \u{D83D}\u{DE00} \uD7FF \uE000
    \. \\ \/ \[ \] \^ \$ \- \< \> \& \~ \_ \, \é \😀 \{ \} \| \( \* \?";
const PROPERTIES: &str = r"\p{L} \P{L} \p{Lu} \p{Nd} \p{C} \P{C} \p{Cs} \P{Cs} \p{Any} \P{Any}
    \p{ASCII} \p{Assigned} \p{Emoji} \p{White_Space} \p{gc=Ll} \p{sc=Greek} \P{Script=Han}
    \p{scx=Latn}";
const IN_CLASSES: &str = r"a-z A-Z 0-9 a-c 0-a &-a --0 && -- ~~ || [ ^ . $ * ( \b \0-\x7F
    \0-\uD7FF \uE000-\u{10FFFF} \uD800-\uDFFF a-\uDBFF \uDC00-\uFFFF 🐲-😀 α-ω";
const QUANTIFIERS: &str = "* + ? * + ? *? +? ?? {0} {1} {2} {02} {0,1} {1,} {2,} {1,3} {0,2}?";
const MISTAKES: &str = r"( ) [ ] { } \ * ++ {,2} {3,1} {} {a} {1,2,3} \A \z \Z \a \e \h \Q \B \1 \2
    \01 \8 \c \c1 \k \k<n> \x4 \x{41} \x+1 \u12 \u{} \u{110000} \p \pL \p{ \p{Han} \p{letter}
    \p{sc=greek} \p{Age=6.0} \p{sc:Han} \p{^L} \p{IsGreek} \b{start} (?i) (?i:a) (?s:.) (?-u:a)
    (?P<n>a) (?<1>a) (?<>a) (?>a) (?#a) (?=a) (?!a) (?<=a) (?<!a) [[:alpha:]] [^[:punct:]a] [z-a]
    [\w-a] [a-\d] [a&&[^b]] []a]";

fn pick(rng: &mut Rng, pieces: &'static str) -> &'static str {
    rng.choice(pieces.split_whitespace().collect::<Vec<_>>()).unwrap()
}

pub fn text(rng: &mut Rng) -> String {
    let characters: Vec<char> = CHARACTERS.chars().collect();
    // A small alphabet makes a match likely.
    let alphabet = &characters[..rng.choice([2, 3, 11, characters.len()]).unwrap()];
    (0..rng.usize(..10)).map(|_| rng.choice(alphabet).unwrap()).collect()
}

pub fn pattern(rng: &mut Rng) -> String {
    let body = if rng.u8(..4) == 0 { runs(rng) } else { sequence(rng, 2) };
    let mut pattern = if rng.bool() { format!("^{body}$") } else { body };
    if rng.u8(..4) == 0 {
        let places: Vec<_> =
            (0..=pattern.len()).filter(|at| pattern.is_char_boundary(*at)).collect();
        pattern.insert_str(rng.choice(places).unwrap(), pick(rng, MISTAKES));
    }
    pattern
}

/// ASCII sets that often overlap, which decides whether a pattern needs a regex engine.
fn runs(rng: &mut Rng) -> String {
    let sets = r"a b c [ab] [bc] [a-z] \w \d - (?:a|c) (?:ab) ab";
    let run = |_| pick(rng, sets).to_owned() + if rng.bool() { pick(rng, QUANTIFIERS) } else { "" };
    (0..3).map(run).collect()
}

fn sequence(rng: &mut Rng, depth: u8) -> String {
    (0..rng.usize(1..4)).map(|_| term(rng, depth)).collect()
}

fn term(rng: &mut Rng, depth: u8) -> String {
    let atom = match rng.u8(..20) {
        0..3 => return pick(rng, r"^ $ \b \B | |").to_owned(),
        3..6 if depth > 0 => {
            format!("{}{})", pick(rng, "( ( (?: (?: (?<n> (?<$m_1>"), sequence(rng, depth - 1))
        }
        6..12 => class(rng),
        12 => pick(rng, ". . . [] [^] ()").to_owned(),
        _ => character_or_set(rng).to_owned(),
    };
    if rng.bool() { atom } else { atom + pick(rng, QUANTIFIERS) }
}

fn class(rng: &mut Rng) -> String {
    let opening = pick(rng, "[ [ [^");
    let members = (0..rng.usize(1..4))
        .map(|_| if rng.bool() { pick(rng, IN_CLASSES) } else { character_or_set(rng) });
    format!("{opening}{}]", members.collect::<String>())
}

fn character_or_set(rng: &mut Rng) -> &'static str {
    match rng.u8(..16) {
        0 => pick(rng, PROPERTIES),
        1..7 => pick(rng, ESCAPES),
        _ => pick(rng, LITERALS),
    }
}
