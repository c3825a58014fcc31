//! One key of an attribute, with whatever follows it.

use std::fmt::Display;

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, LitStr, Token};

use crate::errors::Errors;

pub(super) struct Entry {
    /// Written `!key`, which hides a serde attribute from schemars.
    pub(super) is_negated: bool,
    pub(super) key: Ident,
    pub(super) rest: TokenStream,
}

/// The entries of each `#[name(..)]`.
pub(super) fn entries_of(attributes: &[Attribute], name: &str, errors: &Errors) -> Vec<Entry> {
    let named = attributes.iter().filter(|attribute| attribute.path().is_ident(name));
    let lists = named.map(|it| it.parse_args_with(Punctuated::<_, Token![,]>::parse_terminated));
    lists.filter_map(|list| list.map_err(|error| errors.push(error)).ok()).flatten().collect()
}

/// The tokens up to the next comma.
pub(super) fn until_comma(input: ParseStream<'_>) -> TokenStream {
    let next = || if input.peek(Token![,]) { None } else { input.parse::<TokenTree>().ok() };
    std::iter::from_fn(next).collect()
}

impl Parse for Entry {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let is_negated = input.parse::<Option<Token![!]>>()?.is_some();
        Ok(Self { is_negated, key: Ident::parse_any(input)?, rest: until_comma(input) })
    }
}

impl Entry {
    pub(super) fn refuse<T>(&self, message: impl Display) -> syn::Result<T> {
        Err(syn::Error::new(self.key.span(), message))
    }

    /// What follows `key =`.
    pub(super) fn value(&self) -> syn::Result<TokenStream> {
        let mut tokens = self.rest.clone().into_iter();
        match tokens.next() {
            Some(TokenTree::Punct(mark)) if mark.as_char() == '=' => Ok(tokens.collect()),
            _ => self.refuse(format!("write it like `{} = ..`", self.key)),
        }
    }

    /// Rust code in a string, after `key =`.
    pub(super) fn quoted<T: Parse>(&self) -> syn::Result<T> {
        syn::parse2::<LitStr>(self.value()?)?.parse()
    }

    /// What stands in `key(..)`.
    pub(super) fn arguments(&self) -> syn::Result<TokenStream> {
        match self.rest.clone().into_iter().next() {
            Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Parenthesis => {
                Ok(group.stream())
            }
            _ => self.refuse(format!("write it like `{}(..)`", self.key)),
        }
    }

    /// The entries in `key(..)`.
    pub(super) fn nested(&self) -> syn::Result<Vec<Self>> {
        let list = Punctuated::<Self, Token![,]>::parse_terminated.parse2(self.arguments()?)?;
        Ok(list.into_iter().collect())
    }
}
