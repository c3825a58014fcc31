//! `#[validate(..)]` and `#[garde(..)]`, judged by the schemas that schemars makes of the same types.

use std::collections::BTreeMap;
use std::time::Duration;

use mcp_tool::{McpInput, McpOutput, McpTool};
use schemars::{JsonSchema, schema_for};
use serde::Serialize;
use serde_json::{Value, json};

use crate::schemars_attributes::as_under_schemars;
use crate::support::{accepted, call, holder, input_schema, judge, output_schema, refused};

const MOST: u32 = 9;
static LEAST: u32 = 3;

fn schema_of_v<T: McpTool>() -> Value {
    input_schema::<T>()["properties"]["v"].take()
}

#[test]
fn each_rule_accepts_what_it_does_under_schemars() {
    as_under_schemars! {
        #[validate(range(min = 1, max = MOST, message = "too many"))] u32: [1, 9], [0, 10];
        #[validate(range(min = -0.5, max = "MOST - 1"))] Option<f64>: [-0.5, 8], [-0.6, 8.1];
        #[validate(length(equal = 2), custom(function = "unseen"))] String: ["éé"], ["a", "abc"];
        #[validate(contains(pattern = "a.b", code = "dot"))] String: ["xa.by"], ["axb"];
        #[validate(email(message = "no address"))] String: ["a@example.com"], ["a"];
        #[validate(url)] String: ["https://example.com"], ["a b"];
        #[validate(required)] Option<u8>: [1], [null];
        #[garde(range(min = LEAST, max = 36 / MOST))] u32: [3, 4], [2, 5];
        #[garde(range(equal = 3))] i64: [3], [2, 4];
        #[garde(length(chars, min = 1, max = 2))] String: ["é", "éé"], ["", "abc"];
        #[garde(length(max = 2), inner(range(max = MOST)))] Vec<u32>: [[0, 9]], [[1, 1, 1], [10]];
        #[garde(inner(inner(pattern("^a"))))] Vec<Vec<String>>: [[["ab"]]], [[["ba"]]];
        #[garde(ascii, contains("(c)"))] String: ["é(c)"], ["c"];
        #[garde(ipv4)] String: ["192.0.2.1"], ["::1"];
        #[garde(ipv6)] String: ["::1"], ["192.0.2.1"];
    }
}

#[test]
fn mcp_and_schemars_win() {
    holder!(Both:
        #[mcp(min = 1, each(pattern = "^a"))]
        #[schemars(length(max = 9))]
        #[garde(length(min = 3, max = 4), inner(pattern("^b"), length(max = 5)))]
        Vec<String>
    );
    assert_eq!(
        schema_of_v::<Both>(),
        json!({
            "type": "array", "minItems": 1, "maxItems": 9,
            "items": {"type": "string", "maxLength": 5, "pattern": "^a"},
        })
    );

    #[derive(Debug, McpInput)]
    #[mcp(pattern = "^a", format = "hostname")]
    struct Host(#[garde(pattern("^b"), email)] String);
    holder!(Outer: Host);
    assert_eq!(
        schema_of_v::<Outer>(),
        json!({"type": "string", "pattern": "^a", "format": "hostname"})
    );
}

#[test]
fn what_a_schema_cannot_hold_is_left_to_the_validator() {
    macro_rules! cases {
        ($($(#[$($kept:tt)*])* + #[$($rule:tt)*] $type:ty;)+) => {$({
            holder!(With: $(#[$($kept)*])* #[$($rule)*] $type);
            holder!(Without: $(#[$($kept)*])* $type);
            assert_eq!(With::INPUT_SCHEMA, Without::INPUT_SCHEMA, stringify!($($rule)*));
        })+};
    }
    cases! {
        // Keys that schemars does not read, or that no `format` stands for.
        + #[validate] String;
        + #[validate(nested, must_match(other = "w"), ip, pattern = "^a")] String;
        + #[validate(range(exclusive_min = 1))] u8;
        + #[garde(dive, custom(|_, _| Ok(())), prefix("a"), if(cond = self.w, email))] String;
        // Values that are not constants.
        + #[validate(regex(path = *WORD), length(min = least(), max = *MOST_OF_ALL))] String;
        + #[garde(pattern(WORD), contains(ctx.word), length(min = least, max = self.w))] String;
        + #[garde(range(min = Duration::ZERO))] Duration;
        // Rules that do not fit the type or the dialect.
        + #[garde(pattern("(?i)a"))] String;
        + #[garde(range(min = 0.5, max = 300), length(min = 1), email, inner(url))] u8;
        + #[validate(length(min = 1), contains(pattern = "a"))] BTreeMap<String, u8>;
        // Rules about some other value than the one on the wire.
        #[mcp(as = String)] + #[garde(length(max = 3))] Value;
        + #[garde(adapt(trimmed), length(max = 3))] String;
        // Rules that conflict with ours.
        #[mcp(default = 0)] + #[validate(range(min = 1))] u8;
        #[mcp(max = 5)] + #[validate(range(min = 6))] u8;
        #[mcp(hidden)] + #[validate(required)] Option<u8>;
    }
}

#[test]
fn a_rule_is_never_stricter_than_garde_means_it() {
    holder!(Bytes: #[garde(length(bytes, min = 2, max = 4))] String);
    assert_eq!(schema_of_v::<Bytes>(), json!({"type": "string", "maxLength": 4}));
    holder!(Graphemes: #[garde(length(graphemes, min = 2, max = 4))] String);
    assert_eq!(schema_of_v::<Graphemes>(), json!({"type": "string", "minLength": 2}));
    holder!(Optional: #[garde(inner(length(max = 2)))] Option<Vec<String>>);
    assert_eq!(
        schema_of_v::<Optional>(),
        json!({"type": "array", "items": {"type": "string"}, "maxItems": 2})
    );
}

#[test]
fn a_rule_that_ours_could_not_be_still_builds_and_is_enforced() {
    holder!(Empty: #[serde(default)] #[validate(length(min = 1))] String);
    assert_eq!(schema_of_v::<Empty>()["minLength"], 1);
    assert!(call::<Empty>(&json!({})).is_err());

    #[derive(Debug, McpInput, PartialEq, Eq, PartialOrd, Ord)]
    struct Id(#[garde(range(min = 1))] u8);
    holder!(Keyed: BTreeMap<Id, bool>);
    accepted::<Keyed>(json!({"v": {"1": true}}));
    assert!(call::<Keyed>(&json!({"v": {"0": true}})).is_err());

    /// Go somewhere.
    #[derive(Debug, McpTool)]
    #[serde(tag = "by")]
    enum Go {
        Air {
            #[mcp(header = "Region")]
            #[garde(length(max = 2))]
            region: String,
        },
        Sea {
            #[mcp(header = "Region")]
            region: String,
        },
    }
    assert_eq!(input_schema::<Go>()["properties"]["region"]["x-mcp-header"], "Region");
}

#[test]
fn they_hold_for_calls_and_for_results() {
    /// Rate it.
    #[derive(Debug, McpTool, McpOutput, Serialize)]
    #[mcp(output = Rate)]
    struct Rate {
        #[validate(required, range(max = 5))]
        stars: Option<u32>,
    }
    assert_eq!(input_schema::<Rate>()["required"], json!(["stars"]));
    assert_eq!(refused::<Rate>(json!({"stars": 6})), ["stars: must be from 0 to 5; got 6"]);
    assert_eq!(output_schema::<Rate>()["properties"]["stars"]["maximum"], 5);
    assert!(Rate::result(&Rate { stars: Some(6) }).is_err());
}
