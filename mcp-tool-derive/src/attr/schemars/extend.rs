//! `extend("keyword" = value)`, for the keywords that `#[mcp(..)]` has too.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{LitStr, Token};

use super::Item;
use super::entry::{Entry, until_comma};
use crate::attr::Rule;

impl Item<'_> {
    pub(super) fn extend(&mut self, entry: &Entry) -> syn::Result<()> {
        let pair = |input: ParseStream<'_>| {
            let keyword: LitStr = input.parse()?;
            input.parse::<Token![=]>()?;
            Ok((keyword, until_comma(input)))
        };
        let list =
            |input: ParseStream<'_>| Punctuated::<_, Token![,]>::parse_terminated_with(input, pair);
        for (keyword, value) in list.parse2(entry.arguments()?)? {
            // Errors point at the keyword.
            let key = Ident::new("extend", keyword.span());
            let at = Entry { is_negated: false, key, rest: TokenStream::new() };
            self.keyword(&at, &keyword.value(), value)?;
        }
        Ok(())
    }

    fn keyword(&mut self, at: &Entry, keyword: &str, value: TokenStream) -> syn::Result<()> {
        let (name, measure) = match (keyword, value.to_string().as_str()) {
            ("minimum", _) => ("min", Some("range")),
            ("maximum", _) => ("max", Some("range")),
            ("minLength" | "minItems" | "minProperties", _) => ("min", Some("length")),
            ("maxLength" | "maxItems" | "maxProperties", _) => ("max", Some("length")),
            ("exclusiveMinimum", _) => ("exclusive_min", None),
            ("exclusiveMaximum", _) => ("exclusive_max", None),
            ("multipleOf", _) => ("multiple_of", None),
            ("enum", _) => ("values", None),
            ("x-mcp-header", _) => ("header", None),
            ("default", "null") | ("uniqueItems" | "deprecated", "false") => return Ok(()),
            ("pattern" | "format" | "default", _) => (keyword, None),
            ("title" | "description", _) => return self.text(at, keyword, value),
            ("const", _) => return self.set(at, "values", quote!(= [#value])),
            ("uniqueItems", "true") => return self.set(at, "unique", quote!()),
            ("additionalProperties", "true") => return self.set(at, "open", quote!()),
            ("additionalProperties", "false") if self.ty.is_none() => return Ok(()),
            ("deprecated", "true") => {
                self.flag(at, "deprecated");
                return Ok(());
            }
            ("examples", _) => return self.examples(at, value),
            ("type", _) if self.has_any(&["as", "schema", "schema_file"]) => return Ok(()),
            ("type", _) => {
                let name = syn::parse2(value).or_else(|_| {
                    at.refuse("only one `type` can be given; remove it, or use an untagged enum")
                })?;
                self.mcp.rules.push(Rule::Type(name));
                return Ok(());
            }
            _ if self.has_any(&["schema", "schema_file"]) => return Ok(()),
            _ => {
                return at.refuse(format!(
                    "{keyword:?} cannot be added to a derived schema; remove it, or write the whole \
                     schema in `#[mcp(schema = \"..\")]`"
                ));
            }
        };
        if let Some(measure) = measure {
            self.flag(at, measure);
        }
        self.set(at, name, quote!(= #value))
    }

    fn examples(&mut self, at: &Entry, list: TokenStream) -> syn::Result<()> {
        let parser = |input: ParseStream<'_>| {
            let items;
            syn::bracketed!(items in input);
            items.parse_terminated(|input| Ok(until_comma(input)), Token![,])
        };
        parser.parse2(list)?.into_iter().try_for_each(|value| self.example(at, value))
    }
}
