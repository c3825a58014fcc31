//! Definitions and results against the protocol's own schema.

use mcp_tool::McpTool;
use serde_json::{Value, json};

use crate::support::{input_schema, judge, parse, shared};
use crate::tools::{Decorated, TOOLS};
use crate::values::Generator;
use crate::zoo::{FlatEnum, Merged, for_exact_tools};

#[track_caller]
fn assert_is(name: &str, values: &[Value]) {
    assert_is_in("2026-07-28", name, values);
}

#[track_caller]
fn assert_is_in(version: &str, name: &str, values: &[Value]) {
    let mut schema = shared(&format!("spec/mcp-{version}.schema.json"));
    schema["$ref"] = json!(format!("#/$defs/{name}"));
    let validator = judge(&schema);
    assert!(!validator.is_valid(&json!({})));
    for value in values {
        validator.validate(value).unwrap_or_else(|error| panic!("{error} in {value}"));
    }
}

#[test]
#[ignore = "reads ../shared"]
fn every_definition_is_a_tool() {
    fn add<T: McpTool>(definitions: &mut Vec<Value>) {
        definitions.push(parse(T::DEFINITION));
    }
    let mut definitions = parse(TOOLS.json())["tools"].as_array().unwrap().clone();
    for_exact_tools!(add(&mut definitions));
    definitions
        .extend([Merged::DEFINITION, FlatEnum::DEFINITION, Decorated::DEFINITION].map(parse));
    assert_is("Tool", &definitions);
}

#[test]
#[ignore = "reads ../shared"]
fn every_result_is_a_call_tool_result() {
    fn add<T: McpTool<Output = T>>(results: &mut Vec<Value>) {
        let mut generator = Generator::new(input_schema::<T>(), 7);
        results.extend((0..40).map(|_| match T::from_value(&generator.arguments()) {
            Ok(value) => T::result(&value).unwrap_or_else(|error| error.to_result()),
            Err(error) => error.to_result(),
        }));
    }
    let mut results =
        vec![other_crate::Ping::result(&()).unwrap(), Decorated::result(&vec![1]).unwrap()];
    for_exact_tools!(add(&mut results));
    assert_is("CallToolResult", &results);
}

#[test]
#[ignore = "reads ../shared"]
fn every_form_can_be_requested() {
    let request = |schema| json!({"message": "?", "requestedSchema": parse(schema)});
    for version in ["2026-07-28", "2025-11-25"] {
        assert_is_in(version, "ElicitRequestFormParams", &crate::forms::SCHEMAS.map(request));
    }
}
