//! The string formats.

mod hostname;
mod time;
mod uri;

use std::net::{Ipv4Addr, Ipv6Addr};

use mcp_tool_rules::pattern::AsciiSet;

/// A value of `format`. Each is its own const, so a program links only those that it uses.
pub struct Format {
    pub(crate) name: &'static str,
    /// Completes "must be ...".
    pub(crate) description: &'static str,
    pub(crate) is_valid: fn(&str) -> bool,
}

macro_rules! formats {
    ($($constant:ident: $name:ident, $description:literal, $is_valid:expr;)+) => {
        impl Format {$(
            #[doc = $description]
            pub const $constant: &Self =
                &Self { name: mcp_tool_rules::Format::$name.name(), description: $description, is_valid: $is_valid };
        )+}
    };
}

formats! {
    DATE_TIME: DateTime, "a date and time with an offset, like 2026-07-28T09:30:00Z", time::is_date_time;
    DATE: Date, "a date, like 2026-07-28", time::is_date;
    TIME: Time, "a time with an offset, like 09:30:00Z", time::is_time;
    DURATION: Duration, "an ISO 8601 duration, like P3DT12H", time::is_duration;
    EMAIL: Email, "an email address, like `name@example.com`", is_email;
    HOSTNAME: Hostname, "a host name, like api.example.com", hostname::is_hostname;
    IPV4: Ipv4, "an IPv4 address, like 192.0.2.1", |text| text.parse::<Ipv4Addr>().is_ok();
    IPV6: Ipv6, "an IPv6 address, like 2001:db8::1", |text| text.parse::<Ipv6Addr>().is_ok();
    URI: Uri, "an absolute URI, like `https://example.com/page`, with spaces, non-ASCII letters and signs like `[ ] | %` percent-encoded", uri::is_uri;
    UUID: Uuid, "a UUID, like 67e55044-10b1-426f-9247-bb680e5fe0c8", is_uuid;
}

fn is_uuid(text: &str) -> bool {
    text.len() == uuid::fmt::Hyphenated::LENGTH && uuid::Uuid::try_parse(text).is_ok()
}

/// RFC 5321: ASCII only, with no display name, at a host name or an address literal.
fn is_email(text: &str) -> bool {
    let Some(at) = text.bytes().rposition(|byte| byte == b'@') else { return false };
    let (local, domain) = (&text[..at], &text[at + 1..]);
    let is_domain = match domain.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        None => hostname::is_hostname(domain),
        Some(literal) => match literal.split_at_checked("IPv6:".len()) {
            Some((tag, address)) if tag.eq_ignore_ascii_case("IPv6:") => {
                address.parse::<Ipv6Addr>().is_ok()
            }
            _ => literal.parse::<Ipv4Addr>().is_ok(),
        },
    };
    is_domain && (is_ordinary_mailbox(local.as_bytes()) || is_mailbox(local))
}

fn is_mailbox(local: &str) -> bool {
    local.is_ascii() && (local == "\"\"" || email_address::EmailAddress::is_valid_local_part(local))
}

/// A shortcut for most mailboxes: one word, or two with a dot between them.
fn is_ordinary_mailbox(local: &[u8]) -> bool {
    static WORD: AsciiSet =
        AsciiSet::of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-_");
    match local.split_at(WORD.count_leading(local)) {
        _ if local.len() > 64 => false,
        ([_, ..], []) => true,
        ([_, ..], [b'.', rest @ ..]) => !rest.is_empty() && WORD.count_leading(rest) == rest.len(),
        _ => false,
    }
}
