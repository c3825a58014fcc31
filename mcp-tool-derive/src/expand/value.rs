//! One field's value: its type, or what stands in for that, and its rules.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{ExprPath, Type, parse_quote};

use super::{Expander, Piece};
use crate::attr::Wire;
use crate::model::{Attributes, Direction, Field};
use crate::tokens::{is_named, mentions};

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
        Piece {
            shape,
            body: quote!(<#ty as __mcp::McpInput>::read_input(__decoder, __at, __given)),
        }
    }

    pub(super) fn of_field(&mut self, field: &Field<'_>) -> Piece {
        let attributes = &field.attributes;
        let mut piece = match &attributes.mcp.wire {
            _ if attributes.broken => return Piece::unknown(),
            Some(wire) => self.converted(wire, attributes, field.ty, &field.label),
            None => self.of_type(field.ty),
        };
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
        let (shape, read) = match wire {
            Wire::As(other) => {
                // On an `Option` field, `as = String` can only mean an optional string.
                let optional: Type = parse_quote!(__mcp::Option<#other>);
                let other = if is_option && !is_named(other, "Option") { &optional } else { other };
                let (shape, reader) = self.of_type(other).split();
                (shape, quote!(__decoder.wire(__at, #reader)))
            }
            Wire::Schema(literal) | Wire::SchemaFile(literal) => {
                let is_file = matches!(wire, Wire::SchemaFile(_));
                match self.raw_shape(literal, is_file, attributes, label) {
                    Ok(shape) if is_option => {
                        (quote!(#shape.option()), quote!(__decoder.value(__at)))
                    }
                    Ok(shape) => (shape, quote!(__decoder.value(__at))),
                    Err(message) => {
                        self.errors.at(literal, message);
                        return Piece::unknown();
                    }
                }
            }
        };
        let function = match &attributes.serde.with {
            Some((_, function)) => {
                // Only the author knows what the function asks of a type parameter.
                let given =
                    self.container.attributes.serde.bounds.iter().chain(&attributes.serde.bounds);
                self.bounds.extend(given.map(|bound| {
                    match mentions(bound, &|ident| ident == "de") {
                        true => quote!(for<'de> #bound),
                        false => quote!(#bound),
                    }
                }));
                function.to_token_stream()
            }
            None => {
                if self.direction == Direction::In {
                    self.bound(ty, quote!(__mcp::DeserializeOwned));
                }
                quote!(<#ty as __mcp::Deserialize>::deserialize)
            }
        };
        let convert = quote!(|__json| __mcp::deserialize(__at, __json, |__json| #function(__json)));
        let Piece { shape, body } = Piece { shape, body: read }.through(convert);
        // Serde code need not expect a null that nobody sent.
        let absent =
            is_option.then(|| quote!(if __at.is_absent() { __mcp::Some(__mcp::None) } else));
        let body = quote!(__mcp::Given::located(__given, __at, |__at| {
            let __given = &mut __mcp::Located;
            #absent { #body }
        }));
        Piece { shape, body }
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
