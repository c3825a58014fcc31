//! The shapes of the fields of a struct or a variant.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Expander, Locator, Piece};
use crate::attr::Fallback;
use crate::doc::json_escaped;
use crate::model::{Attributes, Direction, Field, Fields, Style};
use crate::tokens::is_named;

impl Expander<'_> {
    pub(super) fn of_struct(&mut self, fields: &Fields<'_>, root: &Locator) -> Piece {
        let container = self.container;
        let serde = &container.attributes.serde;
        // Serde writes a struct's tag, and does not look for it.
        let tag = serde.tag.as_ref().map(|tag| {
            let name = serde.rename.clone().unwrap_or_else(|| container.label());
            let field = tag_field(
                &tag.value(),
                &quote!(__mcp::Choice { name: #name, aliases: &[], doc: __mcp::None, title: __mcp::None }),
                &container.label(),
            );
            if self.direction == Direction::In { quote!(#field.skippable()) } else { field }
        });
        match fields.style {
            Style::Unit if container.derive.is_object() => {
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
                Piece {
                    shape,
                    body: self.read_slots(
                        fields,
                        &|slots| quote!(__input.tuple(&mut #slots)),
                        false,
                        &readers,
                        constructor,
                    ),
                }
            }
            _ => {
                let value = self.construct(fields, constructor, &|_, _| quote!());
                Piece {
                    shape: quote!(__mcp::Shape::NULL),
                    body: quote!(__input.null().map(|()| #value)),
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
        let mut scalar_checks = Vec::new();
        for field in fields.on_wire() {
            let (shape, reader) = self.of_field(field).split();
            let is_flattened =
                fields.style == Style::Newtype || field.attributes.has_serde("flatten");
            let label = &field.label;
            let mut member = match is_flattened {
                true if field.attributes.serde.skip_if.is_some() => {
                    let presence = self.presence(field);
                    quote!(__mcp::Field::flattened(#label, #shape) #presence)
                }
                true => quote!(__mcp::Field::flattened(#label, #shape)),
                false => self.keyed(field, shape),
            };
            if field.is_bare_scalar() {
                scalar_checks.extend(self.part_check(field.span(), at, members.len(), label));
            } else {
                self.verify_part(field.span(), at, members.len(), label);
            }
            self.verify_form_field(field, members.len());
            // Even in a generic type, a field that needs no parameter is checked where it stands.
            if self.container.is_generic()
                && !is_flattened
                && !self.mentions_parameter(&member, true)
            {
                self.verify(
                    field.span(),
                    "part",
                    quote!(__mcp::Shape::object(&[#member], false), 0),
                    label,
                );
                member.extend(quote!(.reported()));
            }
            members.push(member);
            readers.push(reader);
        }
        // These fail only if a name such as `String` means another type, so they can share a const.
        if !scalar_checks.is_empty() {
            self.items.extend(quote!(const _: () = { #(#scalar_checks;)* };));
        }
        // A result's schema must allow the keys that it does not list.
        let open = self.container.attributes.mcp.key("open").is_some()
            || (self.direction == Direction::Out
                && fields.on_wire().any(|it| it.attributes.mcp.key("hidden").is_some()));
        let shape = self.object_shape(&members, open);
        let place = &at.0;
        let fill =
            |slots| quote!(__input.object(<Self as __mcp::McpInput>::INPUT_BODY #place, #slots));
        Piece { shape, body: self.read_slots(fields, &fill, has_tag, &readers, constructor) }
    }

    pub(super) fn object_shape(&self, members: &[TokenStream], open: bool) -> TokenStream {
        self.finished(quote!(__mcp::Shape::object(&__mcp::Field::list([#(#members),*]), #open)))
    }

    fn keyed(&self, field: &Field<'_>, shape: TokenStream) -> TokenStream {
        let (Field { name, label, .. }, serde) = (field, &field.attributes.serde);
        let name = key(name);
        let is_required = self.is_required(field);
        let mut member = match self.direction {
            Direction::In if !is_required => quote!(__mcp::Field::input(#name, #label, #shape)),
            _ => quote!(__mcp::Field::required(#name, #label, #shape)),
        };
        member.extend(with_aliases(&serde.aliases));
        if !is_required || self.direction == Direction::Out {
            member.extend(self.presence(field));
            member.extend(self.default_maker(field));
        }
        if field.attributes.mcp.key("hidden").is_some() {
            member.extend(match self.direction {
                Direction::In => quote!(.hidden_argument()),
                Direction::Out => quote!(.hidden()),
            });
        }
        member
    }

    /// The call that says how the field's key may be left out, if it may.
    fn presence(&self, field: &Field<'_>) -> TokenStream {
        let Attributes { mcp, serde, .. } = &field.attributes;
        match (&serde.default, &serde.skip_if) {
            (_, Some(path)) if is_option_is_none(path) => quote!(.skipped_if_none()),
            (_, Some(_)) => quote!(.skippable()),
            (Some(Fallback::Trait), _) if mcp.wire.is_none() => quote!(.zero_by_default()),
            (None, _) if self.container.attributes.serde.default.is_none() => quote!(),
            _ => quote!(.serde_default()),
        }
    }
}

/// A function of the author's may be named `is_none` too, and skip whatever it likes.
fn is_option_is_none(function: &syn::ExprPath) -> bool {
    let mut names = function.path.segments.iter().rev().map(|segment| &segment.ident);
    names.next().is_some_and(|name| name == "is_none")
        && match &function.qself {
            Some(owner) => is_named(&owner.ty, "Option"),
            None => names.next().is_some_and(|owner| owner == "Option"),
        }
}

/// A key as a `Field` takes it.
pub(super) fn key(name: &str) -> TokenStream {
    let spelling = format!("\"{}\":", json_escaped(name));
    quote!((#name, #spelling))
}

pub(super) fn tag_field(name: &str, choice: &TokenStream, label: &str) -> TokenStream {
    let key = key(name);
    quote!(__mcp::Field::required(#key, #label, __mcp::Shape::choice(&[#choice]).sensitive(false)))
}

pub(super) fn with_aliases(aliases: &[syn::LitStr]) -> Option<TokenStream> {
    (!aliases.is_empty()).then(|| quote!(.aliases(&[#(#aliases),*])))
}
