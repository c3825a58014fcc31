//! Writing Markdown in which other people's text stays text.

use crate::text::{visible, visible_lines};

/// `text` on one line, with nothing in it that Markdown or HTML would act on.
pub fn escape(text: &str) -> String {
    let characters: Vec<char> = visible(text).chars().collect();
    let is_word = |index: usize| characters.get(index).is_some_and(|c| c.is_alphanumeric());
    // Only these can start a heading, a list or a rule, and only after at most some digits.
    let lead = characters.iter().take_while(|c| c.is_ascii_digit() || **c == ' ').count();
    let mut escaped = String::with_capacity(text.len());
    for (index, &c) in characters.iter().enumerate() {
        let is_numbered =
            index > 0 && characters[index - 1].is_ascii_digit() && !is_word(index + 1);
        match c {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '_' if is_word(index.wrapping_sub(1)) && is_word(index + 1) => escaped.push(c),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => escaped.extend(['\\', c]),
            '#' | '-' | '+' | '=' | ':' if index == lead => escaped.extend(['\\', c]),
            '.' | ')' if index == lead && is_numbered => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// `text` as a code span.
pub fn code(text: &str) -> String {
    let text = visible(text);
    let fence = "`".repeat(longest_backtick_run(&text) + 1);
    let pad = if fence.len() > 1 || text.is_empty() { " " } else { "" };
    format!("{fence}{pad}{text}{pad}{fence}")
}

/// `text` as a code span inside a table.
pub fn cell_code(text: &str) -> String {
    // Renderers disagree on where `\\|` ends a cell, so such text goes without the span.
    if text.contains("\\|") { escape(text) } else { code(text).replace('|', "\\|") }
}

/// `text` as a fenced block, without a final newline.
pub fn code_block(language: &str, text: &str) -> String {
    let fence = "`".repeat(longest_backtick_run(text).max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", visible_lines(text))
}

fn longest_backtick_run(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}
