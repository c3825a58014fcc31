//! Descriptions and titles.

use std::fmt::Write;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, Expr, ExprLit, Lit, Meta};

use crate::markdown;
use crate::tokens::ungrouped;

#[derive(Clone)]
pub(crate) enum Text {
    Known(String),
    /// A `&str` that only the compiler can read.
    Opaque(TokenStream),
}

impl Text {
    pub(crate) fn from_expr(expr: &Expr) -> Self {
        match ungrouped(expr) {
            Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Self::Known(text.value()),
            other => Self::Opaque(other.to_token_stream()),
        }
    }

    /// The doc comment among `attributes`, unless it is blank.
    pub(crate) fn from_docs(attributes: &[Attribute]) -> Option<Self> {
        let (mut parts, mut run) = (Vec::new(), Vec::new());
        let flush = |run: &mut Vec<String>| {
            let text = markdown::clean(&std::mem::take(run));
            (!text.is_empty()).then_some(Self::Known(text))
        };
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("doc")) {
            let Meta::NameValue(pair) = &attribute.meta else { continue };
            match Self::from_expr(&pair.value) {
                Self::Known(line) => run.push(line),
                opaque => parts.extend(flush(&mut run).into_iter().chain([opaque])),
            }
        }
        parts.extend(flush(&mut run));
        if parts.len() <= 1 {
            return parts.pop();
        }
        let parts = parts.iter().map(Self::as_str);
        let mut joined = quote!(#(#parts, "\n\n",)*).into_iter().collect::<Vec<_>>();
        joined.truncate(joined.len() - 2);
        Some(Self::Opaque(quote!(__mcp::concat!(#(#joined)*))))
    }

    pub(crate) fn is_blank(&self) -> bool {
        matches!(self, Self::Known(text) if text.trim().is_empty())
    }

    /// As an expression of type `&str`.
    pub(crate) fn as_str(&self) -> TokenStream {
        match self {
            Self::Known(text) => text.to_token_stream(),
            Self::Opaque(tokens) => tokens.clone(),
        }
    }
}

impl ToTokens for Text {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Known(text) => {
                let escaped = json_escaped(text);
                quote!(__mcp::Text::Escaped(#escaped))
            }
            Self::Opaque(text) => quote!(__mcp::Text::Unescaped(#text)),
        });
    }
}

/// By hand, because serde_json here would be built a second time for every user.
pub(crate) fn json_escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '"' | '\\' => escaped.extend(['\\', character]),
            '\n' => escaped.push_str("\\n"),
            ..' ' => _ = write!(escaped, "\\u{:04x}", character as u32),
            _ => escaped.push(character),
        }
    }
    escaped
}
