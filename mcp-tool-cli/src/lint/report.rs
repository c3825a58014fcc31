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

    fn errors(&self) -> usize {
        self.findings.iter().filter(|finding| finding.rule.level == Level::Error).count()
    }

    fn warnings(&self) -> usize {
        self.findings.len() - self.errors()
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
            errors: self.errors(),
            warnings: self.warnings(),
            findings: entries.collect(),
            tools: &self.sizes,
        })
    }

    /// Grouped by rule, with what matters most first. Advice is brief, unless there is little of it.
    pub fn text(&self, all: bool) -> Result<String, fmt::Error> {
        let mut groups: IndexMap<_, Vec<&Finding>> = IndexMap::new();
        for finding in &self.findings {
            groups.entry((finding.rule.level, finding.rule.id)).or_default().push(finding);
        }
        groups.sort_by_cached_key(|(level, _), _| *level);
        let few_warnings = self.warnings() <= FEW_WARNINGS;
        let most = |level| match level {
            _ if all => usize::MAX,
            Level::Error => ERRORS_SHOWN,
            _ if few_warnings => usize::MAX,
            _ => WARNINGS_SHOWN,
        };
        let shown =
            groups.iter().flat_map(|((level, _), group)| group.iter().copied().take(most(*level)));
        let mut locations = self.locate(shown).into_iter();

        let mut out = String::new();
        for ((level, id), group) in &groups {
            let is_brief = *level == Level::Advice && most(*level) < usize::MAX;
            for (finding, location) in group.iter().take(most(*level)).zip(&mut locations) {
                if is_brief {
                    let place = format!(
                        "{}:{}:{}",
                        self.listing.file.label, location.line, location.column
                    );
                    writeln!(out, "{}", visible(&format!("{} ({place})", headline(finding))))?;
                } else {
                    self.write_finding(&mut out, finding, location)?;
                }
            }
            match group.len().saturating_sub(most(*level)) {
                0 if is_brief => writeln!(out, "  fix: {}", visible(&group[0].fix))?,
                0 => {}
                more if is_brief => {
                    writeln!(out, "  … and {more} more of {id}; fix: {}", visible(&group[0].fix))?
                }
                more => writeln!(out, "… and {more} more of {id}\n")?,
            }
        }
        if groups.iter().any(|((level, _), group)| group.len() > most(*level)) {
            writeln!(
                out,
                "\n--all shows every finding in full, and --allow RULE hides those of one rule."
            )?;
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
        let (before, after) = location.excerpt(&self.listing.file.text);
        let (before, margin) = (visible(&before), " ".repeat(line.to_string().len()));
        let mut write = |line: String| writeln!(out, "{}", visible(&line));
        write(headline(finding))?;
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
        let errors = counted(self.errors(), "error");
        let warnings = counted(self.warnings(), "warning");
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

fn headline(finding: &Finding) -> String {
    let tool = finding.tool.map(|name| format!(" {}:", clip(name, 80))).unwrap_or_default();
    format!("{}[{}]:{tool} {}", finding.rule.level.name(), finding.rule.id, finding.reason)
}
