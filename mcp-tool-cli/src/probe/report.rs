//! The findings, and the calls of a dry run, as text or JSON.

use std::fmt::{self, Write};

use serde_json::{Value, json};

use super::findings::{Finding, Kind, ToolReport};
use super::plan::{Plan, Target};
use super::prober::header_lines;
use crate::text::{clip, counted, pretty_json, some_of, visible};

/// How many of one tool's doubts the text shows.
const DOUBTS_SHOWN: usize = 3;

pub struct Report<'a> {
    pub tools: Vec<ToolReport>,
    /// The tools that are not marked read-only, and were not named.
    pub left_out: Vec<&'a str>,
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.path, self.rule)
    }
}

impl Report<'_> {
    pub fn findings(&self) -> usize {
        self.sum(|tool| tool.findings.len())
    }

    fn sum(&self, count: impl Fn(&ToolReport) -> usize) -> usize {
        self.tools.iter().map(count).sum()
    }

    fn undecided(&self) -> usize {
        self.sum(|tool| tool.cannot_tell.iter().map(|doubt| doubt.rules.len()).sum())
    }

    pub fn json(&self) -> String {
        let summary = json!({
            "findings": self.findings(),
            "calls": self.sum(|tool| tool.calls),
            "enforced": self.sum(|tool| tool.enforced),
            "cannot_tell": self.undecided(),
            "untried": self.sum(|tool| tool.untried.len()),
        });
        pretty_json(&json!({ "summary": summary, "tools": self.tools, "left_out": self.left_out }))
    }

    pub fn text(&self) -> Result<String, fmt::Error> {
        let mut out = String::new();
        for tool in &self.tools {
            if !(tool.findings.is_empty() && tool.cannot_tell.is_empty() && tool.untried.is_empty())
            {
                write_tool(&mut out, tool)?;
            }
        }
        write!(
            out,
            "{} in {}, from {}. The server enforced {}",
            counted(self.findings(), "finding"),
            counted(self.tools.len(), "tool"),
            counted(self.sum(|tool| tool.calls), "call"),
            counted(self.sum(|tool| tool.enforced), "rule"),
        )?;
        match self.undecided() {
            0 => writeln!(out, ".")?,
            count => writeln!(out, "; there is no telling for {count}.")?,
        }
        if self.sum(|tool| tool.cannot_tell.len()) > 0 {
            writeln!(out, "Where a valid call failed, give one that works with --calls FILE.")?;
        }
        Ok(out + &left_out(&self.left_out))
    }
}

fn write_tool(out: &mut String, tool: &ToolReport) -> fmt::Result {
    writeln!(out, "{}", visible(&tool.name))?;
    let mut line = |label: &str, text: &str| writeln!(out, "  {label:<14}  {}", visible(text));
    // A server that answers one bad call with a protocol error answers them all so.
    let (refusals, others): (Vec<_>, Vec<_>) =
        tool.findings.iter().partition(|it| it.kind == Kind::ProtocolError);
    for Finding { kind, target, detail, arguments, headers } in
        others.into_iter().chain(refusals.first().copied())
    {
        let label = match kind {
            Kind::NotEnforced => "not enforced",
            Kind::BadResult => "bad result",
            Kind::Crash => "crash",
            Kind::Timeout => "time-out",
            Kind::ProtocolError => "protocol error",
        };
        line(label, &target.as_ref().map_or("a valid call".to_owned(), Target::to_string))?;
        line("", &call(arguments, headers.as_deref()))?;
        if *kind != Kind::NotEnforced {
            detail.lines().try_for_each(|text| line("", text))?;
        }
    }
    if !refusals.is_empty() {
        let count = counted(refusals.len(), "bad call");
        line("", &format!("{count} got one; a result with isError lets the model correct itself"))?;
    }
    for doubt in tool.cannot_tell.iter().take(DOUBTS_SHOWN) {
        line("cannot tell", &doubt.reason)?;
        doubt.arguments.iter().try_for_each(|arguments| line("", &call(arguments, None)))?;
    }
    if let more @ 1.. = tool.cannot_tell.len().saturating_sub(DOUBTS_SHOWN) {
        line("", &format!("and {more} more, which --format json lists"))?;
    }
    if !tool.untried.is_empty() {
        line("not tried", &some_of(&tool.untried))?;
    }
    writeln!(out)
}

fn call(arguments: &Value, headers: Option<&[String]>) -> String {
    let arguments = clip(&arguments.to_string(), 400);
    match headers {
        None => arguments,
        Some([]) => format!("{arguments} with no Mcp-Param header"),
        Some(lines) => format!("{arguments} with {}", lines.join(", ")),
    }
}

fn left_out(names: &[&str]) -> String {
    if names.is_empty() {
        return String::new();
    }
    let (count, names) = (counted(names.len(), "tool"), visible(&some_of(names)));
    format!("Left out {count} not marked read-only: {names}. To call one, name it with --tool.\n")
}

/// Each call of `plan`, with the rule that it breaks and the headers that are wrong.
fn calls<'a>(
    plan: &'a Plan,
) -> impl Iterator<Item = (Option<&'a Target>, &'a Value, Option<Vec<String>>)> {
    let bad = plan.cases.iter().map(|case| {
        (Some(&case.target), &case.arguments, case.wrong_headers.as_deref().map(header_lines))
    });
    plan.valid.iter().map(|arguments| (None, arguments, None)).chain(bad)
}

pub fn dry_run_text(plans: &[Plan], names_left_out: &[&str]) -> Result<String, fmt::Error> {
    let mut out = String::new();
    for plan in plans {
        writeln!(out, "{}", visible(plan.tool.name()))?;
        for (target, arguments, headers) in calls(plan) {
            let purpose = target.map_or("valid".to_owned(), |target| format!("breaks {target}"));
            writeln!(
                out,
                "  {}\n    {}",
                visible(&purpose),
                visible(&call(arguments, headers.as_deref()))
            )?;
        }
        writeln!(out)?;
    }
    let count = counted(plans.iter().flat_map(calls).count(), "call");
    writeln!(out, "{count} to {}; none was sent.", counted(plans.len(), "tool"))?;
    Ok(out + &left_out(names_left_out))
}

pub fn dry_run_json(plans: &[Plan], left_out: &[&str]) -> String {
    let mut all = Vec::new();
    for plan in plans {
        all.extend(calls(plan).map(|(target, arguments, wrong)| {
            let headers = wrong.unwrap_or_else(|| header_lines(&plan.headers(arguments)));
            json!({ "name": plan.tool.name(), "arguments": arguments, "headers": headers, "breaks": target })
        }));
    }
    pretty_json(&json!({ "calls": all, "left_out": left_out }))
}
