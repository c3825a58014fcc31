//! `mcp-tool docs`: a reference for a server's tools.

mod addresses;
mod html;
mod markdown;
mod phrase;
mod prose;
mod reference;
mod section;
mod table;
mod update;

use std::path::PathBuf;

use anyhow::Result;

use crate::outcome::Outcome;
use crate::source::Source;
use reference::ToolReference;
use update::Format;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// Markdown, or one self-contained page [default: markdown, or html to update an .html file]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// The heading at the top [default: "Tools", or none with --update in Markdown]
    #[arg(long)]
    title: Option<String>,
    /// Rewrite what is between <!-- mcp-tool:start --> and <!-- mcp-tool:end --> in this file
    #[arg(long, value_name = "FILE")]
    update: Option<PathBuf>,
    /// With --update, change nothing, and exit with 1 if the file is stale
    #[arg(long, requires = "update")]
    check: bool,
}

pub fn run(options: &Options) -> Result<Outcome> {
    let is_page = |path: &PathBuf| path.extension().is_some_and(|it| it == "html" || it == "htm");
    let by_name =
        if options.update.as_ref().is_some_and(is_page) { Format::Html } else { Format::Markdown };
    let format = options.format.unwrap_or(by_name);

    let listing = options.source.load()?;
    let mut tools = listing.tools()?;
    tools.sort_by_key(|tool| tool.name());
    let mut anchors = reference::Anchors::default();
    let tools = tools.into_iter().map(|tool| ToolReference::new(tool, &mut anchors));
    let tools = tools.collect::<Result<Vec<_>>>()?;

    let title = options.title.as_deref().unwrap_or("Tools");
    let Some(path) = &options.update else {
        return Ok(Outcome::clean(match format {
            Format::Markdown => markdown::render(Some(title), &tools)?,
            Format::Html => html::page(title, &tools),
        }));
    };
    let section = match format {
        Format::Markdown => markdown::render(options.title.as_deref(), &tools)?,
        Format::Html => html::body(title, &tools),
    };
    update::apply(path, &section, format, options.check)
}
