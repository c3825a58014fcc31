//! RFC 1123 host names, whose `xn--` labels must spell valid international ones.

use mcp_tool_rules::pattern::AsciiSet;

use crate::regex::Regex;

static IN_LABEL: AsciiSet =
    AsciiSet::of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-");

pub(super) fn is_hostname(text: &str) -> bool {
    if text.len() > 253 {
        return false;
    }
    let mut rest = text.as_bytes();
    loop {
        match rest.split_at(IN_LABEL.count_leading(rest)) {
            (label, [b'.', tail @ ..]) if is_label(label) => rest = tail,
            (label, tail) => return tail.is_empty() && is_label(label),
        }
    }
}

/// `label` holds only letters, digits and hyphens.
fn is_label(label: &[u8]) -> bool {
    match label {
        _ if label.len() > 63 => false,
        [] | [b'-', ..] | [.., b'-'] => false,
        [b'x' | b'X', b'n' | b'N', b'-', b'-', encoded @ ..] => is_punycode(encoded),
        // Two hyphens in third and fourth place are reserved for encodings.
        [_, _, b'-', b'-', ..] => false,
        _ => true,
    }
}

#[cold]
fn is_punycode(encoded: &[u8]) -> bool {
    let encoded = String::from_utf8_lossy(encoded).to_ascii_lowercase();
    punycode::decode(&encoded).is_ok_and(|decoded| is_international_label(&decoded))
}

/// The code points of RFC 5892, by general category, with its exceptions and contextual rules.
fn is_international_label(label: &str) -> bool {
    static ALLOWED: Regex = Regex::new(
        r"^[\p{L}\p{Mn}\p{Mc}\p{Nd}\-\x{B7}\x{375}\x{5F3}\x{5F4}\x{6FD}\x{6FE}\x{F0B}\x{200C}\x{200D}\x{3007}\x{30FB}]+$",
    );
    static FORBIDDEN: Regex = Regex::new(
        r"(?x) ^\p{M} | ^- | -$ | ^..--
        | [\x{640}\x{7FA}\x{302E}\x{302F}\x{3031}-\x{3035}\x{303B}]
        | (?:^|[^l])\x{B7} | \x{B7}(?:[^l]|$)
        | \x{375}(?:\P{Greek}|$)
        | (?:^|\P{Hebrew})[\x{5F3}\x{5F4}]
        | [\x{660}-\x{669}].*[\x{6F0}-\x{6F9}] | [\x{6F0}-\x{6F9}].*[\x{660}-\x{669}]
        | (?:^|\P{Grapheme_Link})\x{200D}
        | (?:^|[^\p{Grapheme_Link}\p{Arabic}\p{Syriac}\p{Nko}\p{Mongolian}\p{Inherited}])\x{200C}",
    );
    static JAPANESE: Regex = Regex::new(r"[\p{Hiragana}\p{Katakana}\p{Han}]");
    !label.is_ascii()
        && ALLOWED.is_match(label)
        && !FORBIDDEN.is_match(label)
        && (!label.contains('\u{30FB}') || JAPANESE.is_match(label))
}
