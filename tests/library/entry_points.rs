//! What is particular to one way into the decoder: the spelling of text, and a parsed value that is
//! lent or owned.

use std::collections::BTreeMap;

use mcp_tool::{McpInput, McpTool, ProblemKind};
use serde_json::{Map, Value, json};

use crate::support::{accepted, holder, lines, refused};

/// Write files.
#[derive(Debug, McpTool)]
struct Write {
    append: Option<bool>,
    files: Vec<File>,
    #[mcp(pattern = "^[a-z]+$")]
    label: Option<String>,
    #[serde(default)]
    tags: BTreeMap<String, String>,
}

#[derive(Debug, McpInput)]
#[serde(tag = "kind")]
enum File {
    Text { content: String },
}

#[test]
fn an_owned_call_gives_up_its_strings() {
    let call = json!({
        "append": null,
        "files": [{"kind": "Text", "content": "hello"}],
        "label": "notes",
        "tags": {"team": "web"},
    });
    let address = |pointer| call.pointer(pointer).unwrap().as_str().unwrap().as_ptr();
    let key = call["tags"].as_object().unwrap().keys().next().unwrap().as_ptr();
    let sent = [address("/files/0/content"), address("/label"), key, address("/tags/team")];
    let Write { files, label, tags, .. } = Write::from_owned(call).unwrap();
    let ([File::Text { content }], Some((key, tag))) = (&files[..], tags.first_key_value()) else {
        panic!("{files:?} {tags:?}");
    };
    assert_eq!([content, label.as_ref().unwrap(), key, tag].map(|text| text.as_ptr()), sent);
}

#[test]
fn an_owned_call_is_whole_wherever_the_fast_path_gives_up() {
    /// Each kind of member stands before and after the one that is unusual.
    #[derive(Debug, McpTool)]
    struct Mixed {
        a: String,
        b: Vec<Vec<String>>,
        #[mcp(max = 2)]
        c: Vec<u8>,
        #[mcp(unique)]
        d: Vec<u8>,
        e: Vec<BTreeMap<String, u8>>,
        f: Option<u8>,
        g: String,
    }
    let call = json!({"a": "x", "b": [["y"]], "c": [1], "d": [1, 2], "e": [{"k": 1}], "g": "z"});
    let with = |key: &str, value| {
        let mut call = call.clone();
        call[key] = value;
        call
    };
    for (key, value) in [("c", json!([1.0])), ("d", json!([1, 2.0])), ("e", json!([{"k": 1.0}]))] {
        let Mixed { a, b, c, d, e, f, g } = Mixed::from_owned(with(key, value)).unwrap();
        assert_eq!(json!({"a": a, "b": b, "c": c, "d": d, "e": e, "g": g}), call);
        assert_eq!(f, None);
    }
    for (key, value) in [("c", json!([1, 2, 3])), ("d", json!([1, 1])), ("f", json!(-1))] {
        let error = Mixed::from_owned(with(key, value.clone())).unwrap_err();
        assert_eq!(error, Mixed::from_value(&with(key, value)).unwrap_err());
        assert_eq!(error.problems().len(), 1);
    }
}

#[test]
fn null_is_no_arguments_and_another_scalar_is_refused() {
    holder!(Optional: Option<u8>);
    assert_eq!(accepted::<Optional>(Value::Null).v, None);
    assert_eq!(refused::<Optional>(json!(7)), ["expected an object, got the number 7"]);
}

/// Its first letter. The schema keeps the empty string away.
#[derive(Debug, McpInput)]
#[serde(from = "Word")]
struct Initial(char);

#[derive(Debug, McpInput)]
struct Word(#[mcp(min = 1)] String);

impl From<Word> for Initial {
    fn from(word: Word) -> Self {
        Self(word.0.chars().next().unwrap())
    }
}

#[derive(Debug, McpInput)]
#[mcp(validate = differ)]
struct Rename {
    from: String,
    to: Vec<String>,
}

fn differ(rename: &Rename) -> Result<(), String> {
    if rename.to.contains(&rename.from) { Err(format!("{} stays", rename.from)) } else { Ok(()) }
}

#[test]
fn after_a_problem_the_authors_code_still_gets_whole_values() {
    #[derive(Debug, McpInput)]
    struct Step {
        count: u8,
        initial: Initial,
        rename: Rename,
    }
    holder!(Plan: Vec<Step>);
    let step =
        |count, to| json!({"count": count, "initial": "x", "rename": {"from": "a", "to": [to]}});
    assert_eq!(
        refused::<Plan>(json!({"v": [step(300, "b"), step(1, "a"), step(1, "b"), step(1, "a")]})),
        [
            "v[0].count: must be from 0 to 255; got 300",
            "v[1].rename: a stays",
            "v[3].rename: a stays"
        ]
    );
}

#[test]
fn after_a_problem_defaults_are_still_applied() {
    #[derive(Debug, McpInput)]
    struct Sort {
        #[mcp(default = "name")]
        by: String,
    }
    #[derive(Debug, McpInput)]
    struct Query {
        count: u8,
        plain: Sort,
        in_a_tuple: (Sort,),
    }
    holder!(Batch: Vec<Query>);
    let query = |count| json!({"count": count, "plain": {}, "in_a_tuple": [{}]});
    assert_eq!(accepted::<Batch>(json!({"v": [query(1)]})).v[0].plain.by, "name");
    assert_eq!(
        refused::<Batch>(json!({"v": [query(-1), query(1)]})),
        ["v[0].count: must be from 0 to 255; got -1"]
    );
}

macro_rules! wide {
    ($name:ident: $($field:ident)+) => {{
        /// Has many fields.
        #[derive(Debug, McpTool)]
        struct $name {
            $(#[mcp(max = 99)] $field: Option<u8>,)+
            last: String,
        }
        let names = [$(stringify!($field)),+];
        let mut call: Map<_, _> =
            names.iter().zip(0..).step_by(2).map(|(name, index)| (name.to_string(), json!(index))).collect();
        assert_eq!(refused::<$name>(call.clone().into()), ["last: required"]);
        call.insert("last".into(), "z".into());
        let tool = accepted::<$name>(call.clone().into());
        let expected = (0..names.len() as u8).map(|index| (index % 2 == 0).then_some(index));
        assert_eq!(vec![$(tool.$field),+], expected.collect::<Vec<_>>());
        let name = names[names.len() - 1];
        call.insert(name.into(), 100.into());
        assert_eq!(refused::<$name>(call.into()), [format!("{name}: must be from 0 to 99; got 100")]);
    }};
}

#[test]
fn each_field_of_a_wide_struct_gets_its_own_value() {
    wide!(Twenty: a b c d e f g h i j k l m n o p q r s);
    wide!(SixtyFour:
        a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 b0 b1 b2 b3 b4 b5 b6 b7 b8 b9 c0 c1 c2 c3 c4 c5 c6 c7 c8 c9
        d0 d1 d2 d3 d4 d5 d6 d7 d8 d9 e0 e1 e2 e3 e4 e5 e6 e7 e8 e9 f0 f1 f2 f3 f4 f5 f6 f7 f8 f9
        g0 g1 g2);
    wide!(SixtyFive:
        a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 b0 b1 b2 b3 b4 b5 b6 b7 b8 b9 c0 c1 c2 c3 c4 c5 c6 c7 c8 c9
        d0 d1 d2 d3 d4 d5 d6 d7 d8 d9 e0 e1 e2 e3 e4 e5 e6 e7 e8 e9 f0 f1 f2 f3 f4 f5 f6 f7 f8 f9
        g0 g1 g2 g3);
}

/// Has keys that are awkward to spell.
#[derive(Debug, PartialEq, McpTool)]
struct Keys {
    #[serde(rename = "")]
    empty: u8,
    a: u8,
    ab: u8,
    #[serde(rename = "\\n")]
    backslash: u8,
    #[serde(rename = "\n")]
    newline: u8,
    é: u8,
}

#[test]
fn a_key_is_found_however_it_is_spelled() {
    let keys = Keys { empty: 1, a: 2, ab: 3, backslash: 4, newline: 5, é: 6 };
    for text in [
        r#"{"":1,"a":2,"ab":3,"\\n":4,"\n":5,"é":6}"#,
        r#"{"é":6,"\n":5,"\\n":4,"ab":3,"a":2,"":1}"#,
        "{\r\n\t\"ab\": 3, \"a\" : 2 ,\n \"\": 1, \"é\": 6, \"\\n\": 5, \"\\\\n\": 4 }",
        r#"{"":1,"\u0061":2,"a\u0062":3,"\u005cn":4,"\u000a":5,"\u00e9":6}"#,
    ] {
        assert_eq!(Keys::from_json(text).as_ref(), Ok(&keys), "{text}");
        assert_eq!(accepted::<Keys>(serde_json::from_str(text).unwrap()), keys);
    }
}

#[test]
fn only_json_may_stand_between_keys() {
    /// Has two keys.
    #[derive(Debug, McpTool)]
    struct Pair {
        a: u8,
        b: Option<u8>,
    }
    for text in [
        "{\"a\":1,\u{c}\"b\":2}",
        r#"{"a":1,,"b":2}"#,
        r#"{,"a":1}"#,
        r#"{"a":1 "b":2}"#,
        r#"{"a":1;"b":2}"#,
        r#"{"a":1, }"#,
        r#"{"a":1, "b":"#,
        r#"{"a":1, ""#,
    ] {
        let error = Pair::from_json(text).unwrap_err();
        assert_eq!(error.problems()[0].kind(), ProblemKind::Syntax, "{text}");
    }
}

#[test]
fn a_late_tag_is_found_however_it_is_spelled() {
    holder!(Save: File);
    for tag in [r#""kind""#, r#""\u006bind" "#] {
        let text = format!(r#"{{"v":{{"content":"\"kind\":1", {tag}:"Text"}}}}"#);
        let File::Text { content } = Save::from_json(&text).unwrap().v;
        assert_eq!(content, r#""kind":1"#);
    }
}

#[test]
fn a_map_refuses_a_repeated_key_however_it_is_spelled() {
    holder!(Labels: BTreeMap<String, u8>);
    let error = Labels::from_json(r#"{"v":{"a":1,"b":2,"\u0061":3}}"#).unwrap_err();
    assert_eq!(lines(&error), ["v.a: given more than once; send it once"]);
}
