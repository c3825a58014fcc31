//! `pattern = ".."`: checked here, and matched by core.

use mcp_tool_rules::pattern::{self, Matcher};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::LitStr;

pub(crate) struct Pattern {
    pattern: pattern::Pattern,
    matcher: Matcher,
}

impl Pattern {
    pub(crate) fn new(literal: &LitStr) -> syn::Result<Self> {
        Self::parse(&literal.value()).map_err(|error| syn::Error::new(literal.span(), error))
    }

    fn parse(source: &str) -> Result<Self, pattern::Error> {
        let pattern = pattern::Pattern::new(source)?;
        Ok(Self { matcher: Matcher::new(&pattern)?, pattern })
    }

    pub(crate) fn is_match(&self, text: &str) -> bool {
        self.matcher.is_match(text)
    }
}

impl ToTokens for Pattern {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let (source, regex, matches_empty) =
            (self.pattern.published(), self.pattern.regex(), self.is_match(""));
        tokens.extend(quote!({
            static __REGEX: __mcp::Regex = __mcp::Regex::new(#regex);
            const __PATTERN: &__mcp::Pattern = &__mcp::Pattern {
                source: #source,
                matches_empty: #matches_empty,
                is_match: |__text| __REGEX.is_match(__text),
            };
            __PATTERN
        }));
    }
}
