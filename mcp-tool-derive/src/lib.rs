//! The derive macros of `mcp-tool`. Depend on that crate, not on this one.
//!
//! A derive reads attributes into a model, checks what one item's tokens can show, and emits const
//! data and short calls into `mcp-tool-core`, where every rule about types lives.

mod attr;
mod case;
mod check;
mod derive_list;
mod doc;
mod errors;
mod expand;
mod markdown;
mod model;
mod pattern;
mod tokens;
mod toolbox;

use proc_macro::TokenStream;

use errors::Errors;
use model::{Container, Derive};

/// Makes a type the arguments of an MCP tool. Implies `McpInput`.
///
/// The doc comment is the tool's description, and the type's name in snake case is its name.
/// `mcp_tool::guide::attributes` lists the attributes.
#[proc_macro_derive(McpTool, attributes(mcp, schemars, serde, validate, garde))]
pub fn derive_tool(item: TokenStream) -> TokenStream {
    derive(item, Derive::Tool)
}

/// Gives a type an input schema and a decoder, so that it can stand in a tool's arguments.
///
/// `mcp_tool::guide::attributes` lists the attributes.
#[proc_macro_derive(McpInput, attributes(mcp, schemars, serde, validate, garde))]
pub fn derive_input(item: TokenStream) -> TokenStream {
    derive(item, Derive::Input)
}

/// Makes a struct an elicitation form. Implies `McpInput`.
///
/// `mcp_tool::guide::forms` says what a form can hold.
#[proc_macro_derive(McpForm, attributes(mcp, schemars, serde, validate, garde))]
pub fn derive_form(item: TokenStream) -> TokenStream {
    derive(item, Derive::Form)
}

/// Gives a `Serialize` type an output schema, so that it can stand in a tool's result.
///
/// `mcp_tool::guide::attributes` lists the attributes.
#[proc_macro_derive(McpOutput, attributes(mcp, schemars, serde, validate, garde))]
pub fn derive_output(item: TokenStream) -> TokenStream {
    derive(item, Derive::Output)
}

#[doc(hidden)]
#[proc_macro]
pub fn toolbox(input: TokenStream) -> TokenStream {
    syn::parse_macro_input!(input as toolbox::Toolbox).expand().into()
}

fn derive(item: TokenStream, derive: Derive) -> TokenStream {
    let item = syn::parse_macro_input!(item as syn::DeriveInput);
    let errors = Errors::default();
    let mut container = Container::new(&item, derive, &errors);
    check::check(&mut container, &errors);
    // Expanding despite errors lets the compiler's own checks report in the same run.
    let mut tokens = expand::expand(&container, &errors);
    tokens.extend(errors.into_tokens());
    tokens.into()
}
