//! `mcp-tool diff`: whether a new version of the tools breaks the callers of the old one.

mod annotations;
mod change;
mod compare;
mod definition;
mod dialect;
mod headers;
mod members;
mod opaque;
mod pair;
mod pairing;
mod recorder;
mod report;
mod sameness;
mod scalars;
mod usability;
mod witness;

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::file::is_stdin;
use crate::outcome::Outcome;
use crate::source::Live;
use change::{Change, Class};
use usability::{Errors, new_errors, new_hidden_text};

#[derive(clap::Args)]
pub struct Options {
    /// The version that callers know: a JSON file, `-` or a URL
    old: PathBuf,
    /// The version to release: a JSON file, `-` or a URL
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    new: Option<PathBuf>,
    /// How to print the changes
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    live: Live,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
}

pub fn run(options: &Options) -> Result<Outcome> {
    let new = options.new.as_deref();
    ensure!(
        !(is_stdin(&options.old) && new.is_some_and(is_stdin)),
        "only one of the two can be `-`"
    );
    let (old, new) = (options.live.load(Some(&options.old))?, options.live.load(new)?);
    let (old, new) = (old.by_name()?, new.by_name()?);

    let has_new_tool = new.keys().any(|name| !old.contains_key(name));
    let old_errors = Errors::of(old.values().copied().filter(|_| has_new_tool))?;

    let mut changes = Vec::new();
    for name in old.keys().chain(new.keys()).collect::<std::collections::BTreeSet<_>>() {
        let mut own = match (old.get(name), new.get(name)) {
            (Some(old), Some(new)) if old.0 == new.0 => continue,
            (Some(old), Some(new)) => {
                let mut own = new_errors(*new, &Errors::of([*old])?)?;
                own.extend(definition::compare(*old, *new)?);
                own
            }
            (_, None) => vec![Change::new(Class::Breaking, "", "tool removed")],
            (None, Some(new)) => {
                let mut own = new_errors(*new, &old_errors)?;
                own.push(Change::new(Class::Compatible, "", "tool added"));
                own
            }
        };
        own.extend(
            new.get(name).into_iter().flat_map(|new| new_hidden_text(old.get(name).copied(), *new)),
        );
        own.sort_by_key(|change| (change.class, !change.flagged));
        changes.extend(own.into_iter().map(|change| Change { tool: (*name).to_owned(), ..change }));
    }

    let output = match options.format {
        Format::Text => report::text(&changes)?,
        Format::Json => report::json(&changes),
        Format::Markdown => report::markdown(&changes)?,
    };
    Ok(Outcome { output, has_findings: changes.iter().any(Change::breaks) })
}
