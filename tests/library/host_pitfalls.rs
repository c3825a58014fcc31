//! Faults that people have hit with other schema generators, each with the right behaviour.
//!
//! Bad headers are compile errors, so those are under `tests/ui`.

use mcp_tool::{McpInput, McpOutput, McpTool};
use serde::Serialize;
use serde_json::{Value, json};

use crate::support::{accepted, holder, input_schema, output_schema, refused};
use crate::zoo;

#[derive(Debug, PartialEq, McpInput, McpOutput, Serialize)]
struct Rect {
    w: u32,
    h: Option<u64>,
}

/// Calls `test` on every subschema.
fn each_schema(schema: &Value, test: &impl Fn(&serde_json::Map<String, Value>)) {
    let keywords = schema.as_object().expect("no schema is `true`");
    test(keywords);
    for (keyword, value) in keywords {
        let inner: Vec<_> = match (keyword.as_str(), value) {
            ("properties" | "$defs", Value::Object(members)) => members.values().collect(),
            ("anyOf" | "prefixItems", Value::Array(items)) => items.iter().collect(),
            ("additionalProperties", Value::Bool(false)) => vec![],
            ("items" | "additionalProperties" | "propertyNames", _) => vec![value],
            _ => vec![],
        };
        inner.into_iter().for_each(|schema| each_schema(schema, test));
    }
}

#[test]
fn no_schema_has_a_spelling_that_some_host_refuses() {
    fn check<T: McpTool>() {
        for schema in [input_schema::<T>(), output_schema::<T>()] {
            each_schema(&schema, &|keywords| {
                for banned in ["$schema", "nullable", "const", "oneOf", "allOf", "title"] {
                    assert!(!keywords.contains_key(banned), "{keywords:?}");
                }
                let kind = keywords.get("type").map(|kind| kind.as_str().expect("no type arrays"));
                assert!(kind == Some("string") || !keywords.contains_key("format"));
                assert!(kind != Some("array") || keywords.contains_key("items"));
                assert!(kind != Some("object") || keywords.contains_key("properties"));
                assert!(!keywords.contains_key("$ref") || keywords.len() == 1);
                assert_ne!(keywords.get("default"), Some(&Value::Null));
                assert_ne!(keywords.get("required"), Some(&json!([])));
            });
        }
        let root = input_schema::<T>();
        assert_eq!((&root["type"], root.get("anyOf")), (&json!("object"), None));
    }
    zoo::for_exact_tools!(check());
    check::<zoo::FlatEnum>();
}

#[test]
fn nested_types_are_inlined_and_optional_ones_are_plain() {
    holder!(Crop: Option<Rect>);
    let rect = json!({
        "type": "object",
        "properties": {"w": {"type": "integer", "minimum": 0}, "h": {"type": "integer", "minimum": 0}},
        "required": ["w"],
        "additionalProperties": false,
    });
    assert_eq!(
        input_schema::<Crop>(),
        json!({"type": "object", "properties": {"v": rect}, "additionalProperties": false})
    );
}

#[test]
fn a_string_for_any_value_stays_a_string() {
    holder!(Store [lenient]: Value);
    assert_eq!(accepted::<Store>(json!({"v": "5"})).v, json!("5"));
}

#[test]
fn what_mcp_allows_compiles_even_where_a_host_objects() {
    /// Search.
    #[derive(Debug, McpTool)]
    #[mcp(name = "notes.search")]
    struct Search {
        #[serde(rename = "@type")]
        #[mcp(pattern = r"^\p{Lu}\p{Ll}+$")]
        kind: String,
    }
    assert_eq!(accepted::<Search>(json!({"@type": "Élan"})).kind, "Élan");
    assert_eq!(refused::<Search>(json!({"@type": "élan"})).len(), 1);
}

#[test]
fn values_sent_as_strings_are_explained_or_repaired() {
    holder!(Usual: Rect);
    holder!(Lenient [lenient]: Rect);
    let (as_text, quoted) = (json!({"v": "{\"w\":1}"}), json!({"v": {"w": "1", "h": ""}}));
    assert!(
        refused::<Usual>(as_text.clone())[0].ends_with("send it as JSON, not as text in a string")
    );
    assert_eq!(
        refused::<Usual>(quoted.clone()),
        [
            r#"v.w: expected an integer, got the string "1"; send it without quotes"#,
            r#"v.h: expected an integer, got the string ""; leave it out instead"#,
        ]
    );
    for arguments in [as_text, quoted] {
        assert_eq!(accepted::<Lenient>(arguments).v, Rect { w: 1, h: None });
    }
}

#[test]
fn a_whole_float_is_an_integer() {
    holder!(Limit [exact]: usize);
    assert_eq!(accepted::<Limit>(json!({"v": 10.0})).v, 10);
    assert_eq!(
        refused::<Limit>(json!({"v": 10.5})),
        ["v: expected an integer, got the number 10.5"]
    );
}

#[test]
fn flattened_keys_merge_before_the_object_is_closed() {
    /// Look up.
    #[derive(Debug, McpTool)]
    #[serde(deny_unknown_fields)]
    struct Find {
        dry: bool,
        #[serde(flatten)]
        by: zoo::Internal,
    }
    let arguments = json!({"dry": true, "op": "get", "id": 1});
    assert!(crate::support::judge(&input_schema::<Find>()).is_valid(&arguments));
    assert!(accepted::<Find>(arguments).dry);
}

#[test]
fn an_output_need_not_be_an_object() {
    holder!(Count [output = i64]: bool);
    assert_eq!(Count::OUTPUT_SCHEMA, Some(r#"{"type":"integer"}"#));
    assert_eq!(Count::result(&7).unwrap()["content"][0]["text"], "7");
}

#[test]
fn a_wrongly_cased_name_is_refused_with_the_right_one() {
    /// Query.
    #[derive(Debug, McpTool)]
    struct Query {
        max_rows: Option<u32>,
        wait_for_previous: Option<bool>,
    }
    assert_eq!(
        refused::<Query>(json!({"maxRows": 5})),
        [r#"maxRows: unknown argument; did you mean "max_rows"?"#]
    );
    // The key that one host adds is dropped only where the tool does not declare it.
    assert_eq!(accepted::<Query>(json!({"wait_for_previous": true})).wait_for_previous, Some(true));
}
