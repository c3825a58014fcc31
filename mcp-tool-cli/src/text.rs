//! Putting other people's text into messages, so that it stays short and stays text.

use std::fmt::{Display, Write};
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

/// Whether a terminal or an editor would act on `c`, or show nothing for it.
pub fn is_invisible(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') || is_ignorable(c)
}

/// Unicode's `Default_Ignorable_Code_Point`: a model reads these, and a reviewer sees nothing.
fn is_ignorable(c: char) -> bool {
    static IGNORABLE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\p{Default_Ignorable_Code_Point}").expect("it is valid"));
    !c.is_ascii() && IGNORABLE.is_match(c.encode_utf8(&mut [0; 4]))
}

/// Each character of `text`, and whether it is hidden. One or two joiners or selectors after a
/// character outside ASCII are not: they shape emoji and many scripts.
fn marked(text: &str) -> impl Iterator<Item = (char, bool)> {
    let mut shapers_allowed = 0;
    text.chars().map(move |c| {
        if shapers_allowed > 0 && matches!(c, '\u{200c}' | '\u{200d}' | '\u{fe0e}' | '\u{fe0f}') {
            shapers_allowed -= 1;
            return (c, false);
        }
        let is_hidden = is_invisible(c);
        shapers_allowed = if is_hidden || c.is_ascii() { 0 } else { 2 };
        (c, is_hidden)
    })
}

/// The hidden characters in `text` other than white space, such as `U+200B, U+E0061`.
pub fn hidden_characters(text: &str) -> Option<String> {
    let hidden = marked(text).filter(|(c, is_hidden)| *is_hidden && !c.is_ascii_whitespace());
    Some(some_of(hidden.map(|(c, _)| format!("U+{:04X}", u32::from(c)))))
        .filter(|it| !it.is_empty())
}

/// `text` on one line, with hidden characters spelled as JSON spells them.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for (c, is_hidden) in marked(text) {
        match c {
            '\n' => shown.push_str("\\n"),
            '\t' => shown.push_str("\\t"),
            c if is_hidden => {
                c.encode_utf16(&mut [0; 2]).iter().for_each(|it| _ = write!(shown, "\\u{it:04x}"))
            }
            c => shown.push(c),
        }
    }
    shown
}

/// Like [`visible`], but lines and tabs are kept.
pub fn visible_lines(text: &str) -> String {
    let line = |line: &str| line.split('\t').map(visible).collect::<Vec<_>>().join("\t");
    text.lines().map(line).collect::<Vec<_>>().join("\n")
}

/// At most `most` characters of `text`, with an ellipsis where it was cut.
pub fn clip(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A short form of `value` as JSON.
pub fn brief(value: &Value) -> String {
    clip(&value.to_string(), 80)
}

/// A short form of `text` in double quotes.
pub fn quoted(text: &str) -> String {
    Value::from(clip(text, 80)).to_string()
}

/// The first few of `items`, and how many more there are.
pub fn some_of(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items = items.into_iter();
    let first: Vec<_> = items.by_ref().take(6).map(|it| it.to_string()).collect();
    match items.count() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}

/// `1 tool`, `2 tools`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `; did you mean "x"?` for the one of `known` that `typed` is most likely a slip for.
pub fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let nearest = mcp_tool_rules::did_you_mean(typed, known);
    nearest.map_or_else(String::new, |name| format!("; did you mean {}?", quoted(name)))
}

/// `value` as indented JSON with a final newline, and nothing in it that a terminal acts on.
pub fn pretty_json(value: &impl serde::Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("every key is a string");
    let mut shown = if json.is_ascii() && !json.contains('\x7f') {
        json
    } else {
        // What serde_json leaves unescaped lies inside strings, where `\uXXXX` means the same.
        visible_lines(&json)
    };
    shown.push('\n');
    shown
}
