//! Hand-written schemas.

use mcp_tool::{McpOutput, McpTool};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::support::{accepted, holder, input_schema, parse, refused};

/// Ship a parcel.
#[derive(Debug, PartialEq, McpTool, Deserialize)]
#[mcp(schema_file = "tests/library/ship.schema.json", output = Label)]
struct Ship {
    zone: u32,
    to: Option<Value>,
}

#[derive(McpOutput, Serialize)]
#[mcp(
    schema = r##"{"$ref": "#/$defs/code", "$defs": {"code": {"type": "string", "maxLength": 2}}}"##
)]
struct Label(&'static str);

#[test]
fn a_whole_tools_schema_is_published_and_enforced() {
    let mut expected = parse(include_str!("ship.schema.json").trim_start_matches('\u{feff}'));
    expected["properties"]["zone"]["maximum"] = json!(9_007_199_254_740_991_u64);
    assert_eq!(input_schema::<Ship>(), expected);
    assert!(Ship::INPUT_SCHEMA.starts_with(r#"{"type":"object","properties":{"zone":{"#));

    let ship = accepted::<Ship>(json!({"zone": 5.0, "to": null, "wait_for_previous": true}));
    assert_eq!(ship, Ship { zone: 5, to: None });
    assert_eq!(
        refused::<Ship>(json!({"to": {"email": "x", "token": "hunter2"}, "fast": 1})),
        [
            "fast: unknown key; leave it out",
            r#"to.email: "x" is not a "email""#,
            "to.token: the value is longer than 3 characters",
            "zone: required",
        ]
    );
    assert!(Ship::result(&Label("ab")).is_ok());
    assert_eq!(
        Ship::result(&Label("abc")).unwrap_err().problems()[0].message(),
        "the value is longer than 2 characters"
    );
}

#[test]
fn a_fields_schema_stands_among_derived_ones() {
    /// Paint.
    #[derive(Debug, McpTool)]
    struct Paint {
        /// The colour.
        #[mcp(schema = r#"{"oneOf": [{"const": "red"}, {"type": "integer"}]}"#)]
        colour: Option<Value>,
        #[mcp(
            schema = r#"{"type": "string", "description": "Its own.", "minLength": 2}"#,
            header = "Wall"
        )]
        wall: String,
    }
    assert_eq!(
        input_schema::<Paint>()["properties"],
        json!({
            "colour": {"oneOf": [{"const": "red"}, {"type": "integer"}], "description": "The colour."},
            "wall": {"type": "string", "minLength": 2, "description": "Its own.", "x-mcp-header": "Wall"},
        })
    );
    assert_eq!(accepted::<Paint>(json!({"wall": "ab", "colour": null})).colour, None);
    assert_eq!(accepted::<Paint>(json!({"wall": "ab", "colour": 1})).colour, Some(json!(1)));
    assert_eq!(refused::<Paint>(json!({"wall": "a", "colour": "blue"})).len(), 2);
}

#[test]
fn patterns_are_enforced_as_they_are_published() {
    holder!(Tags: #[mcp(schema = r#"{
        "patternProperties": {"^\\<": {"pattern": "^\\<[a-z]+\\>$"}},
        "x-files": {"pattern": "*.rs"}
    }"#)] Value);
    assert_eq!(
        input_schema::<Tags>()["properties"]["v"],
        json!({"patternProperties": {"^<": {"pattern": "^<[a-z]+>$"}}, "x-files": {"pattern": "*.rs"}})
    );
    accepted::<Tags>(json!({"v": {"<": "<b>", "other": "b"}}));
    assert_eq!(refused::<Tags>(json!({"v": {"<": "b"}})).len(), 1);
}
