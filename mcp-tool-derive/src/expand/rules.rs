//! Attributes as calls on a shape.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use super::Expander;
use crate::attr::{Mcp, Rule, ValidatorRules, Wire, is_for_tool};
use crate::doc::Text;
use crate::model::{Attributes, Body, Derive, Direction, Style};

impl Expander<'_> {
    pub(super) fn with_rules(
        &self,
        base: TokenStream,
        attributes: &Attributes,
        is_whole_type: bool,
    ) -> TokenStream {
        let mcp = &attributes.mcp;
        let is_tool = is_whole_type
            && (self.container.derive == Derive::Tool || mcp.keys.iter().any(is_for_tool));
        let mut shape = base;
        if attributes.deprecated {
            shape.extend(quote!(.deprecated()));
        }
        // A hand-written schema has taken these in already.
        let is_described = matches!(mcp.wire, Some(Wire::Schema(_) | Wire::SchemaFile(_)));
        if !is_described {
            let kept = self.type_description(&shape, mcp, is_whole_type);
            shape.extend(words(mcp, !is_tool).into_iter().chain(kept));
        }
        let header = mcp.header.as_ref().filter(|_| self.direction == Direction::In);
        let mut calls = constraints(&shape, mcp, self.direction);
        calls.extend(header.map(|name| quote!(.header(#name))));
        let shape = settled(shape, calls);
        // Variants must agree on the rules of a header, and a validator does not ask that of them.
        match (header, &self.container.body) {
            (Some(_), Body::Enum(_)) => shape,
            _ => with_validator_rules(shape, &attributes.validator),
        }
    }

    /// The call that keeps an input type's description, for when a field's own takes its place.
    fn type_description(&self, base: &TokenStream, mcp: &Mcp, is_whole_type: bool) -> TokenStream {
        let is_wrapper = self.container.is_converted()
            || matches!(&self.container.body, Body::Struct(it) if it.style == Style::Newtype);
        // The field of a newtype speaks for the type too.
        let is_kept = self.direction == Direction::In && (is_whole_type || is_wrapper);
        let Some(text) = mcp.description.as_ref().filter(|text| is_kept && !text.is_blank()) else {
            return quote!();
        };
        let inner = if is_wrapper { quote!(#base.type_description()) } else { quote!(__mcp::None) };
        describe_type(text, inner)
    }
}

pub(super) fn describe_type(text: &Text, inner: TokenStream) -> TokenStream {
    quote!(.describe_type(&__mcp::TypeDescription { text: #text, inner: #inner }))
}

/// They come last, so that each can give way to whatever it conflicts with.
fn with_validator_rules(base: TokenStream, rules: &ValidatorRules) -> TokenStream {
    let each = rules.of_items.as_ref().map(|rules| {
        let item = with_validator_rules(quote!(#base.item()), rules);
        quote!(Each(&#item))
    });
    let rules = rules.own.iter().chain(&each);
    quote!(#base #(.with_validator_rule(__mcp::ValidatorRule::#rules))*)
}

/// The title and the description.
pub(super) fn words(mcp: &Mcp, with_title: bool) -> TokenStream {
    let title = mcp.title.iter().filter(|_| with_title);
    let description = mcp.description.iter().filter(|text| !text.is_blank());
    quote!(#(.title(#title))* #(.describe(#description))*)
}

fn settled(shape: TokenStream, calls: TokenStream) -> TokenStream {
    if calls.is_empty() { shape } else { quote!(#shape #calls .settled()) }
}

fn constraints(base: &TokenStream, mcp: &Mcp, direction: Direction) -> TokenStream {
    let nested = |part: TokenStream, inner: &Mcp| {
        let calls = constraints(&part, inner, direction);
        let words = words(inner, true);
        settled(quote!(#part #words), calls)
    };
    // Under the author's span, a method would take on the lints of the author's code.
    let method = |key: &Ident| Ident::new(&key.to_string(), Span::call_site());
    let mut calls = TokenStream::new();
    for rule in &mcp.rules {
        calls.extend(match rule {
            Rule::Bound(key, number) if key == "multiple_of" => {
                quote!(.multiple_of(&const { #number }))
            }
            Rule::Bound(key, number) => {
                let method = method(key);
                quote!(.#method(#number))
            }
            Rule::Flag(key) => {
                let method = method(key);
                quote!(.#method())
            }
            Rule::Type(name) => quote!(.typed(#name)),
            Rule::Pattern(pattern) => quote!(.pattern(#pattern)),
            Rule::Format(name) => quote!(.format(__mcp::Format::#name)),
            Rule::Values(values) => {
                let values = values.iter().map(|value| value.literal(direction));
                quote!(.values(&[#(#values),*]))
            }
            Rule::Each(inner) => {
                let item = nested(quote!(#base.item()), inner);
                quote!(.each(&#item))
            }
            Rule::Keys(inner) => {
                let key = nested(quote!(#base.key()), inner);
                quote!(.keys(&#key))
            }
        });
    }
    calls.extend(
        mcp.default
            .as_ref()
            .map(|value| value.literal(direction))
            .map(|value| quote!(.default(&#value))),
    );
    if !mcp.examples.is_empty() {
        let examples = mcp.examples.iter().map(|value| value.literal(direction));
        calls.extend(quote!(.examples(&[#(#examples),*])));
    }
    calls.extend(mcp.sensitive.map(|sensitive| quote!(.sensitive(#sensitive))));
    calls
}
