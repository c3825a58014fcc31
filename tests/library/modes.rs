//! What each mode forgives.

use mcp_tool::{McpInput, McpTool};
use serde_json::{Value, json};

use crate::support::{accepted, holder, lines, refused};

macro_rules! search {
    ($($name:ident($($mode:ident)?))+) => {$(
        /// Search.
        #[derive(Debug, Default, PartialEq, McpTool)]
        #[mcp($($mode)?)]
        struct $name {
            #[serde(alias = "q")]
            query: Option<String>,
            #[mcp(default = 10)]
            limit: u8,
            order: Option<Order>,
            range: Option<Range>,
            flags: Option<Vec<bool>>,
            any: Option<Value>,
        }
    )+};
}

search!(Exact(exact) Usual() Lenient(lenient));

#[derive(Debug, PartialEq, McpInput)]
enum Order {
    #[serde(alias = "up")]
    Ascending,
}

#[derive(Debug, PartialEq, McpInput)]
struct Range {
    from: i32,
    to: Option<i32>,
}

#[test]
fn the_default_mode_forgives_hosts_and_aliases() {
    let arguments = json!({
        "q": "a", "limit": null, "order": "up", "range": {"from": 1, "to": null}, "wait_for_previous": true,
    });
    let (order, range) = (Some(Order::Ascending), Some(Range { from: 1, to: None }));
    let expected = Usual { query: Some("a".into()), limit: 10, order, range, ..Usual::default() };
    assert_eq!(accepted::<Usual>(arguments.clone()), expected);
    assert_eq!(
        refused::<Exact>(arguments),
        [
            r#"q: unknown argument; allowed: "query", "limit", "order", "range", "flags", "any""#,
            r#"wait_for_previous: unknown argument; allowed: "query", "limit", "order", "range", "flags", "any""#,
            "limit: expected an integer, got null; leave it out instead",
            r#"order: must be "Ascending"; got "up""#,
            "range.to: expected an integer, got null; leave it out instead",
        ]
    );
}

#[test]
fn the_default_mode_forgives_nothing_else() {
    assert_eq!(
        refused::<Usual>(
            json!({"limit": "5", "order": "", "range": {"from": null, "wait_for_previous": 1}})
        ),
        [
            r#"limit: expected an integer, got the string "5"; send it without quotes"#,
            r#"order: must be "Ascending"; got ""; leave it out instead"#,
            r#"range.wait_for_previous: unknown key; allowed: "from", "to""#,
            "range.from: expected an integer, got null",
        ]
    );
    let twice = Usual::from_json(r#"{"q": "a", "query": "b"}"#).unwrap_err();
    assert_eq!(lines(&twice), ["query: given more than once; send it once"]);
}

#[test]
fn the_lenient_mode_repairs_only_what_cannot_be_valid() {
    let arguments = json!({
        "query": "", "limit": "5", "order": "", "range": r#"{"from": "-1"}"#, "flags": ["true"], "any": "5",
    });
    let expected = Lenient {
        query: Some(String::new()),
        limit: 5,
        order: None,
        range: Some(Range { from: -1, to: None }),
        flags: Some(vec![true]),
        any: Some(json!("5")),
    };
    assert_eq!(accepted::<Lenient>(arguments), expected);
    assert_eq!(accepted::<Lenient>(json!(r#"{"limit": 7}"#)).limit, 7);
    assert_eq!(
        refused::<Lenient>(
            json!({"limit": "300", "range": r#"{"from":1,"from":2}"#, "flags": ["yes"]})
        ),
        [
            "limit: must be from 0 to 255; got 300",
            r#"range: expected an object, got the string "{\"from\":1,\"from\":2}"; send it as JSON, not as text in a string"#,
            r#"flags[0]: expected a boolean, got the string "yes""#,
        ]
    );
}

#[test]
fn a_hosts_call_id_is_dropped_unless_the_tool_declares_it() {
    /// Trace a call.
    #[derive(Debug, McpTool)]
    #[serde(rename_all = "camelCase")]
    struct Trace {
        tool_call_id: String,
    }
    let arguments = json!({"toolCallId": "c1"});
    assert_eq!(accepted::<Usual>(arguments.clone()), accepted(json!({})));
    assert_eq!(refused::<Exact>(arguments.clone()).len(), 1);
    assert_eq!(accepted::<Trace>(arguments).tool_call_id, "c1");
}

#[test]
fn one_value_stands_for_a_list() {
    holder!(Words [lenient]: #[mcp(each(max = 9))] Vec<String>);
    for (sent, read) in [(json!("a, b"), "a, b"), (json!(7), "7"), (json!(r#"["a"]"#), "a")] {
        assert_eq!(accepted::<Words>(json!({"v": sent})).v, [read]);
    }
    assert_eq!(
        refused::<Words>(json!({"v": "0123456789"})),
        ["v[0]: must have at most 9 characters; got 10"]
    );
    // None of these can be meant as an item.
    for sent in [json!("['a']"), json!(""), json!("null"), json!(null)] {
        assert!(refused::<Words>(json!({"v": sent}))[0].starts_with("v: expected an array"));
    }

    holder!(Ranges [lenient]: Vec<Range>);
    assert_eq!(accepted::<Ranges>(json!({"v": {"from": "1"}})).v, [Range { from: 1, to: None }]);
    holder!(Table [lenient]: Vec<Vec<u8>>);
    assert_eq!(accepted::<Table>(json!({"v": [1, [2, 3]]})).v, [vec![1], vec![2, 3]]);
    assert_eq!(refused::<Table>(json!({"v": 1})).len(), 1);
    holder!(Pair [lenient]: #[mcp(min = 2)] Vec<u8>);
    assert_eq!(refused::<Pair>(json!({"v": 1})), ["v: must have at least 2 items; got 1"]);
}

#[test]
fn a_blank_string_or_the_word_null_is_absent_where_it_cannot_be_valid() {
    for sent in [" \t", "null"] {
        let read = accepted::<Lenient>(
            json!({"query": sent, "limit": sent, "order": sent, "flags": sent}),
        );
        assert_eq!(read, Lenient { query: Some(sent.into()), limit: 10, ..Lenient::default() });
    }
    holder!(Patch [lenient]: Option<Option<u8>>);
    assert_eq!(accepted::<Patch>(json!({"v": "null"})).v, Some(None));
    assert_eq!(accepted::<Patch>(json!({"v": " "})).v, None);
}

#[test]
fn a_listed_value_is_read_in_any_case_that_leaves_no_doubt() {
    assert_eq!(accepted::<Lenient>(json!({"order": "ASCENDING"})).order, Some(Order::Ascending));
    assert_eq!(refused::<Usual>(json!({"order": "ASCENDING"})).len(), 1);

    holder!(Unit [lenient]: #[mcp(values = ["MB", "Mb", "été"])] String);
    assert_eq!(accepted::<Unit>(json!({"v": "ÉTÉ"})).v, "été");
    assert_eq!(accepted::<Unit>(json!({"v": "Mb"})).v, "Mb");
    assert_eq!(
        refused::<Unit>(json!({"v": "mb"})),
        [r#"v: must be one of "MB", "Mb", "été"; got "mb""#]
    );

    /// Act.
    #[derive(Debug, PartialEq, McpTool)]
    #[mcp(lenient)]
    #[serde(tag = "op")]
    enum Act {
        List,
        Get { id: u8 },
    }
    assert_eq!(accepted::<Act>(json!({"op": "GET", "id": 1})), Act::Get { id: 1 });
}

#[test]
fn a_scalar_is_read_as_a_string_only_if_no_digit_can_have_been_lost() {
    holder!(Id [lenient]: String);
    for (sent, read) in [(json!(-42), "-42"), (json!(true), "true")] {
        assert_eq!(accepted::<Id>(json!({"v": sent})).v, read);
    }
    for sent in [json!(3.10), json!(5.0), json!(1_u64 << 53)] {
        assert!(refused::<Id>(json!({"v": sent}))[0].ends_with("send it in quotes"));
    }

    #[derive(Debug, McpInput)]
    #[serde(untagged)]
    enum Page {
        Number(u8),
        Cursor(String),
    }
    holder!(Paged [lenient]: Page);
    assert_eq!(refused::<Paged>(json!({"v": 300})), ["v: must be from 0 to 255; got 300"]);
}

#[test]
fn nothing_is_repaired_on_the_way_to_a_header() {
    holder!(Shard [lenient]: #[mcp(header = "Shard", default = 1)] u8);
    assert_eq!(refused::<Shard>(json!({"v": "5"})).len(), 1);
    assert_eq!(refused::<Shard>(json!({"v": ""})).len(), 1);
    assert_eq!(refused::<Shard>(json!(r#"{"v": 5}"#)).len(), 1);

    holder!(Zone [lenient]: #[mcp(header = "Zone", values = ["eu", "5"])] Option<String>);
    for sent in [json!("EU"), json!(5), json!("null")] {
        assert_eq!(refused::<Zone>(json!({"v": sent})).len(), 1);
    }

    holder!(Routed [lenient]: Option<other_crate::Route>);
    assert_eq!(refused::<Routed>(json!({"v": r#"{"region": "eu"}"#})).len(), 1);
    assert_eq!(refused::<Routed>(json!({"v": ""})).len(), 1);
}

#[test]
fn forgiving_cannot_smuggle_in_a_repeated_item() {
    holder!(Ranges: #[mcp(unique)] Vec<Range>);
    holder!(Orders: #[mcp(unique)] Vec<Order>);
    holder!(Numbers [lenient]: #[mcp(unique)] Vec<u8>);
    let repeat = ["v[1]: the same as item 0; each item must be different"];
    assert_eq!(refused::<Ranges>(json!({"v": [{"from": 1}, {"from": 1, "to": null}]})), repeat);
    assert_eq!(refused::<Orders>(json!({"v": ["up", "Ascending"]})), repeat);
    assert_eq!(refused::<Numbers>(json!({"v": ["5", 5.0]})), repeat);
}

#[test]
fn a_branch_that_needs_no_forgiving_comes_first() {
    #[derive(Debug, PartialEq, McpInput)]
    #[serde(untagged)]
    enum Either {
        Number(u8),
        Text(String),
        Absent { a: Option<u8> },
        Null { a: () },
    }
    holder!(List [lenient]: Vec<Either>);
    let list = accepted::<List>(json!({"v": ["5", {"a": null}, {"a": "5"}]})).v;
    assert_eq!(
        list,
        [Either::Text("5".into()), Either::Null { a: () }, Either::Absent { a: Some(5) }]
    );
}

#[test]
fn null_for_another_variants_key_counts_as_absent() {
    /// Act.
    #[derive(Debug, PartialEq, McpTool)]
    #[serde(tag = "op")]
    enum Act {
        Get { id: u8 },
        Tag(std::collections::BTreeMap<String, bool>),
    }
    assert_eq!(accepted::<Act>(json!({"op": "Tag", "id": null})), Act::Tag([].into()));
    assert_eq!(
        refused::<Act>(json!({"op": "Tag", "id": true})),
        [r#"id: not allowed when op is "Tag"; leave it out"#]
    );
    assert_eq!(
        crate::support::input_schema::<Act>()["additionalProperties"],
        json!({"type": "boolean"})
    );
}

#[test]
fn a_field_that_is_sent_twice_has_no_other_problem() {
    assert_eq!(
        refused::<Usual>(json!({"q": 1, "query": "b"})),
        ["query: given more than once; send it once"]
    );
    assert_eq!(
        refused::<Usual>(json!({"q": "a", "query": 2})),
        ["query: given more than once; send it once"]
    );
}
