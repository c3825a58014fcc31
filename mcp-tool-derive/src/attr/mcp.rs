//! `#[mcp(..)]`.

use mcp_tool_rules::{Format, did_you_mean};
use proc_macro2::Ident;
use quote::format_ident;
use syn::parse::ParseStream;
use syn::{Attribute, Expr, ExprLit, ExprPath, Lit, LitStr, Path, Type};

use super::tool::ToolAttributes;
use super::value::{Form, Json, Number};
use super::{Place, assigned, bare, each_attribute, each_entry, known, listed};
use crate::doc::Text;
use crate::errors::Errors;
use crate::model::Direction;
use crate::pattern::Pattern;
use crate::tokens::ungrouped;

/// Everything that one item's `#[mcp(..)]` attributes say.
#[derive(Default)]
pub(crate) struct Mcp {
    /// Each key that was accepted, for the checks that point at one.
    pub(crate) keys: Vec<Ident>,
    pub(crate) rules: Vec<Rule>,
    pub(crate) title: Option<Text>,
    pub(crate) description: Option<Text>,
    pub(crate) default: Option<Json>,
    pub(crate) examples: Vec<Json>,
    pub(crate) header: Option<Expr>,
    pub(crate) sensitive: Option<bool>,
    pub(crate) validate: Option<ExprPath>,
    pub(crate) wire: Option<Wire>,
    /// From `as(input = .., output = ..)`, until one of them becomes `wire`.
    pub(crate) wire_by_direction: Vec<(Direction, Type)>,
    /// Schemars' `required`, which gives way to a default.
    pub(crate) required_without_default: bool,
    pub(crate) krate: Option<Path>,
    pub(crate) tool: ToolAttributes,
}

pub(crate) enum Rule {
    /// `min` and its like, by the name of the attribute and of the `Shape` method.
    Bound(Ident, Number),
    /// `unique`, `nullable` and their like, which take no value.
    Flag(Ident),
    /// The JSON type that the value is said to have.
    Type(LitStr),
    Pattern(Pattern),
    /// By the name of its constant.
    Format(Ident),
    Values(Vec<Json>),
    Each(Box<Mcp>),
    Keys(Box<Mcp>),
}

/// The wire shape of a value that its own serde code converts.
pub(crate) enum Wire {
    As(Box<Type>),
    Schema(LitStr),
    SchemaFile(LitStr),
}

impl Mcp {
    /// Whether it says anything of a value that could be a fault.
    pub(crate) fn has_rules(&self) -> bool {
        let Self { rules, default, examples, header, sensitive, .. } = self;
        !(rules.is_empty()
            && examples.is_empty()
            && matches!((default, header, sensitive), (None, None, None)))
    }

    pub(crate) fn new(attributes: &[Attribute], place: Place, errors: &Errors) -> Self {
        let mut mcp = Self::default();
        each_attribute(attributes, "mcp", errors, &mut |key, input| {
            mcp.entry(key, input, place, errors)
        });
        mcp
    }

    /// The key, if the attribute was given.
    pub(crate) fn key(&self, name: &str) -> Option<&Ident> {
        self.keys.iter().find(|key| *key == name)
    }

    pub(super) fn entry(
        &mut self,
        key: &Ident,
        input: ParseStream<'_>,
        place: Place,
        errors: &Errors,
    ) -> syn::Result<()> {
        known::check(key, place)?;
        let name = key.to_string();
        let fail = |message: String| Err(syn::Error::new(key.span(), message));
        if self.keys.contains(key) && !["icon", "meta", "example"].contains(&name.as_str()) {
            return fail(format!("`{key}` is given twice; remove one"));
        }
        for rivals in [
            &["as", "schema", "schema_file"][..],
            &["sensitive", "not_sensitive"],
            &["required", "default"],
        ] {
            if rivals.contains(&name.as_str())
                && let Some(rival) = rivals.iter().find_map(|rival| self.key(rival))
            {
                return fail(format!("`{key}` cannot stand with `{rival}`; keep one"));
            }
        }
        const VALUE: &str =
            "10`, with a literal, a const, a unit variant or an array like `[\"a\"]";
        match name.as_str() {
            "min" | "max" | "exclusive_min" | "exclusive_max" | "multiple_of" => {
                self.rules.push(Rule::Bound(key.clone(), assigned(key, input, "10")?));
            }
            "unique" | "nullable" | "required" => {
                self.rules.push(bare(key, input).map(|()| Rule::Flag(key.clone()))?)
            }
            "pattern" => self.rules.push(Rule::Pattern(Pattern::new(&assigned(
                key,
                input,
                "\"^[a-z]+$\"",
            )?)?)),
            "format" => self.rules.push(format(&assigned(key, input, "\"date\"")?)?),
            "values" => self.rules.push(values(assigned(key, input, "[\"a\", \"b\"]")?)?),
            "each" => self.rules.push(Rule::Each(Self::nested(key, input, errors)?)),
            "keys" => self.rules.push(Rule::Keys(Self::nested(key, input, errors)?)),
            "title" => self.title = Some(Text::from_expr(&text_expr(key, input, "\"..\"")?)),
            "description" => {
                self.description = Some(Text::from_expr(&text_expr(key, input, "\"..\"")?))
            }
            "default" => match assigned::<Json>(key, input, VALUE)? {
                value if value.is_null() => {
                    return fail(
                        "null is not published as a default; remove `default`, and use an `Option`"
                            .to_owned(),
                    );
                }
                value => self.default = Some(value),
            },
            "example" => self.examples.push(assigned(key, input, VALUE)?),
            "header" => self.header = Some(text_expr(key, input, "\"Region\"")?),
            "sensitive" | "not_sensitive" => {
                self.sensitive = bare(key, input).map(|()| Some(name == "sensitive"))?
            }
            "validate" => self.validate = Some(assigned(key, input, "path::to::function")?),
            "as" if input.peek(syn::token::Paren) => self.parse_directed(key, input, errors)?,
            "as" => self.wire = Some(Wire::As(assigned(key, input, "String")?)),
            "schema" => {
                self.wire =
                    Some(Wire::Schema(assigned(key, input, "r#\"{\"type\":\"string\"}\"#")?))
            }
            "schema_file" => {
                self.wire = Some(Wire::SchemaFile(assigned(key, input, "\"schemas/tool.json\"")?))
            }
            "crate" => self.krate = Some(assigned(key, input, "path::to::mcp_tool")?),
            "open" | "recursive" | "hidden" => bare(key, input)?,
            _ => self.tool.parse(key, input, errors)?,
        }
        self.keys.push(key.clone());
        Ok(())
    }

    fn parse_directed(
        &mut self,
        key: &Ident,
        input: ParseStream<'_>,
        errors: &Errors,
    ) -> syn::Result<()> {
        each_entry(&listed(key, input, "input = String")?, errors, &mut |side, input| {
            let direction = match side.to_string().as_str() {
                "input" => Direction::In,
                "output" => Direction::Out,
                _ => return Err(syn::Error::new(side.span(), "expected `input` or `output`")),
            };
            self.wire_by_direction.push((direction, assigned(side, input, "String")?));
            Ok(())
        });
        Ok(())
    }

    fn nested(key: &Ident, input: ParseStream<'_>, errors: &Errors) -> syn::Result<Box<Self>> {
        let mut mcp = Box::<Self>::default();
        let content = listed(key, input, "min = 1")?;
        each_entry(&content, errors, &mut |key, input| mcp.entry(key, input, Place::Items, errors));
        Ok(mcp)
    }
}

/// A string literal, or a constant or a macro that gives one.
pub(super) fn text_expr(key: &Ident, input: ParseStream<'_>, example: &str) -> syn::Result<Expr> {
    let expr: Expr = assigned(key, input, example)?;
    match ungrouped(&expr) {
        Expr::Lit(ExprLit { lit: Lit::Str(_), .. }) | Expr::Path(_) | Expr::Macro(_) => Ok(expr),
        _ => Err(syn::Error::new_spanned(expr, format!("write it like `{key} = {example}`"))),
    }
}

fn format(literal: &LitStr) -> syn::Result<Rule> {
    let name = literal.value();
    if Format::from_name(&name).is_some() {
        return Ok(Rule::Format(format_ident!("{}", name.to_uppercase().replace('-', "_"))));
    }
    let known = Format::ALL.map(Format::name);
    let advice = match did_you_mean(&name, known) {
        Some(format) => format!("did you mean \"{format}\"?"),
        None => format!("use one of {}, or else a `pattern`", known.join(", ")),
    };
    Err(syn::Error::new(literal.span(), format!("unknown format {name:?}; {advice}")))
}

fn values(list: Json) -> syn::Result<Rule> {
    let (Form::Array(values), span) = (list.form, list.span) else {
        return Err(syn::Error::new(list.span, "write it like `values = [\"a\", \"b\"]`"));
    };
    let mut seen = std::collections::HashSet::new();
    match values.iter().find(|value| !seen.insert(value.literal(Direction::In).to_string())) {
        Some(repeat) => Err(syn::Error::new(repeat.span, "this value is listed twice; remove one")),
        None if values.is_empty() => {
            Err(syn::Error::new(span, "no call could fit; list at least one value"))
        }
        None => Ok(Rule::Values(values)),
    }
}
