//! The attributes that describe a tool as a whole.

use proc_macro2::Ident;
use syn::parse::ParseStream;
use syn::{Expr, LitBool, LitStr, Token, Type};

use super::value::{Form, Json};
use super::{assigned, bare, each_entry, listed};
use crate::errors::Errors;

#[derive(Default)]
pub(crate) struct ToolAttributes {
    pub(crate) name: Option<Expr>,
    pub(crate) output: Option<Type>,
    /// Each by its attribute's name.
    pub(crate) hints: Vec<(Ident, bool)>,
    pub(crate) icons: Vec<Icon>,
    pub(crate) meta: Vec<(LitStr, Json)>,
    pub(crate) dialect: bool,
    /// `exact` or `lenient`.
    pub(crate) mode: Option<Ident>,
}

pub(crate) struct Icon {
    pub(crate) source: Expr,
    /// The other members of the `Icon` object.
    pub(crate) members: Vec<(&'static str, Json)>,
}

impl ToolAttributes {
    pub(super) fn parse(
        &mut self,
        key: &Ident,
        input: ParseStream<'_>,
        errors: &Errors,
    ) -> syn::Result<()> {
        match key.to_string().as_str() {
            "name" => self.name = Some(super::mcp::text_expr(key, input, "\"search\"")?),
            "output" => self.output = Some(assigned(key, input, "Vec<Item>")?),
            "icon" => self.icons.extend(Icon::parse(key, input, errors)?),
            "meta" => self.parse_meta(key, input)?,
            "dialect" => self.dialect = bare(key, input).map(|()| true)?,
            "exact" | "lenient" => {
                bare(key, input)?;
                if self.mode.replace(key.clone()).is_some() {
                    let message = "a tool cannot be both `exact` and `lenient`; keep one";
                    return Err(syn::Error::new(key.span(), message));
                }
            }
            _ => {
                let value =
                    bare(key, input).is_ok() || assigned::<LitBool>(key, input, "false")?.value;
                self.hints.push((key.clone(), value));
            }
        }
        Ok(())
    }

    fn parse_meta(&mut self, key: &Ident, input: ParseStream<'_>) -> syn::Result<()> {
        const EXAMPLE: &str = "\"com.example/key\" = 1";
        let pair = |input: ParseStream<'_>| {
            let name: LitStr = input.parse()?;
            input.parse::<Token![=]>()?;
            Ok((name, input.parse()?))
        };
        let pairs = listed(key, input, EXAMPLE)?.parse_terminated(pair, Token![,]);
        let expected = |_| syn::Error::new(key.span(), format!("write it like `meta({EXAMPLE})`"));
        for (name, value) in pairs.map_err(expected)? {
            if self.meta.iter().any(|(known, _)| known.value() == name.value()) {
                return Err(syn::Error::new(name.span(), "this key is given twice; remove one"));
            }
            self.meta.push((name, value));
        }
        Ok(())
    }
}

impl Icon {
    /// `None` once its mistakes are in `errors`.
    fn parse(key: &Ident, input: ParseStream<'_>, errors: &Errors) -> syn::Result<Option<Self>> {
        const EXAMPLE: &str = "src = \"https://example.com/icon.png\"";
        let content = listed(key, input, EXAMPLE)?;
        let (mut source, mut members) = (None, Vec::<(&str, Json)>::new());
        if content.peek(LitStr) {
            source = Some(content.parse()?);
            content.parse::<Option<Token![,]>>()?;
        }
        let is_text = |value: &Json| matches!(value.form, Form::String(_) | Form::Named(_));
        let mut entry = |key: &Ident, input: ParseStream<'_>| {
            let fail = |message: String| Err(syn::Error::new(key.span(), message));
            let (member, example) = match key.to_string().as_str() {
                "src" if source.is_none() => {
                    source = Some(super::mcp::text_expr(
                        key,
                        input,
                        "\"https://example.com/icon.png\"",
                    )?);
                    return Ok(());
                }
                "src" => return fail("`src` is given twice; remove one".to_owned()),
                "mime_type" => ("mimeType", "\"image/png\""),
                "sizes" => ("sizes", "[\"48x48\"]"),
                "theme" => ("theme", "\"light\"` or `theme = \"dark\""),
                _ => {
                    return fail(format!(
                        "an icon takes `src`, `mime_type`, `sizes` and `theme`, not `{key}`"
                    ));
                }
            };
            let value: Json = assigned(key, input, example)?;
            let fits = match (member, &value.form) {
                ("sizes", Form::Array(sizes)) => sizes.iter().all(is_text),
                ("theme", Form::String(theme)) => theme == "light" || theme == "dark",
                _ => member == "mimeType" && is_text(&value),
            };
            if !fits {
                return Err(syn::Error::new(
                    value.span,
                    format!("write it like `{key} = {example}`"),
                ));
            }
            if members.iter().any(|(known, _)| *known == member) {
                return fail(format!("`{key}` is given twice; remove one"));
            }
            members.push((member, value));
            Ok(())
        };
        let ((), has_mistakes) = errors.watch(|| each_entry(&content, errors, &mut entry));
        match source {
            None if !has_mistakes => {
                Err(syn::Error::new(key.span(), format!("an icon needs `{EXAMPLE}`")))
            }
            source => Ok(source.map(|source| Self { source, members })),
        }
    }
}
