//! Reading `#[mcp(..)]`, `#[serde(..)]`, and the attributes that schemars reads.

mod known;
mod mcp;
mod schemars;
mod serde;
mod tool;
mod value;

use proc_macro2::{Ident, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Token};

pub(crate) use self::schemars::{ValidatorRules, add_schemars};
pub(crate) use self::serde::{Conversion, Fallback, Serde};
pub(crate) use known::is_for_tool;
pub(crate) use mcp::{Mcp, Rule, Wire};
pub(crate) use value::{Form, Json, object};

use crate::errors::Errors;

/// What an attribute is written on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    Tool,
    Type,
    Variant,
    Field,
    /// Inside `each(..)` or `keys(..)`.
    Items,
}

type Entry<'a> = dyn FnMut(&Ident, ParseStream<'_>) -> syn::Result<()> + 'a;

/// Calls `entry` on each key of each `#[name(..)]`, with the input just after the key.
fn each_attribute(attributes: &[Attribute], name: &str, errors: &Errors, entry: &mut Entry<'_>) {
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident(name)) {
        let parsed = attribute.parse_args_with(|input: ParseStream<'_>| {
            each_entry(input, errors, entry);
            Ok(())
        });
        parsed.unwrap_or_else(|error| errors.push(error));
    }
}

/// After a bad entry, goes on from the next comma.
fn each_entry(input: ParseStream<'_>, errors: &Errors, entry: &mut Entry<'_>) {
    while !input.is_empty() {
        // On a fork, since tokens left over inside a group would be a second error.
        let fork = input.fork();
        let parsed = Ident::parse_any(&fork)
            .map_err(|error| syn::Error::new(error.span(), "expected the name of an attribute"))
            .and_then(|key| entry(&key, &fork))
            .and_then(|()| match fork.is_empty() || fork.peek(Token![,]) {
                true => Ok(()),
                false => Err(fork.error("expected a comma here")),
            });
        let mut angle_depth = 0;
        match parsed {
            Ok(()) => syn::parse::discouraged::Speculative::advance_to(input, &fork),
            Err(error) => errors.push(error),
        }
        while let Ok(token) = input.parse::<TokenTree>() {
            match token {
                TokenTree::Punct(mark) if mark.as_char() == '<' => angle_depth += 1,
                TokenTree::Punct(mark) if mark.as_char() == '>' => angle_depth -= 1,
                TokenTree::Punct(mark) if mark.as_char() == ',' && angle_depth <= 0 => break,
                _ => {}
            }
        }
    }
}

/// Parses `= value`. `example` shows a good one in the error.
fn assigned<T: Parse>(key: &Ident, input: ParseStream<'_>, example: &str) -> syn::Result<T> {
    let expected = |span| syn::Error::new(span, format!("write it like `{key} = {example}`"));
    input.parse::<Token![=]>().map_err(|_| expected(key.span()))?;
    let span = if input.is_empty() { key.span() } else { input.span() };
    input.parse().map_err(|_| expected(span))
}

/// Parses `(..)`.
fn listed<'a>(
    key: &Ident,
    input: ParseStream<'a>,
    example: &str,
) -> syn::Result<syn::parse::ParseBuffer<'a>> {
    if !input.peek(syn::token::Paren) {
        return Err(syn::Error::new(key.span(), format!("write it like `{key}({example})`")));
    }
    let content;
    syn::parenthesized!(content in input);
    Ok(content)
}

/// Checks that nothing follows a key that takes no value.
fn bare(key: &Ident, input: ParseStream<'_>) -> syn::Result<()> {
    match input.is_empty() || input.peek(Token![,]) {
        true => Ok(()),
        false => Err(syn::Error::new(key.span(), format!("`{key}` takes no value; write it bare"))),
    }
}
