use std::sync::OnceLock;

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
        let compile =
            || regex::Regex::new(self.source).expect("the pattern compiled at build time");
        self.compiled.get_or_init(compile).is_match(text)
    }
}
