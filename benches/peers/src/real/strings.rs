//! Strings that suit an argument's name, format and pattern.

use fastrand::Rng;
use serde_json::json;

use super::json::Json;
use crate::workloads::words::{phrase, word};

type Make = fn(&mut Rng) -> String;

/// Endings of names, and what such an argument holds. The first that matches is used.
const KINDS: [(&[&str], Make); 10] = [
    (&["uuid", "guid", "token"], uuid),
    (&["id", "sha"], |rng| hex(rng, 24)),
    (&["color", "colour"], |rng| format!("#{}", hex(rng, 6))),
    (&["url", "uri"], |rng| format!("https://example.com/{}/{}", word(rng), rng.u32(..1000))),
    (&["email"], |rng| format!("{}@example.com", word(rng))),
    (&["date-time", "start", "end", "since", "until"], |rng| {
        format!("{}T{:02}:30:00Z", date(rng), rng.u8(..24))
    }),
    (&["date"], date),
    (&["path", "file", "filename", "folder"], |rng| format!("src/{}/{}.rs", word(rng), word(rng))),
    (&["body", "content", "code", "text", "patch", "script"], |rng| {
        format!("{}.\n\n{} \"{}\".", phrase(rng, 6), phrase(rng, 10), word(rng))
    }),
    (&["title", "description", "message", "note", "notes", "query", "comment"], |rng| {
        let words = rng.u8(3..9);
        phrase(rng, words.into())
    }),
];

pub fn plausible(rng: &mut Rng, schema: &Json, key: &str) -> String {
    if let Some(pattern) = schema.text("pattern") {
        let rule = json!({"pattern": pattern});
        let mut samples = KINDS.iter().map(|(_, make)| make(rng));
        if let Some(text) = samples.find(|text| jsonschema::is_valid(&rule, &json!(text))) {
            return text;
        }
    }
    let name = schema.text("format").unwrap_or(key).to_lowercase();
    let kind = KINDS.iter().find(|(endings, _)| endings.iter().any(|end| name.ends_with(end)));
    let mut text = match kind {
        Some((_, make)) => make(rng),
        None => format!("{}-{}", word(rng), word(rng)),
    };
    text.truncate(schema.number("maxLength").map_or(usize::MAX, |most| most as usize));
    let least = schema.number("minLength").unwrap_or(0.0) as usize;
    format!("{text:x<least$}")
}

fn hex(rng: &mut Rng, digits: usize) -> String {
    (0..digits).map(|_| rng.digit(16)).collect()
}

fn uuid(rng: &mut Rng) -> String {
    [8, 4, 4, 4, 12].map(|digits| hex(rng, digits)).join("-")
}

fn date(rng: &mut Rng) -> String {
    format!("2026-{:02}-{:02}", rng.u8(1..=12), rng.u8(1..=28))
}
