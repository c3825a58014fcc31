//! The code that reads fields into slots, and builds the value from them.

use mcp_tool_rules::secrets::is_credential_name;
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;

use super::Expander;
use super::own_deserialize::may_hold_generic;
use crate::attr::Fallback;
use crate::model::{Attributes, Direction, Field, Fields};
use crate::tokens::ends;

impl Expander<'_> {
    /// `fill` makes the call that fills the slots, from their list. `readers` has a closure for each.
    pub(super) fn read_slots(
        &mut self,
        fields: &Fields<'_>,
        fill: &dyn Fn(TokenStream) -> TokenStream,
        has_tag: bool,
        readers: &[TokenStream],
        constructor: &TokenStream,
    ) -> TokenStream {
        let (mut slots, mut fills, mut patterns) = (Vec::new(), Vec::new(), Vec::new());
        let (on_wire, mut is_refutable) = (fields.on_wire().collect::<Vec<_>>(), false);
        for (index, (reader, field)) in readers.iter().zip(&on_wire).enumerate() {
            let (Attributes { mcp, serde, broken, .. }, ty) = (&field.attributes, field.ty);
            let value = format_ident!("__{index}");
            let has_fallback =
                serde.default.is_some() || self.container.attributes.serde.default.is_some();
            let (absent, pattern) = match has_fallback {
                true => (quote!(__mcp::None::<#ty>), quote!(#value)),
                false => (quote!(__mcp::ShapeOf::<#ty>::ABSENT), quote!(__mcp::Some(#value))),
            };
            is_refutable |= !has_fallback;
            if mcp.wire.is_none()
                && serde.with.is_none()
                && mcp.validate.is_none()
                && !broken
                && !may_hold_generic(ty)
            {
                slots.push(absent);
                patterns.push(pattern);
            } else {
                slots.push(quote!(__input.slot(#absent, #reader)));
                patterns.push(quote!(__mcp::SlotWith(#pattern, _)));
            }
            // A type with no schema fails here and nowhere else, so this takes the type's place.
            let ((first, last), mut index) = (ends(ty), syn::Index::from(index));
            index.span = index.span.located_at(last);
            fills.push(quote_spanned!(index.span.located_at(first)=> &mut __slots.#index));
        }
        let value = self.construct(fields, constructor, &|index, fallback| {
            let (value, ty) = (format_ident!("__{index}"), on_wire[index].ty);
            let Some(fallback) = fallback else { return quote!(#value) };
            let position = index + usize::from(has_tag);
            // Under `as`, the type's own JSON form is not the one that the rules are about.
            let as_json = match on_wire[index].attributes.mcp.wire {
                Some(_) => quote!(|_| __mcp::None),
                None => quote!(__mcp::ShapeOf::<#ty>::JSON),
            };
            quote!(match #value {
                __mcp::Some(__value) => __value,
                __mcp::None => __input.checked_default(#position, #fallback, #as_json)?,
            })
        });
        let tag = has_tag.then(|| quote!(&mut (),));
        let fill = fill(quote!([#tag #(#fills),*]));
        let unfilled = is_refutable.then(|| quote!(else { return __mcp::None }));
        // No call stands between taking the first value and the last, so there is nothing to unwind.
        quote!({
            let mut __slots = (#(#slots,)*);
            if let __mcp::None = #fill {
                return __mcp::None;
            }
            let (#(#patterns,)*) = __slots #unfilled;
            __mcp::Some(#value)
        })
    }

    /// The struct expression. `read` gets a field's position on the wire, and its serde default.
    pub(super) fn construct(
        &mut self,
        fields: &Fields<'_>,
        constructor: &TokenStream,
        read: &dyn Fn(usize, Option<TokenStream>) -> TokenStream,
    ) -> TokenStream {
        if self.direction == Direction::Out {
            return TokenStream::new();
        }
        let whole = self.container.attributes.serde.default.as_ref();
        let base = whole.map(|fallback| self.fallback(fallback, &syn::parse_quote!(Self)));
        let (mut position, mut members) = (0, Vec::new());
        for field @ Field { member, ty, attributes, .. } in &fields.all {
            let fallback = match (&attributes.serde.default, &base) {
                (Some(fallback), _) => Some(self.fallback(fallback, ty)),
                (None, Some(_)) => Some(quote!(__base.#member)),
                (None, None) => attributes.serde.skip.then(|| self.fallback(&Fallback::Trait, ty)),
            };
            let value = match fallback {
                Some(fallback) if attributes.serde.skip && is_sensitive(field) => {
                    quote!(__input.skipped_secret(#fallback, __mcp::ShapeOf::<#ty>::JSON))
                }
                Some(fallback) if attributes.serde.skip => fallback,
                fallback => {
                    position += 1;
                    read(position - 1, fallback)
                }
            };
            members.push(quote!(#member: #value));
        }
        let value = quote!(#constructor { #(#members),* });
        match base {
            Some(base) => quote!({ let __base: Self = #base; #value }),
            None => value,
        }
    }

    fn fallback(&mut self, fallback: &Fallback, ty: &syn::Type) -> TokenStream {
        match fallback {
            Fallback::Function(path) => quote_spanned!(path.span()=> #path()),
            Fallback::Trait => {
                self.bound(ty, quote!(__mcp::Default));
                quote!(<#ty as __mcp::Default>::default())
            }
        }
    }
}

/// For a field that has no shape to tell.
fn is_sensitive(field: &Field<'_>) -> bool {
    let by_name = matches!(&field.member, syn::Member::Named(name) if is_credential_name(&name.unraw().to_string()));
    field.attributes.mcp.sensitive.unwrap_or(by_name)
}
