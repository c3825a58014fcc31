//! A server whose tools depend on its settings and on the caller: `peer-reports [--http ADDR]`.

use std::error::Error;
use std::sync::Arc;

use axum::http::request::Parts;
use mcp_tool::rmcp::{LiveTools, Reply, Server, Tools};
use mcp_tool::{Contract, McpOutput, McpTool, Mode};
use rmcp::model::ContentBlock;
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService, stdio};
use rmcp::{ErrorData, ServiceExt};

/// Plot the rows of some databases.
#[derive(McpTool)]
#[mcp(read_only, output = Chart)]
struct Plot {
    databases: Vec<String>,
    rows: u32,
}

#[derive(McpOutput, serde::Serialize)]
struct Chart {
    databases: Vec<String>,
}

/// Serve another database in place of the present ones.
#[derive(McpTool)]
struct Switch {
    database: String,
}

/// Read the audit log.
#[derive(McpTool)]
struct Audit;

struct Reports(LiveTools<Self>);

impl Reports {
    fn tools(databases: &[&str]) -> Result<Tools<Self>, Box<dyn Error>> {
        let plot = Contract::builder().values("databases[]", databases).max("rows", 10).build()?;
        let tools = Tools::new().tool_with(plot, Self::plot)?.tool(Self::switch)?;
        let tools = tools.tool(async |_: Audit| Ok::<_, String>("Nothing happened."))?;
        Ok(tools.mode(Mode::Lenient).drop_keys(["sessionId"]))
    }

    async fn plot(&self, Plot { databases, rows }: Plot) -> Result<Reply<Chart>, ErrorData> {
        if rows == 0 {
            return Err(ErrorData::invalid_request("nothing to plot", None));
        }
        let image = ContentBlock::image("AA==", "image/png");
        Ok(Reply::new(Chart { databases }).text(format!("Plotted {rows} rows.")).content(image))
    }

    async fn switch(&self, call: Switch) -> Result<(), Box<dyn Error>> {
        Self::tools(&[&call.database]).map(|tools| self.0.replace(tools))
    }
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let live = LiveTools::new(Reports::tools(&["sales", "staff"])?);
    let server = Server::with_state("reports", "1.0.0", live.clone(), Reports(live));
    let server = server.visibility(|tool, request| {
        let token =
            request.extensions.get::<Parts>().and_then(|it| it.headers.get("authorization"));
        tool.name != "audit" || token.is_some_and(|token| token == "Bearer auditor")
    });
    let Some(address) = std::env::args().skip_while(|flag| flag != "--http").nth(1) else {
        server.serve(stdio()).await?.waiting().await?;
        return Ok(());
    };
    // With sessions, since an older client has no other way to hear of a change.
    let (sessions, config) =
        (Arc::new(LocalSessionManager::default()), StreamableHttpServerConfig::default());
    let service = StreamableHttpService::new(move || Ok(server.clone()), sessions, config);
    let listener = tokio::net::TcpListener::bind(address).await?;
    eprintln!("Listening on http://{}/mcp", listener.local_addr()?);
    Ok(axum::serve(listener, axum::Router::new().route_service("/mcp", service)).await?)
}
