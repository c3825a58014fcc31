//! Values from a definition as Rust literals, which is the only way that they enter the code.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use serde_json::{Number, Value};

use crate::text::is_invisible;

/// A string literal; a raw one where that spares the reader some backslashes.
pub fn text(text: &str) -> Literal {
    let reads_better_raw =
        text.contains(['"', '\\']) && !text.contains(is_invisible) && !text.contains("\"##");
    let hashes = "#".repeat(usize::from(text.contains('"')) + usize::from(text.contains("\"#")));
    let raw = reads_better_raw.then(|| format!("r{hashes}\"{text}\"{hashes}").parse().ok());
    raw.flatten().unwrap_or_else(|| Literal::string(text))
}

pub fn number(number: &Number) -> TokenStream {
    let literal = match number.as_i128() {
        Some(integer) => Literal::i128_unsuffixed(integer),
        None => Literal::f64_unsuffixed(number.as_f64().unwrap_or_default()),
    };
    quote!(#literal)
}

pub fn json(value: &Value) -> TokenStream {
    match value {
        Value::Null => quote!(null),
        Value::Bool(boolean) => quote!(#boolean),
        Value::Number(value) => number(value),
        Value::String(value) => proc_macro2::TokenTree::from(text(value)).into(),
        Value::Array(items) => {
            let items = items.iter().map(json);
            quote!([#(#items),*])
        }
        Value::Object(members) => {
            let (keys, values) = (members.keys(), members.values().map(json));
            quote!({ #(#keys: #values),* })
        }
    }
}
