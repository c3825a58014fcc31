//! `Checked` and `CheckedOutput` inside schemars' own documents, judged by a validator.

use mcp_tool::{Checked, CheckedOutput, McpInput, McpOutput, McpTool};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, schema_for};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::peer::parse;

/// Plant a tree.
#[derive(McpTool)]
#[mcp(dialect, output = Node)]
struct Plant {
    root: Node,
}

#[derive(McpInput, McpOutput, Serialize)]
struct Node {
    #[mcp(max = 9)]
    size: u8,
    children: Vec<Node>,
}

/// A type of schemars' own, with the same name as ours.
mod other {
    #[derive(serde::Deserialize, schemars::JsonSchema)]
    pub struct Node {
        pub next: Option<Box<Node>>,
    }
}

fn tree(leaf: u8) -> Value {
    json!({"size": 1, "children": [{"size": 1, "children": [{"size": leaf, "children": []}]}]})
}

fn without_additions(mut schema: Schema) -> Value {
    schema.remove("title");
    schema.to_value()
}

#[test]
fn at_the_root_a_schema_is_the_derived_one() {
    let input = parse(Plant::INPUT_SCHEMA);
    assert_eq!(without_additions(schema_for!(Checked<Plant>)), input);
    assert_eq!(
        without_additions(schema_for!(rmcp::handler::server::wrapper::Parameters<Checked<Plant>>)),
        input
    );
    let output = parse(Plant::OUTPUT_SCHEMA.unwrap());
    assert_eq!(without_additions(schema_for!(CheckedOutput<Node>)), output);
}

#[test]
fn references_hold_inside_another_type() {
    #[derive(Deserialize, JsonSchema)]
    struct Batch {
        calls: Vec<Checked<Plant>>,
        chain: other::Node,
    }

    let batch = |leaf| json!({"calls": [{"root": tree(leaf)}], "chain": {"next": {"next": null}}});
    let inlined = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    for settings in [SchemaSettings::draft2020_12(), SchemaSettings::draft07(), inlined] {
        let schema = settings.into_generator().into_root_schema_for::<Batch>().to_value();
        assert_eq!(schema.to_string().matches("$schema").count(), 1);
        let verdicts = [9, 10].map(|leaf| jsonschema::is_valid(&schema, &batch(leaf)));
        assert_eq!(verdicts, [true, false], "{schema}");
    }

    let read: Batch = serde_json::from_value(batch(9)).unwrap();
    assert_eq!(read.calls[0].root.children[0].children[0].size, 9);
    assert!(read.chain.next.is_some());
    assert!(serde_json::from_value::<Batch>(batch(10)).is_err());
}

#[test]
fn headers_are_published_only_at_the_root() {
    use rmcp::handler::server::wrapper::Parameters;

    /// Route a call.
    #[derive(McpTool)]
    #[expect(dead_code)]
    struct Routed<T> {
        #[mcp(header = "Region")]
        region: String,
        body: T,
    }

    #[derive(JsonSchema)]
    #[expect(dead_code)]
    struct Outer<T> {
        many: Vec<T>,
        maybe: Option<T>,
    }

    fn check<T: McpTool>() {
        let inlined = SchemaSettings::draft2020_12().with(|it| it.inline_subschemas = true);
        for settings in [SchemaSettings::draft2020_12(), inlined] {
            let generator = || settings.clone().into_generator();
            for root in [
                generator().into_root_schema_for::<Checked<T>>(),
                generator().into_root_schema_for::<Parameters<Checked<T>>>(),
            ] {
                assert_eq!(root.pointer("/properties/region/x-mcp-header"), Some(&json!("Region")));
                assert_eq!(root.get("$defs"), parse(T::INPUT_SCHEMA).get("$defs"));
            }
            for nested in [
                generator().into_root_schema_for::<Parameters<Outer<Checked<T>>>>(),
                generator().into_root_schema_for::<Outer<Parameters<Checked<T>>>>(),
            ] {
                let (schema, text) = (nested.as_value(), nested.as_value().to_string());
                assert!(!text.contains("x-mcp-header") && !text.contains("$comment"), "{text}");
                assert!(jsonschema::is_valid(schema, &json!({"many": []})));
                assert!(!jsonschema::is_valid(schema, &json!({"many": [{"region": 1}]})));
            }
        }
    }
    check::<Routed<u8>>();
    check::<Routed<Node>>();
}

#[test]
fn two_recursive_outputs_share_a_document() {
    let schema = schema_for!((CheckedOutput<Node>, CheckedOutput<Vec<Node>>)).to_value();
    assert!(jsonschema::is_valid(&schema, &json!([tree(9), [tree(9)]])));
    assert!(!jsonschema::is_valid(&schema, &json!([tree(9), [tree(10)]])));
    assert!(!jsonschema::is_valid(&schema, &json!([tree(9), tree(9)])));
}

#[test]
fn a_bad_output_is_not_written() {
    let node = |size| CheckedOutput(Node { size, children: Vec::new() });
    assert_eq!(serde_json::to_value(node(9)).unwrap(), json!({"size": 9, "children": []}));
    let error = serde_json::to_string(&node(10)).unwrap_err().to_string();
    assert!(error.starts_with("Invalid result from the tool:\n- size: "), "{error}");
}
