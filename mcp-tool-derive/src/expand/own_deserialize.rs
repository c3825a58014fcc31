//! Running a `Deserialize` that the author wrote by hand. Core's module of this name tells how.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{GenericArgument, PathArguments, Type};

use super::{Expander, Piece};
use crate::derive_list::derives_beside_ours;
use crate::model::{Body, Direction};
use crate::tokens::mentions;

impl Expander<'_> {
    /// Makes the type's `Deserialize`, if it turns out to be hand-written, build each checked value.
    pub(super) fn with_own_deserialize(&mut self, piece: Piece) -> Piece {
        let (container, attributes) = (self.container, &self.container.attributes);
        // Serde derives these without a visitor of their own, so at run time they look hand-written.
        let delegates =
            attributes.has_serde("transparent") || attributes.serde.conversion.is_some();
        if self.direction == Direction::Out
            || attributes.mcp.wire.is_some()
            || (delegates && derives_beside_ours("Deserialize"))
        {
            return piece;
        }
        let lookup = match container.generics.lifetimes().next() {
            None => quote!(__mcp::DeserializeOf::<Self>),
            Some(_) => quote!(__mcp::BorrowingDeserializeOf::<Self>),
        };
        let refusal = self.untagged_refusal();
        let (may_exist, ask) = match self.sample_lookup() {
            Some(sample) => (
                quote!(true),
                quote!(|__it| #lookup::is_hand_written(__it) || #sample::is_hand_written(__it)),
            ),
            None => (quote!(#lookup::EXISTS), quote!(#lookup::is_hand_written)),
        };
        self.members.extend(quote! {
            #[inline]
            fn has_own_deserialize() -> __mcp::bool {
                static __FOUND: __mcp::Finding = __mcp::Finding::new();
                __FOUND.get(#ask, #refusal)
            }
        });
        let (Piece { shape, body }, found) =
            (piece, quote!(<Self as __mcp::McpInput>::has_own_deserialize));
        Piece {
            // No `if` here: after a branch, the compiler would not make `&rule()` a `'static`.
            shape: quote!(#shape.with_deserialize(#may_exist, #found)),
            body: quote!({
                let __checked = #body;
                if #may_exist && #found() { __input.rebuild(__checked, #lookup::BUILD) } else { __checked }
            }),
        }
    }

    /// What serde's derive says of a value that fits no variant, if any is untagged.
    fn untagged_refusal(&self) -> TokenStream {
        let container = self.container;
        let Body::Enum(variants) = &container.body else { return quote!(__mcp::None) };
        let mut all =
            variants.iter().map(|variant| &variant.attributes).chain([&container.attributes]);
        if !all.any(|attributes| attributes.has_serde("untagged")) {
            return quote!(__mcp::None);
        }
        let usual =
            || format!("data did not match any variant of untagged enum {}", container.ident);
        let message =
            container.attributes.serde.expecting.as_ref().map_or_else(usual, |it| it.value());
        quote!(__mcp::Some(#message))
    }

    /// Looks up the `Deserialize` of a generic type with `String` for each parameter.
    ///
    /// Within its own impl the type seems to have none, if that impl asks `T: Deserialize`.
    fn sample_lookup(&mut self) -> Option<TokenStream> {
        let (ident, generics) = (self.container.ident, self.container.generics);
        let (parameters, arguments, where_clause) = generics.split_for_impl();
        let names: Vec<_> = generics.type_params().map(|parameter| &parameter.ident).collect();
        let is_unsized = |name: &proc_macro2::Ident| name == "Sized" || name == "Self";
        if names.is_empty()
            || names.len() < generics.params.len()
            || mentions(quote!(#parameters #where_clause), &is_unsized)
        {
            return None;
        }
        let given = where_clause.iter().flat_map(|clause| &clause.predicates);
        self.items.extend(quote! {
            struct __Sample<A>(__mcp::PhantomData<A>);
            impl<A> __mcp::NoDeserialize<A> for __Sample<A> {}
            impl #parameters __Sample<(#(#names,)*)> where #(#given,)* #ident #arguments: __mcp::DeserializeOwned {
                fn is_hand_written(__refusal: __mcp::Option<&__mcp::str>) -> __mcp::bool {
                    __mcp::DeserializeOf::<#ident #arguments>::is_hand_written(__refusal)
                }
            }
        });
        let strings = names.iter().map(|_| quote!(__mcp::String));
        Some(quote!(__Sample::<(#(#strings,)*)>))
    }
}

/// The expression that reads a `ty`.
pub(super) fn read(ty: &Type) -> TokenStream {
    match may_hold_generic(ty) {
        true => {
            quote!(__mcp::read_with_own_deserialize::<#ty>(__input, __mcp::DeserializeOf::<#ty>::BUILD))
        }
        false => quote!(<#ty as __mcp::McpInput>::read_input(__input)),
    }
}

/// Whether `ty` gives type arguments to something other than a standard container.
pub(super) fn may_hold_generic(ty: &Type) -> bool {
    const STANDARD: [&str; 16] = [
        "Option",
        "Vec",
        "Box",
        "Rc",
        "Arc",
        "VecDeque",
        "BTreeMap",
        "HashMap",
        "BTreeSet",
        "HashSet",
        "IndexMap",
        "IndexSet",
        "Map",
        "NonZero",
        "PhantomData",
        "DateTime",
    ];
    fn search(ty: &Type) -> bool {
        match ty {
            Type::Array(array) => search(&array.elem),
            Type::Slice(slice) => search(&slice.elem),
            Type::Group(group) => search(&group.elem),
            Type::Paren(inner) => search(&inner.elem),
            Type::Tuple(tuple) => tuple.elems.iter().any(search),
            Type::Path(path) => path.path.segments.iter().any(|segment| {
                let PathArguments::AngleBracketed(given) = &segment.arguments else { return false };
                given.args.iter().any(|argument| match argument {
                    GenericArgument::Type(ty) => {
                        search(ty) || !STANDARD.iter().any(|it| segment.ident == it)
                    }
                    _ => false,
                })
            }),
            _ => false,
        }
    }
    // A type with a lifetime may borrow, and asking it for `DeserializeOwned` would not compile.
    search(ty) && !ty.to_token_stream().to_string().contains('\'')
}
