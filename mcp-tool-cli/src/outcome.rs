//! What a subcommand hands back, and what it says on the side.

use std::io::{self, Write};

use crate::text::{visible, visible_lines};

/// What a subcommand that ran has to say.
pub struct Outcome {
    pub output: String,
    pub has_findings: bool,
}

/// How findings are printed.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
}

impl Outcome {
    pub fn clean(output: String) -> Self {
        Self { output, has_findings: false }
    }
}

/// Tells the user something on standard error, apart from the output.
pub fn note(message: &str) {
    _ = writeln!(io::stderr(), "note: {}", visible(message));
}

/// Tells the user, on standard error, what could not be done.
pub fn complain(error: &anyhow::Error) {
    _ = writeln!(io::stderr(), "error: {}", visible_lines(&format!("{error:#}")));
}
