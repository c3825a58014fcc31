//! `#[schemars(..)]`, judged by the schemas that schemars makes of the same types.

use std::collections::BTreeMap;

use mcp_tool::{McpInput, McpOutput, McpTool};
use schemars::{JsonSchema, schema_for};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::support::{accepted, call, holder, input_schema, judge, output_schema, refused};

const MOST: u32 = 9;
const ABOUT: &str = "From a const";

/// For each field, checks that both schemas and our decoder take the good values and refuse the bad.
macro_rules! as_under_schemars {
    ($($(#[$attribute:meta])+ $type:ty: $good:tt, $bad:tt;)+) => {$({
        /// Holds one value.
        #[derive(Debug, McpTool, JsonSchema)]
        struct Case {
            $(#[$attribute])+
            v: $type,
        }
        let judges = [judge(schema_for!(Case).as_value()), judge(&input_schema::<Case>())];
        for (values, is_valid) in [(json!($good), true), (json!($bad), false)] {
            for value in values.as_array().unwrap() {
                let arguments = json!({"v": value});
                let verdicts = judges.each_ref().map(|judge| judge.is_valid(&arguments));
                assert_eq!(verdicts, [is_valid; 2], "{} for {value}", Case::INPUT_SCHEMA);
                assert_eq!(call::<Case>(&arguments).is_ok(), is_valid, "for {value}");
            }
        }
    })+};
}
pub(crate) use as_under_schemars;

#[test]
fn each_rule_accepts_what_it_does_under_schemars() {
    as_under_schemars! {
        #[schemars(range(min = 1, max = MOST))] u32: [1, 9], [0, 10];
        #[schemars(range(min = -0.5, max = "MOST"))] Option<f64>: [-0.5, 9], [-0.6, 9.1];
        #[schemars(range(equal = 3))] i64: [3], [2, 4];
        #[schemars(length(min = 1, max = 2))] String: ["é", "ab"], ["", "abc"];
        #[schemars(length(equal = 2), inner(range(max = 3)))] Vec<u8>: [[0, 3]], [[1], [1, 4]];
        #[schemars(inner(inner(length(min = 1))))] Vec<Vec<String>>: [[["a"]]], [[[""]]];
        #[schemars(regex(pattern = r"^\d+$"))] String: ["12"], ["1a"];
        #[schemars(pattern(r"^a"))] String: ["ab"], ["ba"];
        #[schemars(contains(pattern = "a.b"))] String: ["xa.by"], ["axb"];
        #[schemars(contains("(c)"))] String: ["(c)"], ["c"];
        #[schemars(email)] String: ["a@example.com"], ["a"];
        #[schemars(url)] String: ["https://example.com"], ["a b"];
        #[schemars(ipv4)] std::net::Ipv4Addr: ["192.0.2.1"], ["::1"];
        #[schemars(ipv6)] String: ["::1"], ["192.0.2.1"];
        #[schemars(required)] Option<u8>: [1], [null];
        #[schemars(with = "u8")] Value: [1], ["1", 256];
        #[schemars(schema_with = "String::json_schema")] Value: ["a"], [1];
        #[schemars(extend("enum" = ["a", "b"], "type" = "string"))] String: ["a"], ["c"];
        #[schemars(extend("const" = 4))] u8: [4], [5];
        #[schemars(extend("exclusiveMinimum" = 0, "multipleOf" = 2))] i32: [2], [0, 3];
        #[schemars(extend("uniqueItems" = true, "maxItems" = 2))] Vec<u8>: [[1, 2]], [[1, 1], [1, 2, 3]];
        #[schemars(extend("minProperties" = 1))] BTreeMap<String, u8>: [{"a": 1}], [{}];
        #[schemars(extend("format" = "date"))] String: ["2026-07-28"], ["today"];
    }
}

#[test]
fn words_and_examples_are_published_on_types_fields_and_variants() {
    #[derive(McpInput, McpOutput, Serialize, JsonSchema)]
    #[schemars(description = "A shade", inline, rename = "Tint")]
    enum Shade {
        #[schemars(description = "Like snow")]
        Light,
    }
    #[derive(McpTool, McpOutput, Serialize, JsonSchema)]
    #[schemars(description = "Paint it.", deny_unknown_fields)]
    #[mcp(output = Paint)]
    struct Paint {
        /// Loses to the attribute.
        #[schemars(title = "Coats", description = ABOUT, example = 2, example = MOST)]
        coats: i32,
        #[schemars(example = &"wall")]
        part: String,
        #[schemars(example = json!([1]), extend("deprecated" = true))]
        sizes: Vec<i32>,
        shade: Shade,
    }
    let expected = json!({
        "coats": {"type": "integer", "title": "Coats", "description": ABOUT, "examples": [2, 9]},
        "part": {"type": "string", "examples": ["wall"]},
        "sizes": {"type": "array", "items": {"type": "integer"}, "examples": [[1]], "deprecated": true},
        "shade": {"type": "string", "description": "A shade\n- Light: Like snow", "enum": ["Light"]},
    });
    assert_eq!(input_schema::<Paint>()["properties"], expected);
    assert_eq!(output_schema::<Paint>()["properties"], expected);
    assert!(Paint::DEFINITION.contains(r#""description":"Paint it.""#));
}

#[test]
fn mcp_wins_where_both_speak() {
    holder!(Both:
        #[mcp(min = 2, description = "Ours", each(max = 5))]
        #[schemars(length(min = 3, max = 4), description = "Theirs", inner(range(min = 1, max = 2)))]
        Vec<i32>
    );
    assert_eq!(
        input_schema::<Both>()["properties"]["v"],
        json!({
            "type": "array", "description": "Ours", "minItems": 2, "maxItems": 4,
            "items": {"type": "integer", "minimum": 1, "maximum": 5},
        })
    );
    holder!(Listed: #[mcp(values = ["a"])] #[schemars(schema_with = "unseen")] String);
    assert_eq!(input_schema::<Listed>()["properties"]["v"]["enum"], json!(["a"]));
}

#[test]
fn what_is_true_already_is_accepted() {
    /// Act.
    #[derive(Debug, McpTool, Deserialize, JsonSchema)]
    #[serde(tag = "action", rename_all = "lowercase")]
    #[schemars(extend("type" = "object"), rename_all = "lowercase")]
    enum Act {
        Go {
            #[schemars(default, with = "Option<u8>")]
            speed: Option<u8>,
            #[schemars(required)]
            #[serde(default)]
            gear: Option<u8>,
            #[serde(skip)]
            #[schemars(skip, range(min = 1))]
            unseen: u8,
        },
    }
    assert_eq!(input_schema::<Act>()["required"], json!(["action"]));
    accepted::<Act>(json!({"action": "go"}));
}

#[test]
fn a_hidden_field_is_on_the_wire_and_not_in_the_schema() {
    #[derive(Debug, McpInput, McpOutput, Serialize)]
    struct Trace {
        #[mcp(hidden)]
        trace: Option<bool>,
    }
    /// Run.
    #[derive(Debug, McpTool, McpOutput, Serialize)]
    #[mcp(output = Run)]
    struct Run {
        #[schemars(skip, range(max = 3))]
        #[serde(default)]
        debug: u8,
        name: String,
        #[serde(flatten)]
        flat: Trace,
    }
    let listed = json!({"name": {"type": "string"}});
    assert_eq!(input_schema::<Run>()["properties"], listed);
    let run = accepted::<Run>(json!({"name": "a", "debug": 2, "trace": true}));
    assert_eq!((run.debug, run.flat.trace), (2, Some(true)));
    assert_eq!(
        refused::<Run>(json!({"name": "a", "debug": 4, "debugs": 1})),
        [r#"debugs: unknown argument; allowed: "name""#, "debug: must be from 0 to 3; got 4"]
    );
    let schema = output_schema::<Run>();
    assert_eq!(schema["properties"], listed);
    let result = Run::result(&run).unwrap();
    assert_eq!(result["structuredContent"]["debug"], 2);
    assert!(judge(&schema).is_valid(&result["structuredContent"]));

    holder!(Plain: Trace);
    assert_eq!(input_schema::<Plain>()["properties"]["v"]["properties"], json!({}));
}
