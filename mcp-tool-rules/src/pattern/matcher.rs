//! A compiled pattern, and the checks that need one.

use regex_automata::Input;
use regex_automata::nfa::thompson::{self, pikevm::PikeVM};
use regex_automata::util::syntax;

use super::atom::COMPLEMENT;
use super::{Error, Pattern};
use crate::limits::COMPILED_PATTERN_BYTES;

/// A pattern that the library can enforce.
#[derive(Clone, Debug)]
pub struct Matcher(PikeVM);

impl Matcher {
    /// Compiles it as `pattern = ".."` does.
    pub fn new(pattern: &Pattern) -> Result<Self, Error> {
        let size_limit = thompson::Config::new().nfa_size_limit(Some(COMPILED_PATTERN_BYTES));
        let compiled = PikeVM::builder().thompson(size_limit).build(pattern.regex());
        let matcher = Self(compiled.map_err(|_| Error::TooLarge)?);
        // Node, against the standard, also tries a match between the halves of a surrogate pair.
        // No character starts there, and `\B` is the only assertion that holds.
        if matcher.matches_between("--") && !matcher.matches_between("a-") {
            return Err(Error::Unenforceable(
                r"clients disagree on where `\B` matches by itself; put a character beside it",
            ));
        }
        Ok(matcher)
    }

    /// Like [`new`](Self::new), where the `jsonschema` crate will run the published text.
    pub fn for_hand_written_schema(pattern: &Pattern) -> Result<Self, Error> {
        let matcher = Self::new(pattern)?;
        let plainly_negated = pattern.regex().replace(COMPLEMENT, "[^");
        if syntax::parse(&plainly_negated) != syntax::parse(pattern.regex()) {
            return Err(Error::Unenforceable(
                "U+D7FF and U+E000 would slip through a negated set that holds both; \
                 add the range `\\uD7FF-\\uE000` to it",
            ));
        }
        Ok(matcher)
    }

    /// Whether it matches anywhere in `text`.
    pub fn is_match(&self, text: &str) -> bool {
        self.0.is_match(&mut self.0.create_cache(), text)
    }

    /// Whether it matches the empty text between the two characters of `pair`.
    fn matches_between(&self, pair: &str) -> bool {
        self.0.is_match(&mut self.0.create_cache(), Input::new(pair).span(1..1))
    }
}
