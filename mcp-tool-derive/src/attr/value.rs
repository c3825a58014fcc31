//! Values in attributes: bounds, defaults, examples and `_meta`.

use proc_macro2::{Literal, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{Expr, ExprLit, ExprUnary, Lit, LitStr, Token, UnOp, token};

use crate::model::Direction;
use crate::tokens::{mentions, ungrouped};

/// A number literal, or a const expression of any numeric type.
pub(crate) struct Number(TokenStream);

impl Number {
    fn new(expr: &Expr) -> syn::Result<Self> {
        let (sign, magnitude) = match ungrouped(expr) {
            Expr::Unary(ExprUnary { op: UnOp::Neg(_), expr, .. }) => (quote!(-), ungrouped(expr)),
            other => (quote!(), other),
        };
        Ok(Self(match magnitude {
            Expr::Lit(ExprLit { lit: Lit::Int(int), .. }) => {
                let int = Literal::i128_unsuffixed(int.base10_parse()?);
                quote!(__mcp::Num::Int(#sign #int))
            }
            Expr::Lit(ExprLit { lit: Lit::Float(float), .. }) => {
                let value = float.base10_parse().ok().filter(|value: &f64| value.is_finite());
                let value = value.ok_or_else(|| syn::Error::new(float.span(), "too large"))?;
                quote!(__mcp::Num::Float(#sign #value))
            }
            Expr::Lit(other) => return Err(syn::Error::new(other.span(), "not a number")),
            _ => {
                if let Some(kind) = arithmetic_kind(expr) {
                    return Ok(Self(quote!(__mcp::Num::#kind(#expr))));
                }
                let value =
                    proc_macro2::Group::new(proc_macro2::Delimiter::Parenthesis, quote!(#expr));
                quote!(__mcp::Num::cast(#value as __mcp::i128, #value as __mcp::f64, __mcp::size_of_val(&#value)))
            }
        }))
    }
}

impl Parse for Number {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        Self::new(&input.parse()?)
    }
}

impl ToTokens for Number {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.0.to_tokens(tokens);
    }
}

/// JSON, in which a constant or a unit variant may stand for a scalar.
pub(crate) struct Json {
    pub(crate) span: Span,
    pub(crate) form: Form,
}

pub(crate) enum Form {
    Null,
    Bool(bool),
    Number(Number),
    String(String),
    /// A constant, a unit variant, or a macro such as `concat!`.
    Named(Box<Expr>),
    Array(Vec<Json>),
    Object(Vec<(LitStr, Json)>),
}

impl Parse for Json {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let (span, content) = (input.span(), input.fork());
        let form = if input.peek(token::Bracket) {
            let items;
            syn::bracketed!(items in input);
            Form::Array(items.parse_terminated(Self::parse, Token![,])?.into_iter().collect())
        } else if input.peek(token::Brace) {
            let members;
            syn::braced!(members in input);
            let member = |input: ParseStream<'_>| {
                let key = input.parse()?;
                input.parse::<Token![:]>()?;
                Ok((key, input.parse()?))
            };
            Form::Object(members.parse_terminated(member, Token![,])?.into_iter().collect())
        } else {
            match ungrouped(&input.parse()?) {
                Expr::Lit(ExprLit { lit: Lit::Bool(value), .. }) => Form::Bool(value.value),
                Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Form::String(text.value()),
                Expr::Lit(ExprLit { lit: Lit::Char(text), .. }) => {
                    Form::String(text.value().into())
                }
                Expr::Path(path) if path.path.is_ident("null") || path.path.is_ident("None") => {
                    Form::Null
                }
                Expr::Macro(call) if call.mac.path.is_ident("vec") => return Err(content.error("")),
                Expr::Call(call)
                    if mentions(&call.func, &|name| name == "Some" || name == "String") =>
                {
                    return Err(content.error(""));
                }
                Expr::MethodCall(call) if matches!(*call.receiver, Expr::Lit(_)) => {
                    return Err(content.error(""));
                }
                named @ (Expr::Path(_) | Expr::Macro(_) | Expr::Call(_)) => {
                    Form::Named(Box::new(named.clone()))
                }
                other => Form::Number(Number::new(other)?),
            }
        };
        Ok(Self { span, form })
    }
}

impl Json {
    pub(crate) fn is_null(&self) -> bool {
        matches!(self.form, Form::Null)
    }

    /// The value as a `Literal`.
    pub(crate) fn literal(&self, direction: Direction) -> TokenStream {
        match &self.form {
            Form::Null => quote!(__mcp::Literal::Null),
            Form::Bool(value) => quote!(__mcp::Literal::Bool(#value)),
            Form::Number(number) => quote!(__mcp::Literal::Number(#number)),
            Form::String(text) => quote!(__mcp::Literal::String(#text)),
            Form::Named(expr) => {
                let is_input = direction == Direction::In;
                let value = quote_spanned!(self.span=> &#expr);
                quote!(__mcp::reader::<#is_input, _>(#value).literal(#value))
            }
            Form::Array(items) => {
                let items = items.iter().map(|item| item.literal(direction));
                quote!(__mcp::Literal::Array(&[#(#items),*]))
            }
            Form::Object(members) => {
                object(members.iter().map(|(key, value)| (key.value(), value.literal(direction))))
            }
        }
    }
}

/// A `Literal::Object`, from keys and `Literal`s.
pub(crate) fn object(members: impl IntoIterator<Item = (String, TokenStream)>) -> TokenStream {
    let members = members.into_iter().map(|(key, value)| quote!((#key, #value)));
    quote!(__mcp::Literal::Object(&[#(#members),*]))
}

/// The variant of `Num` for arithmetic on plain literals, which would otherwise be done in `i32`.
fn arithmetic_kind(expr: &Expr) -> Option<TokenStream> {
    match ungrouped(expr) {
        Expr::Lit(ExprLit { lit: Lit::Int(int), .. }) if int.suffix().is_empty() => {
            Some(quote!(Int))
        }
        Expr::Lit(ExprLit { lit: Lit::Float(float), .. }) if float.suffix().is_empty() => {
            Some(quote!(Float))
        }
        Expr::Paren(inner) => arithmetic_kind(&inner.expr),
        Expr::Unary(inner) => arithmetic_kind(&inner.expr),
        Expr::Binary(both) => arithmetic_kind(&both.right).and(arithmetic_kind(&both.left)),
        _ => None,
    }
}
