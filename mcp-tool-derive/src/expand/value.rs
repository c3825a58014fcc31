//! One field's value: its type, or what stands in for that, and its rules.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{ExprPath, Type, parse_quote};

use super::{Expander, Piece, own_deserialize};
use crate::attr::{Conversion, Wire};
use crate::model::{Attributes, Direction, Field};
use crate::tokens::{is_named, mentions, with_static_for_de};

impl Expander<'_> {
    pub(super) fn of_type(&mut self, ty: &Type) -> Piece {
        let shape = match self.direction {
            Direction::In => {
                self.bound(ty, quote!(__mcp::McpInput));
                quote!(__mcp::ShapeOf::<#ty>::INPUT)
            }
            Direction::Out => {
                self.bound(ty, quote!(__mcp::McpOutput));
                self.requirements.extend(quote!(let _ = <#ty as __mcp::McpOutput>::require_parts;));
                quote!(__mcp::ShapeOf::<#ty>::OUTPUT)
            }
        };
        Piece { shape, body: own_deserialize::read(ty) }
    }

    /// A type under serde's `from`, `try_from` or `into`, where `other` is the one on the wire.
    pub(super) fn converted_from(&mut self, conversion: Conversion, other: &Type) -> Piece {
        // Serde lets `other` borrow from its input. Here it borrows from a value that is read first.
        let other = &with_static_for_de(other);
        let (mut piece, source, value) = match other {
            Type::Reference(reference) if self.direction == Direction::In => {
                let target = &reference.elem;
                let piece = self.of_type(&parse_quote!(<#target as __mcp::ToOwned>::Owned));
                (piece, quote!(&#target), quote!(__mcp::Borrow::<#target>::borrow(&__value)))
            }
            _ => (self.of_type(other), quote!(#other), quote!(__value)),
        };
        match conversion {
            Conversion::Infallible => {
                piece
                    .body
                    .extend(quote!(.map(|__value| <Self as __mcp::From<#source>>::from(#value))));
                piece
            }
            // The error may borrow too.
            Conversion::Fallible => piece.through(quote!(|__value| {
                <Self as __mcp::TryFrom<#source>>::try_from(#value)
                    .map_err(|__error| __mcp::ToString::to_string(&__error))
            })),
        }
    }

    pub(super) fn of_field(&mut self, field: &Field<'_>) -> Piece {
        let attributes = &field.attributes;
        let mut piece = match &attributes.mcp.wire {
            _ if attributes.broken => return Piece::unknown(),
            Some(wire) => self.converted(wire, attributes, field.ty, &field.label),
            None => self.of_type(field.ty),
        };
        if let Some(function) = attributes.tolerant_function() {
            let ty = field.ty;
            self.bounds_of_function(attributes);
            piece.shape.extend(quote!(.tolerant()));
            piece.body = quote!(__mcp::read_with::<#ty>(__input, |__json| #function(__json)));
        }
        piece.shape = self.with_rules(piece.shape, attributes, false);
        match &attributes.mcp.validate {
            Some(rule) => validated(piece, rule),
            None => piece,
        }
    }

    /// A value of type `ty` whose own serde code reads what `wire` describes.
    pub(super) fn converted(
        &mut self,
        wire: &Wire,
        attributes: &Attributes,
        ty: &Type,
        label: &str,
    ) -> Piece {
        let is_option = is_named(ty, "Option");
        let (shape, check) = match wire {
            Wire::As(other) => {
                // On an `Option` field, `as = String` can only mean an optional string.
                let optional: Type = parse_quote!(__mcp::Option<#other>);
                let other = if is_option && !is_named(other, "Option") { &optional } else { other };
                // That type may have rules that only its own code knows.
                let Piece { shape, body } = self.of_type(other);
                (shape, quote!(#body?;))
            }
            Wire::Schema(literal) | Wire::SchemaFile(literal) => {
                let is_file = matches!(wire, Wire::SchemaFile(_));
                match self.raw_shape(literal, is_file, attributes, label) {
                    Ok(shape) if is_option => (quote!(#shape.option()), quote!()),
                    Ok(shape) => (shape, quote!()),
                    Err(message) => {
                        self.errors.at(literal, message);
                        return Piece::unknown();
                    }
                }
            }
        };
        let function = match &attributes.serde.with {
            Some((_, function)) => {
                self.bounds_of_function(attributes);
                function.to_token_stream()
            }
            None => {
                if self.direction == Direction::In {
                    self.bound(ty, quote!(__mcp::DeserializeOwned));
                }
                quote!(<#ty as __mcp::Deserialize>::deserialize)
            }
        };
        // Serde code need not expect a null that nobody sent.
        let absent =
            is_option.then(|| quote!(if __input.is_absent() { __mcp::Some(__mcp::None) } else));
        let body = quote!((#absent { #check __input.deserialize(|__json| #function(__json)) }));
        Piece { shape: quote!(#shape.custom()), body }
    }

    /// Only the author knows what a `with` function asks of a type parameter.
    fn bounds_of_function(&mut self, attributes: &Attributes) {
        let given = self.container.attributes.serde.bounds.iter().chain(&attributes.serde.bounds);
        self.bounds.extend(given.map(|bound| match mentions(bound, &|ident| ident == "de") {
            true => quote!(for<'de> #bound),
            false => quote!(#bound),
        }));
    }

    #[cfg(not(feature = "raw-schema"))]
    fn raw_shape(
        &mut self,
        _: &syn::LitStr,
        _: bool,
        _: &Attributes,
        _: &str,
    ) -> Result<TokenStream, String> {
        Err("a hand-written schema needs the `raw-schema` feature of mcp-tool; turn it on in Cargo.toml".into())
    }
}

pub(super) fn validated(piece: Piece, rule: &ExprPath) -> Piece {
    let value: TokenStream = quote!(__value);
    let call = quote_spanned!(rule.span()=> __mcp::Validation(#value, #rule).run());
    piece.through(quote!(|#value| #call))
}
