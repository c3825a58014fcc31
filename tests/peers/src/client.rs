//! The official Rust client, as a relay. `harness.py` describes the lines that it reads and writes.

use std::error::Error;

use rmcp::model::ProtocolVersion;
use rmcp::transport::{StreamableHttpClientTransport, TokioChildProcess};
use rmcp::{ClientLifecycleMode, ClientServiceExt, ServiceError};
use serde_json::json;
use tokio::process::Command;

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [version, target] = arguments.as_slice() else {
        return Err("usage: peer-client VERSION URL|PROGRAM".into());
    };
    let version: ProtocolVersion = serde_json::from_value(json!(version))?;
    let lifecycle = if version < ProtocolVersion::V_2026_07_28 {
        ClientLifecycleMode::Initialize
    } else {
        ClientLifecycleMode::Discover { preferred_versions: vec![version.clone()] }
    };
    let config = rmcp::model::ClientConfig::default().with_protocol_version(version);
    let client = if target.starts_with("http://") {
        let transport = StreamableHttpClientTransport::from_uri(target.as_str());
        config.serve_with_lifecycle(transport, lifecycle).await?
    } else {
        let transport = TokioChildProcess::new(Command::new(target))?;
        config.serve_with_lifecycle(transport, lifecycle).await?
    };

    let version = client.peer_info().map(|server| server.protocol_version.clone());
    println!("{}", json!({"version": version, "tools": client.list_all_tools().await?}));
    for line in std::io::stdin().lines() {
        match client.call_tool(serde_json::from_str(&line?)?).await {
            Ok(result) => println!("{}", json!({"result": result})),
            Err(ServiceError::McpError(error)) => println!("{}", json!({"error": error})),
            Err(other) => return Err(other.into()),
        }
    }
    client.cancel().await?;
    Ok(())
}
