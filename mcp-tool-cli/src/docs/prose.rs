//! Descriptions are Markdown from a stranger: their formatting is kept, and their markup is not.

use std::borrow::Cow;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd, TextMergeStream};

use crate::markdown;
use crate::text::visible_lines;

/// Lists nested deeper than this are written at this depth.
const DEEPEST_LIST: usize = 6;

/// A space that neither Markdown nor HTML drops.
const INDENT: char = '\u{a0}';

/// The events of `text` with HTML as text, headings as bold lines, images as links, and no links
/// but to the web.
fn harmless(text: &str) -> Vec<Event<'_>> {
    let mut events = Vec::new();
    let mut kept_links = Vec::new();
    // The column at which the text of the current paragraph or item starts.
    let mut margin = None;
    for (event, range) in Parser::new(text).into_offset_iter() {
        if matches!(event, Event::Start(Tag::Paragraph | Tag::Item | Tag::List(_))) {
            margin = None;
        } else if margin.is_none() {
            margin = Some(range.start - text[..range.start].rfind('\n').map_or(0, |at| at + 1));
        }
        match event {
            Event::Start(
                Tag::Link { dest_url, link_type, .. } | Tag::Image { dest_url, link_type, .. },
            ) => {
                let keep = is_web_address(&dest_url) && !kept_links.contains(&true);
                kept_links.push(keep);
                let link = Tag::Link { link_type, dest_url, title: "".into(), id: "".into() };
                events.extend(keep.then_some(Event::Start(link)));
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                events.extend((kept_links.pop() == Some(true)).then_some(Event::End(TagEnd::Link)));
            }
            Event::Start(Tag::Heading { .. }) => {
                events.extend([Tag::Paragraph, Tag::Strong].map(Event::Start))
            }
            Event::End(TagEnd::Heading(_)) => {
                events.extend([TagEnd::Strong, TagEnd::Paragraph].map(Event::End))
            }
            Event::Start(Tag::HtmlBlock) => events.push(Event::Start(Tag::Paragraph)),
            Event::End(TagEnd::HtmlBlock) => events.push(Event::End(TagEnd::Paragraph)),
            Event::Start(Tag::CodeBlock(_)) => {
                events.push(Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)))
            }
            Event::Start(Tag::BlockQuote(_)) | Event::End(TagEnd::BlockQuote(_)) | Event::Rule => {}
            Event::Html(line) => {
                events.extend([Event::Text(line.trim().to_owned().into()), Event::SoftBreak])
            }
            Event::InlineHtml(html) => events.push(Event::Text(html.replace('\n', " ").into())),
            // Markdown drops the indentation of a line that continues a paragraph.
            Event::SoftBreak | Event::HardBreak => {
                let depth = indentation(&text[range.end..]).saturating_sub(margin.unwrap_or(0));
                events.push(Event::SoftBreak);
                events.extend(
                    (depth > 0).then(|| Event::Text(INDENT.to_string().repeat(depth).into())),
                );
            }
            other => events.push(other),
        }
    }
    TextMergeStream::new(events.into_iter()).collect()
}

fn indentation(line: &str) -> usize {
    line.chars()
        .map_while(|c| [(' ', 1), ('\t', 4)].into_iter().find(|it| it.0 == c))
        .map(|it| it.1)
        .sum()
}

/// `text` without the indentation that a Python docstring has on every line but its first, which
/// would make a code block of it.
fn dedented(text: &str) -> Cow<'_, str> {
    let Some((first, rest)) = text.split_once('\n') else { return text.into() };
    let spaces = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let margin = rest.lines().filter(|line| !line.trim().is_empty()).map(spaces).min().unwrap_or(0);
    // Lines under one that ends in a colon are indented on purpose.
    if margin == 0 || first.trim_end().ends_with(':') {
        return text.into();
    }
    let lines = rest.lines().map(|line| &line[margin.min(spaces(line))..]);
    [first].into_iter().chain(lines).collect::<Vec<_>>().join("\n").into()
}

fn is_web_address(url: &str) -> bool {
    let is_plain = |c: char| c.is_alphanumeric() || "-._~:/?#@!$&+,;=%".contains(c);
    (url.starts_with("https://") || url.starts_with("http://")) && url.chars().all(is_plain)
}

/// The first paragraph, as plain text.
pub fn opening(text: &str) -> String {
    let mut plain = String::new();
    for event in harmless(&dedented(text)) {
        match event {
            Event::Text(text) | Event::Code(text) => {
                plain += &text.trim_start_matches(INDENT).replace('\n', " ")
            }
            Event::SoftBreak => plain.push(' '),
            Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::CodeBlock) => break,
            _ => {}
        }
    }
    plain.trim().to_owned()
}

pub fn html(text: &str) -> String {
    let mut html = String::new();
    let text = dedented(text);
    let events = harmless(&text)
        .into_iter()
        .map(|event| if event == Event::SoftBreak { Event::HardBreak } else { event });
    pulldown_cmark::html::push_html(&mut html, events);
    visible_lines(&html)
}

/// `text` as Markdown blocks.
pub fn markdown(text: &str) -> String {
    Writer::default().write(text)
}

/// `text` as Markdown for one cell of a table.
pub fn cell(text: &str) -> String {
    Writer { in_cell: true, ..Writer::default() }.write(text)
}

#[derive(Default)]
struct Writer {
    out: String,
    in_cell: bool,
    in_code: bool,
    /// For each open list, the number of its next item if it is numbered.
    lists: Vec<Option<u64>>,
    /// How many line ends are owed before anything else is written.
    breaks: usize,
    /// The marker of the item that has just begun.
    marker: Option<String>,
}

impl Writer {
    fn write(mut self, text: &str) -> String {
        let mut link = String::new();
        for event in harmless(&dedented(text)) {
            match event {
                Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph) => self.breaks = 2,
                Event::SoftBreak if self.in_cell => self.put(" "),
                Event::SoftBreak => self.breaks = 1,
                Event::Start(Tag::List(first)) => self.lists.push(first),
                Event::End(TagEnd::List(_)) => {
                    self.lists.pop();
                    self.breaks = 2;
                }
                Event::Start(Tag::Item) => self.begin_item(),
                Event::Start(Tag::CodeBlock(_)) => self.in_code = true,
                Event::End(TagEnd::CodeBlock) => self.in_code = false,
                Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => self.put("*"),
                Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => self.put("**"),
                Event::Start(Tag::Link { dest_url, .. }) => {
                    // After a `!`, the link would be an image.
                    self.put(if self.out.ends_with('!') { " [" } else { "[" });
                    link = format!("]({dest_url})");
                }
                Event::End(TagEnd::Link) => self.put(&link),
                Event::Text(code) if self.in_code => self.code_block(&code),
                Event::Text(text) => {
                    // In a cell, wrapped lines are joined, but one that is laid out keeps its break.
                    self.breaks =
                        self.breaks.max(usize::from(self.in_cell && text.starts_with(INDENT)));
                    self.put(&markdown::escape(&text));
                }
                Event::Code(code) => self.code(&code),
                _ => {}
            }
        }
        self.out
    }

    fn begin_item(&mut self) {
        self.breaks = self.breaks.max(1);
        self.marker = Some(match self.lists.last_mut() {
            Some(Some(number)) => format!("{}. ", std::mem::replace(number, *number + 1)),
            _ if self.in_cell => "• ".to_owned(),
            _ => "- ".to_owned(),
        });
    }

    fn code(&mut self, code: &str) {
        // Two spans that touched would read as one with another fence.
        if self.out.ends_with('`') && self.breaks == 0 {
            self.put(" ");
        }
        self.put(&if self.in_cell { markdown::cell_code(code) } else { markdown::code(code) });
    }

    fn code_block(&mut self, code: &str) {
        if self.in_cell || !self.lists.is_empty() {
            for line in code.lines().filter(|line| !line.trim().is_empty()) {
                self.breaks = self.breaks.max(1);
                self.code(line);
            }
        } else {
            self.breaks = 2;
            self.put(&markdown::code_block("", code));
        }
        self.breaks = 2;
    }

    fn put(&mut self, markdown: &str) {
        let (breaks, marker) = (std::mem::take(&mut self.breaks), self.marker.take());
        if breaks > 0 && !self.out.is_empty() {
            let depth =
                self.lists.len().min(DEEPEST_LIST).saturating_sub(usize::from(marker.is_some()));
            self.out += &if self.in_cell {
                "<br>".to_owned()
            } else {
                "\n".repeat(breaks) + &"    ".repeat(depth)
            };
        }
        self.out += &marker.unwrap_or_default();
        self.out += markdown;
    }
}
