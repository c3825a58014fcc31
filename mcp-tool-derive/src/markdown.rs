//! A doc comment as a description for a model: wrapped lines joined, and rustdoc's own marks gone.

use std::collections::HashSet;
use std::ops::Range;

use pulldown_cmark::{BrokenLink, CodeBlockKind, CowStr, Event, Options, Parser, Tag, TagEnd};

type Edit = (Range<usize>, &'static str);

/// `comments` holds the text of each `#[doc]` attribute.
pub(crate) fn clean(comments: &[String]) -> String {
    let source = unindented(comments);
    let mut edits = edits(&source);
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut cleaned, mut copied) = (String::new(), 0);
    for (range, replacement) in edits {
        if let Some(kept) = source.get(copied..range.start)
            && source.get(range.clone()).is_some()
        {
            cleaned.extend([kept, replacement]);
            copied = range.end;
        }
    }
    cleaned.push_str(&source[copied..]);
    cleaned.trim_start_matches('\n').trim_end().to_owned()
}

/// Takes off the indent that all lines share, and the stars down the side of a block comment.
fn unindented(comments: &[String]) -> String {
    let mut lines = Vec::new();
    for comment in comments {
        let is_block = comment.contains('\n');
        let is_starred = |line: &str| line.trim().is_empty() || line.trim_start().starts_with('*');
        let has_stars = is_block && comment.lines().skip(1).all(is_starred);
        let margin = if has_stars { 0 } else { hanging_margin(comment) };
        for (index, line) in comment.split('\n').enumerate() {
            let unstarred = line.trim_start().strip_prefix('*').filter(|_| has_stars && index > 0);
            let margin = if index > 0 { margin.min(indent(line)) } else { 0 };
            lines.push(unstarred.unwrap_or(&line[margin..]).trim_end());
        }
    }
    let shared =
        lines.iter().filter(|line| !line.is_empty()).map(|line| indent(line)).min().unwrap_or(0);
    lines.iter().map(|line| line.get(shared..).unwrap_or("")).collect::<Vec<_>>().join("\n")
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// How far the other lines of a block comment stand in, where its text wraps from the `/**` line.
fn hanging_margin(comment: &str) -> usize {
    let is_text = |line: &&str| !line.trim().is_empty();
    let mut lines = comment.lines();
    match lines.next().filter(is_text) {
        Some(first)
            if !first.ends_with(':') && lines.clone().next().is_some_and(|it| is_text(&it)) =>
        {
            lines.filter(is_text).map(indent).min().unwrap_or(0).saturating_sub(indent(first))
        }
        _ => 0,
    }
}

/// Where the lines start that the author broke on purpose, and not for lack of room: those that are
/// indented within their paragraph, the one after them, and each of several entries.
fn laid_out_lines(source: &str) -> HashSet<usize> {
    let line_starts = std::iter::once(0).chain(source.match_indices('\n').map(|(at, _)| at + 1));
    let lines: Vec<_> = line_starts.zip(source.split('\n')).collect();
    let mut starts = HashSet::new();
    for paragraph in lines.split(|(_, line)| line.trim().is_empty()) {
        let Some((_, first)) = paragraph.first() else { continue };
        let has_entries = paragraph.iter().filter(|(_, line)| is_entry(line)).count() > 1;
        let (margin, mut in_list, mut follows_indented) = (indent(first), false, false);
        for &(start, line) in paragraph {
            // In a Markdown list, wrapped lines are indented too.
            in_list |= is_list_item(line);
            let is_indented = !in_list
                && line[..indent(line)]
                    .get(margin..)
                    .is_some_and(|extra| extra != " " && !extra.is_empty());
            if is_indented || follows_indented || (has_entries && is_entry(line)) {
                starts.insert(start);
            }
            follows_indented = is_indented;
        }
    }
    starts
}

/// Whether `line` opens like `name: text`, `0 = text`, `a) text` or `• text`.
fn is_entry(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let (Some(first), Some(second)) = (words.next(), words.next()) else { return false };
    let is_label = |label: &str| label.len() <= 2 && label.chars().all(char::is_alphanumeric);
    first == "•"
        || first.ends_with(':')
        || first.trim_start_matches('(').strip_suffix(')').is_some_and(is_label)
        || ["=", "-", "–", "—", "->", "=>", "→"].contains(&second)
}

fn is_list_item(line: &str) -> bool {
    let marker = line.split_whitespace().next().unwrap_or_default();
    let is_number = |digits: &str| digits.parse::<u32>().is_ok();
    ["-", "*", "+"].contains(&marker) || marker.strip_suffix(['.', ')']).is_some_and(is_number)
}

fn edits(source: &str) -> Vec<Edit> {
    let resolve = |link: BrokenLink<'_>| {
        names_item(&link.reference).then_some((CowStr::Borrowed("item"), CowStr::Borrowed("")))
    };
    let parser =
        Parser::new_with_broken_link_callback(source, Options::ENABLE_TABLES, Some(resolve));
    let definitions = parser.reference_definitions().iter().map(|(_, definition)| definition);
    let mut edits: Vec<Edit> = definitions
        .filter(|definition| !is_web_address(&definition.dest))
        .map(|definition| (definition.span.clone(), ""))
        .collect();
    let laid_out = laid_out_lines(source);
    // For each open link, whether it is to a Rust item.
    let mut links = Vec::new();
    let (mut wrap, mut previous_end, mut in_doctest) = (None, 0, false);
    for (event, range) in parser.into_offset_iter() {
        if let Some(start) = wrap.take() {
            // Up to the next event, which takes in the indent of a list item's next line.
            let next = if let Event::End(_) = event { previous_end } else { range.start };
            let is_escaped = source.get(..next).is_some_and(|before| before.ends_with('\\'));
            edits.push((start..next - usize::from(is_escaped), " "));
        }
        let mut end = range.end;
        match event {
            Event::SoftBreak if !laid_out.contains(&range.end) => wrap = Some(range.start),
            Event::Code(_) => edits.extend(wraps(source, range)),
            Event::Start(Tag::Link { dest_url, .. }) => {
                // `#[cfg(test)]` is an attribute, though it reads like a link to a function.
                let is_item = source[range.clone()].starts_with('[')
                    && !is_web_address(&dest_url)
                    && !source[..range.start].trim_end_matches('!').ends_with('#');
                links.push(is_item);
                end = range.start + 1;
                if is_item {
                    edits.push((range.start..end, ""));
                }
            }
            Event::End(TagEnd::Link) if links.pop() == Some(true) => {
                edits.push((previous_end..range.end, ""));
            }
            Event::Start(Tag::CodeBlock(kind)) => in_doctest = is_doctest(&kind),
            Event::End(TagEnd::CodeBlock) => in_doctest = false,
            Event::Text(_) if in_doctest => edits.extend(hidden_lines(source, range)),
            _ => {}
        }
        previous_end = end;
    }
    edits
}

/// The line breaks inside a code span, each with the indent after it.
fn wraps(source: &str, span: Range<usize>) -> impl Iterator<Item = Edit> {
    source[span.clone()].match_indices('\n').map(move |(offset, _)| {
        let start = span.start + offset;
        (start..source.len() - source[start..].trim_start().len(), " ")
    })
}

/// Tells rustdoc's `[Type]` and `[path::item]` from prose such as `[0, 1]` or `[optional]`.
fn names_item(reference: &str) -> bool {
    let path = reference.trim_matches('`');
    let is_path = path.starts_with(|c: char| c.is_alphabetic() || "_&".contains(c))
        && path.chars().all(|c| c.is_alphanumeric() || "_:@!()<>&".contains(c));
    let is_type = path.starts_with(char::is_uppercase) && path.contains(char::is_lowercase);
    is_path
        && (reference.starts_with('`')
            || is_type
            || path.contains("::")
            || path.ends_with([')', '!']))
}

fn is_web_address(destination: &str) -> bool {
    destination.contains("://") || destination.starts_with("mailto:")
}

fn is_doctest(kind: &CodeBlockKind<'_>) -> bool {
    const WORDS: [&str; 6] =
        ["rust", "ignore", "no_run", "should_panic", "compile_fail", "edition"];
    let CodeBlockKind::Fenced(info) = kind else { return true };
    info.is_empty() || WORDS.iter().any(|word| info.starts_with(word))
}

fn hidden_lines(source: &str, code: Range<usize>) -> impl Iterator<Item = Edit> {
    let mut next = code.start;
    source[code].split_inclusive('\n').filter_map(move |line| {
        let (start, text) = (next, line.trim());
        next += line.len();
        if text == "#" || text.starts_with("# ") {
            let margin = source[..start].trim_end_matches(' ').len();
            Some((margin..next, ""))
        } else {
            let hash = next - line.trim_start().len();
            text.starts_with("##").then_some((hash..hash + 1, ""))
        }
    })
}
