//! How each type and attribute is spelled in a schema.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::num::{NonZeroI32, NonZeroU32};

use mcp_tool::{McpInput, McpOutput, McpTool};
use serde::Serialize;
use serde_json::{Value, json};

use crate::support::{holder, input_schema, judge, output_schema, parse};
use crate::zoo;

/// Compares the text, so that order and minifying are tested too.
macro_rules! spelled {
    ($($(#[$($attribute:tt)*])* $type:ty => $schema:expr;)+) => {$({
        holder!(Case: $(#[$($attribute)*])* $type);
        judge(&parse(Case::INPUT_SCHEMA));
        let (_, rest) = Case::INPUT_SCHEMA.split_once(r#"{"v":"#).unwrap();
        let schema = rest.strip_suffix(r#","additionalProperties":false}"#).unwrap();
        let schema = schema.strip_suffix(r#","required":["v"]"#).unwrap_or(schema);
        assert_eq!(schema.strip_suffix('}').unwrap(), $schema);
    })+};
}

#[test]
fn scalars() {
    spelled! {
        bool => r#"{"type":"boolean"}"#;
        i8 => r#"{"type":"integer","minimum":-128,"maximum":127}"#;
        u16 => r#"{"type":"integer","minimum":0,"maximum":65535}"#;
        i32 => r#"{"type":"integer"}"#;
        u128 => r#"{"type":"integer","minimum":0}"#;
        NonZeroU32 => r#"{"type":"integer","minimum":1}"#;
        NonZeroI32 => r#"{"type":"integer","not":{"type":"integer","enum":[0]}}"#;
        f32 => r#"{"type":"number"}"#;
        char => r#"{"type":"string","minLength":1,"maxLength":1}"#;
        #[mcp(pattern = r"^\@[a\-\]\_]\-\.\d\\-$")] String
            => r#"{"type":"string","pattern":"^@[a\\-\\]_]-\\.\\d\\\\-$"}"#;
        Option<Box<String>> => r#"{"type":"string"}"#;
        Option<Option<bool>> => r#"{"anyOf":[{"type":"boolean"},{"type":"null"}]}"#;
        #[mcp(nullable, min = 1, default = "a")] Option<String>
            => r#"{"anyOf":[{"type":"string","minLength":1},{"type":"null"}],"default":"a"}"#;
        #[deprecated] #[mcp(title = "T", example = 1, example = 2)] i32
            => r#"{"type":"integer","title":"T","examples":[1,2],"deprecated":true}"#;
    }
}

#[test]
fn headers() {
    spelled! {
        #[mcp(header = "Region", min = 1)] String => r#"{"type":"string","x-mcp-header":"Region","minLength":1}"#;
        #[mcp(header = "Shard", min = 1)] u64
            => r#"{"type":"integer","x-mcp-header":"Shard","minimum":1,"maximum":9007199254740991}"#;
        #[mcp(header = "N")] Option<i64>
            => r#"{"type":"integer","x-mcp-header":"N","minimum":-9007199254740991,"maximum":9007199254740991}"#;
        #[mcp(header = "N")] i32 => r#"{"type":"integer","x-mcp-header":"N"}"#;
        #[mcp(header = "C", default = zoo::Colour::DarkRed)] zoo::Colour
            => r#"{"type":"string","default":"dark-red","x-mcp-header":"C","enum":["dark-red","green","BLUE"]}"#;
    }
}

#[test]
fn constants() {
    const LOW: i8 = -3;
    const SHADE: zoo::Colour = zoo::Colour::Blue;
    const TENTH: f32 = 0.1;
    const NAME: &str = "a\"\u{1}\n";
    spelled! {
        #[mcp(min = LOW, max = u16::MAX as i64 + 1, default = LOW)] i64
            => r#"{"type":"integer","default":-3,"minimum":-3,"maximum":65536}"#;
        #[mcp(max = 5 * 1024 * 1024 * 1024, default = (1 << 32))] u64
            => r#"{"type":"integer","default":4294967296,"minimum":0,"maximum":5368709120}"#;
        #[mcp(default = NonZeroU32::MIN)] NonZeroU32 => r#"{"type":"integer","default":1,"minimum":1}"#;
        #[mcp(default = SHADE)] zoo::Colour => r#"{"type":"string","default":"BLUE","enum":["dark-red","green","BLUE"]}"#;
        #[mcp(max = u64::MAX)] u64 => r#"{"type":"integer","minimum":0,"maximum":18446744073709551615}"#;
        #[mcp(min = TENTH, max = std::f64::consts::PI, default = TENTH)] f32
            => r#"{"type":"number","default":0.1,"minimum":0.1,"maximum":3.141592653589793}"#;
        #[mcp(default = NAME, description = NAME)] String
            => r#"{"type":"string","description":"a\"\u0001\n","default":"a\"\u0001\n"}"#;
    }
}

#[test]
fn floats_are_written_in_their_shortest_form() {
    macro_rules! floats {
        ($($float:expr),+) => {$({
            holder!(Case: #[mcp(max = $float)] f64);
            let text = Case::INPUT_SCHEMA.split(r#""maximum":"#).nth(1).unwrap().split('}').next().unwrap();
            let digits = |text: &str| text.split('e').next().unwrap().replace(['.', '-'], "").trim_matches('0').to_owned();
            assert_eq!(parse(text).as_f64(), Some($float));
            assert_eq!(digits(text), digits(&format!("{:e}", $float)));
        })+};
    }
    floats!(0.0, -2.5, 100.0, 0.001, 1e-30, 1e23, 5e-324, 0.1 + 0.2, 1.0 / 3.0, 123456.789e3, 1e16);
    floats!(f64::MAX, f64::MIN, f64::MIN_POSITIVE, f64::EPSILON, 9007199254740993e10, 2.5e-17);
}

#[test]
fn collections() {
    spelled! {
        #[mcp(max = 2, each(min = 1), default = ["a"])] Vec<String>
            => r#"{"type":"array","default":["a"],"items":{"type":"string","minLength":1},"maxItems":2}"#;
        HashSet<bool> => r#"{"type":"array","items":{"type":"boolean"},"uniqueItems":true}"#;
        [f64; 2] => r#"{"type":"array","items":{"type":"number"},"minItems":2,"maxItems":2}"#;
        (f64, f64) => r#"{"type":"array","items":{"type":"number"},"minItems":2,"maxItems":2}"#;
        (bool, f64, bool) => concat!(
            r#"{"type":"array","prefixItems":[{"type":"boolean"},{"type":"number"},{"type":"boolean"}],"#,
            r#""items":{"anyOf":[{"type":"boolean"},{"type":"number"}]},"minItems":3,"maxItems":3}"#
        );
        Vec<Option<bool>> => r#"{"type":"array","items":{"anyOf":[{"type":"boolean"},{"type":"null"}]}}"#;
        HashMap<String, bool> => r#"{"type":"object","properties":{},"additionalProperties":{"type":"boolean"}}"#;
        #[mcp(min = 1)] BTreeMap<u8, bool> => concat!(
            r#"{"type":"object","properties":{},"additionalProperties":{"type":"boolean"},"#,
            r#""propertyNames":{"type":"string","pattern":"^(0|[1-9][0-9]*)$"},"minProperties":1}"#
        );
        Value => concat!(
            r#"{"anyOf":[{"type":"string"},{"type":"number"},{"type":"boolean"},"#,
            r#"{"type":"object","properties":{}},{"type":"array","items":{}},{"type":"null"}]}"#
        );
    }
}

#[test]
fn a_tagged_enum_as_the_tool_is_one_object() {
    /// Work with files.
    #[derive(McpTool)]
    #[serde(tag = "op", rename_all = "snake_case")]
    enum Files {
        /// Read one.
        Get {
            /// The store.
            #[mcp(header = "Store")]
            store: String,
            id: i32,
        },
        List {
            /// Where to look.
            #[mcp(header = "Store")]
            store: String,
            id: Option<String>,
        },
    }
    let expected = json!({
        "type": "object",
        "properties": {
            "op": {
                "type": "string",
                "description": "- get: Read one. Takes store, id.\n- list: Takes store, id (optional).",
                "enum": ["get", "list"],
            },
            "store": {"type": "string", "x-mcp-header": "Store", "description": "The store.\nWhere to look."},
            "id": {"anyOf": [{"type": "integer"}, {"type": "string"}]},
        },
        "required": ["op", "store"],
        "additionalProperties": false,
    });
    assert_eq!(input_schema::<Files>(), expected);
}

#[test]
fn only_cycles_go_into_defs() {
    mod other {
        #[derive(mcp_tool::McpInput)]
        pub struct Node(Vec<Self>);
    }
    /// A node.
    #[derive(McpInput)]
    struct Node {
        next: Option<Box<Node>>,
    }
    /// Walk.
    #[derive(McpTool)]
    struct Walk {
        /// The first.
        start: Node,
        other: other::Node,
    }
    let schema = input_schema::<Walk>();
    let (node, second) = (json!({"$ref": "#/$defs/Node"}), json!({"$ref": "#/$defs/Node-2"}));
    assert_eq!(
        schema["properties"],
        json!({"start": {"anyOf": [node], "description": "The first."}, "other": second})
    );
    assert_eq!(
        schema["$defs"],
        json!({
            "Node": {"type": "object", "description": "A node.", "properties": {"next": node}, "additionalProperties": false},
            "Node-2": {"type": "array", "items": second},
        })
    );

    /// A recursive tool is still an object at its root.
    #[derive(McpTool)]
    struct Filter {
        all: Vec<Filter>,
    }
    assert_eq!(input_schema::<Filter>()["type"], "object");
    assert_eq!(Filter::from_json(r#"{"all":[{"all":[]}]}"#).unwrap().all.len(), 1);
}

#[test]
fn outputs() {
    #[derive(McpOutput, Serialize)]
    #[serde(tag = "kind", rename = "report")]
    struct Report<'a> {
        #[serde(rename(serialize = "out", deserialize = "in"))]
        text: &'a str,
        always: Option<&'a [bool]>,
        #[serde(skip_serializing_if = "Option::is_none")]
        sometimes: Option<bool>,
        #[serde(skip_serializing)]
        never: u8,
    }
    holder!(Reports [output = Report<'static>]: bool);
    let expected = json!({
        "type": "object",
        "properties": {
            "kind": {"type": "string", "enum": ["report"]},
            "out": {"type": "string"},
            "always": {"anyOf": [{"type": "array", "items": {"type": "boolean"}}, {"type": "null"}]},
            "sometimes": {"type": "boolean"},
        },
        "required": ["kind", "out", "always"],
        "additionalProperties": false,
    });
    assert_eq!(output_schema::<Reports>(), expected);
    Reports::result(&Report { text: "a", always: None, sometimes: None, never: 0 }).unwrap();

    holder!(Objects [output = zoo::Adjacent]: bool);
    holder!(Mixed [output = zoo::External]: bool);
    assert_eq!(output_schema::<Objects>()["type"], "object");
    assert_eq!(output_schema::<Objects>()["anyOf"].as_array().unwrap().len(), 4);
    assert_eq!(output_schema::<Mixed>().get("type"), None);
}

#[test]
fn every_case_rule_is_serdes() {
    macro_rules! cases {
        ($($case:literal)+) => {$({
            #[derive(Default, McpOutput, Serialize)]
            #[serde(rename_all = $case)]
            struct Fields { r#type: (), two_words: (), _a1_b_c: (), aé_à: () }
            #[derive(McpOutput, Serialize)]
            #[serde(rename_all = $case)]
            enum Variants { A, TwoWords, HTTPGet2X, AÉ }
            holder!(Case [output = (Fields, [Variants; 4])]: bool);
            let variants = [Variants::A, Variants::TwoWords, Variants::HTTPGet2X, Variants::AÉ];
            Case::result(&(Fields::default(), variants)).unwrap();
        })+};
    }
    cases!("lowercase" "UPPERCASE" "PascalCase" "camelCase" "snake_case" "SCREAMING_SNAKE_CASE");
    cases!("kebab-case" "SCREAMING-KEBAB-CASE");
}
