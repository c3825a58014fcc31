//! RFC 1123 host names, whose `xn--` labels must spell valid international ones.

use crate::regex::Regex;

pub(super) fn is_hostname(text: &str) -> bool {
    text.len() <= 253 && text.split('.').all(is_label)
}

fn is_label(label: &str) -> bool {
    let is_plain = (1..=63).contains(&label.len())
        && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
        && !label.starts_with('-')
        && !label.ends_with('-');
    // Two hyphens in third and fourth place are reserved for encodings.
    match label.split_at_checked(4) {
        Some((prefix, encoded)) if is_plain && prefix.ends_with("--") => {
            prefix.eq_ignore_ascii_case("xn--")
                && punycode::decode(&encoded.to_ascii_lowercase())
                    .is_ok_and(|decoded| is_international_label(&decoded))
        }
        _ => is_plain,
    }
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
