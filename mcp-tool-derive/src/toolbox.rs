//! `toolbox![A, B]`.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{Attribute, Token, Type};

pub(crate) struct Toolbox {
    /// `$crate`, from the `macro_rules!` in front of this macro.
    krate: TokenTree,
    /// Each with its `#[cfg]`s.
    tools: Vec<(Vec<Attribute>, Type)>,
}

impl Parse for Toolbox {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let krate = input.parse()?;
        let tools = input.parse_terminated(
            |input| Ok((Attribute::parse_outer(input)?, input.parse()?)),
            Token![,],
        )?;
        Ok(Self { krate, tools: tools.into_iter().collect() })
    }
}

impl Toolbox {
    pub(crate) fn expand(&self) -> TokenStream {
        let Self { krate, tools } = self;
        let (count, slots) = (tools.len(), 2 * tools.len() + 1);
        let (cfgs, tools): (Vec<_>, Vec<_>) =
            tools.iter().map(|(cfgs, tool)| (quote!(#(#cfgs)*), tool)).unzip();
        let checks = tools.iter().enumerate().map(|(index, tool)| {
            let label = tool.to_token_stream().to_string().replace(' ', "");
            let item = quote!(<#tool as __mcp::McpTool>);
            let arguments = quote!(&#item::LISTING, __REPEATS[#index], #item::NAME, #label);
            quote_spanned!(tool.span()=> const _: () = __mcp::listed(#arguments);)
        });
        let indexes = 0..count;
        quote!({
            use #krate::__private as __mcp;
            const __NAMES: &[&__mcp::str] = &[#(#cfgs <#tools as __mcp::McpTool>::NAME),*];
            const __DEFINITIONS: &[&__mcp::str] = &[#(#cfgs <#tools as __mcp::McpTool>::LISTING.text),*];
            const __REPEATS: &[__mcp::bool] = &__mcp::repeats::<#count, #slots>(__NAMES, &[#(#cfgs #indexes),*]);
            #(#cfgs #checks)*
            const __LIST: &__mcp::ToolList<{ __mcp::ToolList::size(__DEFINITIONS) }> =
                &__mcp::ToolList::new(__DEFINITIONS);
            __mcp::Toolbox::new(__NAMES, __DEFINITIONS, __LIST)
        })
    }
}
