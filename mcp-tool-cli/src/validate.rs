//! `mcp-tool validate`: one call or one result against a tool's schema.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;

use crate::file::{JsonFile, is_stdin};
use crate::outcome::Outcome;
use crate::schema::{Document, message, problems, validator_options};
use crate::source::Live;
use crate::text::{quoted, visible};
use crate::tool::{Side, Tool};

#[derive(clap::Args)]
#[command(override_usage = "mcp-tool validate [OPTIONS] <SOURCE> --tool <NAME> <FILE>\n       \
                            mcp-tool validate [OPTIONS] --tool <NAME> <FILE> -- <COMMAND>...")]
pub struct Options {
    /// The source (a JSON file, `-` or a URL), then the JSON file to check (or `-`)
    #[arg(value_name = "SOURCE> <FILE", required = true)]
    paths: Vec<PathBuf>,
    /// The tool whose schema applies
    #[arg(long, value_name = "NAME")]
    tool: String,
    /// Check a result against the output schema, not arguments against the input schema
    #[arg(long)]
    output: bool,
    /// Fail on a string that breaks its `format`, which JSON Schema 2020-12 only annotates
    #[arg(long)]
    assert_formats: bool,
    #[command(flatten)]
    live: Live,
}

pub fn run(options: &Options) -> Result<Outcome> {
    let (source, path) = match (&options.paths[..], options.live.has_command()) {
        ([source, path], false) => (Some(source.as_path()), path),
        ([path], true) => (None, path),
        _ => bail!("give one source and one file to check; see `mcp-tool validate --help`"),
    };
    ensure!(!(is_stdin(path) && source.is_some_and(is_stdin)), "only one of the two can be `-`");
    let file = JsonFile::read(path)?;
    let listing = options.live.load(source)?;
    let tool = listing.find(&options.tool)?;

    let side = if options.output { Side::Output } else { Side::Input };
    let document = tool.document(side)?;
    let document =
        document.with_context(|| format!("{} has no {}", quoted(tool.name()), side.key()))?;
    let compile = |assert_formats: bool| {
        let options = validator_options();
        let options = if assert_formats { options.should_validate_formats(true) } else { options };
        let unusable = |error| anyhow!("{} is unusable: {}", tool.describe(side), message(&error));
        options.build(document.root).map_err(unusable)
    };
    let validator = compile(options.assert_formats)?;

    let (subject, content) = match side {
        Side::Input => ("arguments for", Content::Value(arguments(&file.value, tool, &document))),
        Side::Output => ("result of", structured_content(&file.value, &document)),
    };
    let problems = match content {
        Content::Value(instance) => {
            let found = problems(&validator, instance);
            if found.is_empty() {
                for problem in problems(&compile(true)?, instance) {
                    crate::outcome::note(&format!(
                        "{problem}; --assert-formats makes this a failure"
                    ));
                }
            }
            found
        }
        Content::Missing => vec!["structuredContent is missing".to_owned()],
        Content::Error => {
            crate::outcome::note(
                "this is an error result, to which the output schema does not apply",
            );
            Vec::new()
        }
    };

    let has_findings = !problems.is_empty();
    let (verdict, end) = if has_findings { ("Invalid", ':') } else { ("Valid", '.') };
    let mut output = format!("{verdict} {subject} {}{end}\n", visible(tool.name()));
    for problem in problems {
        writeln!(output, "- {}", visible(&problem))?;
    }
    Ok(Outcome { output, has_findings })
}

/// The arguments in `value`, which may be a whole `tools/call` request or its parameters.
pub fn arguments<'a>(value: &'a Value, tool: Tool, schema: &Document) -> &'a Value {
    static NONE: std::sync::LazyLock<Value> = std::sync::LazyLock::new(|| serde_json::json!({}));
    let is_request = value["method"] == "tools/call" && is_envelope(value, "jsonrpc", schema);
    if is_request {
        value["params"].get("arguments").filter(|it| !it.is_null()).unwrap_or(&NONE)
    } else if value["name"] == tool.name() && is_envelope(value, "arguments", schema) {
        &value["arguments"]
    } else {
        value
    }
}

/// What a file holds for a schema to check.
enum Content<'a> {
    Value(&'a Value),
    Missing,
    Error,
}

/// The structured content in `value`, which may be a whole reply or its `CallToolResult`.
fn structured_content<'a>(value: &'a Value, schema: &Document) -> Content<'a> {
    let is_reply = is_envelope(value, "jsonrpc", schema);
    let result = if is_reply { &value["result"] } else { value };
    let has = |key| is_envelope(result, key, schema);
    let has_blocks = result["content"].is_array() && (has("resultType") || has("isError"));
    if has("structuredContent") {
        Content::Value(&result["structuredContent"])
    } else if has_blocks && result["isError"] == true {
        Content::Error
    } else if is_reply || has_blocks {
        Content::Missing
    } else {
        Content::Value(value)
    }
}

/// Whether `value` has the protocol's `key`, and not a property of that name that the tool declares.
fn is_envelope(value: &Value, key: &str, schema: &Document) -> bool {
    let declares =
        |place: &crate::schema::Place| place.keyword == "properties" && place.name == Some(key);
    value.get(key).is_some() && !schema.places.iter().any(declares)
}
