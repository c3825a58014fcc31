//! Operations on ASCII text that std does not offer to a `const fn`.

pub(crate) const fn eq_ignore_case(mut a: &[u8], mut b: &[u8]) -> bool {
    if a.len() != b.len() {
        return false;
    }
    while let ([x, a_rest @ ..], [y, b_rest @ ..]) = (a, b) {
        if !x.eq_ignore_ascii_case(y) {
            return false;
        }
        (a, b) = (a_rest, b_rest);
    }
    true
}

/// Whether `word` is in `list`, ignoring case.
pub(crate) const fn is_one_of(word: &[u8], mut list: &[&str]) -> bool {
    while let [first, rest @ ..] = list {
        if eq_ignore_case(word, first.as_bytes()) {
            return true;
        }
        list = rest;
    }
    false
}

/// Whether `text` holds only letters, digits and bytes of `punctuation`.
pub(crate) const fn is_alphanumeric_or(mut text: &[u8], punctuation: &[u8]) -> bool {
    while let [byte, rest @ ..] = text {
        if !byte.is_ascii_alphanumeric() && split_once(punctuation, *byte).is_none() {
            return false;
        }
        text = rest;
    }
    true
}

pub(crate) const fn split_once(text: &[u8], separator: u8) -> Option<(&[u8], &[u8])> {
    let mut at = 0;
    while at < text.len() {
        if text[at] == separator {
            return Some((text.split_at(at).0, text.split_at(at + 1).1));
        }
        at += 1;
    }
    None
}
