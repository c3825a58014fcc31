//! Patterns through the derive. `tests/patterns` has Node judge many more.

use serde_json::json;

use crate::support::{accepted, call, holder, input_schema};

#[test]
fn what_is_published_is_what_is_enforced() {
    macro_rules! cases {
        ($($pattern:literal => $published:literal, $good:literal, $bad:literal;)+) => {$({
            holder!(Case: #[mcp(pattern = $pattern)] String);
            assert_eq!(input_schema::<Case>()["properties"]["v"]["pattern"], $published);
            accepted::<Case>(json!({ "v": $good }));
            assert!(call::<Case>(&json!({ "v": $bad })).is_err(), "{}", $published);
        })+};
    }
    cases! {
        r"^\<[a-z]+\>$" => "^<[a-z]+>$", "<b>", "b";
        r"^[a&&b]$" => "^[a&&b]$", "&", "c";
        r"^\d\b" => r"^\d\b", "1é", "٣";
        r"^#[0-9a-f]{6}$" => "^#[0-9a-f]{6}$", "#00ff9a", "#00ff9a0";
        r"^\w+/\w*$" => r"^\w+/\w*$", "owner/name", "owner/näme";
        r"^[ab]*b$" => "^[ab]*b$", "abb", "aba";
        r"^.$" => "^.$", "😀", "\u{2028}";
        r"^a$" => "^a$", "a", "a\n";
        r"[^\uD7FF\uE000]" => r"[^\uD7FF\uE000]", "a", "\u{E000}";
    }
}
