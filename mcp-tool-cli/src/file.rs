//! Reading files and standard input as text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};
use encoding_rs::{Encoding, UTF_8};
use serde_json::Value;

use crate::{json, limits};

/// A JSON file, with the text that it was parsed from.
pub struct JsonFile {
    /// What to call it in messages.
    pub label: String,
    pub text: String,
    pub value: Value,
}

impl JsonFile {
    /// Reads the file at `path`, or standard input for `-`.
    pub fn read(path: &Path) -> Result<Self> {
        let label = label(path);
        let text = read_text(path)?;
        let value = json::parse(&text).with_context(|| format!("cannot parse {label}"))?;
        Ok(Self { label, text, value })
    }
}

/// What to call `path` in messages.
pub fn label(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The text at `path`, which is UTF-8 unless a byte-order mark says otherwise.
pub fn read_text(path: &Path) -> Result<String> {
    let text = read_bytes(path).and_then(|bytes| decode(&bytes));
    text.with_context(|| format!("cannot read {}", label(path)))
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    if is_stdin(path) { read_limited(io::stdin()) } else { read_limited(File::open(path)?) }
}

/// All of `reader`, unless that is past the limit.
pub fn read_limited(reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limits::BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limits::BYTES {
        return Err(limits::too_large());
    }
    Ok(bytes)
}

pub fn decode(bytes: &[u8]) -> Result<String> {
    let (text, encoding, malformed): (_, &Encoding, _) = UTF_8.decode(bytes);
    if let Some(at) = text.find(['\0', char::REPLACEMENT_CHARACTER])
        && (malformed || text.contains('\0'))
    {
        bail!(
            "line {} is not {} text; save the file as UTF-8, or as UTF-16 with a byte-order mark",
            text[..at].matches('\n').count() + 1,
            encoding.name(),
        );
    }
    Ok(text.into_owned())
}
