//! Which names suggest a credential.
//!
//! Names are read as words, in any case style: `api_key`, `apiKey` and `API-Key` are the same.

use crate::ascii::{eq_ignore_case, is_one_of};

/// Before `token`, these words name a place in a list, which is no secret.
const PAGING: &[&str] =
    &["continuation", "cursor", "next", "page", "pagination", "paging", "prev", "previous"];

/// The last words of the headers in which HTTP carries credentials.
const HTTP_CREDENTIALS: &[&str] = &[
    "auth",
    "authentication",
    "authorization",
    "bearer",
    "cookie",
    "cookies",
    "credential",
    "credentials",
    "jwt",
];

/// Whether an argument is named like a credential, so that no error may quote its value.
///
/// That is, `password`, `secret`, `token` or `api key` stands in it as whole words: `access_token`
/// counts, and `max_tokens` does not. Nor does a paging cursor, such as `page_token`.
pub const fn is_credential_name(name: &str) -> bool {
    let mut previous: &[u8] = b"";
    let mut rest = name.as_bytes();
    while let (word @ [_, ..], tail) = first_word(rest) {
        if is_one_of(word, &["password", "secret", "apikey"])
            || (eq_ignore_case(word, b"token") && !is_one_of(previous, PAGING))
            || (eq_ignore_case(word, b"key") && eq_ignore_case(previous, b"api"))
        {
            return true;
        }
        (previous, rest) = (word, tail);
    }
    false
}

/// Whether the header `header`, on the argument `key`, looks as if it carries a credential.
///
/// That is, either of them is named like a credential, or ends like `Authorization` or `Cookie`.
pub const fn is_credential_header(key: &str, header: &str) -> bool {
    is_credential_name(key)
        || is_credential_name(header)
        || is_one_of(last_word(key), HTTP_CREDENTIALS)
        || is_one_of(last_word(header), HTTP_CREDENTIALS)
}

/// Whether a field is named like something that grants access or pays, which no form may ask for.
pub const fn is_forbidden_in_forms(name: &str) -> bool {
    let mut previous: &[u8] = b"";
    let mut rest = name.as_bytes();
    while let (word @ [_, ..], tail) = first_word(rest) {
        if is_one_of(word, &["cvc", "cvv", "otp", "passcode", "passphrase", "passwd", "pin"])
            || (eq_ignore_case(previous, b"card") && eq_ignore_case(word, b"number"))
            || (eq_ignore_case(previous, b"credit") && eq_ignore_case(word, b"card"))
            || (is_one_of(previous, &["access", "private"]) && eq_ignore_case(word, b"key"))
        {
            return true;
        }
        (previous, rest) = (word, tail);
    }
    is_credential_name(name) || is_one_of(last_word(name), HTTP_CREDENTIALS)
}

const fn last_word(name: &str) -> &[u8] {
    let (mut last, mut rest) = first_word(name.as_bytes());
    while let (word @ [_, ..], tail) = first_word(rest) {
        (last, rest) = (word, tail);
    }
    last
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_are_found_as_whole_words_in_any_case_style() {
        for name in ["token", "access_token", "apiKey", "X-API-Key", "APIKey", "dbPassword2"] {
            assert!(is_credential_name(name), "{name}");
        }
        for name in ["", "max_tokens", "secretary", "key", "api_version_key", "tokenizer"] {
            assert!(!is_credential_name(name), "{name}");
        }
    }

    #[test]
    fn paging_cursors_are_not_credentials() {
        for name in ["page_token", "nextPageToken", "continuation_token", "NextToken"] {
            assert!(!is_credential_name(name), "{name}");
        }
        for name in ["page_access_token", "page_token_secret", "token_page", "next_password"] {
            assert!(is_credential_name(name), "{name}");
        }
    }

    #[test]
    fn a_header_is_judged_by_its_own_name_and_by_its_argument() {
        for name in ["Authorization", "proxy-authorization", "Cookie", "Api-Key", "X-Auth"] {
            assert!(is_credential_header("value", name), "{name}");
            assert!(is_credential_header(name, "Value"), "{name}");
        }
        for name in ["Region", "Author", "Auth-Method", "Cookie-Policy", "Page-Token"] {
            assert!(!is_credential_header(name, name), "{name}");
        }
    }
}
