//! `deserialize_with` without `as`.

use mcp_tool::{McpInput, McpTool};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

use crate::support::{accepted, holder, input_schema, refused};

/// Takes the value itself, or its JSON in a string.
fn unquoted<'de, D: Deserializer<'de>, T: DeserializeOwned>(from: D) -> Result<T, D::Error> {
    match Value::deserialize(from)? {
        Value::String(text) => serde_json::from_str(&text),
        value => serde_json::from_value(value),
    }
    .map_err(D::Error::custom)
}

fn trimmed<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    match String::deserialize(from)?.trim() {
        "root" => Err(D::Error::custom("root is reserved")),
        text => Ok(text.to_owned()),
    }
}

fn shown<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    Value::deserialize(from).map(|sent| Some(sent.to_string()))
}

#[test]
fn the_type_is_published_and_the_rules_hold_for_what_is_returned() {
    holder!(Count: #[serde(deserialize_with = "unquoted")] #[mcp(max = 9)] u32);
    assert_eq!(
        input_schema::<Count>()["properties"]["v"],
        json!({"type": "integer", "minimum": 0, "maximum": 9})
    );
    for sent in [json!(5), json!("5"), json!(5.0)] {
        assert_eq!(accepted::<Count>(json!({"v": sent})).v, 5);
    }
    assert_eq!(refused::<Count>(json!({"v": "10"})), ["v: must be from 0 to 9; got 10"]);
    assert_eq!(refused::<Count>(json!({"v": true})), ["v: expected an integer, got true"]);

    holder!(Name: #[serde(deserialize_with = "trimmed")] #[mcp(min = 1, max = 4)] String);
    assert_eq!(accepted::<Name>(json!({"v": "  ada  "})).v, "ada");
    assert_eq!(refused::<Name>(json!({"v": " "})).len(), 1);
    assert_eq!(refused::<Name>(json!({"v": "root"})), ["v: root is reserved"]);
}

#[test]
fn schemars_may_name_the_fields_own_type() {
    holder!(Same: #[serde(default, deserialize_with = "unquoted")] #[schemars(with = "Option<u8>")] Option<u8>);
    holder!(Inner: #[serde(default, deserialize_with = "unquoted")] #[schemars(with = "u8")] Option<u8>);
    assert_eq!(accepted::<Same>(json!({"v": "5"})).v, Some(5));
    assert_eq!(accepted::<Inner>(json!({"v": "5"})).v, Some(5));
}

#[test]
fn nothing_is_forgiven_before_the_function_has_seen_it() {
    holder!(Echo [lenient]: #[serde(default, deserialize_with = "shown")] Option<String>);
    for sent in [json!(null), json!(""), json!("[1]"), json!({"a": 1})] {
        assert_eq!(accepted::<Echo>(json!({"v": sent})).v, Some(sent.to_string()));
    }
    assert_eq!(accepted::<Echo>(json!({})).v, None);

    holder!(Count: #[serde(default, deserialize_with = "unquoted")] u32);
    assert_eq!(accepted::<Count>(json!({"v": null})).v, 0);
}

#[test]
fn an_absent_key_is_missing_as_it_is_under_serde() {
    /// Echo.
    #[derive(Debug, McpTool, Deserialize)]
    struct Echo {
        #[serde(deserialize_with = "shown")]
        v: Option<String>,
    }
    assert!(serde_json::from_str::<Echo>("{}").is_err());
    assert_eq!(refused::<Echo>(json!({})), ["v: required"]);
    assert_eq!(input_schema::<Echo>()["required"], json!(["v"]));
}

#[test]
fn rules_inside_the_value_hold_too() {
    #[derive(Debug, McpInput, Deserialize)]
    struct Point {
        #[mcp(max = 9)]
        x: i32,
    }
    holder!(At: #[serde(deserialize_with = "unquoted")] Point);
    assert_eq!(accepted::<At>(json!({"v": r#"{"x": 9}"#})).v.x, 9);
    assert_eq!(refused::<At>(json!({"v": r#"{"x": 10}"#})), ["v.x: must be at most 9; got 10"]);

    #[derive(Debug, McpInput, Deserialize)]
    #[mcp(validate = even)]
    struct Even(u8);
    fn even(number: &Even) -> Result<(), &'static str> {
        if number.0 & 1 == 0 { Ok(()) } else { Err("must be even") }
    }
    holder!(Pairs: #[serde(deserialize_with = "unquoted")] Vec<Even>);
    assert_eq!(refused::<Pairs>(json!({"v": "[2, 3]"})), ["v[1]: must be even"]);

    fn parsed<'de, D: Deserializer<'de>>(from: D) -> Result<Option<f64>, D::Error> {
        String::deserialize(from)?.parse().map(Some).map_err(D::Error::custom)
    }
    holder!(Ratio: #[serde(deserialize_with = "parsed")] Option<f64>);
    assert_eq!(accepted::<Ratio>(json!({"v": ".5"})).v, Some(0.5));
    assert_eq!(refused::<Ratio>(json!({"v": "NaN"})).len(), 1);
}

#[test]
fn it_works_in_a_variant_that_is_chosen_by_trial() {
    #[derive(Debug, McpInput, PartialEq)]
    #[serde(untagged)]
    enum Key {
        Number {
            #[serde(deserialize_with = "unquoted")]
            id: u8,
        },
        Name {
            id: String,
        },
    }
    holder!(Find: Key);
    assert_eq!(accepted::<Find>(json!({"v": {"id": "7"}})).v, Key::Number { id: 7 });
    assert_eq!(accepted::<Find>(json!({"v": {"id": "x"}})).v, Key::Name { id: "x".into() });
}

#[test]
fn a_header_is_read_only_as_it_was_sent() {
    holder!(Shard: #[serde(deserialize_with = "unquoted")] #[mcp(header = "Shard")] u8);
    assert_eq!(accepted::<Shard>(json!({"v": 5})).v, 5);
    assert_eq!(refused::<Shard>(json!({"v": "5"})).len(), 1);

    holder!(Region: #[serde(deserialize_with = "trimmed")] #[mcp(header = "Region")] String);
    assert_eq!(accepted::<Region>(json!({"v": "eu"})).v, "eu");
    assert_eq!(
        refused::<Region>(json!({"v": " eu"})),
        ["v: must be sent just as the server reads it, since it is also sent as a header"]
    );
}

#[test]
fn a_secret_stays_out_of_the_functions_error() {
    holder!(Key: #[serde(deserialize_with = "trimmed")] #[mcp(sensitive)] String);
    assert_eq!(refused::<Key>(json!({"v": "root"})), ["v: [hidden] is reserved"]);
}
