//! What MCP 2026-07-28 demands of names, headers, icons and `_meta` keys.

use crate::ascii::{eq_ignore_case, is_alphanumeric_or, is_one_of, split_once};

/// The `$schema` that a schema has when it names none.
pub const DIALECT: &str = "https://json-schema.org/draft/2020-12/schema";

/// The keyword that sends an argument in an HTTP header too.
pub const HEADER_KEYWORD: &str = "x-mcp-header";

/// The values of `type` that a schema with [`HEADER_KEYWORD`] may have.
pub const HEADER_TYPES: [&str; 3] = ["string", "integer", "boolean"];

/// The largest magnitude of an integer that may travel in a header: 2^53 − 1.
pub const MAX_SAFE_INTEGER: i64 = (1 << 53) - 1;

/// Whether `name` is 1 to 128 of `A-Z a-z 0-9 _ - .`.
pub const fn is_tool_name(name: &str) -> bool {
    !name.is_empty() && name.len() <= 128 && is_alphanumeric_or(name.as_bytes(), b"_-.")
}

/// Whether `name` is an RFC 9110 token, as the value of `x-mcp-header` must be.
pub const fn is_header_name(name: &str) -> bool {
    !name.is_empty() && is_alphanumeric_or(name.as_bytes(), b"!#$%&'*+-.^_`|~")
}

/// Whether two values of `x-mcp-header` name the same HTTP header.
pub const fn same_header(a: &str, b: &str) -> bool {
    eq_ignore_case(a.as_bytes(), b.as_bytes())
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

/// Whether `key` has a prefix that the protocol keeps for itself, and yet is not a key that the
/// protocol or an official extension defines.
///
/// A prefix is reserved if its second label is `mcp` or `modelcontextprotocol`.
pub const fn is_reserved_meta_key(key: &str) -> bool {
    let Some((prefix, name)) = split_once(key.as_bytes(), b'/') else { return false };
    let Some((_, rest)) = split_once(prefix, b'.') else { return false };
    let second_label = match split_once(rest, b'.') {
        Some((label, _)) => label,
        None => rest,
    };
    let is_defined = matches!(prefix, b"io.modelcontextprotocol") && is_defined_meta_name(name);
    is_one_of(second_label, &["mcp", "modelcontextprotocol"]) && !is_defined
}

/// The names after `io.modelcontextprotocol/`: the protocol's own, then those of its extensions.
const fn is_defined_meta_name(name: &[u8]) -> bool {
    matches!(
        name,
        b"clientCapabilities"
            | b"clientInfo"
            | b"logLevel"
            | b"protocolVersion"
            | b"serverInfo"
            | b"subscriptionId"
            | b"enterprise-managed-authorization"
            | b"model-immediate-response"
            | b"oauth-client-credentials"
            | b"related-task"
            | b"tasks"
            | b"ui"
    )
}

const fn is_meta_label(label: &[u8]) -> bool {
    matches!(label, [first, ..] if first.is_ascii_alphabetic())
        && matches!(label, [.., last] if last.is_ascii_alphanumeric())
        && is_alphanumeric_or(label, b"-")
}

const fn is_meta_name(name: &[u8]) -> bool {
    name.is_empty()
        || (name[0].is_ascii_alphanumeric()
            && name[name.len() - 1].is_ascii_alphanumeric()
            && is_alphanumeric_or(name, b"-_."))
}

const fn has_scheme(uri: &str, scheme: &[u8]) -> bool {
    uri.len() > scheme.len() && eq_ignore_case(uri.as_bytes().split_at(scheme.len()).0, scheme)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tool_names() {
        assert!(["a", "admin.list-v2_x", &"a".repeat(128)].into_iter().all(is_tool_name));
        assert!(!["", "a b", "a/b", "é", &"a".repeat(129)].into_iter().any(is_tool_name));
    }

    #[test]
    fn header_names() {
        assert!(["Region", "x-1", "!#$%&'*+-.^_`|~"].into_iter().all(is_header_name));
        assert!(!["", "a b", "a:", "a\n", "é", "(a)"].into_iter().any(is_header_name));
        assert!(same_header("Region", "rEGION") && !same_header("Region", "Regions"));
    }

    #[test]
    fn icon_sources() {
        assert!(["https://a/b.png", "HTTPS://a", "data:,"].into_iter().all(is_icon_source));
        assert!(!["http://a", "https://", "javascript:a", "a.png"].into_iter().any(is_icon_source));
    }

    #[test]
    fn meta_keys() {
        assert!(["", "ui", "com.example/a.b_c", "a-1/"].into_iter().all(is_meta_key));
        assert!(!["/a", "1a/b", "a..b/c", "a/b/c", "a/b-", "_a"].into_iter().any(is_meta_key));
    }

    #[test]
    fn a_prefix_is_reserved_by_its_second_label() {
        for key in [
            "dev.mcp/x",
            "dev.MCP/ui",
            "com.mcp.tools/x",
            "org.modelcontextprotocol.api/x",
            "io.modelcontextprotocol/mine",
        ] {
            assert!(is_reserved_meta_key(key), "{key}");
        }
        for key in
            ["com.example.mcp/x", "mcp/x", "mcp.dev/x", "a.mcp", "io.modelcontextprotocol/ui"]
        {
            assert!(!is_reserved_meta_key(key), "{key}");
        }
    }
}
