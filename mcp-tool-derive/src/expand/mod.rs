//! The generated impls.
//!
//! Each part of a type expands to a [`Piece`]: its shape and the code that reads it, side by side.

mod build;
mod defaults;
mod enums;
mod fields;
mod form;
mod own_deserialize;
#[cfg(feature = "raw-schema")]
mod raw;
mod rules;
mod tool;
mod value;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{GenericParam, parse_quote};

use crate::attr::is_for_tool;
use crate::errors::Errors;
use crate::model::{Body, Container, Derive, Direction, Style};
use crate::tokens::mentions;

/// One value on the wire.
struct Piece {
    /// A const expression of type `Shape`.
    shape: TokenStream,
    /// An expression that reads an `Option` of the value, from `__input`.
    body: TokenStream,
}

impl Piece {
    /// For what has been reported as a mistake.
    fn unknown() -> Self {
        Self { shape: quote!(__mcp::Shape::UNKNOWN), body: quote!(__mcp::None) }
    }

    /// Hands the value on to a function that may refuse it.
    fn through(self, function: TokenStream) -> Self {
        let Self { shape, body } = self;
        Self {
            shape: quote!(#shape.custom()),
            body: quote!({ let __value = #body?; __input.convert(__value, #function) }),
        }
    }

    /// The shape, and the body as a closure.
    fn split(self) -> (TokenStream, TokenStream) {
        let body = self.body;
        (self.shape, quote!(|__input| #body))
    }
}

/// Where a shape lies within the type's own, as the calls that lead there.
#[derive(Clone, Default)]
struct Locator(TokenStream);

impl Locator {
    fn part(&self, index: usize) -> Self {
        let parent = &self.0;
        Self(quote!(#parent.part(#index)))
    }
}

struct Expander<'a> {
    container: &'a Container<'a>,
    direction: Direction,
    errors: &'a Errors,
    /// Whether the type is recursive, so that its shape is only a link to its definition.
    is_linked: bool,
    /// Items beside the impl: mostly the `const _` of each compile-time check.
    items: TokenStream,
    /// Where-clause predicates, for the types that mention a parameter.
    bounds: Vec<TokenStream>,
    /// Statements that fail to compile if a part of an output has no schema.
    requirements: TokenStream,
    /// Members of the impl, besides the shape and the function that reads it.
    members: TokenStream,
    /// How many have been declared among `items`.
    #[cfg(feature = "raw-schema")]
    raw_schemas: usize,
}

pub(crate) fn expand(container: &Container<'_>, errors: &Errors) -> TokenStream {
    let mut expander = Expander {
        container,
        direction: container.derive.direction(),
        errors,
        is_linked: container.is_recursive()
            && !container.is_generic()
            && !matches!(container.body, Body::Unusable),
        items: TokenStream::new(),
        bounds: Vec::new(),
        requirements: TokenStream::new(),
        members: TokenStream::new(),
        #[cfg(feature = "raw-schema")]
        raw_schemas: 0,
    };
    let piece = expander.whole();
    let mut impls = expander.shape_impl(piece);
    match container.derive {
        Derive::Tool => impls.extend(expander.tool_impl()),
        Derive::Form => impls.extend(expander.form_impl()),
        Derive::Input | Derive::Output => {}
    }
    let items = expander.items;
    let krate = container.attributes.mcp.krate.clone().unwrap_or_else(|| parse_quote!(::mcp_tool));
    // Only where needed, since any `allow` is an error under the author's `forbid`.
    let deprecated = container.mentions_deprecated.then(|| quote!(#[allow(deprecated)]));
    let private_bounds = container.is_generic().then(|| quote!(#[allow(private_bounds)]));
    quote! {
        #deprecated
        #private_bounds
        const _: () = {
            use #krate::__private::prelude::*;
            #impls
            #items
        };
    }
}

impl Expander<'_> {
    /// The type itself, with the rules that are written above it.
    fn whole(&mut self) -> Piece {
        let container = self.container;
        let (attributes, root) = (&container.attributes, Locator::default());
        let mut span = container.ident.span();
        let mut is_wrapper = true;
        let mut piece = match (&container.body, &attributes.mcp.wire, &attributes.serde.conversion)
        {
            (Body::Unusable, ..) => return Piece::unknown(),
            (_, Some(wire), _) => {
                self.converted(wire, attributes, &parse_quote!(Self), &container.label())
            }
            (_, _, Some((conversion, other))) => self.converted_from(*conversion, other),
            (Body::Struct(fields), ..) => {
                is_wrapper = fields.style == Style::Newtype;
                if let (true, true, Some(field)) =
                    (is_wrapper, attributes.mcp.rules.is_empty(), fields.on_wire().next())
                {
                    span = field.span();
                }
                self.of_struct(fields, &root)
            }
            (Body::Enum(variants), ..) => {
                is_wrapper = false;
                self.of_enum(variants, &root)
            }
        };
        if is_wrapper {
            piece.shape.extend(quote!(.wrapped()));
        }
        piece = self.with_own_deserialize(piece);
        piece.shape = self.with_rules(piece.shape, attributes, true);
        if let Some(rule) =
            attributes.mcp.validate.as_ref().filter(|_| self.direction == Direction::In)
        {
            piece = value::validated(piece, rule);
        }
        if !container.is_generic() {
            piece.shape.extend(quote!(.reported()));
            if !container.is_bare_struct() {
                self.verify(span, "whole", self.own_shape(), &container.label());
            }
        }
        self.assert_other_derives();
        piece
    }

    fn shape_impl(&mut self, Piece { shape, mut body }: Piece) -> TokenStream {
        let container = self.container;
        let [name, shape_const, body_const] = self.trait_names();
        let mut members = quote!(const #shape_const: __mcp::Shape = #shape;);
        if self.is_linked {
            let (definition, label) = (self.own_shape(), container.label());
            let key: String = label.chars().map(|c| if c.is_ascii() { c } else { '_' }).collect();
            let id = quote!(
                __mcp::concat!(__mcp::module_path!(), #label, __mcp::line!(), ":", __mcp::column!())
            );
            members = quote! {
                const #shape_const: __mcp::Shape = __mcp::Shape::link(#key, #id, &__DEFINITION);
                const #body_const: &'static __mcp::Shape = &#shape;
            };
            self.items.extend(quote!(static __DEFINITION: __mcp::Shape = *#definition;));
            self.verify(container.ident.span(), "recursive", definition, &label);
            body = quote!({ let __input = &mut __input.resolved()?; #body });
        }
        if let (Body::Struct(fields), [field], Direction::In) =
            (&container.body, &container.fields()[..], self.direction)
            && fields.style == Style::Newtype
            && field.attributes.mcp.wire.is_none()
            && !field.attributes.broken
        {
            let (member, ty) = (&field.member, field.ty);
            members.extend(quote! {
                fn input_json(&self) -> __mcp::Option<__mcp::Value> {
                    <#ty as __mcp::McpInput>::input_json(&self.#member)
                }
            });
        }
        if let (Some(mode), Direction::In) = (&container.attributes.mcp.tool.mode, self.direction) {
            let mode = if mode == "exact" { quote!(Exact) } else { quote!(Lenient) };
            members.extend(quote!(const MODE: __mcp::Mode = __mcp::Mode::#mode;));
        }
        if container.derive == Derive::Tool {
            let name = self.tool_name();
            members.extend(
                quote!(const TOOL_NAME: __mcp::Option<&'static __mcp::str> = __mcp::Some(#name);),
            );
        }
        members.extend(std::mem::take(&mut self.members));
        let requirements = &self.requirements;
        members.extend(match self.direction {
            Direction::In => quote! {
                fn read_input(__input: &mut __mcp::Input<'_, impl __mcp::Route>) -> __mcp::Option<Self> {
                    #body
                }
            },
            Direction::Out => quote!(fn require_parts() { #requirements }),
        });
        if self.direction == Direction::Out && container.is_generic() {
            self.bounds.push(quote!(Self: __mcp::Serialize));
        }
        self.implement(&name, &members)
    }

    /// The trait for this direction, and its two consts.
    fn trait_names(&self) -> [TokenStream; 3] {
        match self.direction {
            Direction::In => [quote!(__mcp::McpInput), quote!(INPUT_SHAPE), quote!(INPUT_BODY)],
            Direction::Out => [quote!(__mcp::McpOutput), quote!(OUTPUT_SHAPE), quote!(OUTPUT_BODY)],
        }
    }

    /// The type's shape, or the definition that it links to, for items outside its impl.
    fn own_shape(&self) -> TokenStream {
        let ([name, _, body], own_type) = (self.trait_names(), self.static_type());
        quote!(<#own_type as #name>::#body)
    }

    fn implement(&self, name: &TokenStream, members: &TokenStream) -> TokenStream {
        let (ident, bounds) = (self.container.ident, &self.bounds);
        let (parameters, arguments, where_clause) = self.container.generics.split_for_impl();
        let given = where_clause.iter().flat_map(|clause| &clause.predicates);
        quote! {
            #[automatically_derived]
            impl #parameters #name for #ident #arguments where #(#given,)* #(#bounds,)* { #members }
        }
    }

    /// The type as items outside its impl name it. It has no parameters but lifetimes.
    fn static_type(&self) -> TokenStream {
        let (ident, generics) = (self.container.ident, self.container.generics);
        let lifetimes = generics.lifetimes().map(|_| quote!('static));
        quote!(#ident<#(#lifetimes),*>)
    }

    /// Adds one compile-time check, whose error points at `span`.
    fn verify(&mut self, span: Span, function: &str, arguments: TokenStream, label: &str) {
        let function = Ident::new(function, span);
        self.items.extend(
            quote_spanned!(span=> const _: () = __mcp::verify::#function(#arguments, #label);),
        );
    }

    /// Checks one part of a shape. A generic type's are checked by `.generic()`, once it is used.
    fn verify_part(&mut self, span: Span, parent: &Locator, index: usize, label: &str) {
        let check = self.part_check(span, parent, index, label);
        self.items.extend(check.map(|check| quote_spanned!(span=> const _: () = #check;)));
    }

    fn part_check(
        &self,
        span: Span,
        parent: &Locator,
        index: usize,
        label: &str,
    ) -> Option<TokenStream> {
        if self.container.is_generic() {
            return None;
        }
        let parent = match &parent.0 {
            // The compiler walks all that a const refers to, so this spares it a second const.
            root if root.is_empty() && !self.is_linked => {
                let ([name, shape, _], own_type) = (self.trait_names(), self.static_type());
                quote!(<#own_type as #name>::#shape)
            }
            path => {
                let root = self.own_shape();
                quote!(*#root #path)
            }
        };
        Some(quote_spanned!(span=> __mcp::verify::part(#parent, #index, #label)))
    }

    /// Ends the expression for an object, a tuple or a union.
    fn finished(&self, shape: TokenStream) -> TokenStream {
        if self.container.is_generic() { quote!(#shape.generic()) } else { shape }
    }

    /// Whether `tokens` can stand only inside the impl.
    fn mentions_parameter(&self, tokens: impl ToTokens, lifetimes_too: bool) -> bool {
        mentions(tokens, &|ident| {
            (ident == "Self" && self.container.is_generic())
                || self.container.generics.params.iter().any(|parameter| match parameter {
                    GenericParam::Type(parameter) => parameter.ident == *ident,
                    GenericParam::Const(parameter) => parameter.ident == *ident,
                    GenericParam::Lifetime(parameter) => {
                        lifetimes_too && parameter.lifetime.ident == *ident
                    }
                })
        })
    }

    fn bound(&mut self, ty: &syn::Type, bound: TokenStream) {
        if self.mentions_parameter(ty, false) {
            self.bounds.push(quote!(#ty: #bound));
        }
    }

    /// An output may carry attributes for its other derives, but not for derives that it lacks.
    fn assert_other_derives(&mut self) {
        let container = self.container;
        if self.direction == Direction::In || container.is_generic() {
            return;
        }
        let own_keys = container.attributes.mcp.keys.iter();
        let keys = own_keys
            .chain(container.fields().into_iter().flat_map(|field| &field.attributes.mcp.keys));
        for key in keys {
            let needs = match is_for_tool(key) {
                true => quote!(__mcp::AlsoTool),
                false if ["header", "validate", "exact", "lenient"].iter().any(|it| key == it) => {
                    quote!(__mcp::AlsoInput)
                }
                false => continue,
            };
            let own_type = quote_spanned!(key.span()=> Self);
            self.requirements.extend(quote!({
                fn __needs<T: #needs>() {}
                __needs::<#own_type>();
            }));
        }
    }
}
