//! What a model reads when its call is wrong, and what a handler gets when it is right.

use std::collections::BTreeMap;

use mcp_tool::{McpInput, McpTool, ProblemKind};
use serde_json::json;

use crate::support::{accepted, call, holder, lines, refused};
use crate::zoo;

/// List deployments.
#[derive(Debug, PartialEq, McpTool)]
struct ListDeployments {
    #[mcp(header = "Region", min = 1)]
    region: String,
    #[mcp(min = 1, max = 50, default = 10)]
    limit: u32,
    state: Option<State>,
    #[mcp(default = [])]
    filters: Vec<Filter>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, McpInput)]
#[serde(rename_all = "snake_case")]
enum State {
    Live,
    RolledBack,
}

#[derive(Debug, PartialEq, McpInput)]
struct Filter {
    year: i32,
}

/// Each row is a value for `v`, and the one problem that it has.
macro_rules! refuses {
    ($($(#[$($attribute:tt)*])* $type:ty { $($value:tt => $message:expr,)+ })+) => {$({
        holder!(Case: $(#[$($attribute)*])* $type);
        $(assert_eq!(refused::<Case>(json!({ "v": $value })), [$message]);)+
    })+};
}

#[test]
fn every_problem_is_listed() {
    let arguments = json!({"filters": [{"year": 1}, {"year": 2}, {"year": "1999"}], "state": "Live", "limt": 5});
    let error = call::<ListDeployments>(&arguments).unwrap_err();
    let text = r#"Invalid arguments for list_deployments:
- limt: unknown argument; did you mean "limit"?
- region: required
- state: must be one of "live", "rolled_back"; got "Live"
- filters[2].year: expected an integer, got the string "1999"; send it without quotes"#;
    assert_eq!(error.to_string(), text);
    assert_eq!(
        error
            .problems()
            .iter()
            .map(|problem| (problem.pointer(), problem.kind()))
            .collect::<Vec<_>>(),
        [
            ("/limt", ProblemKind::Unknown),
            ("/region", ProblemKind::Missing),
            ("/state", ProblemKind::NotAllowed),
            ("/filters/2/year", ProblemKind::WrongType),
        ]
    );
    assert_eq!(
        error.to_result(),
        json!({"resultType": "complete", "isError": true, "content": [{"type": "text", "text": text}]})
    );
    let _: Box<dyn std::error::Error + Send + Sync> = error.into();
}

#[test]
fn defaults_are_applied() {
    let expected = ListDeployments { region: "eu".into(), limit: 10, state: None, filters: vec![] };
    assert_eq!(accepted::<ListDeployments>(json!({"region": "eu"})), expected);

    holder!(States: #[mcp(default = [State::RolledBack, "live"])] Option<Vec<State>>);
    assert_eq!(accepted::<States>(json!({})).v, Some(vec![State::RolledBack, State::Live]));

    holder!(Tagged: #[mcp(default = zoo::Internal::Ping)] zoo::Internal);
    assert_eq!(accepted::<Tagged>(json!({})).v, zoo::Internal::Ping);

    holder!(BadDefault: #[mcp(format = "date", default = "soon")] String);
    assert_eq!(
        refused::<BadDefault>(json!({})),
        [
            r#"v: send a value, since the server's default is not valid: must be a date, like 2026-07-28; got "soon""#
        ]
    );
}

#[test]
fn absent_and_null_can_be_told_apart() {
    holder!(Patch: Option<Option<u8>>);
    assert_eq!(accepted::<Patch>(json!({})).v, None);
    assert_eq!(accepted::<Patch>(json!({"v": null})).v, Some(None));
    assert_eq!(accepted::<Patch>(json!({"v": 1})).v, Some(Some(1)));
}

#[test]
fn numbers() {
    refuses! {
        #[mcp(min = 1, max = 50)] u32 {
            51 => "v: must be from 1 to 50; got 51",
            1e30 => "v: must be from 1 to 50; got 1e+30",
            1.5 => "v: expected an integer, got the number 1.5",
            [1] => "v: expected an integer, got an array",
        }
        u32 { 4294967296_u64 => "v: must be from 0 to 4294967295; got 4294967296", }
        u64 {
            9007199254740992.0 => "v: must be written in full, with no point or exponent, when it is this large; got 9007199254740992.0",
        }
        #[mcp(max = 9_007_199_254_740_992)] u64 {
            9007199254740993_u64 => "v: must be from 0 to 9007199254740992; got 9007199254740993",
        }
        std::num::NonZeroI8 { 0 => "v: must not be 0", }
        #[mcp(values = [1, 2])] u8 { 3 => "v: must be one of 1, 2; got 3", }
        #[mcp(multiple_of = 0.01)] f64 { 0.015 => "v: must be a multiple of 0.01; got 0.015", }
        #[mcp(exclusive_min = 0)] f32 {
            0 => "v: must be above 0; got 0",
            1e39 => "v: must be within ±3.4028235e38; got 1e+39",
            1e-60 => "v: must be above 0 when rounded to a 32-bit float; got 1e-60",
        }
    }
    holder!(Wide: i128);
    assert_eq!(accepted::<Wide>(json!({"v": u64::MAX})).v, u64::MAX.into());
    assert_eq!(Wide::from_json(r#"{"v": 1e2}"#).unwrap().v, 100);
    for too_large in ["18446744073709551616", "-9223372036854775809", "1e999"] {
        let error = Wide::from_json(&format!(r#"{{"v": {too_large}}}"#)).unwrap_err();
        assert_eq!(error.problems()[0].kind(), ProblemKind::OutOfRange);
        assert!(error.to_string().contains("must be from"), "{error}");
    }
}

#[test]
fn strings_and_collections() {
    refuses! {
        #[mcp(max = 2)] String {
            "💥💥💥" => "v: must have at most 2 characters; got 3",
            5 => "v: expected a string, got the number 5; send it in quotes",
        }
        #[mcp(unique)] Vec<String> {
            "a" => r#"v: expected an array, got the string "a"; put it in an array"#,
            ["a", "b", "a"] => "v[2]: the same as item 0; each item must be different",
        }
        (u8, bool) { [1] => "v: must have exactly 2 items; got 1", }
        Filter {
            [1999] => "v: expected an object, got an array",
            {"year": 1, "a.b\n": 2} => r#"v["a.b\n"]: unknown key; allowed: "year""#,
        }
        BTreeMap<State, u8> { {"dead": 1} => r#"v.dead: bad key: must be one of "live", "rolled_back"; got "dead""#, }
        BTreeMap<u8, u8> { {"01": 1} => r#"v.01: bad key: expected an integer, got the string "01"; write it in plain digits"#, }
    }
    holder!(Map: BTreeMap<String, u8>);
    assert_eq!(
        call::<Map>(&json!({"v": {"a/~": ""}})).unwrap_err().problems()[0].pointer(),
        "/v/a~1~0"
    );
}

#[test]
fn enums() {
    refuses! {
        State { {"live": null} => r#"v: expected one of "live", "rolled_back", got an object"#, }
        zoo::Internal {
            {"id": 1} => r#"v.op: required; it must be one of "ping", "get", "put", "at", "void""#,
            {"op": "gte", "id": 1} => r#"v.op: must be one of "ping", "get", "put", "at", "void"; got "gte""#,
            {"id": 300, "op": "get"} => "v.id: must be from 0 to 255; got 300",
            {"op": "get", "id": 1, "tags": []} => r#"v.tags: not allowed when op is "get"; leave it out"#,
        }
        zoo::External {
            {"level": true} => "v.level: expected an integer, got true",
            {"off": null} => r#"v.off: takes no content; send the string "off" in place of this object"#,
            {"levl": 1} => r#"v.levl: unknown variant; did you mean "level"?"#,
            "level" => r#"v: this variant needs its content; send {"level": ...}"#,
            "of" => r#"v: must be one of "off", "on", or an object whose only key is one of "level", "maybe", "span", "box"; got "of""#,
        }
        zoo::Mixed {
            {"kind": "C"} => r#"v.kind: must be one of "A", "B"; got "C""#,
        }
        zoo::Untagged {
            {"inner": {"x": 1, "y": 0}} => "v.inner.y: must be at least 0.5; got 0",
        }
        std::net::IpAddr {
            "localhost" => concat!(
                "v: must be an IPv4 address, like 192.0.2.1, or an IPv6 address, like 2001:db8::1; ",
                r#"got "localhost""#
            ),
        }
    }
}

#[test]
fn a_union_takes_the_first_branch_whose_schema_accepts_the_value() {
    #[derive(Debug, PartialEq, McpInput)]
    #[serde(untagged)]
    enum Size {
        Small(#[mcp(max = 9)] u32),
        Large(u32),
        Huge(f64),
    }
    holder!(Sizes: Vec<Size>);
    let sizes = accepted::<Sizes>(json!({"v": [9.0, 10, 1e10]})).v;
    assert_eq!(sizes, [Size::Small(9), Size::Large(10), Size::Huge(1e10)]);
}

#[test]
fn a_flattened_enum_without_a_tag_hides_no_other_problem() {
    assert_eq!(
        refused::<zoo::FlatEnum>(json!({"id": 1, "t": "One", "c": "red"})),
        [
            r#"op: required; it must be one of "ping", "get", "put", "at", "void""#,
            "dry: required",
            r#"c: must be one of "dark-red", "green", "BLUE"; got "red""#,
        ]
    );
}

#[test]
fn text_must_be_json_with_no_repeated_key() {
    holder!(Any [open]: Option<serde_json::Value>);
    for (text, problem) in [
        (r#"{"v": 1, "\u0076": 2}"#, "v: given more than once; send it once"),
        (r#"{"v": [{"a": 1, "a": 1}]}"#, "v[0].a: given more than once; send it once"),
        (r#"{"other": 1, "other": 1}"#, "other: given more than once; send it once"),
        (r#"{"other": {"a": 1, "a": 1}}"#, "other.a: given more than once; send it once"),
        ("{\n\"v\": 1,}", "not valid JSON: trailing comma at line 2 column 8"),
        ("{} {}", "not valid JSON: trailing characters at line 1 column 4"),
        (r#"{"v": NaN}"#, "not valid JSON: expected value at line 1 column 7"),
    ] {
        assert_eq!(lines(&Any::from_json(text).unwrap_err()), [problem]);
    }
    // Trying one variant after another must not let a repeat through.
    #[derive(Debug, McpInput)]
    #[mcp(open)]
    #[serde(untagged)]
    enum Either {
        First { a: u8 },
        Second { b: Option<u8> },
    }
    holder!(Untagged: Either);
    let error = Untagged::from_json(r#"{"v": {"a": 1, "x": 1, "x": 2}}"#).unwrap_err();
    assert_eq!(lines(&error), ["v.x: given more than once; send it once"]);

    // Whichever of two tags a reader would take, the call is refused.
    for text in [
        r#"{"op": "", "op": "ping"}"#,
        r#"{"op": "ping", "op": ""}"#,
        r#"{"op": "ping", "op": "ping"}"#,
    ] {
        assert!(zoo::Merged::from_json(text).is_err());
    }
}
