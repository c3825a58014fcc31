//! The fields of a struct or a variant.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::{Expander, Locator, Piece};
use crate::attr::Fallback;
use crate::doc::json_escaped;
use crate::model::{Attributes, Derive, Direction, Field, Fields, Style};
use crate::tokens::ends;

impl Expander<'_> {
    pub(super) fn of_struct(&mut self, fields: &Fields<'_>, root: &Locator) -> Piece {
        let container = self.container;
        let serde = &container.attributes.serde;
        // Serde writes a struct's tag, and does not look for it.
        let tag = serde.tag.as_ref().map(|tag| {
            let name = serde.rename.clone().unwrap_or_else(|| container.label());
            let field = tag_field(
                &tag.value(),
                &quote!(__mcp::Choice { name: #name, aliases: &[], doc: __mcp::None }),
                &container.label(),
            );
            if self.direction == Direction::In { quote!(#field.skippable()) } else { field }
        });
        match fields.style {
            Style::Unit if container.derive == Derive::Tool => {
                self.object(fields, None, &quote!(Self), root)
            }
            Style::Named => self.object(fields, tag, &quote!(Self), root),
            _ => self.content(fields, &quote!(Self), root),
        }
    }

    /// The fields as serde writes them when there is no tag among them.
    pub(super) fn content(
        &mut self,
        fields: &Fields<'_>,
        constructor: &TokenStream,
        at: &Locator,
    ) -> Piece {
        match (fields.style, fields.on_wire().next()) {
            (Style::Named, _) => self.object(fields, None, constructor, at),
            (Style::Newtype, Some(field)) => {
                let Piece { shape, body } = self.of_field(field);
                let value = self.construct(fields, constructor, &|_, _| quote!(#body?));
                Piece { shape, body: quote!(__mcp::Some(#value)) }
            }
            (Style::Tuple, _) => {
                let (mut shapes, mut readers) = (Vec::new(), Vec::new());
                for (index, field) in fields.on_wire().enumerate() {
                    let (shape, reader) = self.of_field(field).split();
                    self.verify_part(field.span(), at, index, &field.label);
                    shapes.push(shape);
                    readers.push(reader);
                }
                let shape = self.finished(quote!(__mcp::Shape::tuple(&[#(#shapes),*])));
                let read = |slots| quote!(__mcp::Given::located(__given, __at, |__at| __decoder.tuple(__at, &#slots)));
                Piece { shape, body: self.read_slots(fields, &read, false, &readers, constructor) }
            }
            _ => {
                let value = self.construct(fields, constructor, &|_, _| quote!());
                Piece {
                    shape: quote!(__mcp::Shape::NULL),
                    body: quote!(<() as __mcp::McpInput>::read_input(__decoder, __at, __given).map(|()| #value)),
                }
            }
        }
    }

    /// An object of named fields, or of one that is flattened, after the tag if there is one.
    pub(super) fn object(
        &mut self,
        fields: &Fields<'_>,
        tag: Option<TokenStream>,
        constructor: &TokenStream,
        at: &Locator,
    ) -> Piece {
        let has_tag = tag.is_some();
        let (mut members, mut readers) = (Vec::from_iter(tag), Vec::new());
        for field in fields.on_wire() {
            let (shape, reader) = self.of_field(field).split();
            let is_flattened =
                fields.style == Style::Newtype || field.attributes.has_serde("flatten");
            let label = &field.label;
            let mut member = match is_flattened {
                true => quote!(__mcp::Field::flattened(#label, #shape)),
                false => self.keyed(field, shape),
            };
            self.verify_part(field.span(), at, members.len(), label);
            // Even in a generic type, a field that needs no parameter is checked where it stands.
            if self.container.is_generic()
                && !is_flattened
                && !self.mentions_parameter(&member, true)
            {
                self.verify(
                    field.span(),
                    "part",
                    quote!(&__mcp::Shape::object(&[#member], false), 0),
                    label,
                );
                member.extend(quote!(.reported()));
            }
            members.push(member);
            readers.push(reader);
        }
        let shape =
            self.object_shape(&members, self.container.attributes.mcp.key("open").is_some());
        let place = &at.0;
        let read = |slots| quote!(__mcp::Given::object(__given, __decoder, __at, #place, #slots));
        Piece { shape, body: self.read_slots(fields, &read, has_tag, &readers, constructor) }
    }

    pub(super) fn object_shape(&self, members: &[TokenStream], open: bool) -> TokenStream {
        self.finished(quote!(__mcp::Shape::object(&[#(#members),*], #open)))
    }

    fn keyed(&self, field: &Field<'_>, shape: TokenStream) -> TokenStream {
        let (Field { name, label, .. }, serde) = (field, &field.attributes.serde);
        let name = key(name);
        let is_required = field.attributes.mcp.key("required").is_some();
        let mut member = match self.direction {
            Direction::In if !is_required => quote!(__mcp::Field::input(#name, #label, #shape)),
            _ => quote!(__mcp::Field::required(#name, #label, #shape)),
        };
        member.extend(with_aliases(&serde.aliases));
        if is_required && self.direction == Direction::In {
            return member;
        }
        let is_none = |path: &syn::ExprPath| {
            path.path.segments.last().is_some_and(|last| last.ident == "is_none")
        };
        member.extend(match (&serde.default, &serde.skip_if) {
            (Some(Fallback::Trait), _) if field.attributes.mcp.wire.is_none() => {
                quote!(.zero_by_default())
            }
            (_, Some(path)) if is_none(path) => quote!(.skipped_if_none()),
            (None, None) if self.container.attributes.serde.default.is_none() => quote!(),
            _ => quote!(.skippable()),
        });
        member
    }

    fn read_slots(
        &mut self,
        fields: &Fields<'_>,
        read: &dyn Fn(TokenStream) -> TokenStream,
        has_tag: bool,
        readers: &[TokenStream],
        constructor: &TokenStream,
    ) -> TokenStream {
        let (mut slots, mut fills, mut values) = (Vec::new(), Vec::new(), Vec::new());
        let on_wire: Vec<_> = fields.on_wire().collect();
        for (index, (reader, field)) in readers.iter().zip(&on_wire).enumerate() {
            let (Attributes { mcp, broken, .. }, ty) = (&field.attributes, field.ty);
            let mut index = syn::Index::from(index);
            if mcp.wire.is_none() && mcp.validate.is_none() && !broken {
                slots.push(quote!(__mcp::Slot::<#ty>::EMPTY));
                values.push(quote!(__slots.#index));
            } else {
                slots.push(quote!(__mcp::Slot::with(#reader)));
                values.push(quote!(__slots.#index.0));
            }
            // A type with no schema fails here and nowhere else, so this takes the type's place.
            let (first, last) = ends(ty);
            index.span = index.span.located_at(last);
            fills.push(quote_spanned!(index.span.located_at(first)=> &__slots.#index));
        }
        let value = self.construct(fields, constructor, &|index, fallback| {
            let slot = &values[index];
            let (attributes, position) = (&on_wire[index].attributes, index + usize::from(has_tag));
            let is_own_type = attributes.mcp.wire.is_none() && !attributes.broken;
            let vetted = |fallback| match is_own_type {
                true => quote!(__decoder.vet(__at, #position, #fallback)?),
                false => fallback,
            };
            match fallback.map(vetted) {
                Some(fallback) => quote!(match #slot.filled() {
                    __mcp::Some(__value) => __value,
                    __mcp::None => #fallback,
                }),
                None => quote!(#slot.take()),
            }
        });
        let tag = has_tag.then(|| quote!(&(),));
        let read = read(quote!([#tag #(#fills),*]));
        quote!({
            // One tuple has one destructor, where each slot would have its own inlined twice.
            let __slots = (#(#slots,)*);
            if let __mcp::Some(()) = #read { __mcp::Some(#value) } else { __mcp::None }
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
        for Field { member, ty, attributes, .. } in &fields.all {
            let fallback = match (&attributes.serde.default, &base) {
                (Some(fallback), _) => Some(self.fallback(fallback, ty)),
                (None, Some(_)) => Some(quote!(__base.#member)),
                (None, None) => attributes.serde.skip.then(|| self.fallback(&Fallback::Trait, ty)),
            };
            let value = match fallback {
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

/// A key as a `Field` takes it.
pub(super) fn key(name: &str) -> TokenStream {
    let opening = format!(",\"{}\":", json_escaped(name));
    quote!((#name, #opening))
}

pub(super) fn tag_field(name: &str, choice: &TokenStream, label: &str) -> TokenStream {
    let key = key(name);
    quote!(__mcp::Field::required(#key, #label, __mcp::Shape::choice(&[#choice]).sensitive(false)))
}

pub(super) fn with_aliases(aliases: &[syn::LitStr]) -> Option<TokenStream> {
    (!aliases.is_empty()).then(|| quote!(.aliases(&[#(#aliases),*])))
}
