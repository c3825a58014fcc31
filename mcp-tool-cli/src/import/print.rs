//! Tokens as formatted source.

use anyhow::Result;
use proc_macro2::TokenStream;

/// A doc comment that is taken out again, having kept its field on a line of its own.
pub const LINE_BREAK: &str = "\0";

/// The `items`, with a blank line between each two.
pub fn module(items: Vec<TokenStream>) -> Result<String> {
    let mut printed = Vec::new();
    for item in items {
        let source = prettyplease::unparse(&syn::parse2(item)?);
        printed.push(
            source
                .lines()
                .filter(|line| line.trim_start().strip_prefix("///") != Some(LINE_BREAK))
                .map(restore_comment)
                .collect::<Result<String>>()?,
        );
    }
    Ok(printed.join("\n"))
}

/// Turns `#[comment = ".."]` into `// ..`. No literal spans lines, so no text can pose as one.
fn restore_comment(line: &str) -> Result<String> {
    let code = line.trim_start();
    let indent = &line[..line.len() - code.len()];
    Ok(match code.strip_prefix("#[comment = ").and_then(|rest| rest.strip_suffix(']')) {
        Some(literal) => format!("{indent}//{}\n", syn::parse_str::<syn::LitStr>(literal)?.value()),
        None => format!("{line}\n"),
    })
}
