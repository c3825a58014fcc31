//! Programs too large to keep in the repository.

use std::path::PathBuf;

fn repeat(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

fn fields(count: usize) -> String {
    repeat(count, |n| {
        format!(
            "/// What field {n} is for, in a sentence.\n#[mcp(min = 1, max = 99)] field_{n}: Option<String>,\n"
        )
    })
}

fn program(name: &str, source: &str) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    let prelude = "#![allow(dead_code, unused_imports)]\nuse mcp_tool::*;\n";
    std::fs::write(&path, [prelude, source].concat()).unwrap();
    path
}

#[test]
fn large_types_and_lists_compile_and_run() {
    let source = [
        format!("/// Wide.\n#[derive(McpTool)] struct Wide {{ {} }}", fields(1024)),
        format!(
            "#[derive(McpInput)] enum Names {{ {} }}",
            repeat(500, |n| format!("/// Name {n}.\nName{n},"))
        ),
        format!(
            "/// Many.\n#[derive(McpTool)] #[serde(tag = \"op\")] enum Many {{ Named {{ name: Names }}, {} }}",
            repeat(500, |n| format!("Op{n} {{ #[mcp(header = \"Id\")] id: u8, own_{n}: bool }},")),
        ),
        "/// Deep.\n#[derive(McpTool)] struct Deep { inner: Level15 } type Level0 = u8;".to_owned(),
        repeat(15, |n| {
            format!(
                "#[derive(McpInput)] struct Level{} {{ #[serde(flatten)] none: (), inner: Level{n} }}",
                n + 1
            )
        }),
        repeat(60, |n| {
            format!("/// Tool {n}.\n#[derive(McpTool)] struct Tool{n} {{ {} }}", fields(30))
        }),
        format!(
            "const TOOLS: Toolbox = toolbox![Wide, Many, Deep, {}];",
            repeat(60, |n| format!("Tool{n},"))
        ),
        r##"fn main() {
            assert!(TOOLS.json().len() > 300_000);
            let list: serde_json::Value = serde_json::from_str(TOOLS.json()).unwrap();
            assert_eq!(list["tools"][1]["inputSchema"]["required"], serde_json::json!(["op"]));
            assert!(Wide::from_json(r#"{"field_1023": "a"}"#).unwrap().field_1023.is_some());
            let named = Many::from_json(r#"{"name": "Name499", "op": "Named"}"#);
            assert!(matches!(named, Ok(Many::Named { name: Names::Name499 })));
            assert!(provider::OpenAiStrict::schema::<Wide>().contains("field_1023"));
            assert!(provider::GeminiParameters::schema::<Many>().contains("own_499"));
            assert!(provider::AnthropicStrict::schema::<Deep>().contains("from 0 to 255"));
        }"##
        .to_owned(),
    ];
    let cases = trybuild::TestCases::new();
    cases.pass(program("large.rs", &source.join("\n")));
    // Beside a passing case trybuild runs `cargo build`, which alone finds this one.
    cases.compile_fail("tests/ui/provider/build/outside_a_const.rs");
}
