//! Oversized and deep input gets an answer within the caps, on the 2 MiB stack of a test thread.
//!
//! Nothing here is timed: time that grew faster than the input would hang the test.

use std::fmt::Debug;

use mcp_tool::{InvalidArguments, McpInput, McpOutput, McpTool, ProblemKind};
use serde::Serialize;
use serde_json::{Value, json};

use crate::support::holder;

#[derive(Debug, McpInput, McpOutput, Serialize)]
#[serde(untagged)]
enum Expression {
    Sum { left: Box<Expression>, plus: u8 },
    Product { left: Box<Expression>, times: u8 },
    Negation { left: Box<Expression> },
    Leaf(u8),
}

#[derive(Debug, McpInput)]
#[serde(tag = "z")]
enum Chain {
    Link {
        #[mcp(unique)]
        next: Vec<Chain>,
    },
}

holder!(Evaluate [output = Expression]: Expression);
holder!(Anything: Value);

/// `json!` and `to_string` would recurse, and so would dropping it.
struct Deep(Value, String);

impl Deep {
    fn new(levels: usize, key: &str, leaf: Value) -> Self {
        let opening = format!("{{\"{key}\":").repeat(levels);
        let text = format!(r#"{{"v":{opening}{leaf}{}}}"#, "}".repeat(levels));
        let inner = (0..levels).fold(leaf, |inner, _| Value::from_iter([(key, inner)]));
        Self(Value::from_iter([("v", inner)]), text)
    }

    fn call<T: McpTool>(&self) -> [Result<T, InvalidArguments>; 2] {
        [T::from_value(&self.0), T::from_json(&self.1)]
    }
}

impl Drop for Deep {
    fn drop(&mut self) {
        while let Some(inner) =
            self.0.as_object_mut().and_then(|members| members.values_mut().next())
        {
            self.0 = inner.take();
        }
    }
}

fn both<T: McpTool>(arguments: &Value) -> [Result<T, InvalidArguments>; 2] {
    [T::from_value(arguments), T::from_json(&arguments.to_string())]
}

#[track_caller]
fn assert_refused<T: Debug>(
    answers: [Result<T, InvalidArguments>; 2],
    kind: ProblemKind,
) -> String {
    let [text, _] = answers.map(|answer| {
        let error = answer.map(drop).unwrap_err();
        assert!(error.to_string().len() < 4096 && error.problems().len() <= 20);
        assert_eq!(error.problems()[0].kind(), kind, "{error}");
        error.to_string()
    });
    text
}

#[test]
fn nesting_stops_at_128_levels() {
    assert!(Deep::new(127, "a", json!(1)).call::<Anything>().iter().all(Result::is_ok));
    holder!(Lenient [lenient, open]: Option<Expression>);
    for levels in [128, 10_000] {
        let deep = Deep::new(levels, "left", json!(1));
        let text = assert_refused(deep.call::<Anything>(), ProblemKind::Limit);
        assert!(text.ends_with("- nested more than 128 levels deep; send a flatter value"));
        assert_refused(deep.call::<Evaluate>(), ProblemKind::Limit);
        assert_refused(deep.call::<Lenient>(), ProblemKind::Limit);
        assert!(deep.call::<other_crate::Ping>().iter().all(Result::is_err));
    }
    let deep =
        (0..200).fold(Expression::Leaf(1), |left, _| Expression::Negation { left: left.into() });
    assert_eq!(Evaluate::result(&deep).unwrap_err().problems()[0].kind(), ProblemKind::Limit);
}

#[test]
fn an_owned_call_of_any_depth_is_refused_and_freed() {
    let deep = || Deep::new(100_000, "a", json!(1)).0["v"].take();
    let call = |value| Value::from_iter([("v", value)]);
    let kind = |error: InvalidArguments| error.problems()[0].kind();
    assert_eq!(Anything::from_owned(call(deep())).map(drop).map_err(kind), Err(ProblemKind::Limit));
    holder!(Bag: std::collections::BTreeMap<String, Value>);
    let bag = call(Value::from_iter([("read", deep()), ("unread", deep())]));
    assert_eq!(Bag::from_owned(bag).map(drop).map_err(kind), Err(ProblemKind::Limit));
    holder!(Count: u8);
    assert_eq!(
        Count::from_owned(call(deep())).map(drop).map_err(kind),
        Err(ProblemKind::WrongType)
    );
}

#[test]
fn a_wide_struct_can_nest_as_deep() {
    macro_rules! level {
        ($($field:ident)+) => {
            #[derive(Debug, McpInput)]
            struct Level {
                next: Option<Box<Level>>,
                $($field: Option<String>,)+
            }
        };
    }
    level!(a b c d e f g h i j k l m n o p q r s t);
    holder!(Descend: Level);
    let deepest = Deep::new(126, "next", json!({}));
    assert!(deepest.call::<Descend>().iter().all(Result::is_ok));
    assert!(Descend::from_owned(deepest.0.clone()).is_ok());
    let too_deep = Deep::new(127, "next", json!({}));
    assert_refused(too_deep.call::<Descend>(), ProblemKind::Limit);
    assert_eq!(
        Descend::from_owned(too_deep.0.clone()).err(),
        Descend::from_value(&too_deep.0).err()
    );
}

#[test]
fn a_recursive_union_takes_no_exponential_time() {
    holder!(Lenient [lenient]: Expression);
    for levels in [100, 127] {
        let valid = Deep::new(levels, "left", json!(1));
        for answer in valid.call::<Evaluate>() {
            assert_eq!(
                Evaluate::result(&answer.unwrap().v).unwrap()["structuredContent"],
                valid.0["v"]
            );
        }
        let invalid = Deep::new(levels, "left", json!(-1));
        let text = assert_refused(invalid.call::<Evaluate>(), ProblemKind::OutOfRange);
        assert!(text.ends_with(".left.left: must be from 0 to 255; got -1"), "{text}");
        assert!(Deep::new(levels, "left", json!("1")).call::<Lenient>().iter().all(Result::is_ok));
    }
}

#[test]
fn nested_unique_arrays_take_no_exponential_time() {
    holder!(Follow: Chain);
    let end = json!({"next": [], "z": "Link"});
    let chain = (0..60).fold(end, |next, _| json!({"next": [next], "z": "Link"}));
    assert!(both::<Follow>(&json!({ "v": chain })).iter().all(Result::is_ok));
}

#[test]
fn an_error_lists_twenty_problems_and_says_that_there_are_more() {
    holder!(Numbers: Vec<u8>);
    let text =
        assert_refused(both::<Numbers>(&json!({"v": vec![-1; 100_000]})), ProblemKind::OutOfRange);
    assert!(
        text.ends_with(
            "- v[19]: must be from 0 to 255; got -1\nThere are more problems than these."
        )
    );
    let text =
        assert_refused(both::<Numbers>(&json!({"v": vec![-1; 20]})), ProblemKind::OutOfRange);
    assert!(text.ends_with("got -1"));

    holder!(Wordy: std::collections::BTreeMap<String, u8>);
    let long = |index| (format!("{index}{}", "💥".repeat(200)), json!("💥".repeat(200)));
    let arguments = json!({"v": (0..20).map(long).collect::<Value>()});
    assert!(
        assert_refused(both::<Wordy>(&arguments), ProblemKind::WrongType).ends_with("than these.")
    );
}

#[test]
fn unique_scales() {
    holder!(Items: #[mcp(unique)] Vec<Value>);
    holder!(Names: #[mcp(unique)] Vec<String>);
    let mut names: Vec<_> = (0..100_000).map(|index| json!(format!("name {index}"))).collect();
    let mut objects: Vec<_> = (0..100_000).map(|index| json!({"id": index})).collect();
    assert!(both::<Names>(&json!({"v": names})).iter().all(Result::is_ok));
    names.push(json!("name 7"));
    objects.push(json!({"id": 7.0}));
    for text in [
        assert_refused(both::<Names>(&json!({"v": names})), ProblemKind::NotUnique),
        assert_refused(both::<Items>(&json!({"v": objects})), ProblemKind::NotUnique),
    ] {
        assert!(text.ends_with(":\n- v[100000]: the same as item 7; each item must be different"));
    }
}

#[test]
fn a_huge_string_or_key_is_quoted_in_part() {
    holder!(Short: #[mcp(max = 3)] Option<String>);
    holder!(Number: Option<u8>);
    let huge = "x".repeat(50_000_000);
    let quoted = format!("\"{}\"…", &huge[..80]);
    let as_value = Deep(Value::from_iter([("v", huge.as_str())]), format!(r#"{{"v":"{huge}"}}"#));
    assert!(
        assert_refused(as_value.call::<Short>(), ProblemKind::Length).ends_with("got 50000000")
    );
    assert!(assert_refused(as_value.call::<Number>(), ProblemKind::WrongType).ends_with(&quoted));
    let as_key = Deep(Value::from_iter([(huge.as_str(), 1)]), format!(r#"{{"{huge}":1}}"#));
    assert!(assert_refused(as_key.call::<Short>(), ProblemKind::Unknown).contains(&quoted));
}

#[test]
fn text_stops_at_64_mib() {
    let error = Anything::from_json(&" ".repeat((64 << 20) + 1)).unwrap_err();
    assert_eq!(error.problems()[0].to_string(), "the arguments are larger than 64 MiB; send less");
}

#[test]
fn a_pattern_runs_in_linear_time() {
    holder!(Nested: #[mcp(pattern = "^(a+)+$")] String);
    assert_refused(both::<Nested>(&json!({"v": "a".repeat(100_000) + "!"})), ProblemKind::Pattern);
}

#[test]
fn quoted_text_cannot_act_on_a_terminal_or_forge_a_line() {
    holder!(Number: u8);
    let text = assert_refused(
        both::<Number>(&json!({"v": "\x1b[2J\n- x\u{202e}"})),
        ProblemKind::WrongType,
    );
    assert!(text.ends_with(r#"got the string "\u001b[2J\n- x\u202e""#), "{text}");
}
