//! RFC 3986 URIs.

use iri_string::spec::UriSpec;
use mcp_tool_rules::pattern::AsciiSet;

static HOST: AsciiSet =
    AsciiSet::of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-.");
static PATH_OR_QUERY: AsciiSet = AsciiSet::of(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~!$&'()*+,;=:@/?",
);

pub(super) fn is_uri(text: &str) -> bool {
    is_ordinary_link(text) || iri_string::validate::iri::<UriSpec>(text).is_ok()
}

/// A shortcut for most URIs: `https://host/path?query`, with no port, escape or fragment.
fn is_ordinary_link(text: &str) -> bool {
    let Some(rest) = text.as_bytes().strip_prefix(b"https://") else { return false };
    let rest = &rest[HOST.count_leading(rest)..];
    matches!(rest, [] | [b'/' | b'?', ..]) && PATH_OR_QUERY.count_leading(rest) == rest.len()
}
