//! `pattern = ".."`: published in ECMA-262 syntax, run by the `regex` crate.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::LitStr;

pub(crate) struct Pattern {
    source: String,
    regex: regex::Regex,
}

impl Pattern {
    pub(crate) fn new(literal: &LitStr) -> syn::Result<Self> {
        let source = literal.value();
        let regex = compile(&source).map_err(|message| syn::Error::new(literal.span(), message))?;
        Ok(Self { source: without_needless_escapes(&source), regex })
    }

    pub(crate) fn is_match(&self, text: &str) -> bool {
        self.regex.is_match(text)
    }
}

fn compile(source: &str) -> Result<regex::Regex, String> {
    if !jsonschema_regex::is_valid_ecma_regex(source) {
        let foreign = || "it uses syntax that JavaScript does not have".to_owned();
        let reason = regex::Regex::new(source).err().map_or_else(foreign, reason);
        return Err(format!("this is not a valid pattern: {reason}; write it in ECMA-262 syntax"));
    }
    let compiled = match jsonschema_regex::to_standard_regex(source) {
        Ok(translated) => regex::Regex::new(&translated).map_err(reason),
        Err(()) => Err("it has no equivalent in the `regex` crate".to_owned()),
    };
    compiled.map_err(|reason| match needs_backtracking(source) {
        true => "lookaround and backreferences cannot be checked in linear time; \
            rewrite the pattern without them, or check that part with `validate`"
            .to_owned(),
        false => {
            format!("this pattern cannot be enforced: {reason}; simplify it, or use `validate`")
        }
    })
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

/// The crate's message draws the pattern, and ends with the reason.
fn reason(error: regex::Error) -> String {
    let message = error.to_string();
    message.rsplit("error: ").next().unwrap_or_default().trim_end_matches('.').to_owned()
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
            (&self.source, self.regex.as_str(), self.is_match(""));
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
