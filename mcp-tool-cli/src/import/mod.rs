//! `mcp-tool import`: definitions as a Rust module for `#[derive(McpTool)]`.

mod attempt;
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

use anyhow::Result;

use crate::outcome::Outcome;
use crate::source::Source;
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
    listing.by_name()?;
    Ok(Outcome::clean(module(&listing.tools()?, options.faithful)?))
}

/// The source of a module with `tools`. What differs from them is said on standard error.
pub fn module(tools: &[Tool], faithful: bool) -> Result<String> {
    let mut importer = importer::Importer::new(faithful);
    for (tool, name) in tools.iter().zip(names::of_tools(tools)) {
        importer.add_tool(*tool, &name)?;
    }
    importer.notes.print();
    print::module(emit::items(&importer.module))
}
