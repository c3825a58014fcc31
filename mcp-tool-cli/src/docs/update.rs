//! Keeping the generated part of a hand-written file current.

use std::fs;
use std::io::Write;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use pulldown_cmark::{Event, Parser, Tag};

use crate::file;
use crate::outcome::Outcome;
use crate::text::visible;

pub const START: &str = "<!-- mcp-tool:start -->";
pub const END: &str = "<!-- mcp-tool:end -->";

/// What the reference is written in.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Markdown,
    Html,
}

/// Puts `section` between the markers in the file at `path`, or with `check` says if it is there.
pub fn apply(path: &Path, section: &str, format: Format, check: bool) -> Result<Outcome> {
    let has_findings = update(path, section, format, check)
        .with_context(|| format!("cannot update {}", path.display()))?
        && check;
    let stale = format!(
        "{} is stale; run the same command without --check\n",
        visible(&path.display().to_string())
    );
    Ok(Outcome { output: if has_findings { stale } else { String::new() }, has_findings })
}

/// Whether the file was stale.
fn update(path: &Path, section: &str, format: Format, check: bool) -> Result<bool> {
    // Through a symbolic link, so that the link stays one.
    let path = fs::canonicalize(path)?;
    let bytes = file::read_bytes(&path)?;
    let mut text = file::decode(&bytes)?;
    let between = between_markers(&text, format)?;

    let section = format!("\n\n{section}\n");
    if text[between.clone()].replace("\r\n", "\n") == section {
        return Ok(false);
    }
    if !check {
        let uses_crlf = text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));
        text.replace_range(
            between,
            &if uses_crlf { section.replace('\n', "\r\n") } else { section },
        );
        replace(&path, &encode_like(&bytes, &text))?;
    }
    Ok(true)
}

fn between_markers(text: &str, format: Format) -> Result<Range<usize>> {
    // A marker that is shown as code is an example, not a marker.
    let events = Parser::new(if format == Format::Markdown { text } else { "" }).into_offset_iter();
    let code = events
        .filter(|(event, _)| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))));
    let code: Vec<_> = code.map(|(_, range)| range).collect();
    let is_code = |at: &usize| {
        code.get(code.partition_point(|range| range.end <= *at)).is_some_and(|it| it.contains(at))
    };
    let find = |marker| {
        text.match_indices(marker).map(|(at, _)| at).filter(|at| !is_code(at)).collect::<Vec<_>>()
    };
    match (&find(START)[..], &find(END)[..]) {
        (&[start], &[end]) if start < end => Ok(start + START.len()..end),
        _ => bail!("it must hold the line {START} once, and after it the line {END} once"),
    }
}

/// `text` in the encoding of `original`, with its byte-order mark if it had one.
fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(original).unzip();
    let mut bytes = original[..mark.unwrap_or(0)].to_vec();
    match encoding {
        Some(it) if it == UTF_16LE => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
        Some(it) if it == UTF_16BE => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
        _ => bytes.extend(text.as_bytes()),
    }
    bytes
}

/// Renames a finished copy over the file, so that a failure leaves it as it was.
fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut copy = tempfile::NamedTempFile::new_in(path.parent().context("it is not a file")?)?;
    copy.write_all(bytes)?;
    copy.as_file().set_permissions(fs::metadata(path)?.permissions())?;
    copy.as_file().sync_all()?;
    copy.persist(path)?;
    Ok(())
}
