//! `mcp-tool call`: one call to a running server.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use jsonschema::Validator;
use serde_json::Value;

use crate::client::Refusal;
use crate::file::JsonFile;
use crate::outcome::{Outcome, note};
use crate::schema::problems;
use crate::source::Source;
use crate::text::{brief, pretty_json, quoted};
use crate::tool::Side;
use crate::{headers, validate};

#[derive(clap::Args)]
pub struct Options {
    /// The tool to call
    #[arg(long, value_name = "NAME")]
    tool: String,
    /// A JSON file with the arguments, or `-`
    file: PathBuf,
    #[command(flatten)]
    source: Source,
}

pub fn run(options: &Options) -> Result<Outcome> {
    let file = JsonFile::read(&options.file)?;
    let (listing, client) = options.source.connect()?;
    let mut client = client.context("a call needs a running server: a URL, or `-- COMMAND...`")?;
    let tool = listing.find(&options.tool)?;
    let input = tool.document(Side::Input)?;
    let input = input.with_context(|| format!("{} has no inputSchema", quoted(tool.name())))?;
    let arguments = validate::arguments(&file.value, tool, &input);
    ensure!(
        arguments.is_object(),
        "arguments are a JSON object, but {} holds {}",
        file.label,
        brief(arguments)
    );

    // Both before the call, which may not be safe to make twice.
    let output = tool.validator(Side::Output)?;
    for problem in tool.validator(Side::Input)?.iter().flat_map(|it| problems(it, arguments)) {
        note(&format!("the arguments break the input schema at {problem}"));
    }

    let result =
        match client.call(tool.name(), arguments, &headers::for_call(input.root, arguments)) {
            Ok(result) => result,
            Err(error) => match error.downcast_ref::<Refusal>() {
                Some(refusal) if refusal.code().is_some() && !refusal.is_circumstantial() => {
                    note("the server answered with a protocol error");
                    return Ok(Outcome { output: pretty_json(&refusal.error), has_findings: true });
                }
                _ => return Err(error.context(format!("cannot call {}", quoted(tool.name())))),
            },
        };
    let findings = if needs_input(&result) {
        vec!["the tool asks for more input, which this command cannot give".to_owned()]
    } else if result["isError"] == true {
        vec!["the tool reported an error".to_owned()]
    } else {
        result_problems(&result, output.as_ref())
    };
    findings.iter().for_each(|finding| note(finding));
    Ok(Outcome { output: pretty_json(&result), has_findings: !findings.is_empty() })
}

pub fn needs_input(result: &Value) -> bool {
    result["resultType"] == "input_required"
}

/// Why a client would refuse `result`, which is not an error, from a tool with this `output` schema.
pub fn result_problems(result: &Value, output: Option<&Validator>) -> Vec<String> {
    match (output, result.get("structuredContent")) {
        _ if !result.is_object() => {
            vec![format!("the result is not an object, but {}", brief(result))]
        }
        (None, _) => Vec::new(),
        (Some(_), None) => vec![
            "the result has no structuredContent, though the tool has an output schema".to_owned(),
        ],
        (Some(output), Some(content)) => (problems(output, content).iter())
            .map(|problem| format!("the result breaks the output schema at {problem}"))
            .collect(),
    }
}
