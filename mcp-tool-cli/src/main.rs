//! The `mcp-tool` command: for the tool definitions of any MCP server, in any language.

mod call;
mod client;
mod diff;
mod docs;
mod file;
mod headers;
mod import;
mod infer;
mod json;
mod limits;
mod lint;
mod markdown;
mod outcome;
mod pointer;
mod probe;
mod schema;
mod source;
mod spelling;
mod text;
mod tool;
mod validate;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;
use std::thread;

use anyhow::{Context, Result};
use clap::Parser;

use outcome::Outcome;

/// Document, lint, diff, call, probe and import the tools of any MCP server.
#[derive(Parser)]
#[command(name = "mcp-tool", version, after_help = AFTER_HELP)]
enum Command {
    /// Print the definitions as stable JSON, to commit as a baseline
    List(source::Source),
    /// Write a reference for the tools, in Markdown or HTML
    Docs(docs::Options),
    /// Find definitions that clients will drop or models will misuse
    Lint(lint::Options),
    /// Check arguments or a result against a tool's schema
    Validate(validate::Options),
    /// Class the changes between two versions as breaking, compatible or text only
    Diff(diff::Options),
    /// Make one call, and check the result against the tool's output schema
    Call(call::Options),
    /// Find the rules that a running server publishes and does not enforce
    Probe(probe::Options),
    /// Print the tools as a Rust module for #[derive(McpTool)]
    Import(import::Options),
    /// Draft a tool from samples of its arguments
    Infer(infer::Options),
}

const AFTER_HELP: &str = "\
A source is a JSON file, `-` for standard input, an http(s):// URL, or `-- COMMAND...` for a
stdio server. The exit status is 0 when clean, 1 on findings and 2 when the command could not run.";

/// Enough for the recursion that the limits allow, whatever the platform gives its main thread.
const STACK: usize = 256 << 20;

fn main() -> ExitCode {
    let command = Command::parse();
    let worker = thread::Builder::new().stack_size(STACK).spawn(|| run(command).and_then(print));
    let status = worker
        .context("cannot start a thread")
        .and_then(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
    status.unwrap_or_else(|error| {
        outcome::complain(&error);
        ExitCode::from(2)
    })
}

fn run(command: Command) -> Result<Outcome> {
    match command {
        Command::List(source) => {
            let listing = source.load()?;
            let tools = listing.entries().into_iter().map(|(_, tool)| tool).collect();
            Ok(Outcome::clean(text::pretty_json(&source::baseline(tools))))
        }
        Command::Docs(options) => docs::run(&options),
        Command::Lint(options) => lint::run(&options),
        Command::Validate(options) => validate::run(&options),
        Command::Diff(options) => diff::run(&options),
        Command::Call(options) => call::run(&options),
        Command::Probe(options) => probe::run(&options),
        Command::Import(options) => import::run(&options),
        Command::Infer(options) => infer::run(&options),
    }
}

fn print(outcome: Outcome) -> Result<ExitCode> {
    let mut stdout = io::stdout();
    match stdout.write_all(outcome.output.as_bytes()).and_then(|()| stdout.flush()) {
        // A reader such as `head` has seen enough, which changes nothing about the verdict.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(error).context("cannot write the output")
        }
        _ => Ok(ExitCode::from(u8::from(outcome.has_findings))),
    }
}
