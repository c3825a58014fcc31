//! What a handler may take and return.

use std::convert::Infallible;
use std::sync::atomic::{AtomicU32, Ordering};

use mcp_tool::rmcp::{Handler, Server, Tools};
use mcp_tool::{McpOutput, McpTool};
use rmcp::model::{CallToolResult, ContentBlock};
use rmcp::{RoleServer, service::RequestContext};
use serde::Serialize;
use serde_json::{Value, json};

use crate::peer::{Peer, parse, request};

/// Add to a number.
#[derive(Debug, McpTool)]
#[mcp(output = u32)]
struct Add {
    #[mcp(max = 10)]
    amount: u32,
}

/// Say something.
#[derive(McpTool)]
struct Say;

struct Counter(AtomicU32);

impl Counter {
    async fn add(&self, call: Add) -> Result<u32, Infallible> {
        tokio::task::yield_now().await;
        Ok(self.0.fetch_add(call.amount, Ordering::Relaxed) + call.amount)
    }
}

fn serve<Form: 'static>(handler: impl Handler<Counter, Form>) -> Peer {
    let tools = Tools::new().tool(handler).unwrap();
    Peer::of(Server::with_state("test", "1", tools, Counter(AtomicU32::new(100))))
}

#[tokio::test]
async fn each_form_gets_what_it_asks_for() {
    async fn plain(call: Add) -> Result<u32, Infallible> {
        Ok(call.amount)
    }
    async fn with_context(call: Add, context: RequestContext<RoleServer>) -> Result<u32, String> {
        Ok(call.amount + context.id.to_string().parse::<u32>().unwrap())
    }
    async fn with_both(
        counter: &Counter,
        call: Add,
        context: RequestContext<RoleServer>,
    ) -> Result<u32, String> {
        Ok(with_context(call, context).await? + counter.0.load(Ordering::Relaxed))
    }
    let captured = std::sync::Arc::new(1000);
    let closure = move |call: Add| std::future::ready(Ok::<_, String>(call.amount + *captured));
    let borrowing = async |counter: &Counter, call: Add| counter.add(call).await;

    for (mut peer, expected) in [
        (serve(plain), 1),
        (serve(with_context), 8),
        (serve(Counter::add), 101),
        (serve(with_both), 108),
        (serve(closure), 1001),
        (serve(borrowing), 101),
    ] {
        assert_eq!(peer.output("add", json!({"amount": 1})).await, expected);
    }
}

#[tokio::test]
async fn bad_arguments_never_reach_the_handler() {
    let (mut peer, arguments) = (serve(Counter::add), json!({"amount": 11, "amont": 1}));
    let expected = Add::from_value(&arguments).unwrap_err().to_string();
    assert_eq!(peer.complaint("add", arguments).await, expected);
    assert_eq!(peer.output("add", json!({"amount": 2.0})).await, 102);
}

#[tokio::test]
async fn arguments_may_be_absent_but_rmcp_refuses_null() {
    let mut peer = serve(async |_: Say| Ok::<_, String>("hello"));
    let reply = peer.send(request("tools/call", json!({"name": "say"}))).await;
    assert_eq!(reply["result"]["content"][0]["text"], "hello");
    assert_eq!(peer.call("say", Value::Null).await["error"]["code"], -32602);
}

#[tokio::test]
async fn an_error_is_its_display_text() {
    let mut peer = serve(async |_: Add| Err::<u32, _>(std::io::Error::other("the disk is full")));
    assert_eq!(peer.complaint("add", json!({"amount": 1})).await, "the disk is full");
}

#[tokio::test]
async fn a_panic_is_an_internal_error_and_the_server_lives_on() {
    let mut peer = serve(async |call: Add| Ok::<_, String>(6 / call.amount));
    assert_eq!(peer.call("add", json!({"amount": 0})).await["error"]["code"], -32603);
    assert_eq!(peer.output("add", json!({"amount": 2})).await, 3);
}

#[tokio::test]
async fn a_tool_without_an_output_returns_content() {
    fn says<R: Clone + Send + Sync + 'static>(
        value: R,
    ) -> impl Fn(Say) -> std::future::Ready<Result<R, Infallible>> + Clone {
        move |_| std::future::ready(Ok(value.clone()))
    }
    let (block, text) = (ContentBlock::text("hi"), json!({"type": "text", "text": "hi"}));
    for (mut peer, expected) in [
        (serve(says("hi")), json!([text])),
        (serve(says("hi".to_owned())), json!([text])),
        (serve(says(block.clone())), json!([text])),
        (serve(says(vec![block.clone(); 2])), json!([text, text])),
        (serve(says(CallToolResult::success(vec![block]))), json!([text])),
        (serve(says(())), json!([])),
    ] {
        let result = peer.result("say", json!({})).await;
        assert_eq!((&result["content"], result.get("structuredContent")), (&expected, None));
    }
}

/// Take a reading.
#[derive(McpTool)]
#[mcp(output = Option<Reading>)]
struct Measure {
    level: Option<f32>,
}

#[derive(McpOutput, Serialize)]
struct Reading {
    #[mcp(max = 1)]
    root: f32,
}

#[tokio::test]
async fn a_result_is_checked_and_sent_twice() {
    let reading = |level: f32| Reading { root: level.sqrt() };
    let mut peer =
        serve(move |call: Measure| async move { Ok::<_, String>(call.level.map(reading)) });

    for (level, expected) in [(json!(0.01), json!({"root": 0.1})), (Value::Null, Value::Null)] {
        let result = peer.result("measure", json!({"level": level})).await;
        assert_eq!(result.get("structuredContent"), Some(&expected));
        assert_eq!(parse(result["content"][0]["text"].as_str().unwrap()), expected);
    }
    for level in [4, -1] {
        let complaint = peer.complaint("measure", json!({"level": level})).await;
        assert!(complaint.starts_with("Invalid result from measure:\n- root: "), "{complaint}");
    }
}
