use mcp_tool::McpTool;

/// Paint.
#[derive(McpTool)]
struct Fields {
    #[mcp(schema = r#"{"type": "string",}"#)]
    not_json: String,
    #[mcp(schema = r#"{"minLength": -1}"#)]
    not_a_schema: String,
    #[mcp(schema = r##"{"$ref": "#/$defs/a", "$defs": {"a": {}}}"##)]
    reference: String,
    #[mcp(schema = r#"{"pattern": "(?=a)"}"#)]
    lookahead: String,
    #[mcp(schema = r#"{"type": "number", "x-mcp-header": "A"}"#)]
    float_header: f64,
    #[mcp(schema = r#"{"items": {"type": "string", "x-mcp-header": "B"}}"#)]
    unreachable_header: Vec<String>,
    #[mcp(schema_file = "missing.json")]
    no_file: String,
    #[mcp(header = "Zone")]
    zone: String,
    #[mcp(schema = r#"{"properties": {"a": {"type": "string", "x-mcp-header": "ZONE"}}}"#)]
    repeats_a_derived_header: serde_json::Value,
}

/// Paint.
#[derive(McpTool, serde::Deserialize)]
#[mcp(schema = r#"{"type": "object", "properties": {
    "a": {"type": "string", "x-mcp-header": "My Zone"},
    "b": {"type": "string", "x-mcp-header": "Zone"},
    "c": {"type": "string", "x-mcp-header": "zone"},
    "password": {"type": "string", "x-mcp-header": "Auth"}
}}"#)]
struct Headers {}

/// Paint.
#[derive(McpTool, serde::Deserialize)]
#[mcp(schema = r#"{"type": "object", "$ref": "https://example.com/schema"}"#)]
struct Remote {}

/// Paint.
#[derive(McpTool, serde::Deserialize)]
#[mcp(schema = r#"{"type": "array"}"#)]
struct NotAnObject {}

fn main() {}
