//! Looking through the tokens of a type or an expression.

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Expr, Type};

/// Whether a path that starts with an identifier which passes `test` stands in `tokens`.
pub(crate) fn mentions(tokens: impl ToTokens, test: &dyn Fn(&Ident) -> bool) -> bool {
    fn search(tokens: TokenStream, test: &dyn Fn(&Ident) -> bool) -> bool {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let is_colon =
            |token: &TokenTree| matches!(token, TokenTree::Punct(p) if p.as_char() == ':');
        tokens.iter().enumerate().any(|(index, token)| match (token, &tokens[..index]) {
            (TokenTree::Group(group), _) => search(group.stream(), test),
            (TokenTree::Ident(ident), [.., owner, a, b]) if is_colon(a) && is_colon(b) => {
                matches!(owner, TokenTree::Ident(owner) if owner == "self") && test(ident)
            }
            (TokenTree::Ident(ident), _) => test(ident),
            _ => false,
        })
    }
    search(tokens.into_token_stream(), test)
}

/// The spans of the first and the last token, which stable Rust cannot join.
pub(crate) fn ends(tokens: impl ToTokens) -> (Span, Span) {
    let mut spans = tokens.into_token_stream().into_iter().map(|token| token.span());
    let first = spans.next().unwrap_or_else(Span::call_site);
    (first, spans.last().unwrap_or(first))
}

/// An expression without the invisible groups that `macro_rules!` puts around it.
pub(crate) fn ungrouped(mut expr: &Expr) -> &Expr {
    while let Expr::Group(group) = expr {
        expr = &group.expr;
    }
    expr
}

/// Whether a type's path ends in `name`, as `Option<T>` does in `Option`.
pub(crate) fn is_named(ty: &Type, name: &str) -> bool {
    match ty {
        Type::Group(group) => is_named(&group.elem, name),
        Type::Path(ty) => ty.path.segments.last().is_some_and(|last| last.ident == name),
        _ => false,
    }
}

/// `ty` with `'static` in place of `'de`, which only serde's own impl declares.
pub(crate) fn with_static_for_de(ty: &Type) -> Type {
    fn replace(tokens: TokenStream) -> TokenStream {
        let mut is_lifetime = false;
        let replaced = tokens.into_iter().map(|token| {
            let follows_tick = std::mem::replace(
                &mut is_lifetime,
                matches!(&token, TokenTree::Punct(p) if p.as_char() == '\''),
            );
            match token {
                TokenTree::Ident(name) if follows_tick && name == "de" => {
                    Ident::new("static", name.span()).into()
                }
                TokenTree::Group(group) => {
                    Group::new(group.delimiter(), replace(group.stream())).into()
                }
                other => other,
            }
        });
        replaced.collect()
    }
    syn::parse2(replace(ty.to_token_stream())).unwrap_or_else(|_| ty.clone())
}
