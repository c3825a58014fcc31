use mcp_tool::McpInput;
use serde_json::Value;

#[derive(McpInput)]
struct Fields {
    #[mcp(schema = r#"{"anyOf":[{"pattern":"\\p{Han}"}]}"#)]
    nested: Value,
    #[mcp(schema = r#"{"patternProperties":{"(?i:a)":{}}}"#)]
    key: Value,
    #[mcp(schema = r#"{"patternProperties":{"@":{},"\\@":{}}}"#)]
    repeated: Value,
    #[mcp(schema = r##"{"$ref":"#/parts/a","parts":{"a":{"pattern":"\\Aa"}}}"##)]
    referred_to: Value,
    #[mcp(schema = r#"{"pattern":"[^ -\\uD7FF\\uE000-\\uFFFD]"}"#)]
    negated: Value,
}

fn main() {}
