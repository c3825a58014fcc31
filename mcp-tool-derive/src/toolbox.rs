//! `toolbox![A, B]`.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{Token, Type};

pub(crate) struct Toolbox {
    /// `$crate`, from the `macro_rules!` in front of this macro.
    krate: TokenTree,
    tools: Vec<Type>,
}

impl Parse for Toolbox {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let krate = input.parse()?;
        let tools = input.parse_terminated(Type::parse, Token![,])?;
        Ok(Self { krate, tools: tools.into_iter().collect() })
    }
}

impl Toolbox {
    pub(crate) fn expand(&self) -> TokenStream {
        let Self { krate, tools } = self;
        let (count, slots) = (tools.len(), 2 * tools.len() + 1);
        let checks = tools.iter().enumerate().map(|(index, tool)| {
            let label = tool.to_token_stream().to_string().replace(' ', "");
            let arguments =
                quote!(&<#tool as __mcp::McpTool>::LISTING, __REPEATS[#index], __NAMES[#index], #label);
            quote_spanned!(tool.span()=> const _: () = __mcp::listed(#arguments);)
        });
        quote!({
            use #krate::__private as __mcp;
            const __NAMES: &[&__mcp::str] = &[#(<#tools as __mcp::McpTool>::NAME),*];
            const __DEFINITIONS: &[&__mcp::str] = &[#(<#tools as __mcp::McpTool>::LISTING.text),*];
            const __REPEATS: &[__mcp::bool] = &__mcp::repeats::<#count, #slots>(__NAMES);
            #(#checks)*
            const __LIST: &__mcp::ToolList<{ __mcp::ToolList::size(__DEFINITIONS) }> =
                &__mcp::ToolList::new(__DEFINITIONS);
            __mcp::Toolbox::new(__NAMES, __DEFINITIONS, __LIST)
        })
    }
}
