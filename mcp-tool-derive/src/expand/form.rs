//! The `McpForm` impl. A generic form is checked when its schema is rendered.

use proc_macro2::TokenStream;
use quote::quote;

use super::Expander;
use crate::model::{Body, Derive, Field};

impl Expander<'_> {
    pub(super) fn form_impl(&mut self) -> TokenStream {
        let container = self.container;
        if !container.is_generic() {
            self.verify(container.ident.span(), "form", self.own_shape(), &container.label());
        }
        self.implement(&quote!(__mcp::McpForm), &TokenStream::new())
    }

    /// Checks that a form can show the field at `index`, if the type is one.
    pub(super) fn verify_form_field(&mut self, field: &Field<'_>, index: usize) {
        let container = self.container;
        if let (Derive::Form, Body::Struct(_), false) =
            (container.derive, &container.body, container.is_generic())
        {
            let shape = self.own_shape();
            self.verify(field.span(), "form_field", quote!(#shape, #index), &field.label);
        }
    }
}
