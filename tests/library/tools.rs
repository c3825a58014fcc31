//! What describes a tool as a whole, and `toolbox!`.

use mcp_tool::{McpOutput, McpTool, Toolbox, toolbox};
use other_crate::{Page, Ping, Ratio, Route, Slug};
use serde::Serialize;
use serde_json::json;

use crate::support::{accepted, input_schema, parse, refused};

const VERSION: u8 = 2;

/// Ignored, since a description is given.
#[derive(McpTool)]
#[mcp(name = "notes.find", title = "Find \"notes\"", description = "Find notes.", dialect)]
#[mcp(output = Vec<u8>, read_only, destructive = false, idempotent, open_world = false)]
#[mcp(icon(src = "https://example.com/a.png", mime_type = "image/png", sizes = ["48x48"], theme = "dark"))]
#[mcp(icon("data:image/png;base64,AA=="))]
#[mcp(meta("com.example/v" = VERSION), meta("ui" = {"show": ["model", null], "zoom": -1.5}))]
pub struct Decorated {}

/// Search.
#[derive(Debug, McpTool)]
#[mcp(output = Vec<T>)]
struct SearchHTTPLogsArgs<T: McpOutput + Serialize + 'static> {
    like: T,
}

/// Use types from another crate.
#[derive(Debug, PartialEq, McpTool)]
struct DeployParams {
    route: Route,
    #[mcp(max = 0.5)]
    share: Ratio,
    #[mcp(min = 2, max = 20)]
    name: Slug,
    page: Option<Page<Slug>>,
}

pub const TOOLS: Toolbox = toolbox![Ping, SearchHTTPLogsArgs<bool>, DeployParams,];

#[test]
fn a_tool_without_arguments_is_an_empty_closed_object() {
    const SCHEMA: &str = Ping::INPUT_SCHEMA;
    assert_eq!(SCHEMA, r#"{"type":"object","properties":{},"additionalProperties":false}"#);
    assert_eq!(
        Ping::DEFINITION,
        format!(
            r#"{{"name":"ping","description":"Check that the server is up.","inputSchema":{SCHEMA}}}"#
        )
    );
    assert_eq!(Ping::OUTPUT_SCHEMA, None);
    for nothing in ["{}", "null", "", " \n", "\u{feff}{}"] {
        assert_eq!(Ping::from_json(nothing), Ok(Ping));
    }
    assert_eq!(accepted::<Ping>(json!(null)), Ping);
    assert_eq!(refused::<Ping>(json!({"x": 1})), ["x: unknown argument; none are allowed here"]);
    assert_eq!(refused::<Ping>(json!([])), ["expected an object, got an array"]);
}

#[test]
fn every_tool_attribute_is_published() {
    let dialect = "https://json-schema.org/draft/2020-12/schema";
    let expected = json!({
        "name": "notes.find",
        "title": "Find \"notes\"",
        "description": "Find notes.",
        "inputSchema": {"$schema": dialect, "type": "object", "properties": {}, "additionalProperties": false},
        "outputSchema": {"$schema": dialect, "type": "array", "items": {"type": "integer", "minimum": 0, "maximum": 255}},
        "annotations": {"readOnlyHint": true, "destructiveHint": false, "idempotentHint": true, "openWorldHint": false},
        "icons": [
            {"src": "https://example.com/a.png", "mimeType": "image/png", "sizes": ["48x48"], "theme": "dark"},
            {"src": "data:image/png;base64,AA=="},
        ],
        "_meta": {"com.example/v": 2, "ui": {"show": ["model", null], "zoom": -1.5}},
    });
    assert_eq!(parse(Decorated::DEFINITION), expected);
    assert_eq!(parse(Decorated::INPUT_SCHEMA), expected["inputSchema"]);
    assert_eq!(parse(Decorated::OUTPUT_SCHEMA.unwrap()), expected["outputSchema"]);
}

#[test]
fn a_toolbox_keeps_its_order() {
    assert_eq!(TOOLS.names(), ["ping", "search_http_logs", "deploy"]);
    assert_eq!(TOOLS.json(), format!(r#"{{"tools":[{}]}}"#, TOOLS.definitions().join(",")));
    assert_eq!(
        parse(TOOLS.json())["tools"][1]["outputSchema"]["items"],
        json!({"type": "boolean"})
    );
    assert_eq!(toolbox![].json(), r#"{"tools":[]}"#);
}

#[test]
fn rules_cross_crates_and_the_tighter_bound_wins() {
    let properties = &input_schema::<DeployParams>()["properties"];
    assert_eq!(properties["route"]["properties"]["region"]["x-mcp-header"], "Region");
    assert_eq!(properties["share"], json!({"type": "number", "minimum": 0, "maximum": 0.5}));
    assert_eq!(
        properties["name"],
        json!({"type": "string", "minLength": 2, "maxLength": 8, "pattern": "^[a-z]+$"})
    );
    assert_eq!(
        refused::<DeployParams>(json!({
            "route": {"region": ""}, "share": 0.6, "name": "a", "page": {"items": ["a", "b", "C", "d"]},
        })),
        [
            "route.region: must have at least 1 character; got 0",
            "share: must be from 0 to 0.5; got 0.6",
            "name: must have from 2 to 8 characters; got 1",
            "page.items: must have at most 3 items; got 4",
            r#"page.items[2]: must match the pattern ^[a-z]+$; got "C""#,
        ]
    );
}
