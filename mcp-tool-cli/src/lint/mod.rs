//! `mcp-tool lint`: what would make a client drop a tool, or a model misuse it.

mod definition;
mod findings;
mod headers;
mod hidden;
mod host_checks;
mod host_limits;
mod host_runner;
mod hosts;
mod locate;
mod quality;
mod report;
mod rules;
mod validity;

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail};

use crate::outcome::{Format, Outcome};
use crate::schema::Document;
use crate::source::Source;
use crate::text::{quoted, suggestion};
use crate::tool::{Side, Tool};
use findings::{Finding, Findings, Schema};
use host_runner::HostRunner;
use hosts::Host;
use rules::Level;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// Check all the documented rules of this provider or editor, in place of what breaks on the common ones; repeatable
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    host: Vec<Host>,
    /// With --host, also check rules that are known only from users' reports
    #[arg(long, requires = "host")]
    reported: bool,
    /// The server's name, which some hosts put before each tool's
    #[arg(long, value_name = "NAME")]
    server_name: Option<String>,
    /// Turn off a rule; repeatable
    #[arg(long, short = 'A', value_name = "RULE", value_delimiter = ',', value_parser = rule_id)]
    allow: Vec<String>,
    /// Exit with 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Show every finding, not just the first few of each rule
    #[arg(long)]
    all: bool,
    /// How to print the findings; JSON always has them all
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

fn rule_id(id: &str) -> Result<String> {
    let known =
        || rules::ALL.iter().chain(hosts::RULES.iter().map(|it| &it.rule)).map(|rule| rule.id);
    if !known().any(|known| known == id) {
        bail!("there is no such rule{}", suggestion(id, known()));
    }
    Ok(id.to_owned())
}

pub fn run(options: &Options) -> Result<Outcome> {
    let listing = options.source.load()?;
    let entries = listing.entries();
    let mut hosts =
        HostRunner::new(&options.host, options.reported, options.server_name.as_deref());
    let mut findings = Findings::default();
    let mut first_with_name = HashMap::new();

    for (pointer, tool) in &entries {
        findings.tool = tool.0["name"].as_str();
        findings.base.clone_from(pointer);
        let earlier = findings.found.len();
        if let Some(name) = findings.tool
            && let first = first_with_name.entry(name).or_insert(pointer)
            && *first != pointer
        {
            let reason = format!("the tool at {first} is also named {}", quoted(name));
            findings.add(
                &rules::DUPLICATE_NAME,
                "/name",
                reason,
                "rename one: a call names its tool and nothing else",
            );
        }
        check(*tool, &mut hosts, &mut findings)?;
        if options.host.is_empty() {
            let own = findings.found.split_off(earlier);
            findings.found.extend(without_echoes(own));
        }
    }

    let mut found = findings.found;
    found.iter_mut().for_each(|finding| finding.pointer = listing.as_written(&finding.pointer));
    found.retain(|finding| !options.allow.iter().any(|id| id == finding.rule.id));
    if !options.host.is_empty() {
        found.retain(|finding| !options.host.iter().all(|host| host.contradicts(finding.rule)));
    }
    let fails = |finding: &Finding| options.deny_warnings || finding.rule.level == Level::Error;
    let has_findings = found.iter().any(fails);
    let report = report::Report::new(&listing, found);
    let output = match options.format {
        Format::Text => report.text(options.all)?,
        Format::Json => report.json(),
    };
    Ok(Outcome { output, has_findings })
}

fn check(tool: Tool, hosts: &mut HostRunner, findings: &mut Findings) -> Result<()> {
    definition::check(tool, findings);
    hidden::check(tool.0, findings);
    for side in Side::BOTH {
        let Some(document) = tool.document(side)?.filter(|it| it.root.is_object()) else {
            continue;
        };
        let schema = Schema { document: &document, side };
        validity::check(&schema, findings);
        quality::check_consistency(&schema, findings);
        if side == Side::Input {
            headers::check(&schema, findings);
            quality::check_arguments(&schema, findings);
        }
        hosts.run(tool, &schema, findings);
    }
    Ok(())
}

/// One tool's findings, with just one for a fault that several hosts share. What hosts make of an
/// error, or of a bad name, can wait until that is mended.
fn without_echoes(mut found: Vec<Finding>) -> Vec<Finding> {
    let has_error = found.iter().any(|it| it.rule.level == Level::Error);
    let bad_name =
        found.iter().find(|it| it.rule.id == rules::BAD_NAME.id).map(|it| it.pointer.clone());
    let mut seen = HashSet::new();
    found.retain(|it| {
        it.rule.level != Level::Host
            || !has_error
                && bad_name.as_ref() != Some(&it.pointer)
                && seen.insert((it.pointer.clone(), it.fix.clone()))
    });
    found
}

/// The errors in `tool`, for any of which a client may drop it.
pub fn errors<'a>(tool: Tool) -> Result<Vec<Finding<'a>>> {
    let mut findings = Findings::default();
    definition::check(tool, &mut findings);
    for side in Side::BOTH {
        if let Some(document) = tool.document(side)?.filter(|it| it.root.is_object()) {
            let schema = Schema { document: &document, side };
            validity::check(&schema, &mut findings);
            if side == Side::Input {
                headers::check(&schema, &mut findings);
            }
        }
    }
    findings.found.retain(|finding| finding.rule.level == Level::Error);
    Ok(findings.found)
}

/// The texts in `tool` that hold characters that a reviewer cannot see.
pub fn hidden_text<'a>(tool: Tool) -> Vec<Finding<'a>> {
    let mut findings = Findings::default();
    hidden::check(tool.0, &mut findings);
    findings.found
}

/// Why `document` is not a valid schema, if it is not.
pub fn first_fault(document: &Document) -> Option<String> {
    first_error(document, validity::check)
}

/// Whether clients keep a tool with this input schema, as far as its headers go.
pub fn has_sound_headers(document: &Document) -> bool {
    first_error(document, headers::check).is_none()
}

fn first_error(document: &Document, check: fn(&Schema, &mut Findings)) -> Option<String> {
    let mut findings = Findings::default();
    check(&Schema { document, side: Side::Input }, &mut findings);
    findings
        .found
        .into_iter()
        // `import` respells such a pattern.
        .find(|finding| {
            finding.rule.level == Level::Error && finding.rule.id != rules::BAD_PATTERN.id
        })
        .map(|finding| finding.reason)
}
