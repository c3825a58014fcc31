use std::collections::BTreeMap;

use mcp_tool::{McpInput, McpOutput, McpTool, Toolbox, toolbox};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

// A comment\ncompile_error!("escaped");
#[derive(Debug, Clone, McpTool)]
#[mcp(
    name = "odd.keys",
    title = r#""); compile_error!("escaped"); (""#,
    icon(
        src = "https://example.com/a.png",
        mime_type = "image/png",
        sizes = ["48x48"],
        theme = "dark"
    ),
    meta("com.example/ui" = {"rank":-1, "for":["app", null]}),
    open,
    description = "Ends a comment */ and a string \"#, then\n#[comment = \"x\"]\n}; compile_error!(\"escaped\"); \u{202e}"
)]
#[serde(rename_all = "camelCase")]
pub struct OddKeys {
    #[mcp(description = "Code:\n\n```\npanic!()\n```")]
    pub r#type: Option<String>,
    #[mcp(default = true)]
    pub self_: bool,
    #[mcp(min = -5, max = 4, default = -1)]
    pub r#gen: i64,
    #[mcp(pattern = r#"^a\d*"?$"#)]
    #[serde(rename = "@id")]
    pub id: Option<String>,
    #[mcp(values = [1, 2, 3])]
    #[serde(rename = "id")]
    pub id2: Option<i64>,
    #[mcp(exclusive_min = -0.5, multiple_of = 0.5, default = 2.0)]
    #[serde(rename = "Id")]
    pub id3: f64,
    #[mcp(default = V2fa::AB2)]
    #[serde(rename = "2fa")]
    pub n2fa: V2fa,
    #[serde(rename = "")]
    pub unnamed: Option<()>,
    #[mcp(default = [MingQianItem::B])]
    #[serde(rename = "名前")]
    pub ming_qian: Vec<MingQianItem>,
    pub string: Option<OddKeysString>,
    #[mcp(header = "Page", not_sensitive)]
    pub token: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, McpInput)]
pub enum V2fa {
    #[serde(rename = "+1")]
    Plus1,
    #[serde(rename = "-1")]
    Minus1,
    #[serde(rename = "")]
    Empty,
    #[serde(rename = "<=")]
    LessEqual,
    #[serde(rename = "Self")]
    SelfValue,
    #[serde(rename = "a b")]
    AB,
    #[serde(rename = "a-b")]
    AB2,
    #[serde(rename = "名前")]
    MingQian,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, McpInput)]
#[serde(rename_all = "snake_case")]
pub enum MingQianItem {
    A,
    B,
}

#[derive(Debug, Clone, McpInput)]
#[mcp(open)]
pub struct OddKeysString {
    pub option: Option<OddKeysStringOption>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, McpInput)]
pub enum OddKeysStringOption {
    None,
    Some,
}

/// Every way to be null or absent.
#[derive(Debug, Clone, McpTool)]
#[mcp(output = NullsOutput, open)]
pub struct Nulls {
    #[mcp(max = 2, required)]
    pub a: Option<String>,
    #[mcp(max = 2, nullable)]
    pub b: Option<String>,
    #[mcp(nullable, default = 3)]
    pub c: Option<i64>,
    #[mcp(each(min = 1))]
    pub d: Option<Vec<Option<u64>>>,
    #[mcp(nullable)]
    pub e: Option<E>,
}

#[derive(Debug, Clone, McpInput)]
#[serde(untagged)]
pub enum E {
    Named(EName),
    Numbered(#[mcp(values = [1])] i64),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, McpInput)]
#[serde(rename_all = "snake_case")]
pub enum EName {
    A,
}

#[derive(Debug, Clone, McpOutput, Serialize)]
#[mcp(open)]
pub struct NullsOutput {
    pub a: Option<String>,
    #[mcp(nullable)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub b: Option<String>,
    /// The default is `"c"`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub c: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub d: Option<Value>,
}

/// Types that hold themselves and one another.
#[derive(Debug, Clone, McpTool)]
#[mcp(output = CyclesOutput, open)]
pub struct Cycles {
    pub again: Option<Box<Cycles>>,
    pub a: Option<A>,
}

#[derive(Debug, Clone, McpInput)]
#[mcp(open, recursive)]
pub struct A {
    pub b: Option<B>,
}

#[derive(Debug, Clone, McpInput)]
#[serde(untagged)]
pub enum B {
    A(Box<A>),
    List(Vec<B>),
    Text(#[mcp(min = 1)] String),
}

#[derive(Debug, Clone, McpOutput, Serialize)]
#[mcp(
    schema = r##"{"type":"array","items":{"$ref":"#/$defs/Root"},"maxItems":2,"$defs":{"Root":{"type":"array","items":{"$ref":"#/$defs/Root"},"maxItems":2}}}"##
)]
pub struct CyclesOutput(pub Value);

/// Maps, and objects with more keys than they declare.
#[derive(Debug, Clone, McpTool)]
#[mcp(output = MapsOutput)]
pub struct Maps {
    #[mcp(max = 1, keys(pattern = "0$"), each(max = 5))]
    pub counts: Option<BTreeMap<String, i64>>,
    #[mcp(each(min = 1, each(min = 0)))]
    pub grid: Option<Vec<Vec<f64>>>,
    #[mcp(each(max = 1))]
    #[serde(flatten)]
    pub extra: BTreeMap<String, String>,
}

#[derive(Debug, Clone, McpOutput, Serialize)]
pub struct MapsOutput(#[mcp(min = 1)] pub u64);

/// What the attributes cannot say.
#[derive(Debug, Clone, McpTool)]
#[mcp(open)]
pub struct HandWritten {
    #[mcp(
        schema = r#"{"type":"array","prefixItems":[{"type":"string","maxLength":1}],"items":false}"#
    )]
    pub pair: Option<Value>,
    #[mcp(
        schema = r#"{"type":"string","allOf":[{"not":{"type":"string","pattern":"^(?:ab)"}},{"pattern":"^(?:a)"},{"pattern":"^(?:[a-z0-9]*$)"}]}"#
    )]
    pub word: Option<String>,
    #[mcp(schema = r#"{"not":{}}"#)]
    pub never: Option<Value>,
}

/// A rule across the top-level keys.
#[derive(Debug, Clone, McpTool, Deserialize)]
#[mcp(
    schema = r##"{"type":"object","properties":{"a":{"type":"string","x-mcp-header":"A"},"b":{"$ref":"#/$defs/Root"}},"dependentRequired":{"a":["b"]},"$defs":{"Root":{"type":"object","properties":{"a":{"type":"string"},"b":{"$ref":"#/$defs/Root"}},"dependentRequired":{"a":["b"]}}}}"##
)]
pub struct HandWrittenWhole(pub Map<String, Value>);

/// A union as the arguments.
#[derive(Debug, Clone, McpTool, Deserialize)]
#[mcp(
    schema = r#"{"type":"object","oneOf":[{"properties":{"op":{"const":"get"},"id":{"type":"integer"}},"required":["op","id"]},{"properties":{"op":{"const":"list"}},"required":["op"]}]}"#
)]
pub struct TaggedRoot(pub Map<String, Value>);

/// Rules that meet one another.
#[derive(Debug, Clone, McpTool)]
#[mcp(output = Option<CornersOutput>, open)]
pub struct Corners {
    #[mcp(header = "Shard", values = [1, 2], default = 2)]
    pub shard: i64,
    /// The example is `1`.
    #[mcp(header = "Zone", title = "Where", example = Zone::Us)]
    pub zone: Option<Zone>,
    #[deprecated]
    #[mcp(default = "")]
    pub password: String,
    #[mcp(unique, default = [1.0, 2.5])]
    pub weights: Vec<f64>,
    pub single: Option<(SingleItem,)>,
    #[mcp(format = "date", default = "2026-01-31")]
    pub day: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, McpInput)]
#[serde(rename_all = "snake_case")]
pub enum Zone {
    Eu,
    Us,
}

#[derive(Debug, Clone, McpInput)]
pub struct SingleItem {}

#[derive(Debug, Clone, McpOutput, Serialize)]
#[mcp(open)]
pub struct CornersOutput {
    #[deprecated]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub old: Option<String>,
}

/// Every tool in this module.
pub const TOOLS: Toolbox = toolbox![
    OddKeys, Nulls, Cycles, Maps, HandWritten, HandWrittenWhole, TaggedRoot, Corners
];
