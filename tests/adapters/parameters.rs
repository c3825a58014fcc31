//! A server of `#[tool]` and `#[prompt]` methods, with our `Parameters` and `Json`.

use mcp_tool::rmcp::{Json, Parameters};
use mcp_tool::{Checked, CheckedOutput, McpInput, McpOutput};
use rmcp::model::{PromptMessage, Role};
use rmcp::{ServerHandler, prompt, prompt_handler, prompt_router, tool, tool_handler, tool_router};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use crate::peer::{Peer, request};

#[derive(Debug, McpInput)]
struct Search {
    #[schemars(description = "Rows on a page", range(min = 1, max = 100))]
    #[serde(default = "thirty")]
    per_page: u32,
    #[schemars(extend("x-mcp-header" = "Queue"))]
    queue: u8,
    open: Option<bool>,
}

fn thirty() -> u32 {
    30
}

#[derive(McpInput)]
#[mcp(lenient)]
struct Loose {
    count: u32,
}

#[derive(McpInput)]
#[mcp(exact)]
struct Strict {
    note: Option<String>,
}

#[derive(McpInput)]
struct Folder {
    folders: Vec<Folder>,
}

#[derive(Serialize, JsonSchema, McpOutput)]
struct Count {
    #[schemars(range(max = 9))]
    count: u32,
}

#[derive(Clone)]
pub struct Desk;

#[tool_router]
impl Desk {
    #[tool(description = "Search the tickets.")]
    async fn search(
        &self,
        Parameters(Search { per_page, queue, open }): Parameters<Search>,
    ) -> String {
        format!("{per_page} {queue} {open:?}")
    }

    #[tool(name = "search_archive", description = "Search the old tickets.")]
    fn archive(&self, search: Parameters<Search>) -> String {
        search.0.per_page.to_string()
    }

    #[tool]
    fn count(&self, Parameters(Loose { count }): Parameters<Loose>) -> Result<Json<Count>, String> {
        Ok(Json(Count { count }))
    }

    #[tool]
    fn counts(&self, loose: Parameters<Loose>) -> Json<CheckedOutput<Vec<Count>>> {
        Json(vec![Count { count: loose.0.count }].into())
    }

    #[tool]
    fn note(&self, strict: Parameters<Strict>) -> String {
        strict.0.note.unwrap_or_default()
    }

    #[tool]
    fn tree(&self, folder: Parameters<Folder>) -> String {
        folder.0.folders.len().to_string()
    }
}

#[prompt_router]
impl Desk {
    #[prompt]
    async fn triage(&self, Parameters(search): Parameters<Search>) -> Vec<PromptMessage> {
        vec![PromptMessage::new_text(Role::User, format!("{search:?}"))]
    }

    #[prompt]
    fn remind(&self, strict: Parameters<Strict>) -> Vec<PromptMessage> {
        vec![PromptMessage::new_text(Role::User, format!("{:?}", strict.0.note))]
    }
}

#[tool_handler]
#[prompt_handler]
impl ServerHandler for Desk {}

async fn listed(name: &str) -> Value {
    let list = Peer::of(Desk).list().await;
    list["tools"].as_array().unwrap().iter().find(|tool| tool["name"] == name).unwrap().clone()
}

#[tokio::test]
async fn two_methods_publish_one_type_with_no_dialect() {
    let schema = json!({
        "type": "object",
        "properties": {
            "per_page": {
                "type": "integer", "description": "Rows on a page", "minimum": 1, "maximum": 100, "default": 30,
            },
            "queue": {"type": "integer", "minimum": 0, "maximum": 255, "x-mcp-header": "Queue"},
            "open": {"type": "boolean"},
        },
        "required": ["queue"],
        "additionalProperties": false,
    });
    assert_eq!(listed("search").await["inputSchema"], schema);
    assert_eq!(listed("search_archive").await["inputSchema"], schema);
    assert_eq!(listed("search").await["description"], "Search the tickets.");
}

#[tokio::test]
async fn a_recursive_type_keeps_its_references() {
    let schema = listed("tree").await["inputSchema"].take();
    assert_eq!(schema.get("$schema"), None);
    let judge = jsonschema::validator_for(&schema).unwrap();
    assert!(judge.is_valid(&json!({"folders": [{"folders": []}]})));
    assert!(!judge.is_valid(&json!({"folders": [{"folders": [1]}]})));
}

#[tokio::test]
async fn a_bad_call_lists_every_problem_under_the_name_that_was_called() {
    let mut peer = Peer::of(Desk);
    assert_eq!(peer.result("search", json!({"queue": 2})).await["content"][0]["text"], "30 2 None");
    for name in ["search", "search_archive"] {
        assert_eq!(
            peer.complaint(name, json!({"per_page": 0, "opn": true})).await,
            format!(
                "failed to deserialize parameters: Invalid arguments for {name}:\n\
                 - opn: unknown argument; did you mean \"open\"?\n\
                 - per_page: must be from 1 to 100; got 0\n\
                 - queue: required"
            )
        );
    }
}

#[tokio::test]
async fn an_input_type_sets_the_mode() {
    let mut peer = Peer::of(Desk);
    assert_eq!(peer.output("count", json!({"count": "4"})).await, json!({"count": 4}));
    peer.complaint("search", json!({"queue": 2, "per_page": "4"})).await;
    peer.result("search", json!({"queue": 2, "open": null})).await;
    peer.complaint("note", json!({"note": null})).await;
    let bare = peer.send(request("tools/call", json!({"name": "note"}))).await;
    assert_eq!(bare["result"]["isError"], false);
}

#[tokio::test]
async fn a_result_is_checked() {
    let mut peer = Peer::of(Desk);
    assert_eq!(listed("count").await["outputSchema"]["properties"]["count"]["maximum"], 9);
    assert_eq!(
        peer.complaint("count", json!({"count": 10})).await,
        "Invalid result from the tool:\n- count: must be from 0 to 9"
    );
    assert_eq!(listed("counts").await["outputSchema"]["items"]["additionalProperties"], false);
    assert_eq!(peer.output("counts", json!({"count": 9})).await, json!([{"count": 9}]));
    peer.complaint("counts", json!({"count": 10})).await;
}

#[tokio::test]
async fn a_prompt_converts_and_checks_its_strings() {
    let mut peer = Peer::of(Desk);
    let list = peer.send(request("prompts/list", json!({}))).await;
    let arguments = list["result"]["prompts"][1]["arguments"].as_array().unwrap();
    assert!(arguments.contains(&json!({"name": "queue", "required": true})), "{list}");

    let mut get = async |name: &str, arguments: Value| {
        peer.send(request("prompts/get", json!({"name": name, "arguments": arguments}))).await
    };
    let text = |reply: Value| reply["result"]["messages"][0]["content"]["text"].clone();
    assert_eq!(
        text(get("triage", json!({"queue": "5", "open": "true", "per_page": ""})).await),
        "Search { per_page: 30, queue: 5, open: Some(true) }"
    );
    assert_eq!(text(get("remind", json!({"note": "5"})).await), r#"Some("5")"#);
    assert_eq!(
        get("triage", json!({"per_page": "500"})).await["error"],
        json!({
            "code": -32602,
            "message": "Invalid arguments for triage:\n- per_page: must be from 1 to 100; got 500\n- queue: required",
        })
    );
}

#[test]
fn checked_takes_any_input() {
    let read = serde_json::from_value::<Checked<Search>>;
    assert_eq!(read(json!({"queue": 1})).unwrap().per_page, 30);
    assert_eq!(
        read(json!({})).unwrap_err().to_string(),
        "Invalid arguments for the tool:\n- queue: required"
    );

    type Bytes = Checked<Option<Vec<u8>>>;
    let judge = jsonschema::validator_for(schemars::schema_for!(Bytes).as_value()).unwrap();
    for (value, is_valid) in
        [(json!(null), true), (json!([1]), true), (json!([256]), false), (json!({}), false)]
    {
        assert_eq!(judge.is_valid(&value), is_valid);
        assert_eq!(serde_json::from_value::<Bytes>(value).is_ok(), is_valid);
    }
}
