//! Findings as text for people, and as JSON for programs.

use std::fmt::{self, Write};

use indexmap::IndexMap;
use serde::Serialize;

use super::findings::Finding;
use super::locate::{Location, locate};
use super::rules::Level;
use crate::source::Listing;
use crate::text::{clip, counted, pretty_json, visible};

/// How many findings of one rule the text shows without `--all`.
const ERRORS_SHOWN: usize = 20;
const WARNINGS_SHOWN: usize = 2;
/// Up to this many warnings in all are shown in full, whatever their rules.
const FEW_WARNINGS: usize = 12;

pub struct Report<'a> {
    listing: &'a Listing,
    findings: Vec<Finding<'a>>,
    sizes: Vec<Size<'a>>,
}

/// What a tool costs in a model's context, as minified JSON.
#[derive(Serialize)]
struct Size<'a> {
    name: &'a str,
    bytes: usize,
}

impl<'a> Report<'a> {
    pub fn new(listing: &'a Listing, findings: Vec<Finding<'a>>) -> Self {
        let tools = listing.entries().into_iter().map(|(_, tool)| tool);
        let sizes =
            tools.map(|tool| Size { name: tool.name(), bytes: tool.0.to_string().len() }).collect();
        Self { listing, findings, sizes }
    }

    fn count(&self, level: Level) -> usize {
        self.findings.iter().filter(|finding| finding.rule.level == level).count()
    }

    fn locate<'f>(&self, findings: impl Iterator<Item = &'f Finding<'f>>) -> Vec<Location> {
        let pointers: Vec<_> = findings.map(|finding| finding.pointer.as_str()).collect();
        locate(&self.listing.file.text, &pointers)
    }

    pub fn json(&self) -> String {
        #[derive(Serialize)]
        struct Entry<'a> {
            rule: &'a str,
            level: &'a str,
            tool: Option<&'a str>,
            pointer: &'a str,
            line: usize,
            column: usize,
            reason: &'a str,
            fix: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            source: Option<&'a str>,
        }
        #[derive(Serialize)]
        struct Whole<'a> {
            errors: usize,
            warnings: usize,
            findings: Vec<Entry<'a>>,
            tools: &'a [Size<'a>],
        }
        let located = self.findings.iter().zip(self.locate(self.findings.iter()));
        let entries = located.map(
            |(Finding { rule, tool, pointer, reason, fix }, Location { line, column, .. })| Entry {
                rule: rule.id,
                level: rule.level.name(),
                tool: *tool,
                pointer,
                line,
                column,
                reason,
                fix,
                source: rule.source,
            },
        );
        pretty_json(&Whole {
            errors: self.count(Level::Error),
            warnings: self.count(Level::Warning),
            findings: entries.collect(),
            tools: &self.sizes,
        })
    }

    /// Grouped by rule, with the errors last, where a terminal leaves them in view.
    pub fn text(&self, all: bool) -> Result<String, fmt::Error> {
        let mut groups: IndexMap<_, Vec<&Finding>> = IndexMap::new();
        for finding in &self.findings {
            groups.entry((finding.rule.level, finding.rule.id)).or_default().push(finding);
        }
        groups.sort_by_cached_key(|(level, _), _| std::cmp::Reverse(*level));
        let few_warnings = self.count(Level::Warning) <= FEW_WARNINGS;
        let most = |level| match level {
            Level::Error if !all => ERRORS_SHOWN,
            Level::Warning if !all && !few_warnings => WARNINGS_SHOWN,
            _ => usize::MAX,
        };
        let shown =
            groups.iter().flat_map(|((level, _), group)| group.iter().copied().take(most(*level)));
        let mut locations = self.locate(shown).into_iter();

        let mut out = String::new();
        for ((level, id), group) in &groups {
            for (finding, location) in group.iter().take(most(*level)).zip(&mut locations) {
                self.write_finding(&mut out, finding, location)?;
            }
            if let more @ 1.. = group.len().saturating_sub(most(*level)) {
                writeln!(
                    out,
                    "… and {more} more of {id}; --all shows them, --allow {id} hides them\n"
                )?;
            }
        }
        self.write_summary(&mut out)?;
        Ok(out)
    }

    fn write_finding(
        &self,
        out: &mut String,
        finding: &Finding,
        location: Location,
    ) -> fmt::Result {
        let Location { line, column, .. } = location;
        let tool = finding.tool.map(|name| format!(" {}:", clip(name, 80))).unwrap_or_default();
        let (before, after) = location.excerpt(&self.listing.file.text);
        let (before, margin) = (visible(&before), " ".repeat(line.to_string().len()));
        let mut write = |line: String| writeln!(out, "{}", visible(&line));
        write(format!(
            "{}[{}]:{tool} {}",
            finding.rule.level.name(),
            finding.rule.id,
            finding.reason
        ))?;
        write(format!(
            "{margin}--> {}:{line}:{column} {}",
            self.listing.file.label,
            clip(&finding.pointer, 300)
        ))?;
        write(format!("{line} | {before}{after}"))?;
        write(format!("{margin} | {}^", " ".repeat(before.chars().count())))?;
        write(format!("{margin} = fix: {}", finding.fix))?;
        if let Some(source) = finding.rule.source {
            write(format!("{margin} = source: {source}"))?;
        }
        write(String::new())
    }

    fn write_summary(&self, out: &mut String) -> fmt::Result {
        let errors = counted(self.count(Level::Error), "error");
        let warnings = counted(self.count(Level::Warning), "warning");
        let bytes: usize = self.sizes.iter().map(|size| size.bytes).sum();
        write!(
            out,
            "{errors} and {warnings} in {} of {bytes} bytes",
            counted(self.sizes.len(), "tool")
        )?;
        if let Some(Size { name, bytes }) = self.sizes.iter().max_by_key(|size| size.bytes)
            && self.sizes.len() > 1
        {
            write!(out, "; the largest is {}, at {bytes}", visible(&clip(name, 80)))?;
        }
        writeln!(out, ".")
    }
}
