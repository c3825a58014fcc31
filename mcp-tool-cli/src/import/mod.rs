//! `mcp-tool import`: definitions as a Rust module for `#[derive(McpTool)]`.

mod attempt;
mod capacity;
mod casing;
mod choices;
mod emit;
mod fields;
mod fingerprint;
mod graph;
mod importer;
mod literal;
mod model;
mod names;
mod notes;
mod patterns;
mod print;
mod prose;
mod raw;
mod scalars;
mod site;
mod tools;
mod types;

use std::collections::HashMap;

use anyhow::{Result, ensure};

use crate::outcome::{Outcome, complain};
use crate::source::Source;
use crate::text::quoted;
use crate::tool::Tool;
pub use tools::PLACEHOLDER;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// Keep open objects open and nullable arguments nullable
    #[arg(long)]
    faithful: bool,
}

pub fn run(options: &Options) -> Result<Outcome> {
    let listing = options.source.load()?;
    let tools: Vec<_> = listing.entries().into_iter().map(|(_, tool)| tool).collect();
    module(&tools, options.faithful)
}

/// The source of a module with `tools`. What differs from them is said on standard error, and a
/// tool that is left out is a finding.
pub fn module(tools: &[Tool], faithful: bool) -> Result<Outcome> {
    let mut uses: HashMap<_, usize> = HashMap::new();
    tools.iter().for_each(|tool| *uses.entry(tool.name()).or_default() += 1);
    let mut importer = importer::Importer::new(faithful);
    let mut has_findings = false;
    for (index, (tool, name)) in tools.iter().zip(names::of_tools(tools)).enumerate() {
        let added = importer.attempt(|importer| {
            ensure!(tool.0["name"].is_string(), "the tool at index {index} has no name");
            ensure!(uses[tool.name()] == 1, "there are two tools named {}", quoted(tool.name()));
            importer.add_tool(*tool, &name)
        });
        if let Err(error) = added {
            complain(&error.context("a tool is left out"));
            has_findings = true;
        }
    }
    ensure!(!has_findings || !importer.module.tools.is_empty(), "no tool could be imported");
    importer.notes.print();
    Ok(Outcome { output: print::module(emit::items(&importer.module))?, has_findings })
}
