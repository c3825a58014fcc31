//! Tools that depend on a server's settings, on the caller, and on the time of the call.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use mcp_tool::rmcp::{LiveTools, Parameters, Server, Tools, is_read_only};
use mcp_tool::{Contract, McpInput, McpTool, Mode};
use rmcp::model::CacheScope;
use rmcp::{tool, tool_router};
use serde_json::{Value, json};
use tokio::sync::Notify;

use crate::peer::{Peer, old_request, request};

/// Query a database.
#[derive(McpTool)]
#[mcp(read_only, output = String)]
struct Query {
    database: String,
    limit: Option<u8>,
}

/// Delete everything.
#[derive(McpTool)]
#[mcp(exact)]
struct Purge {
    days: Option<u8>,
}

async fn query(call: Query) -> Result<String, Infallible> {
    Ok(format!("{} {:?}", call.database, call.limit))
}

async fn purge(call: Purge) -> Result<String, Infallible> {
    Ok(format!("{:?}", call.days))
}

fn tools<S: Send + Sync + 'static>() -> Tools<S> {
    Tools::new().tool(query).unwrap().tool(purge).unwrap()
}

fn only(database: &str) -> Tools {
    let contract = Contract::builder().values("database", [database]).build().unwrap();
    Tools::new().tool_with(contract, query).unwrap()
}

#[tokio::test]
async fn a_contract_is_listed_and_enforced_under_its_own_name() {
    let contract =
        Contract::<Query>::builder().name("sales").values("database", ["eu"]).build().unwrap();
    let expected = crate::peer::parse(contract.definition());
    let tools = tools().tool_with(contract.clone(), query).unwrap();
    assert_eq!(tools.clone().tool_with(contract, query).unwrap_err().name(), "sales");

    let mut peer = Peer::of(Server::new("test", "1", tools));
    assert_eq!(peer.list().await["tools"][2], expected);
    assert_eq!(peer.output("query", json!({"database": "us"})).await, "us None");
    assert_eq!(
        peer.complaint("sales", json!({"database": "us"})).await,
        "Invalid arguments for sales:\n- database: must be \"eu\"; got \"us\""
    );
}

#[derive(McpInput)]
struct Count {
    to: u8,
}

struct Counter;

#[tool_router]
impl Counter {
    /// Count.
    #[tool]
    fn count(&self, Parameters(count): Parameters<Count>) -> String {
        count.to.to_string()
    }
}

#[tokio::test]
async fn a_server_forgives_for_every_tool_that_does_not_say_otherwise() {
    let strict = Contract::builder().name("strict").mode(Mode::Default).build().unwrap();
    let tools =
        tools().mode(Mode::Lenient).drop_keys(["sessionId"]).tool_with(strict, query).unwrap();
    let tools = tools.merge(Counter::tool_router()).unwrap();
    let mut peer = Peer::of(Server::with_state("test", "1", tools, Counter));

    let sloppy = json!({"database": "eu", "limit": "5", "sessionId": 1});
    assert_eq!(peer.output("query", sloppy.clone()).await, "eu Some(5)");
    let counted = peer.result("count", json!({"to": "5", "sessionId": 1})).await;
    assert_eq!(counted["content"][0]["text"], "5");
    for (name, arguments) in [("strict", sloppy), ("purge", json!({"days": "5", "sessionId": 1}))] {
        let complaint = peer.complaint(name, arguments).await;
        assert!(
            complaint.contains("without quotes") && !complaint.contains("sessionId"),
            "{complaint}"
        );
    }
}

#[tokio::test]
async fn a_tool_without_hints_is_not_kept_as_read_only() {
    let mut peer = Peer::of(Server::new("test", "1", tools().retain(is_read_only)));
    assert_eq!(peer.names().await, ["query"]);
    assert_eq!(peer.call("purge", json!({})).await, peer.call("nothing", json!({})).await);
}

#[tokio::test]
async fn a_hidden_tool_cannot_be_told_from_an_unknown_one() {
    let server = Server::new("test", "1", tools())
        .visibility(|tool, request| is_read_only(tool) || request.meta.contains_key("admin"))
        .cache(Duration::from_secs(60), CacheScope::Public);
    let mut peer = Peer::of(server.clone());
    assert_eq!(peer.names().await, ["query"]);
    assert_eq!(peer.list().await["cacheScope"], "private");
    let unknown = Peer::of(Server::new("test", "1", Tools::new())).call("purge", json!({})).await;
    for (name, arguments) in
        [("purge", json!({})), ("purge", json!({"bad": 1})), ("nothing", json!({}))]
    {
        assert_eq!(peer.call(name, arguments).await, unknown);
    }

    let mut call = request("tools/call", json!({"name": "purge"}));
    call["params"]["_meta"]["admin"] = true.into();
    assert_eq!(peer.send(call.clone()).await["result"]["isError"], false);
    let stricter = server.visibility(|tool, _| tool.name != "purge");
    assert_eq!(Peer::of(stricter).send(call).await, unknown);
}

fn listen() -> Value {
    request("subscriptions/listen", json!({"notifications": {"toolsListChanged": true}}))
}

#[tokio::test]
async fn clients_of_both_versions_are_told_of_a_new_list() {
    let live = LiveTools::new(only("eu"));
    let server = Server::new("test", "1", live.clone());
    let (mut current, mut old) = (Peer::of(server.clone()), Peer::old(server, json!({})).await);
    let accepted = current.send(listen()).await;
    assert_eq!(accepted["params"]["notifications"], json!({"toolsListChanged": true}));

    for database in ["us", "jp"] {
        live.replace(only(database));
        for peer in [&mut current, &mut old] {
            assert_eq!(peer.receive().await["method"], "notifications/tools/list_changed");
        }
        let list = old.send(old_request("tools/list", json!({}))).await;
        let listed = &list["result"]["tools"][0]["inputSchema"]["properties"]["database"];
        assert_eq!(listed["enum"], json!([database]));
    }
}

#[tokio::test]
async fn a_fixed_list_promises_no_notifications() {
    let accepted = Peer::of(Server::new("test", "1", tools())).send(listen()).await;
    assert_eq!(accepted["params"]["notifications"], json!({}));
}

#[tokio::test]
async fn a_call_under_way_finishes_after_its_tool_has_gone() {
    let (started, finish) = (Arc::new(Notify::new()), Arc::new(Notify::new()));
    let signals = (started.clone(), finish.clone());
    let slow = move |call: Query| {
        let (started, finish) = signals.clone();
        async move {
            started.notify_one();
            finish.notified().await;
            query(call).await
        }
    };
    let live = LiveTools::new(Tools::new().tool(slow).unwrap());
    let mut peer = Peer::of(Server::new("test", "1", live.clone()));
    peer.notify(request("tools/call", json!({"name": "query", "arguments": {"database": "eu"}})))
        .await;
    started.notified().await;
    live.replace(Tools::new());
    finish.notify_one();
    assert_eq!(peer.receive().await["result"]["structuredContent"], "eu None");
    assert_eq!(peer.call("query", json!({"database": "eu"})).await["error"]["code"], -32602);
}

/// The list numbered `n` allows only the database `n`, and its handler says which list it is.
fn numbered(list: usize) -> Tools {
    let contract = Contract::builder().values("database", [list.to_string()]).build().unwrap();
    let handler = move |call: Query| async move {
        tokio::task::yield_now().await;
        Ok::<_, Infallible>(format!("{} by {list}", call.database))
    };
    Tools::new().tool_with(contract, handler).unwrap()
}

#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
async fn under_load_each_call_is_answered_by_one_list_of_its_time() {
    const CLIENTS: usize = 8;
    let live = LiveTools::new(numbered(0));
    let server = Server::new("test", "1", live.clone());
    // The latest list that is sure to be served, and the latest that may be.
    let [done, begun, calls] = [(); 3].map(|()| Arc::new(AtomicUsize::new(0)));
    let replacing = Arc::new(std::sync::Mutex::new(()));
    let clients = [(); CLIENTS].map(|()| {
        let (mut peer, live, replacing) =
            (Peer::of(server.clone()), live.clone(), replacing.clone());
        let (done, begun, calls) = (done.clone(), begun.clone(), calls.clone());
        tokio::spawn(async move {
            let mut refused = 0;
            for _ in 0..20_000 / CLIENTS {
                let first = done.load(Ordering::SeqCst);
                if calls.fetch_add(1, Ordering::SeqCst) % 20 == 0 {
                    let _alone = replacing.lock().unwrap();
                    live.replace(numbered(begun.fetch_add(1, Ordering::SeqCst) + 1));
                    done.fetch_add(1, Ordering::SeqCst);
                }
                let reply = peer.call("query", json!({"database": first.to_string()})).await;
                let text = reply["result"]["content"][0]["text"].as_str().unwrap();
                let mut later = first + 1..=begun.load(Ordering::SeqCst);
                let is_refused =
                    later.any(|list| text.ends_with(&format!(r#"be "{list}"; got "{first}""#)));
                assert!(is_refused || text == format!(r#""{first} by {first}""#), "{text}");
                refused += usize::from(is_refused);
            }
            refused
        })
    });
    let mut refused = 0;
    for client in clients {
        refused += client.await.unwrap();
    }
    assert_eq!(done.load(Ordering::SeqCst), 1000);
    assert!((1000..20_000).contains(&refused), "{refused}");
}
