//! `mcp-tool probe`: the rules that a running server publishes and does not enforce.

mod findings;
mod plan;
mod prober;
mod report;
mod rules;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use crate::client::Client;
use crate::outcome::{Format, Outcome, note};
use crate::schema::problems;
use crate::source::{Listing, Source};
use crate::text::{brief, quoted};
use crate::tool::{Side, Tool};
use crate::{file, json};
use findings::ToolReport;
use plan::Plan;
use prober::Prober;
use report::Report;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// Probe just this tool, even if it is not marked read-only; repeatable
    #[arg(long, value_name = "NAME")]
    tool: Vec<String>,
    /// Valid calls to start from, each as {"name": .., "arguments": ..}
    #[arg(long, value_name = "FILE")]
    calls: Option<PathBuf>,
    /// Print the calls, and send none; the source may then be a file
    #[arg(long)]
    dry_run: bool,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

pub fn run(options: &Options) -> Result<Outcome> {
    let (listing, client) = options.source.connect()?;
    let given = options
        .calls
        .as_deref()
        .map(|path| given_calls(path, &listing))
        .transpose()?
        .unwrap_or_default();
    let (chosen, left_out) = choose(&listing, &options.tool)?;
    let sends_headers = client.as_ref().is_none_or(Client::mirrors_headers);
    let plan = |tool| {
        let mut plan = Plan::new(tool, given.get(Tool::name(tool)))?;
        if sends_headers {
            plan.add_header_cases();
        }
        anyhow::Ok(plan)
    };

    if options.dry_run {
        let explain = |tool: Tool, error: &anyhow::Error| {
            note(&format!("cannot probe {}: {error:#}", quoted(tool.name())))
        };
        let plans: Vec<_> = chosen
            .iter()
            .filter_map(|tool| plan(*tool).inspect_err(|error| explain(*tool, error)).ok())
            .collect();
        return Ok(Outcome::clean(match options.format {
            Format::Text => report::dry_run_text(&plans, &left_out)?,
            Format::Json => report::dry_run_json(&plans, &left_out),
        }));
    }

    let client = client.context(
        "probing needs a running server: a URL, or `-- COMMAND...`; --dry-run takes a file",
    )?;
    let mut prober = Prober::new(client);
    let tools = chosen.iter().enumerate().map(|(index, tool)| match plan(*tool) {
        Ok(plan) => prober.probe(&plan, &format!("[{}/{}]", index + 1, chosen.len())),
        Err(error) => ToolReport::uncalled(tool.name(), format!("{error:#}")),
    });
    let report = Report { tools: tools.collect(), left_out };
    let output = match options.format {
        Format::Text => report.text()?,
        Format::Json => report.json(),
    };
    Ok(Outcome { output, has_findings: report.findings() > 0 })
}

/// The tools to call, and the names of those that are left out for safety.
fn choose<'a>(listing: &'a Listing, named: &[String]) -> Result<(Vec<Tool<'a>>, Vec<&'a str>)> {
    if !named.is_empty() {
        let named: indexmap::IndexSet<_> = named.iter().collect();
        return Ok((
            named.iter().map(|name| listing.find(name)).collect::<Result<_>>()?,
            Vec::new(),
        ));
    }
    let is_safe = |tool: &Tool| {
        let hints = &tool.0["annotations"];
        hints["readOnlyHint"] == true && hints["destructiveHint"] != true
    };
    let (safe, others): (Vec<_>, Vec<_>) = listing.by_name()?.into_values().partition(is_safe);
    Ok((safe, others.into_iter().map(Tool::name).collect()))
}

/// The arguments for each tool that the file has a call to.
fn given_calls(path: &Path, listing: &Listing) -> Result<HashMap<String, Value>> {
    let label = file::label(path);
    let values = json::parse_many(&file::read_text(path)?)
        .with_context(|| format!("cannot parse {label}"))?;
    let mut calls = HashMap::new();
    for call in
        values.iter().flat_map(|it| it.as_array().map_or(std::slice::from_ref(it), Vec::as_slice))
    {
        let call = call.get("params").unwrap_or(call);
        let Some(name) = call["name"].as_str() else {
            bail!(
                r#"a call is {{"name": .., "arguments": ..}}, but {label} holds {}"#,
                brief(call)
            );
        };
        let tool = listing.find(name).with_context(|| format!("cannot use {label}"))?;
        let arguments = call.get("arguments").cloned().unwrap_or(json!({}));
        if let Some(problem) =
            tool.validator(Side::Input)?.iter().flat_map(|it| problems(it, &arguments)).next()
        {
            bail!("the call to {} in {label} is not valid: {problem}", quoted(name));
        }
        let earlier = calls.insert(name.to_owned(), arguments);
        ensure!(earlier.is_none(), "{label} has two calls to {}", quoted(name));
    }
    Ok(calls)
}
