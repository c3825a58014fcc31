//! Changes as text, JSON or Markdown.

use std::fmt::{self, Write};

use serde::Serialize;
use serde_json::json;

use super::change::{Change, Class};
use crate::markdown::{code, escape};
use crate::text::{counted, pretty_json, visible};

#[derive(Serialize)]
struct Summary {
    /// With those that are unclassed.
    breaking: usize,
    unclassed: usize,
    compatible: usize,
    flagged: usize,
    text: usize,
}

impl Summary {
    fn new(changes: &[Change]) -> Self {
        let count = |class| changes.iter().filter(|change| change.class == class).count();
        Self {
            breaking: count(Class::Breaking) + count(Class::Unclassed),
            unclassed: count(Class::Unclassed),
            compatible: count(Class::Compatible),
            flagged: changes.iter().filter(|change| change.flagged).count(),
            text: count(Class::Text),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { breaking, unclassed, compatible, flagged, text } = *self;
        let among = |count, word| {
            if count == 0 { String::new() } else { format!(" ({count} {word})") }
        };
        let (unclassed, flagged) = (among(unclassed, "unclassed"), among(flagged, "flagged"));
        match breaking + compatible + text {
            0 => write!(f, "No changes."),
            all => write!(
                f,
                "{}: {breaking} breaking{unclassed}, {compatible} compatible{flagged}, {text} text only.",
                counted(all, "change")
            ),
        }
    }
}

impl Change {
    fn label(&self) -> &'static str {
        match self.class {
            Class::Breaking => "breaking",
            Class::Unclassed => "unclassed",
            Class::Compatible if self.flagged => "flagged",
            Class::Compatible => "compatible",
            Class::Text => "text only",
        }
    }

    fn sentence(&self) -> String {
        let caveat = if self.class == Class::Unclassed {
            "; this cannot be classed, so it counts as breaking"
        } else {
            ""
        };
        format!("{}{caveat}", self.message)
    }

    /// What shows that it breaks: a caption and some JSON.
    fn evidence(&self) -> Option<(&'static str, String)> {
        let call = self.arguments.as_ref().map(|it| json!({ "name": self.tool, "arguments": it }));
        let call = call.map(|call| ("accepted before, rejected now", call.to_string()));
        call.or(self
            .result
            .as_ref()
            .map(|result| ("impossible before, allowed now", result.to_string())))
    }
}

fn by_tool(changes: &[Change]) -> impl Iterator<Item = &[Change]> {
    changes.chunk_by(|a, b| a.tool == b.tool)
}

pub fn text(changes: &[Change]) -> Result<String, fmt::Error> {
    let mut out = String::new();
    for changes in by_tool(changes) {
        writeln!(out, "{}", visible(&changes[0].tool))?;
        for change in changes {
            let place =
                if change.path.is_empty() { String::new() } else { format!("{}: ", change.path) };
            writeln!(out, "  {:<10}  {}", change.label(), visible(&(place + &change.sentence())))?;
            if let Some((caption, json)) = change.evidence() {
                writeln!(out, "{:14}{caption}: {}", "", visible(&json))?;
            }
        }
        writeln!(out)?;
    }
    writeln!(out, "{}", Summary::new(changes))?;
    Ok(out)
}

pub fn markdown(changes: &[Change]) -> Result<String, fmt::Error> {
    let mut out = format!("{}\n", Summary::new(changes));
    for changes in by_tool(changes) {
        writeln!(out, "\n### {}\n", code(&changes[0].tool))?;
        for change in changes {
            let stress = if change.breaks() || change.flagged { "**" } else { "" };
            let place = if change.path.is_empty() {
                String::new()
            } else {
                format!("{} ", code(&change.path))
            };
            writeln!(
                out,
                "- {stress}{}{stress}: {place}{}",
                change.label(),
                escape(&change.sentence())
            )?;
            if let Some((caption, json)) = change.evidence() {
                writeln!(out, "  - {caption}: {}", code(&json))?;
            }
        }
    }
    Ok(out)
}

pub fn json(changes: &[Change]) -> String {
    #[derive(Serialize)]
    struct Whole<'a> {
        summary: Summary,
        changes: &'a [Change],
    }
    pretty_json(&Whole { summary: Summary::new(changes), changes })
}
