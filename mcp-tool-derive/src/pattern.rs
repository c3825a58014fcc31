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
        Ok(Self { source, regex })
    }

    pub(crate) fn is_match(&self, text: &str) -> bool {
        self.regex.is_match(text)
    }
}

fn compile(source: &str) -> Result<regex::Regex, String> {
    const NOT_LINEAR: &str = "lookaround and backreferences cannot be checked in linear time; \
        rewrite the pattern without them, or check that part with `validate`";
    // The crate's message draws the pattern, and ends with the reason.
    let reason = |error: regex::Error| {
        let message = error.to_string();
        message.rsplit("error: ").next().unwrap_or_default().trim_end_matches('.').to_owned()
    };
    if !jsonschema_regex::is_valid_ecma_regex(source) {
        let reason = regex::Regex::new(source).err().map(reason);
        let reason =
            reason.unwrap_or_else(|| "it uses syntax that JavaScript does not have".into());
        return Err(format!("this is not a valid pattern: {reason}; write it in ECMA-262 syntax"));
    }
    let translated = jsonschema_regex::to_standard_regex(source);
    regex::Regex::new(translated.as_deref().unwrap_or(source))
        .map_err(reason)
        .and_then(|regex| {
            translated
                .map(|_| regex)
                .map_err(|()| "it has no equivalent in the `regex` crate".to_owned())
        })
        .map_err(|reason| {
            if ["(?=", "(?!", "(?<=", "(?<!", "\\k<"].iter().any(|mark| source.contains(mark))
                || reason.contains("backreference")
                || source
                    .split('\\')
                    .skip(1)
                    .any(|rest| rest.starts_with(|c| matches!(c, '1'..='9')))
            {
                NOT_LINEAR.to_owned()
            } else {
                format!("this pattern cannot be enforced: {reason}; simplify it, or use `validate`")
            }
        })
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
