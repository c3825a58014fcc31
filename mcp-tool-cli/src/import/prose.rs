//! Descriptions as doc comments, where a doc comment can hold them.

use proc_macro2::TokenStream;
use pulldown_cmark::{Event, Parser, Tag};
use quote::quote;

use super::literal;
use super::model::Words;
use crate::text::{is_invisible, visible};

/// Leaves room for the indent and the slashes within rustfmt's 100 columns.
const WIDTH: usize = 88;

pub struct Prose {
    /// Doc comments, and `#[comment = ".."]` for each plain comment, which tokens cannot hold.
    pub comments: TokenStream,
    /// `description = ".."`, for text that cannot be a doc comment.
    pub description: Option<TokenStream>,
}

impl Prose {
    pub fn new(words: &Words) -> Self {
        let text = words.description.replace("\r\n", "\n");
        let text = text.trim();
        let (doc, description) =
            if suits_rustdoc(text) { (text, None) } else { ("", Some(literal::text(text))) };
        let doc = doc.lines().flat_map(wrap);
        let plain = words.comments.iter().flat_map(|comment| wrap(&visible(comment)));
        Self {
            comments: quote!(#(#[doc = #doc])* #(#[comment = #plain])*),
            description: description.map(|text| quote!(description = #text)),
        }
    }
}

/// Rustdoc would run a code block as a test, and the derive would reduce a link to its text.
fn suits_rustdoc(text: &str) -> bool {
    let as_link = |_| Some(("".into(), "".into()));
    let mut events =
        Parser::new_with_broken_link_callback(text, pulldown_cmark::Options::all(), Some(as_link));
    !text.contains(|c| c != '\n' && is_invisible(c))
        && !events.any(|event| matches!(event, Event::Start(Tag::CodeBlock(_) | Tag::Link { .. })))
}

/// Breaks a line only before a letter, where no Markdown construct can start. Each line that
/// results has the space that follows the slashes.
fn wrap(line: &str) -> Vec<String> {
    let marker = line.len() - line.trim_start_matches([' ', '-', '*', '.']).len();
    let is_item = line.trim_start().starts_with("- ") || line.trim_start().starts_with("* ");
    let indent = " ".repeat(if is_item { marker.min(3) } else { 0 });
    let mut lines = vec![String::new()];
    for word in line.trim_end().split(' ').filter(|_| !line.trim().is_empty()) {
        let last = lines.len() - 1;
        if lines[last].len() + word.len() >= WIDTH
            && lines[last].len() > marker + 1
            && word.starts_with(char::is_alphabetic)
        {
            lines.push(format!(" {indent}{word}"));
        } else {
            lines[last].extend([" ", word]);
        }
    }
    lines
}
