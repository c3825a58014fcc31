//! Which variant an untagged enum takes.

use std::collections::BTreeMap;

use mcp_tool::McpInput;
use serde::Deserialize;
use serde_json::json;

use crate::support::{accepted, holder};

#[derive(Debug, PartialEq, McpInput)]
#[mcp(validate = is_ordered)]
struct Range([i32; 2]);

fn is_ordered(Range([from, to]): &Range) -> Result<(), &'static str> {
    if from <= to { Ok(()) } else { Err("out of order") }
}

#[derive(Debug, PartialEq, McpInput)]
#[serde(untagged)]
enum Selection {
    Range(Range),
    List(Vec<i32>),
}

#[test]
fn each_entry_of_a_map_gets_its_own_verdict() {
    holder!(By: BTreeMap<String, Selection>);
    let by = accepted::<By>(json!({"v": {"a": [9, 1], "b": [1, 9]}})).v;
    assert_eq!(
        Vec::from_iter(by.into_values()),
        [Selection::List(vec![9, 1]), Selection::Range(Range([1, 9]))]
    );

    #[derive(Debug, PartialEq, McpInput)]
    #[serde(untagged)]
    enum Nest {
        Numbers { of: Vec<Nest>, n: u8 },
        Flags { of: Vec<Nest>, n: bool },
    }
    holder!(Nests [lenient]: BTreeMap<String, Nest>);
    let nest = |n| json!({"of": [{"of": [{"of": [], "n": n}], "n": n}], "n": n});
    let call =
        json!({"a": nest(json!(1)), "b": nest(json!(true)), "c": nest(json!(2)).to_string()});
    let read = format!("{:?}", accepted::<Nests>(json!({ "v": call })));
    assert_eq!((read.matches("Numbers").count(), read.matches("Flags").count()), (6, 3));
}

#[test]
fn two_enums_of_one_shape_get_their_own_verdicts() {
    #[derive(Debug, PartialEq, McpInput)]
    #[serde(untagged)]
    enum Twin {
        Pair([i32; 2]),
        List(Vec<i32>),
    }
    #[derive(Debug, PartialEq, McpInput)]
    #[serde(untagged)]
    enum Either {
        First(#[mcp(validate = never)] Selection),
        Second(Twin),
    }
    fn never(_: &Selection) -> Result<(), &'static str> {
        Err("never")
    }
    holder!(Read: Either);
    assert_eq!(accepted::<Read>(json!({"v": [9, 1]})).v, Either::Second(Twin::Pair([9, 1])));
}

#[test]
fn an_alias_comes_before_an_untagged_fallback_as_in_serde() {
    #[derive(Debug, PartialEq, McpInput, Deserialize)]
    enum Colour {
        #[serde(alias = "crimson")]
        Red,
        #[serde(alias = "grey")]
        Gray(u8),
        #[serde(untagged)]
        Named {
            #[serde(alias = "n")]
            name: String,
        },
        #[serde(untagged)]
        Other(serde_json::Value),
    }
    holder!(Paint: Colour);
    holder!(Exact [exact]: Colour);
    for sent in [json!("crimson"), json!({"grey": 1}), json!({"n": "teal"})] {
        let ours = accepted::<Paint>(json!({ "v": sent })).v;
        assert_eq!(ours, Colour::deserialize(&sent).unwrap());
        assert_ne!(ours, Colour::Other(sent.clone()));
        assert_eq!(accepted::<Exact>(json!({ "v": sent })).v, Colour::Other(sent));
    }
}

#[test]
fn after_a_refusal_a_variant_that_needs_nothing_forgiven_still_comes_first() {
    fn never(_: &serde_json::Value) -> Result<(), &'static str> {
        Err("never")
    }
    #[derive(Debug, PartialEq, McpInput)]
    #[serde(untagged)]
    enum Either {
        Forgiving { a: Option<u8> },
        Refusing(#[mcp(validate = never)] serde_json::Value),
        AsSent(serde_json::Value),
    }
    holder!(Read: Either);
    assert_eq!(accepted::<Read>(json!({"v": {"a": null}})).v, Either::AsSent(json!({"a": null})));
}

#[test]
fn an_array_is_judged_as_the_variant_that_it_is_most_like() {
    #[derive(Debug, McpInput)]
    #[serde(untagged)]
    enum Row {
        Named(String, u8),
        Flags(bool, #[mcp(max = 1)] Vec<bool>),
        Numbers(Vec<u8>),
    }
    crate::support::holder!(Save: Row);
    let refused = |sent| crate::support::refused::<Save>(json!({"v": sent}));
    assert_eq!(refused(json!([true, [true, true]])), ["v[1]: must have at most 1 item; got 2"]);
    assert_eq!(refused(json!([1, 2, 300])), ["v[2]: must be from 0 to 255; got 300"]);
    assert_eq!(refused(json!(["a", 300])), ["v[1]: must be from 0 to 255; got 300"]);
}
