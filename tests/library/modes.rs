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
fn nothing_is_repaired_on_the_way_to_a_header() {
    holder!(Shard [lenient]: #[mcp(header = "Shard", default = 1)] u8);
    assert_eq!(refused::<Shard>(json!({"v": "5"})).len(), 1);
    assert_eq!(refused::<Shard>(json!({"v": ""})).len(), 1);
    assert_eq!(refused::<Shard>(json!(r#"{"v": 5}"#)).len(), 1);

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
