//! A position in a pattern, and the corrections made to the text before it.

/// The `Err` is the reason for a refusal, with the way out.
pub(super) type Result<T> = std::result::Result<T, String>;

pub(super) struct Reader<'a> {
    source: &'a str,
    rest: &'a str,
    /// `source[..copied]`, with its corrections.
    corrected: String,
    copied: usize,
    first_mistake: Option<String>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(source: &'a str) -> Self {
        Self { source, rest: source, corrected: String::new(), copied: 0, first_mistake: None }
    }

    pub(super) fn position(&self) -> usize {
        self.source.len() - self.rest.len()
    }

    pub(super) fn rest(&self) -> &'a str {
        self.rest
    }

    /// What has been read since the position `start`.
    pub(super) fn since(&self, start: usize) -> &'a str {
        &self.source[start..self.position()]
    }

    pub(super) fn next(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.skip(next.len_utf8());
        Some(next)
    }

    pub(super) fn skip(&mut self, bytes: usize) {
        self.rest = &self.rest[bytes..];
    }

    /// Reads `text`, if it comes next.
    pub(super) fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    /// Reads `open`, any characters that pass `test`, and `close`, or else nothing at all.
    pub(super) fn enclosed(
        &mut self,
        open: &str,
        test: impl Fn(char) -> bool,
        close: &str,
    ) -> Option<&'a str> {
        let inside = self.rest.strip_prefix(open)?;
        let after = inside.trim_start_matches(test);
        self.rest = after.strip_prefix(close)?;
        Some(&inside[..inside.len() - after.len()])
    }

    /// Puts `replacement` in the place of what has been read since `start`.
    pub(super) fn replace(&mut self, start: usize, replacement: &str) {
        self.corrected.extend([&self.source[self.copied..start], replacement]);
        self.copied = self.position();
    }

    /// Like `replace`, where the author must be told. `problem` follows the text that is replaced.
    pub(super) fn correct(&mut self, start: usize, problem: &str, replacement: &str) {
        let written = self.since(start);
        self.first_mistake.get_or_insert_with(|| format!("`{written}` {problem}"));
        self.replace(start, replacement);
    }

    /// The corrected pattern, and the first mistake that the author must be told of.
    pub(super) fn finish(mut self) -> (String, Option<String>) {
        self.corrected.push_str(&self.source[self.copied..]);
        (self.corrected, self.first_mistake)
    }
}

/// The problem of a spelling from Rust, Python or PCRE.
pub(super) const FOREIGN: &str = "belongs to another dialect";
