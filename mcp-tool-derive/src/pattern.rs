//! `pattern = ".."`: published in ECMA-262 syntax, run by the `regex` crate.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use regex_automata::nfa::thompson::{self, pikevm::PikeVM};
use regex_automata::util::syntax;
use syn::LitStr;

/// The `regex` crate's own limit on a compiled pattern.
const COMPILED_BYTES: usize = 10 << 20;

pub(crate) struct Pattern {
    source: String,
    /// In the syntax of the `regex` crate.
    translated: String,
    matcher: PikeVM,
}

impl Pattern {
    pub(crate) fn new(literal: &LitStr) -> syn::Result<Self> {
        Self::of(&literal.value()).map_err(|message| syn::Error::new(literal.span(), message))
    }

    fn of(source: &str) -> Result<Self, String> {
        if !jsonschema_regex::is_valid_ecma_regex(source) {
            let foreign = || "it uses syntax that JavaScript does not have".to_owned();
            let reason = compile(source).err().unwrap_or_else(foreign);
            return Err(format!(
                "this is not a valid pattern: {reason}; write it in ECMA-262 syntax"
            ));
        }
        let translated = jsonschema_regex::to_standard_regex(source)
            .map_err(|()| unenforceable(source, "it has no equivalent in the `regex` crate"))?;
        let matcher = compile(&translated).map_err(|reason| unenforceable(source, &reason))?;
        let translated = translated.into_owned();
        Ok(Self { source: without_needless_escapes(source), translated, matcher })
    }

    pub(crate) fn is_match(&self, text: &str) -> bool {
        self.matcher.is_match(&mut self.matcher.create_cache(), text)
    }
}

/// Fails with the reason.
fn compile(regex: &str) -> Result<PikeVM, String> {
    // The parser's message draws the pattern, and ends with the reason.
    let reason = |error: String| error.rsplit("error: ").next().unwrap_or_default().to_owned();
    let parsed = syntax::parse(regex).map_err(|error| reason(error.to_string()))?;
    thompson::Compiler::new()
        .configure(thompson::Config::new().nfa_size_limit(Some(COMPILED_BYTES)))
        .build_from_hir(&parsed)
        .and_then(PikeVM::new_from_nfa)
        .map_err(|error| match error.size_limit() {
            Some(_) => "it repeats so much that it takes over 10 MiB once compiled".to_owned(),
            None => error.to_string(),
        })
}

fn unenforceable(source: &str, reason: &str) -> String {
    match needs_backtracking(source) {
        true => "lookaround and backreferences cannot be checked in linear time; \
            rewrite the pattern without them, or check that part with `validate`"
            .to_owned(),
        false => {
            format!("this pattern cannot be enforced: {reason}; simplify it, or use `validate`")
        }
    }
}

/// Clients compile patterns with JavaScript's `u` flag, under which an escape like `\@` is an error.
fn without_needless_escapes(source: &str) -> String {
    let (mut kept, mut in_class, mut characters) = (String::new(), false, source.chars());
    while let Some(character) = characters.next() {
        match character {
            '\\' if let Some(escaped) = characters.next() => {
                let is_needed = escaped.is_ascii_alphanumeric()
                    || "^$\\.*+?()[]{}|/".contains(escaped)
                    || (escaped == '-' && in_class);
                kept.extend(is_needed.then_some('\\').into_iter().chain([escaped]));
            }
            _ => {
                in_class = character == '[' || (in_class && character != ']');
                kept.push(character);
            }
        }
    }
    kept
}

/// A guess, which only chooses the words for a pattern that has been refused.
fn needs_backtracking(source: &str) -> bool {
    let is_reference =
        |escaped: &str| escaped.starts_with(|first| matches!(first, '1'..='9' | 'k'));
    ["(?=", "(?!", "(?<=", "(?<!"].iter().any(|mark| source.contains(mark))
        || source.split('\\').skip(1).any(is_reference)
}

impl ToTokens for Pattern {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let (source, translated, matches_empty) =
            (&self.source, &self.translated, self.is_match(""));
        tokens.extend(quote!({
            static __REGEX: __mcp::Regex = __mcp::Regex::new(#translated);
            const __PATTERN: &__mcp::Pattern = &__mcp::Pattern {
                source: #source,
                matches_empty: #matches_empty,
                is_match: |__text| __REGEX.is_match(__text),
            };
            __PATTERN
        }));
    }
}
