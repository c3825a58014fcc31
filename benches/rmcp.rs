//! Whole requests to a server of 100 tools: derived and checked, against rmcp's unchecked `#[tool]`.
//!
//! `cargo bench --bench rmcp --features rmcp`

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Instant;

use axum::body::{Body, to_bytes};
use axum::http::Request;
use mcp_tool::rmcp::{Server, Tools};
use mcp_tool::{Contract, McpInput, McpOutput, McpTool};
use rmcp::handler::server::tool::ToolRouter;
use rmcp::handler::server::wrapper::{Json, Parameters};
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use rmcp::{ServerHandler, ServiceExt, tool, tool_handler, tool_router};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};

const ROUNDS: usize = 2001;
/// Few, so that a busy machine interrupts only some of the turns.
const REQUESTS_PER_TURN: u32 = 5;

/// Both servers take the same type, each through its own derives.
macro_rules! query {
    ($Query:ident) => {
        /// List the deployments in a region.
        #[derive(McpTool, Deserialize, JsonSchema)]
        #[mcp(output = Vec<Row>)]
        struct $Query {
            /// Where to look.
            #[mcp(header = "Region", min = 1)]
            #[schemars(extend("x-mcp-header" = "Region"), length(min = 1))]
            region: String,
            /// Most rows to return.
            #[mcp(min = 1, max = 500)]
            #[schemars(range(min = 1, max = 500))]
            limit: u32,
            /// Keep only rows with all of these.
            #[mcp(max = 10)]
            #[schemars(length(max = 10))]
            labels: Vec<String>,
            /// Keep only this state.
            state: Option<State>,
        }

        impl $Query {
            fn rows(self) -> Vec<Row> {
                rows(self.labels.join(&self.region), self.state, self.limit)
            }
        }
    };
}

#[derive(Clone, Copy, McpInput, McpOutput, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum State {
    Live,
    RolledBack,
}

#[derive(McpOutput, Serialize, JsonSchema)]
struct Row {
    id: String,
    state: State,
    #[mcp(max = 1000)]
    #[schemars(range(max = 1000))]
    replicas: u32,
}

fn rows(id: String, state: Option<State>, count: u32) -> Vec<Row> {
    let state = state.unwrap_or(State::Live);
    (0..count).map(|replicas| Row { id: id.clone(), state, replicas }).collect()
}

/// The router is built once, which is rmcp at its fastest.
#[derive(Clone)]
struct Unchecked(Arc<ToolRouter<Self>>);

#[tool_handler(router = self.0)]
impl ServerHandler for Unchecked {}

/// The same methods, with our `Parameters` in place of rmcp's.
#[derive(Clone)]
struct Moved(Arc<ToolRouter<Self>>);

#[tool_handler(router = self.0)]
impl ServerHandler for Moved {}

/// Our handlers in the same frame as those two, which adds no `serverInfo` to a result.
struct Unsigned(Tools<Self>);

#[tool_handler(router = self.0)]
impl ServerHandler for Unsigned {}

macro_rules! servers {
    ($($number:literal)+) => { rmcp::paste! {
        $(query!([<Tool $number>]);)+

        fn tools<S: Send + Sync + 'static>() -> Tools<S> {
            Tools::new()
                $(.tool(async |call: [<Tool $number>]| Ok::<_, Infallible>(call.rows())).unwrap())+
        }

        #[tool_router]
        impl Unchecked {$(
            /// List the deployments in a region.
            #[tool]
            async fn [<tool $number>](&self, query: Parameters<[<Tool $number>]>) -> Json<Vec<Row>> {
                Json(query.0.rows())
            }
        )+}

        #[tool_router]
        impl Moved {$(
            /// List the deployments in a region.
            #[tool]
            async fn [<tool $number>](&self, query: mcp_tool::rmcp::Parameters<[<Tool $number>]>) -> Json<Vec<Row>> {
                Json(query.0.rows())
            }
        )+}
    }};
}

servers! {
    0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24
    25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49
    50 51 52 53 54 55 56 57 58 59 60 61 62 63 64 65 66 67 68 69 70 71 72 73 74
    75 76 77 78 79 80 81 82 83 84 85 86 87 88 89 90 91 92 93 94 95 96 97 98 99
}

fn checked() -> Server {
    Server::new("bench", "1", tools())
}

/// The tool that is called has two more rules.
fn narrowed() -> Server {
    let contract = Contract::builder().values("region", ["eu", "us"]).max("limit", 100);
    let handler = async |call: Tool50| Ok::<_, Infallible>(call.rows());
    let others = tools().retain(|tool| tool.name != "tool50");
    Server::new("bench", "1", others.tool_with(contract.build().unwrap(), handler).unwrap())
}

struct Workload {
    label: &'static str,
    method: &'static str,
    line: String,
    /// Where the reply holds an array, and how long that must be.
    expected: (&'static str, usize),
}

fn workloads() -> [Workload; 3] {
    let workload = |label, method, mut params: Value, expected| {
        params["_meta"] = json!({
            "io.modelcontextprotocol/protocolVersion": "2026-07-28",
            "io.modelcontextprotocol/clientCapabilities": {},
        });
        let request = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
        Workload { label, method, line: format!("{request}\n"), expected }
    };
    let call = |label, limit: usize| {
        let query =
            json!({"region": "eu", "limit": limit, "labels": ["web", "prod"], "state": "live"});
        let params = json!({"name": "tool50", "arguments": query});
        workload(label, "tools/call", params, ("/result/structuredContent", limit))
    };
    let list = workload("tools/list", "tools/list", json!({}), ("/result/tools", 100));
    [call("tools/call, 1 row", 1), call("tools/call, 100 rows", 100), list]
}

/// Sends one request, and returns the bytes of the reply.
trait Exchange: AsyncFnMut(&Workload) -> Vec<u8> {}

impl<F: AsyncFnMut(&Workload) -> Vec<u8>> Exchange for F {}

/// The transport of stdio, on a pipe in memory.
fn lines(server: impl ServerHandler) -> impl Exchange {
    let (near, far) = tokio::io::duplex(1 << 20);
    tokio::spawn(async { server.serve(far).await.unwrap().waiting().await });
    let mut pipe = BufReader::new(near);
    async move |workload: &Workload| {
        let mut reply = Vec::new();
        pipe.write_all(workload.line.as_bytes()).await.unwrap();
        pipe.read_until(b'\n', &mut reply).await.unwrap();
        reply
    }
}

/// The HTTP service, with no socket.
fn http(server: impl ServerHandler + Clone) -> impl Exchange {
    let config = StreamableHttpServerConfig::default();
    let service = StreamableHttpService::new(
        move || Ok(server.clone()),
        Arc::new(NeverSessionManager::default()),
        config.with_legacy_session_mode(false).with_json_response(true),
    );
    async move |workload: &Workload| {
        let request = Request::post("http://localhost/mcp")
            .header("Accept", "application/json, text/event-stream")
            .header("Content-Type", "application/json")
            .header("MCP-Protocol-Version", "2026-07-28")
            .header("Mcp-Method", workload.method)
            .header("Mcp-Name", "tool50")
            .header("Mcp-Param-Region", "eu");
        let response = service.handle(request.body(workload.line.clone()).unwrap()).await;
        to_bytes(Body::new(response), usize::MAX).await.unwrap().into()
    }
}

/// Microseconds per request, over one turn.
async fn turn(exchange: &mut impl Exchange, workload: &Workload) -> f64 {
    let start = Instant::now();
    for _ in 0..REQUESTS_PER_TURN {
        std::hint::black_box(exchange(workload).await);
    }
    start.elapsed().as_secs_f64() * 1e6 / f64::from(REQUESTS_PER_TURN)
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

async fn compare(transport: &str, mut ours: impl Exchange, mut theirs: impl Exchange) {
    for workload in &workloads() {
        for reply in [ours(workload).await, theirs(workload).await] {
            let reply: Value = serde_json::from_slice(&reply).unwrap();
            let array = reply.pointer(workload.expected.0).and_then(Value::as_array);
            assert_eq!(array.map(Vec::len), Some(workload.expected.1), "{reply}");
        }
        let mut rounds = Vec::new();
        for _ in 0..ROUNDS {
            rounds.push((turn(&mut ours, workload).await, turn(&mut theirs, workload).await));
        }
        println!(
            "| {transport} | {} | {:.1} | {:.1} | {:.2} |",
            workload.label,
            median(rounds.iter().map(|round| round.0)),
            median(rounds.iter().map(|round| round.1)),
            median(rounds.iter().map(|round| round.0 / round.1)),
        );
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let unchecked = Unchecked(Arc::new(Unchecked::tool_router()));
    println!(
        "| Transport | Request | mcp-tool, µs | `#[tool]`, µs | Ratio |\n|---|---|---|---|---|"
    );
    compare("stdio", lines(checked()), lines(unchecked.clone())).await;
    compare("HTTP", http(checked()), http(unchecked.clone())).await;
    compare("stdio, `Contract`", lines(narrowed()), lines(unchecked.clone())).await;
    compare("stdio, no `serverInfo`", lines(Unsigned(tools())), lines(unchecked.clone())).await;
    let moved = Moved(Arc::new(Moved::tool_router()));
    compare("stdio, `Parameters`", lines(moved.clone()), lines(unchecked.clone())).await;
    compare("HTTP, `Parameters`", http(moved), http(unchecked)).await;
}
