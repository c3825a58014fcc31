//! A tool-calling loop, in which a bad call gets our error and the model tries again.
//!
//! Run it with `cargo run -p openai-loop --features client`. The model is a mock on loopback. For
//! the real one, turn on async-openai's `rustls` feature and use `Client::new()`.

mod mock;

use async_openai::Client;
use async_openai::config::OpenAIConfig;
use async_openai::types::chat::{
    ChatCompletionMessageToolCalls, ChatCompletionRequestAssistantMessage,
    ChatCompletionRequestMessage, ChatCompletionRequestToolMessage,
    ChatCompletionRequestUserMessage, ChatCompletionTool, ChatCompletionTools,
    CreateChatCompletionRequestArgs, FunctionCall, FunctionObject,
};
use mcp_tool::McpTool;
use mcp_tool::provider::OpenAiStrict;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const QUESTION: &str = "What will the weather be at Heathrow?";
const MOST_TURNS: usize = 5;

/// Forecast the weather at an airport.
#[derive(McpTool)]
struct Forecast {
    /// Its IATA code.
    #[mcp(min = 3, max = 3)]
    airport: String,
    #[mcp(min = 1, max = 7, default = 2)]
    days: u8,
}

fn declare<T: McpTool>() -> Result<ChatCompletionTools> {
    let function = FunctionObject {
        name: T::NAME.to_owned(),
        description: Some(T::DESCRIPTION.to_owned()),
        parameters: Some(serde_json::from_str(OpenAiStrict::schema::<T>())?),
        strict: Some(true),
    };
    Ok(ChatCompletionTools::Function(ChatCompletionTool { function }))
}

/// What the model is told: the tool's answer, or what was wrong with the call.
fn run(call: &FunctionCall) -> String {
    if call.name != Forecast::NAME {
        return format!("There is no tool named {}.", call.name);
    }
    match Forecast::from_json(&call.arguments) {
        Ok(Forecast { airport, days }) => format!("Rain at {airport} for {days} days."),
        Err(error) => error.to_string(),
    }
}

/// Runs the model's calls until it answers. `log` gets each call and each reply to one.
async fn ask(
    client: &Client<OpenAIConfig>,
    question: &str,
    mut log: impl FnMut(&str),
) -> Result<String> {
    let mut messages: Vec<ChatCompletionRequestMessage> =
        vec![ChatCompletionRequestUserMessage::from(question).into()];
    for _ in 0..MOST_TURNS {
        let request = CreateChatCompletionRequestArgs::default()
            .model("gpt-5")
            .messages(messages.clone())
            .tools(vec![declare::<Forecast>()?])
            .build()?;
        let response = client.chat().create(request).await?;
        let reply = response.choices.into_iter().next().ok_or("the response is empty")?.message;
        let Some(calls) = reply.tool_calls.filter(|calls| !calls.is_empty()) else {
            return Ok(reply.content.unwrap_or_default());
        };
        let tool_calls = Some(calls.clone());
        messages.push(
            ChatCompletionRequestAssistantMessage { tool_calls, ..Default::default() }.into(),
        );
        for call in calls {
            let ChatCompletionMessageToolCalls::Function(call) = call else { continue };
            log(&call.function.arguments);
            let outcome = run(&call.function);
            log(&outcome);
            let (content, tool_call_id) = (outcome.into(), call.id);
            messages.push(ChatCompletionRequestToolMessage { content, tool_call_id }.into());
        }
    }
    Err("the model did not come to an answer".into())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let answer = ask(&mock::start().await?, QUESTION, |line| println!("{line}\n")).await?;
    println!("{answer}");
    Ok(())
}

#[tokio::test]
async fn a_bad_call_gets_our_error_and_the_retry_succeeds() -> Result<()> {
    let mut log = Vec::new();
    let answer = ask(&mock::start().await?, QUESTION, |line| log.push(line.to_owned())).await?;
    let expected = [
        r#"{"airport":"Heathrow","days":null}"#,
        "Invalid arguments for forecast:\n- airport: must have exactly 3 characters; got 8",
        r#"{"airport":"LHR","days":null}"#,
        "Rain at LHR for 2 days.",
    ];
    assert_eq!(log, expected);
    assert_eq!(answer, "The forecast says: Rain at LHR for 2 days.");
    Ok(())
}
