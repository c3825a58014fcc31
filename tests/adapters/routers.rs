//! Derived tools beside rmcp's own `#[tool]` methods.

use mcp_tool::rmcp::{Server, Tools, route, without_dialect};
use mcp_tool::{Checked, CheckedOutput, McpOutput, McpTool};
use rmcp::handler::server::wrapper::{Json, Parameters};
use rmcp::model::Tool;
use rmcp::{ServerHandler, tool, tool_handler, tool_router};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::peer::{Peer, parse};

/// Wave.
#[derive(McpTool)]
pub struct Wave {
    #[mcp(header = "Name")]
    name: String,
}

/// Scale a number.
#[derive(Debug, McpTool)]
#[mcp(output = Scaled)]
struct Scale {
    #[mcp(header = "Factor", min = 1, default = 2)]
    factor: u8,
}

#[derive(McpOutput, Serialize)]
struct Scaled {
    #[mcp(max = 100)]
    value: u32,
}

#[derive(Deserialize, schemars::JsonSchema)]
struct Plain {
    text: String,
}

/// A server of its own, with all three kinds of tool.
#[derive(Clone)]
pub struct Mixed {
    tools: Tools<Self>,
    base: u32,
}

#[tool_router]
impl Mixed {
    pub fn new() -> Self {
        let tools = Tools::new().tool(Self::wave).unwrap();
        Self { tools: tools.merge(without_dialect(Self::tool_router())).unwrap(), base: 10 }
    }

    async fn wave(&self, call: Wave) -> Result<String, String> {
        Ok(format!("{} waves to {}", self.base, call.name))
    }

    /// Scale a number.
    #[tool]
    async fn scale(
        &self,
        Parameters(call): Parameters<Checked<Scale>>,
    ) -> Result<Json<CheckedOutput<Scaled>>, String> {
        Ok(Json(Scaled { value: self.base * u32::from(call.factor) }.into()))
    }

    /// Echo.
    #[tool]
    fn echo(&self, Parameters(call): Parameters<Plain>) -> String {
        call.text
    }
}

#[tool_handler(router = self.tools)]
impl ServerHandler for Mixed {}

#[tokio::test]
async fn all_kinds_are_listed_in_order_and_answer() {
    let server = Server::with_state("test", "1", Mixed::new().tools, Mixed::new());
    for mut peer in [Peer::of(Mixed::new()), Peer::of(server)] {
        assert_eq!(peer.names().await, ["wave", "echo", "scale"]);
        let waved = peer.result("wave", json!({"name": "you"})).await;
        assert_eq!(waved["content"][0]["text"], "10 waves to you");
        assert_eq!(peer.result("echo", json!({"text": "a"})).await["content"][0]["text"], "a");
        assert!(peer.complaint("echo", json!({})).await.contains("missing field `text`"));
        assert_eq!(peer.output("scale", json!({})).await, json!({"value": 20}));
    }
}

#[tokio::test]
async fn a_route_joins_a_plain_router() {
    struct Routed;

    #[tool_handler(router = Self::router())]
    impl ServerHandler for Routed {}

    impl Routed {
        fn router() -> rmcp::handler::server::tool::ToolRouter<Self> {
            let wave = route(async |call: Wave| Ok::<_, String>(call.name));
            let other =
                (Tool::new("other", "Another.", serde_json::Map::new()), || "other".to_owned());
            rmcp::handler::server::tool::ToolRouter::new().with_route(wave).with_route(other)
        }
    }

    let mut peer = Peer::of(Routed);
    assert_eq!(peer.names().await, ["other", "wave"]);
    assert_eq!(peer.result("wave", json!({"name": "a"})).await["content"][0]["text"], "a");
    assert!(peer.complaint("wave", json!({})).await.contains("name: required"));
}

#[test]
fn merging_refuses_a_repeated_name_and_skips_disabled_tools() {
    assert_eq!(Mixed::new().tools.merge(Mixed::tool_router()).unwrap_err().name(), "echo");
    let tools = Tools::new().merge(Mixed::tool_router().with_disabled("echo")).unwrap();
    assert_eq!(format!("{tools:?}"), r#"["scale"]"#);
}

#[tokio::test]
async fn a_method_publishes_and_enforces_the_derived_schemas() {
    let mut peer = Peer::of(Mixed::new());
    let scale = &peer.list().await["tools"][2];
    assert_eq!(scale["inputSchema"], parse(Scale::INPUT_SCHEMA));
    assert_eq!(scale["outputSchema"], parse(Scale::OUTPUT_SCHEMA.unwrap()));

    let arguments = json!({"factor": 0, "facter": 1});
    let expected = Scale::from_value(&arguments).unwrap_err().to_string();
    assert!(peer.complaint("scale", arguments).await.ends_with(&expected));
    assert_eq!(peer.output("scale", json!({"factor": 5.0})).await, json!({"value": 50}));

    let error = &peer.call("scale", json!({"factor": 11})).await["error"];
    assert_eq!(error["code"], -32603);
    assert!(error["message"].as_str().unwrap().contains("\n- value: "), "{error}");
}

#[test]
fn only_the_default_dialect_is_taken_off() {
    let dialects = |tools: Vec<Tool>| -> Vec<_> {
        let schemas =
            tools.into_iter().flat_map(|tool| [Some(tool.input_schema), tool.output_schema]);
        schemas.flatten().filter_map(|schema| schema.get("$schema").cloned()).collect()
    };
    let draft_7 = "http://json-schema.org/draft-07/schema#";
    let old = Tool::new("old", "Old.", rmcp::model::object(json!({"$schema": draft_7})));
    let router = Mixed::tool_router().with_route((old, || ()));
    assert_eq!(dialects(router.list_all()).len(), 4);
    assert_eq!(dialects(without_dialect(router).list_all()), [draft_7]);
}
