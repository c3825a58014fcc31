//! Stands in for the Chat Completions API, with a model that gets its first call wrong.

use async_openai::Client;
use async_openai::config::OpenAIConfig;
use axum::Router;
use axum::http::StatusCode;
use axum::routing::post;
use serde_json::{Value, json};
use tokio::net::TcpListener;

/// Serves on a free port for as long as the runtime lasts, and gives a client of that.
pub async fn start() -> crate::Result<Client<OpenAIConfig>> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let address = format!("http://{}", listener.local_addr()?);
    let routes = Router::new().route("/chat/completions", post(complete));
    tokio::spawn(axum::serve(listener, routes).into_future());
    let config = OpenAIConfig::new().with_api_base(address).with_api_key("unused");
    Ok(Client::build(reqwest::Client::builder().no_proxy().build()?, config))
}

async fn complete(body: String) -> Result<String, StatusCode> {
    let request: Value = serde_json::from_str(&body).map_err(|_| StatusCode::BAD_REQUEST)?;
    let function = &request["tools"][0]["function"];
    if function["strict"] != true
        || function["parameters"]["required"] != json!(["airport", "days"])
    {
        return Err(StatusCode::BAD_REQUEST);
    }
    let messages = request["messages"].as_array().ok_or(StatusCode::BAD_REQUEST)?;
    // Under a strict schema, a model sends null for what it would leave out.
    let call = |airport: &str| {
        let arguments = json!({ "airport": airport, "days": null }).to_string();
        json!({ "role": "assistant", "tool_calls": [{
            "type": "function",
            "id": format!("call_{}", messages.len()),
            "function": { "name": function["name"], "arguments": arguments },
        }]})
    };
    let outcome = messages.last().filter(|last| last["role"] == "tool");
    let message = match outcome.and_then(|it| it["content"].as_str()) {
        None => call("Heathrow"),
        Some(error) if error.contains("exactly 3 characters") => call("LHR"),
        Some(result) => {
            json!({ "role": "assistant", "content": format!("The forecast says: {result}") })
        }
    };
    let response = json!({
        "id": "mock",
        "object": "chat.completion",
        "created": 0,
        "model": request["model"],
        "choices": [{ "index": 0, "message": message }],
    });
    Ok(response.to_string())
}
