//! The `McpTool` impl.

use mcp_tool_rules::protocol::is_tool_name;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::LitStr;
use syn::spanned::Spanned;

use super::Expander;
use crate::attr::object;
use crate::case::{Case, tool_name};
use crate::doc::Text;

impl Expander<'_> {
    /// The tool's name, as an expression of type `&str`.
    pub(super) fn tool_name(&self) -> TokenStream {
        match &self.container.attributes.mcp.tool.name {
            Some(name) => name.to_token_stream(),
            None => tool_name(&self.container.label()).to_token_stream(),
        }
    }

    pub(super) fn tool_impl(&mut self) -> TokenStream {
        let container = self.container;
        let (mcp, label, generic) =
            (&container.attributes.mcp, container.label(), container.is_generic());
        let tool = &mcp.tool;

        let name = self.tool_name();
        let name_span = tool.name.as_ref().map_or(container.ident.span(), Spanned::span);
        // Each check takes time to compile, so one that is sure to pass is left out.
        let is_valid =
            syn::parse2::<LitStr>(name.clone()).is_ok_and(|it| is_tool_name(&it.value()));
        if !is_valid && !generic {
            let own_type = self.static_type();
            self.verify(
                name_span,
                "tool_name",
                quote!(<#own_type as __mcp::McpTool>::NAME),
                &label,
            );
        } else if !is_valid && !self.mentions_parameter(&name, true) {
            self.verify(name_span, "tool_name", name.clone(), &label);
        }
        if !generic && !container.is_bare_struct() {
            self.verify(container.ident.span(), "arguments", self.own_shape(), &label);
        }

        let (output, returns, output_shape) = match &tool.output {
            Some(ty) => {
                self.bound(ty, quote!(__mcp::McpOutput + 'static));
                if !generic {
                    let own_type = self.static_type();
                    let shape =
                        quote!(&__mcp::ShapeOf::<<#own_type as __mcp::McpTool>::Output>::OUTPUT);
                    self.verify(ty.span(), "unclaimed", shape, &label);
                }
                (
                    quote!(#ty),
                    quote!(Structured),
                    quote!(__mcp::Some(&__mcp::ShapeOf::<#ty>::OUTPUT)),
                )
            }
            None => (quote!(()), quote!(Unstructured), quote!(__mcp::None)),
        };
        let title =
            mcp.title.as_ref().map_or(quote!(__mcp::None), |title| quote!(__mcp::Some(#title)));
        let description = mcp.description.clone().unwrap_or(Text::Known(String::new()));
        let (dialect, extras) = (tool.dialect, self.extras());
        let members = quote! {
            type Output = #output;
            type Returns = __mcp::#returns;
            const DETAILS: &'static __mcp::Details = &__mcp::Details {
                title: #title,
                description: #description,
                output: #output_shape,
                dialect: #dialect,
                extras: &[#(#extras),*],
                generic: #generic,
            };
        };
        self.implement(&quote!(__mcp::McpTool), &members)
    }

    /// The members `annotations`, `icons` and `_meta`, where there is anything to put in them.
    fn extras(&mut self) -> Vec<TokenStream> {
        let (tool, label) = (&self.container.attributes.mcp.tool, self.container.label());
        let mut extras = Vec::new();
        if !tool.hints.is_empty() {
            let hints = object(tool.hints.iter().map(|(key, value)| {
                (Case::Camel.field(&format!("{key}_hint")), quote!(__mcp::Literal::Bool(#value)))
            }));
            extras.push(quote!(("annotations", #hints)));
        }
        if !tool.icons.is_empty() {
            let mut icons = Vec::new();
            for icon in &tool.icons {
                let source = &icon.source;
                self.verify(source.span(), "icon_source", quote!(#source), &label);
                let others = icon
                    .members
                    .iter()
                    .map(|(key, value)| ((*key).to_owned(), value.literal(self.direction)));
                icons.push(object(
                    [("src".to_owned(), quote!(__mcp::Literal::String(#source)))]
                        .into_iter()
                        .chain(others),
                ));
            }
            extras.push(quote!(("icons", __mcp::Literal::Array(&[#(#icons),*]))));
        }
        if !tool.meta.is_empty() {
            for (key, _) in &tool.meta {
                self.verify(key.span(), "meta_key", quote!(#key), &label);
            }
            let meta = object(
                tool.meta.iter().map(|(key, value)| (key.value(), value.literal(self.direction))),
            );
            extras.push(quote!(("_meta", #meta)));
        }
        extras
    }
}
