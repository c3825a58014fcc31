//! What MCP 2026-07-28 demands of names, headers and icons.
//!
//! These are `const fn`s, so the compiler and the `mcp-tool` command run the same code.

/// The largest magnitude of an integer that may travel in a header: 2^53 − 1.
pub const MAX_SAFE_INTEGER: i64 = (1 << 53) - 1;

/// Whether `name` is 1 to 128 of `A-Z a-z 0-9 _ - .`.
pub const fn is_tool_name(name: &str) -> bool {
    !name.is_empty() && name.len() <= 128 && alphanumeric_or(name.as_bytes(), b"_-.")
}

/// Whether `name` is an RFC 9110 token, as the value of `x-mcp-header` must be.
pub const fn is_header_name(name: &str) -> bool {
    !name.is_empty() && alphanumeric_or(name.as_bytes(), b"!#$%&'*+-.^_`|~")
}

/// Whether two values of `x-mcp-header` name the same HTTP header.
pub const fn same_header(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b)
}

/// Whether clients may load an icon from `source`: an `https:` or a `data:` URI.
pub const fn is_icon_source(source: &str) -> bool {
    has_scheme(source, b"https://") || has_scheme(source, b"data:")
}

/// Whether `key` is a well-formed key of `_meta`: a name after an optional `dotted.prefix/`.
pub const fn is_meta_key(key: &str) -> bool {
    let (mut prefix, name) = match split_once(key.as_bytes(), b'/') {
        Some(parts) => parts,
        None => return is_meta_name(key.as_bytes()),
    };
    while let Some((label, rest)) = split_once(prefix, b'.') {
        if !is_meta_label(label) {
            return false;
        }
        prefix = rest;
    }
    is_meta_label(prefix) && is_meta_name(name)
}

/// Whether an argument is named like a credential.
///
/// That is, `password`, `secret`, `token` or `api key` stands in it as whole words, in any case
/// style: `access_token` and `apiKey` count, `max_tokens` does not.
pub const fn is_credential_name(name: &str) -> bool {
    let mut rest = name.as_bytes();
    let mut after_api = false;
    while !rest.is_empty() {
        let (word, tail) = first_word(rest);
        if word.eq_ignore_ascii_case(b"password")
            || word.eq_ignore_ascii_case(b"secret")
            || word.eq_ignore_ascii_case(b"token")
            || word.eq_ignore_ascii_case(b"apikey")
            || (after_api && word.eq_ignore_ascii_case(b"key"))
        {
            return true;
        }
        after_api = word.eq_ignore_ascii_case(b"api");
        rest = tail;
    }
    false
}

/// Splits off the first run of letters, which ends early where camel case starts a new word.
const fn first_word(mut text: &[u8]) -> (&[u8], &[u8]) {
    while let [first, rest @ ..] = text
        && !first.is_ascii_alphabetic()
    {
        text = rest;
    }
    let mut end = 0;
    while end < text.len() && text[end].is_ascii_alphabetic() {
        let lowercase_follows = end + 1 < text.len() && text[end + 1].is_ascii_lowercase();
        if end > 0
            && text[end].is_ascii_uppercase()
            && (text[end - 1].is_ascii_lowercase() || lowercase_follows)
        {
            break;
        }
        end += 1;
    }
    text.split_at(end)
}

const fn is_meta_label(label: &[u8]) -> bool {
    matches!(label, [first, ..] if first.is_ascii_alphabetic())
        && matches!(label, [.., last] if last.is_ascii_alphanumeric())
        && alphanumeric_or(label, b"-")
}

const fn is_meta_name(name: &[u8]) -> bool {
    name.is_empty()
        || (name[0].is_ascii_alphanumeric()
            && name[name.len() - 1].is_ascii_alphanumeric()
            && alphanumeric_or(name, b"-_."))
}

const fn has_scheme(uri: &str, scheme: &[u8]) -> bool {
    uri.len() > scheme.len() && uri.as_bytes().split_at(scheme.len()).0.eq_ignore_ascii_case(scheme)
}

const fn alphanumeric_or(mut text: &[u8], punctuation: &[u8]) -> bool {
    while let [byte, rest @ ..] = text {
        if !byte.is_ascii_alphanumeric() && split_once(punctuation, *byte).is_none() {
            return false;
        }
        text = rest;
    }
    true
}

const fn split_once(text: &[u8], separator: u8) -> Option<(&[u8], &[u8])> {
    let mut at = 0;
    while at < text.len() {
        if text[at] == separator {
            return Some((text.split_at(at).0, text.split_at(at + 1).1));
        }
        at += 1;
    }
    None
}
