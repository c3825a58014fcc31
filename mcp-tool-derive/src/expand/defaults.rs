//! What becomes of an argument that is left out.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::Expander;
use crate::attr::Fallback;
use crate::model::{Attributes, Field};
use crate::tokens::is_named;

impl Expander<'_> {
    /// Whether the key must be sent even if the field is an `Option`.
    pub(super) fn is_required(&self, field: &Field<'_>) -> bool {
        let Attributes { mcp, serde, validator, .. } = &field.attributes;
        let has_default = mcp.default.is_some()
            || serde.default.is_some()
            || self.container.attributes.serde.default.is_some();
        // Serde does not call a `deserialize_with` function for a missing key.
        let needs_key = mcp.required_without_default
            || validator.is_required
            || field.attributes.tolerant_function().is_some();
        mcp.key("required").is_some() || (needs_key && !has_default)
    }

    /// The call that lets an adapter list the field's serde default, if there can be one to list.
    pub(super) fn default_maker(&self, field: &Field<'_>) -> Option<TokenStream> {
        let Field { member, ty, attributes: Attributes { mcp, serde, broken, .. }, .. } = field;
        // Under `as`, the type's own JSON form is not the one on the wire.
        if mcp.wire.is_some() || mcp.default.is_some() || *broken {
            return None;
        }
        let value = match (&serde.default, &self.container.attributes.serde.default) {
            (Some(Fallback::Trait), _) if is_named(ty, "Option") => return None,
            (Some(Fallback::Trait), _) => quote!(<#ty as __mcp::Default>::default()),
            (Some(Fallback::Function(path)), _) => quote_spanned!(path.span()=> #path()),
            (None, Some(Fallback::Trait)) => quote!(<Self as __mcp::Default>::default().#member),
            (None, Some(Fallback::Function(path))) => {
                quote!({ let __base: Self = #path(); __base }.#member)
            }
            (None, None) => return None,
        };
        Some(quote!(.made_by(|| (__mcp::ShapeOf::<#ty>::JSON)(&#value))))
    }
}
