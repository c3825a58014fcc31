//! `pattern = ".."`: checked here, and matched by core.

use mcp_tool_rules::pattern::{self, Matcher, Run};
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
        let (source, regex) = (self.pattern.published(), self.pattern.regex());
        let matches_empty = self.is_match("");
        let is_match = match self.pattern.to_runs() {
            Some(runs) => {
                let runs = runs.iter().map(run);
                quote! {
                    static __RUNS: &[__mcp::Run] = &[#(#runs),*];
                    __mcp::Run::match_all(__RUNS, __text)
                }
            }
            None => quote! {
                static __REGEX: __mcp::Regex = __mcp::Regex::new(#regex);
                __REGEX.is_match(__text)
            },
        };
        tokens.extend(quote!({
            const __PATTERN: &__mcp::Pattern = &__mcp::Pattern {
                source: #source,
                matches_empty: #matches_empty,
                is_match: |__text| { #is_match },
            };
            __PATTERN
        }));
    }
}

fn run(Run { members, least, most }: &Run) -> TokenStream {
    let members: String = members.members().collect();
    // The target's `usize` may be narrower than this one.
    let most = if *most == usize::MAX { quote!(!0) } else { quote!(#most) };
    quote!(__mcp::Run { members: __mcp::AsciiSet::of(#members), least: #least, most: #most })
}
