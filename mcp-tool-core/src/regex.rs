use std::sync::OnceLock;

use regex::RegexBuilder;

/// A regular expression that is compiled on first use. It runs in linear time.
pub struct Regex {
    source: &'static str,
    compiled: OnceLock<regex::Regex>,
}

impl Regex {
    /// `source` is in the syntax of the `regex` crate, and is known to compile.
    pub const fn new(source: &'static str) -> Self {
        Self { source, compiled: OnceLock::new() }
    }

    /// Whether it matches anywhere in `text`.
    pub fn is_match(&self, text: &str) -> bool {
        let compile = || {
            // The derive has limited its size.
            let regex = RegexBuilder::new(self.source).size_limit(usize::MAX).build();
            regex.expect("the pattern compiled at build time")
        };
        self.compiled.get_or_init(compile).is_match(text)
    }
}
