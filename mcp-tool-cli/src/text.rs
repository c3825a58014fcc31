//! Putting other people's text into messages, so that it stays short and stays text.

use std::fmt::{Display, Write};

use serde_json::Value;

/// Whether a terminal or an editor would act on `c` instead of showing it.
pub fn is_invisible(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` on one line, with control characters spelled as JSON spells them.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\n' => shown.push_str("\\n"),
            '\t' => shown.push_str("\\t"),
            c if is_invisible(c) => _ = write!(shown, "\\u{:04x}", u32::from(c)),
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
