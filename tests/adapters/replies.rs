//! Answers that are more than an output: content, protocol errors, input requests and tasks.

use std::sync::atomic::{AtomicBool, Ordering};

use mcp_tool::rmcp::{Handler, Reply, Round, Server, Tools};
use mcp_tool::{Contract, McpOutput, McpTool};
use rmcp::ErrorData;
use rmcp::model::{CallToolResponse, ContentBlock, InputRequiredResult};
use rmcp::task_manager::{TaskManager, TaskOptions};
use serde_json::{Value, json};

use crate::peer::{Peer, old_request, request_with};

/// Plot some points.
#[derive(McpTool)]
#[mcp(output = Chart)]
struct Plot {
    points: u32,
}

#[derive(McpOutput, serde::Serialize)]
struct Chart {
    #[mcp(max = 100)]
    points: u32,
}

/// Say something.
#[derive(McpTool)]
#[mcp(open)]
struct Say {}

fn server<Form: 'static>(handler: impl Handler<TaskManager, Form>) -> Server<TaskManager> {
    let tasks = TaskManager::new();
    Server::with_state("test", "1", Tools::new().tool(handler).unwrap(), tasks.clone()).tasks(tasks)
}

fn text(text: &str) -> Value {
    json!({"type": "text", "text": text})
}

fn signature() -> Value {
    json!({"io.modelcontextprotocol/serverInfo": {"name": "test", "version": "1"}})
}

async fn plot(Plot { points }: Plot) -> Result<Reply<Chart>, ErrorData> {
    match points {
        0 => Ok(Reply::error("Nothing to plot.").content(ContentBlock::text("Send points."))),
        1 => Err(ErrorData::invalid_request("not today", Some(json!({"retry": 5})))),
        2 => Ok(Reply::new(Chart { points }).content(ContentBlock::text("More."))),
        _ => Ok(Reply::new(Chart { points })
            .content(ContentBlock::image("AA==", "image/png"))
            .text("Done.")),
    }
}

#[tokio::test]
async fn a_reply_has_its_own_text_and_further_content() {
    let mut peer = Peer::of(server(plot));
    assert_eq!(
        peer.result("plot", json!({"points": 3})).await,
        json!({
            "resultType": "complete",
            "_meta": signature(),
            "content": [text("Done."), {"type": "image", "data": "AA==", "mimeType": "image/png"}],
            "structuredContent": {"points": 3},
            "isError": false,
        })
    );
    let content = peer.result("plot", json!({"points": 2})).await["content"].take();
    assert_eq!(content, json!([text(r#"{"points":2}"#), text("More.")]));

    let mut peer = Peer::of(server(async |_: Say| Ok::<_, String>(Reply::new("b").text("a"))));
    assert_eq!(peer.result("say", json!({})).await["content"], json!([text("a"), text("b")]));
}

#[tokio::test]
async fn a_bad_output_takes_its_content_with_it() {
    let tools = Tools::new().tool_with(Contract::builder().name("draw").build().unwrap(), plot);
    let reply = Peer::of(Server::new("test", "1", tools.unwrap()))
        .call("draw", json!({"points": 101}))
        .await;
    let complaint = text("Invalid result from draw:\n- points: must be from 0 to 100");
    assert_eq!(
        (&reply["result"]["isError"], &reply["result"]["content"]),
        (&json!(true), &json!([complaint]))
    );
    assert_eq!(reply["result"].get("structuredContent"), None);
}

#[tokio::test]
async fn error_data_is_a_protocol_error_and_a_reply_can_still_fail() {
    let mut peer = Peer::of(server(plot));
    let expected = json!({"code": -32600, "message": "not today", "data": {"retry": 5}});
    assert_eq!(peer.call("plot", json!({"points": 1})).await["error"], expected);
    assert_eq!(peer.complaint("plot", json!({"points": 0})).await, "Nothing to plot.");
}

fn question(mode: &str) -> InputRequiredResult {
    let params = match mode {
        "form" => {
            json!({"mode": mode, "message": "?", "requestedSchema": {"type": "object", "properties": {}}})
        }
        _ => {
            json!({"mode": mode, "message": "?", "url": "https://example.com", "elicitationId": "1"})
        }
    };
    let requests = json!({"q": {"method": "elicitation/create", "params": params}});
    InputRequiredResult::new(serde_json::from_value(requests).unwrap(), Some("asked".into()))
}

#[tokio::test]
async fn a_retry_brings_its_answers_and_its_result_is_checked() {
    let mut peer = Peer::of(server(async |_: Plot, round: Round| -> Result<_, String> {
        let Some(answer) = round.answers.get("q") else {
            return Ok(Reply::input_required(question("form")));
        };
        let points = answer["content"]["points"].as_u64().unwrap() as u32;
        Ok(Reply::new(Chart { points }).text(round.state.unwrap()))
    }));
    let mut call = json!({"name": "plot", "arguments": {"points": 0}});
    let request =
        |call: &Value| request_with(json!({"elicitation": {}}), "tools/call", call.clone());
    let asked = peer.send(request(&call)).await["result"].take();
    assert_eq!((&asked["resultType"], &asked["_meta"]), (&json!("input_required"), &signature()));

    call["requestState"] = asked["requestState"].clone();
    for (points, expected) in [(7, "asked"), (700, "Invalid result from plot:")] {
        call["inputResponses"] = json!({"q": {"action": "accept", "content": {"points": points}}});
        let reply = peer.send(request(&call)).await;
        assert!(
            reply["result"]["content"][0]["text"].as_str().unwrap().starts_with(expected),
            "{reply}"
        );
    }
}

#[tokio::test]
async fn a_client_is_asked_only_what_it_has_declared() {
    for (mode, declared, is_asked) in [
        ("form", json!({}), false),
        ("form", json!({"elicitation": {"url": {}}}), false),
        ("form", json!({"elicitation": {"form": {}}}), true),
        ("url", json!({"elicitation": {}}), false),
        ("url", json!({"elicitation": {"url": {}}}), true),
    ] {
        let ask =
            move |_: Say| async move { Ok::<CallToolResponse, String>(question(mode).into()) };
        let call = request_with(declared, "tools/call", json!({"name": "say"}));
        let reply = Peer::of(server(ask)).send(call).await;
        if is_asked {
            assert_eq!(reply["result"]["inputRequests"]["q"]["params"]["mode"], mode);
        } else {
            assert_eq!(reply["error"]["code"], -32021);
            assert_eq!(
                reply["error"]["data"]["requiredCapabilities"],
                json!({"elicitation": {mode: {}}})
            );
        }
    }
}

#[tokio::test]
async fn a_binding_is_the_same_only_for_the_same_call() {
    let echo = async |_: Say, round: Round| String::from_utf8(round.binding().to_vec());
    let other = Contract::builder().name("other").build().unwrap();
    let tools = Tools::new().tool(echo).unwrap().tool_with(other, echo).unwrap();
    let (mut peer, mut bindings) = (Peer::of(Server::new("test", "1", tools)), Vec::new());
    for (name, arguments) in [
        ("say", json!({"a": 1, "b": {"c": 2, "d": 3}})),
        ("say", json!({"b": {"d": 3, "c": 2}, "a": 1})),
        ("say", json!({"a": 1, "b": {"c": 2, "d": 4}})),
        ("other", json!({"a": 1, "b": {"c": 2, "d": 3}})),
    ] {
        bindings.push(peer.result(name, arguments).await["content"].take());
    }
    let alike: Vec<_> = bindings.iter().map(|binding| *binding == bindings[0]).collect();
    assert_eq!(alike, [true, true, false, false]);
}

fn with_tasks() -> Value {
    json!({"extensions": {"io.modelcontextprotocol/tasks": {}}})
}

#[tokio::test]
async fn a_tasks_result_is_checked() {
    let mut peer = Peer::of(server(async |tasks: &TaskManager, Plot { points }: Plot| {
        let work = move |_| async move { Ok(Reply::new(Chart { points })) };
        Ok::<_, String>(Reply::task(tasks, TaskOptions::new(), work))
    }));
    for (points, expected) in [(7, r#"{"points":7}"#), (700, "Invalid result from plot:")] {
        let call = json!({"name": "plot", "arguments": {"points": points}});
        let mut task =
            peer.send(request_with(with_tasks(), "tools/call", call)).await["result"].take();
        assert_eq!(task["resultType"], "task");
        let poll = request_with(with_tasks(), "tasks/get", json!({"taskId": task["taskId"]}));
        while task["status"] == "working" {
            task = peer.send(poll.clone()).await["result"].take();
        }
        assert_eq!((&task["status"], &task["_meta"]), (&json!("completed"), &signature()));
        assert!(
            task["result"]["content"][0]["text"].as_str().unwrap().starts_with(expected),
            "{task}"
        );
    }
}

#[tokio::test]
async fn a_task_can_be_cancelled() {
    let mut peer = Peer::of(server(async |tasks: &TaskManager, _: Say| {
        Ok::<_, String>(Reply::<()>::task(tasks, TaskOptions::new(), async |task| {
            task.cancelled().await;
            Err(rmcp::task_manager::TaskExit::Cancelled)
        }))
    }));
    let mut task =
        peer.send(request_with(with_tasks(), "tools/call", json!({"name": "say"}))).await["result"]
            .take();
    let id = json!({"taskId": task["taskId"]});
    peer.send(request_with(with_tasks(), "tasks/cancel", id.clone())).await;
    while task["status"] == "working" {
        task =
            peer.send(request_with(with_tasks(), "tasks/get", id.clone())).await["result"].take();
    }
    assert_eq!(task["status"], "cancelled");
}

#[tokio::test]
async fn a_task_does_not_start_for_a_client_that_cannot_follow_it() {
    static STARTED: AtomicBool = AtomicBool::new(false);
    let server = server(async |tasks: &TaskManager, _: Say| {
        Ok::<_, String>(Reply::task(tasks, TaskOptions::new(), |_| {
            STARTED.store(true, Ordering::Relaxed);
            async { Ok(Reply::new(())) }
        }))
    });
    assert_eq!(Peer::of(server.clone()).call("say", json!({})).await["error"]["code"], -32021);
    let call = old_request("tools/call", json!({"name": "say"}));
    assert_eq!(Peer::old(server, with_tasks()).await.send(call).await["error"]["code"], -32021);
    assert!(!STARTED.load(Ordering::Relaxed));
}
