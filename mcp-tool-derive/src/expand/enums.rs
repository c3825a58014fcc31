//! Serde's four representations of an enum, each reduced to objects and strings.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;

use super::fields::{key, tag_field, with_aliases};
use super::rules::words;
use super::{Expander, Locator, Piece};
use crate::attr::object;
use crate::doc::Text;
use crate::model::{Direction, Style, Variant};

impl Expander<'_> {
    pub(super) fn of_enum(&mut self, variants: &[Variant<'_>], root: &Locator) -> Piece {
        let attributes = &self.container.attributes;
        let is_untagged = |variant: &Variant<'_>| {
            attributes.has_serde("untagged") || variant.attributes.has_serde("untagged")
        };
        self.declare_constants(variants, &is_untagged);
        // Without a tag, a unit variant is a plain string, and all of them share one branch.
        let (names, others): (Vec<_>, Vec<_>) = variants.iter().partition(|variant| {
            variant.fields.style == Style::Unit
                && attributes.serde.tag.is_none()
                && !is_untagged(variant)
        });
        let mut branches = Vec::from_iter((!names.is_empty()).then(|| self.choices(&names)));
        if others.is_empty() {
            return branches.remove(0);
        }
        for variant in others {
            let (index, label) = (branches.len(), self.variant_label(variant));
            let ident = variant.ident;
            let mut branch = match is_untagged(variant) {
                true => self.content(&variant.fields, &quote!(Self::#ident), &root.part(index)),
                false => self.tagged(variant, &root.part(index)),
            };
            branch.shape.extend(words(&variant.attributes.mcp, true));
            branch.shape.extend(variant.attributes.deprecated.then(|| quote!(.deprecated())));
            self.verify_part(ident.span(), root, index, &label);
            branches.push(branch);
        }
        let has_untagged = variants.iter().any(is_untagged);
        let selector = match &attributes.serde.tag {
            _ if has_untagged => quote!(First),
            Some(_) => quote!(Tag),
            None => quote!(Key),
        };
        let (shapes, bodies): (Vec<_>, _) =
            branches.into_iter().map(|branch| (branch.shape, branch.body)).unzip();
        let shape =
            self.finished(quote!(__mcp::Shape::union(__mcp::Selector::#selector, &[#(#shapes),*])));
        let arms = arms(bodies);
        let body = match has_untagged {
            true => quote!(__input.untagged(|__index, __input| match __index { #arms })),
            false => quote!({
                let (__index, __input) = &mut __input.variant()?;
                match __index { #arms }
            }),
        };
        Piece { shape, body }
    }

    /// Lets a unit variant, or a constant that is one, stand in `default` and `example`.
    fn declare_constants(
        &mut self,
        variants: &[Variant<'_>],
        is_untagged: &dyn Fn(&Variant<'_>) -> bool,
    ) {
        let container = self.container;
        let units: Vec<_> = variants
            .iter()
            .filter(|variant| variant.fields.all.is_empty() && variant.fields.style == Style::Unit)
            .collect();
        if units.is_empty() || container.is_generic() {
            return;
        }
        let (owner, own_type, is_input) =
            (container.ident, self.static_type(), self.direction == Direction::In);
        let arms = units.iter().map(|variant| {
            let (ident, name) = (variant.ident, &variant.name);
            let literal = match &container.attributes.serde.tag {
                _ if is_untagged(variant) => quote!(__mcp::Literal::Null),
                Some(tag) => object([(tag.value(), quote!(__mcp::Literal::String(#name)))]),
                None => quote!(__mcp::Literal::String(#name)),
            };
            quote!(#owner::#ident => __mcp::Some(#literal),)
        });
        if is_input {
            self.members.extend(quote! {
                #[inline]
                fn input_json(&self) -> __mcp::Option<__mcp::Value> {
                    __Reader::unit(self).map(__mcp::Literal::to_json)
                }
            });
        }
        let lifetimes = container.generics.lifetimes().map(|_| quote!('_));
        let any_type = quote!(#owner<#(#lifetimes),*>);
        self.items.extend(quote! {
            #[doc(hidden)]
            pub struct __Reader;
            #[doc(hidden)]
            impl __Reader {
                pub const fn literal(self, __value: &#own_type) -> __mcp::Literal {
                    Self::unit(__value).expect("only a unit variant that is on the wire can stand in an attribute")
                }
                const fn unit(__value: &#any_type) -> __mcp::Option<__mcp::Literal> {
                    match __value {
                        #(#arms)*
                        _ => __mcp::None,
                    }
                }
            }
            #[automatically_derived]
            impl __mcp::Constant<#is_input> for #own_type {
                type Reader = __Reader;
                const READER: __Reader = __Reader;
            }
        });
    }

    fn choices(&mut self, variants: &[&Variant<'_>]) -> Piece {
        let choices = variants.iter().map(|variant| choice(variant, true));
        let shape = quote!(__mcp::Shape::choice(&[#(#choices),*]));
        let values = variants.iter().map(|Variant { ident, fields, .. }| {
            self.construct(fields, &quote!(Self::#ident), &|_, _| quote!())
        });
        let arms = arms(values.collect());
        Piece { shape, body: quote!(__mcp::Some(match __input.choice()? { #arms })) }
    }

    /// A variant that is named on the wire: by a tag, or by the key that its content stands under.
    fn tagged(&mut self, variant: &Variant<'_>, at: &Locator) -> Piece {
        let (serde, label) = (&self.container.attributes.serde, self.variant_label(variant));
        let (ident, fields) = (variant.ident, &variant.fields);
        let constructor = quote!(Self::#ident);
        let tag =
            serde.tag.as_ref().map(|tag| tag_field(&tag.value(), &choice(variant, false), &label));
        let (name, aliases) = match (&tag, &serde.content) {
            (None, _) => (variant.name.clone(), with_aliases(&variant.attributes.serde.aliases)),
            (Some(_), Some(content)) if fields.style != Style::Unit => (content.value(), None),
            (Some(_), _) => return self.object(fields, tag, &constructor, at),
        };
        let index = usize::from(tag.is_some());
        let (tag_slot, open) = (
            tag.as_ref().map(|_| quote!(&mut (),)),
            self.container.attributes.mcp.key("open").is_some(),
        );
        let (shape, reader) = self.content(fields, &constructor, &at.part(index)).split();
        self.verify_part(ident.span(), at, index, &label);
        let key = key(&name);
        let content = quote!(__mcp::Field::required(#key, #label, #shape) #aliases);
        // Serde refuses a second key beside an external tag, so that object is never open.
        let shape = self
            .object_shape(&Vec::from_iter(tag.into_iter().chain([content])), open && index == 1);
        let place = &at.0;
        let body = quote!({
            let mut __content = __input.slot(__mcp::None, #reader);
            __input.object(<Self as __mcp::McpInput>::INPUT_BODY #place, [#tag_slot &mut __content])?;
            __content.0
        });
        Piece { shape, body }
    }

    fn variant_label(&self, variant: &Variant<'_>) -> String {
        format!("{}::{}", self.container.label(), variant.ident.unraw())
    }
}

fn choice(variant: &Variant<'_>, with_doc: bool) -> TokenStream {
    let (name, aliases) = (&variant.name, &variant.attributes.serde.aliases);
    let text = |text: Option<&Text>| match text {
        Some(text) if with_doc => quote!(__mcp::Some(#text)),
        _ => quote!(__mcp::None),
    };
    let mcp = &variant.attributes.mcp;
    let (doc, title) =
        (text(mcp.description.as_ref().or(mcp.title.as_ref())), text(mcp.title.as_ref()));
    quote!(__mcp::Choice { name: #name, aliases: &[#(#aliases),*], doc: #doc, title: #title })
}

/// Match arms by position. The last takes the wildcard.
fn arms(mut bodies: Vec<TokenStream>) -> TokenStream {
    let (last, indexes) = (bodies.pop(), 0..bodies.len());
    quote!(#(#indexes => #bodies,)* _ => #last,)
}
