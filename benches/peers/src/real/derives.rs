//! An imported module, with its derives swapped for a peer's.

use quote::{ToTokens, format_ident, quote};
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, ExprLit, Field, Fields, GenericArgument, Item, Lit, Meta};
use syn::{PathArguments, Token, Type, parse_quote};

use super::corpus::Module;
use crate::Outcome;

#[derive(Clone, Copy, PartialEq)]
pub enum Derives {
    /// The module as it was imported.
    Ours,
    /// `Deserialize` beside ours.
    Both,
    /// `Deserialize` alone, which keeps the defaults and no rule.
    Serde,
    /// `Deserialize` and `JsonSchema`, with the rules as schemars' attributes.
    Schemars,
}

impl Derives {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ours => "ours",
            Self::Both => "both",
            Self::Serde => "serde",
            Self::Schemars => "schemars",
        }
    }

    /// The source of one `mod` for each server.
    pub fn modules(self, modules: &[Module]) -> Outcome<String> {
        let module = |Module { name, source, .. }: &Module| {
            Ok(format!("#[allow(unused)]\npub mod {name} {{\n{}}}\n", self.rewrite(source)?))
        };
        modules.iter().map(module).collect()
    }

    fn rewrite(self, source: &str) -> Outcome<String> {
        if self == Self::Ours {
            return Ok(source.to_owned());
        }
        let mut file = syn::parse_file(source)?;
        if self == Self::Both {
            for item in &mut file.items {
                match item {
                    Item::Struct(item) => self.swap_derives(&mut item.attrs)?,
                    Item::Enum(item) => self.swap_derives(&mut item.attrs)?,
                    _ => {}
                }
            }
        } else {
            file.items.retain(|item| match item {
                Item::Use(item) => !item.tree.to_token_stream().to_string().starts_with("mcp_tool"),
                item => !matches!(item, Item::Const(_)),
            });
            let mut defaults = Vec::new();
            file.items.iter_mut().try_for_each(|item| self.port_item(item, &mut defaults))?;
            file.items.extend(defaults);
        }
        Ok(prettyplease::unparse(&file))
    }

    fn swap_derives(self, attributes: &mut [Attribute]) -> Outcome {
        for attribute in attributes.iter_mut().filter(|it| it.path().is_ident("derive")) {
            let mut traits = arguments(&attribute.meta)?;
            if self != Self::Both {
                traits.retain(|it| !name_of(it).starts_with("Mcp"));
            }
            traits.push(parse_quote!(serde::Deserialize));
            traits.extend((self == Self::Schemars).then(|| parse_quote!(schemars::JsonSchema)));
            *attribute = parse_quote!(#[derive(#(#traits),*)]);
        }
        Ok(())
    }

    /// Adds the function behind each `#[serde(default = "..")]` to `defaults`.
    fn port_item(self, item: &mut Item, defaults: &mut Vec<Item>) -> Outcome {
        let (attributes, fields): (_, Vec<&mut Field>) = match item {
            Item::Struct(item) => {
                // To serde a unit struct is null, but a call without arguments is `{}`.
                if matches!(item.fields, Fields::Unit) {
                    item.fields = Fields::Named(parse_quote!({}));
                }
                (&mut item.attrs, item.fields.iter_mut().collect())
            }
            Item::Enum(item) => {
                item.variants.iter_mut().try_for_each(|it| self.port_prose(&mut it.attrs))?;
                (&mut item.attrs, item.variants.iter_mut().flat_map(|it| &mut it.fields).collect())
            }
            _ => return Ok(()),
        };
        self.swap_derives(attributes)?;
        self.port_prose(attributes)?;
        fields.into_iter().try_for_each(|field| self.port_field(field, defaults))
    }

    /// A tool's name, hints and icons are no part of its schema, and are dropped.
    fn port_prose(self, attributes: &mut Vec<Attribute>) -> Outcome {
        let mut prose = take_mcp(attributes)?;
        prose.retain(|it| matches!(&*name_of(it), "title" | "description"));
        if self == Self::Schemars && !prose.is_empty() {
            attributes.push(parse_quote!(#[schemars(#(#prose),*)]));
        }
        Ok(())
    }

    fn port_field(self, field: &mut Field, defaults: &mut Vec<Item>) -> Outcome {
        let (default, rules): (Vec<_>, Vec<_>) =
            take_mcp(&mut field.attrs)?.into_iter().partition(|it| name_of(it) == "default");
        if let Some(default) = default.first() {
            let (ty, name) = (&field.ty, format!("default_{}", defaults.len()));
            let function = format_ident!("{name}");
            let value = typed(&default.require_name_value()?.value, ty);
            defaults.push(parse_quote!(fn #function() -> #ty { #value }));
            field.attrs.push(parse_quote!(#[serde(default = #name)]));
        }
        if self == Self::Schemars {
            let rules = schemars_rules(rules, &field.ty)?;
            field.attrs.extend((!rules.is_empty()).then(|| parse_quote!(#[schemars(#(#rules),*)])));
        }
        Ok(())
    }
}

fn schemars_rules(rules: Vec<Meta>, ty: &Type) -> Outcome<Vec<Meta>> {
    let ty = held_by("Option", ty).unwrap_or(ty);
    let (mut ported, mut bounds) = (Vec::new(), Vec::new());
    for rule in rules {
        let value = rule.require_name_value().map(|pair| pair.value.clone());
        match &*name_of(&rule) {
            "min" | "max" => {
                let (side, bound) = (rule.path(), widened(value?)?);
                bounds.push(quote!(#side = #bound));
            }
            "title" | "description" | "required" => ported.push(rule),
            // schemars lets every `Option` be null.
            "nullable" => {}
            "each" => {
                let item = held_by("Vec", ty).ok_or("`each` is ported only for a `Vec`")?;
                let inner = schemars_rules(arguments(&rule)?, item)?;
                ported.push(parse_quote!(inner(#(#inner),*)));
            }
            name => {
                let value = value?;
                ported.push(match name {
                    "pattern" => parse_quote!(regex(pattern = #value)),
                    "format" => parse_quote!(extend("format" = #value)),
                    "header" => parse_quote!(extend("x-mcp-header" = #value)),
                    "exclusive_min" => parse_quote!(extend("exclusiveMinimum" = #value)),
                    _ => return Err(format!("`{name}` is not ported to schemars").into()),
                });
            }
        }
    }
    if !bounds.is_empty() {
        let is_number = ty.to_token_stream().to_string().starts_with(['i', 'u', 'f']);
        let measure = format_ident!("{}", if is_number { "range" } else { "length" });
        ported.push(parse_quote!(#measure(#(#bounds),*)));
    }
    Ok(ported)
}

/// schemars gives a bound no type, so one too large for an `i32` needs a suffix.
fn widened(bound: Expr) -> Outcome<Expr> {
    match bound.to_token_stream().to_string().replace([' ', '_'], "").parse::<i128>() {
        Ok(whole) if i32::try_from(whole).is_err() => {
            Ok(syn::parse_str(&format!("{whole}{}", if whole < 0 { "i64" } else { "u64" }))?)
        }
        _ => Ok(bound),
    }
}

/// The value of `#[mcp(default = ..)]` as an expression of type `ty`.
fn typed(value: &Expr, ty: &Type) -> Expr {
    if let Some(inner) = held_by("Option", ty) {
        let value = typed(value, inner);
        return parse_quote!(Some(#value));
    }
    match (value, held_by("Vec", ty)) {
        (Expr::Array(array), Some(item)) => {
            let items = array.elems.iter().map(|value| typed(value, item));
            parse_quote!(vec![#(#items),*])
        }
        (Expr::Lit(ExprLit { lit: Lit::Str(_), .. }), _) => parse_quote!(#value.into()),
        _ => value.clone(),
    }
}

/// The `T` of `container<T>`.
fn held_by<'a>(container: &str, ty: &'a Type) -> Option<&'a Type> {
    let Type::Path(ty) = ty else { return None };
    let segment = ty.path.segments.last().filter(|segment| segment.ident == container)?;
    let PathArguments::AngleBracketed(generics) = &segment.arguments else { return None };
    if let GenericArgument::Type(inner) = generics.args.first()? { Some(inner) } else { None }
}

/// Removes `#[mcp(..)]`, and returns what it held.
fn take_mcp(attributes: &mut Vec<Attribute>) -> Outcome<Vec<Meta>> {
    let mut held = Vec::new();
    for attribute in attributes.extract_if(.., |attribute| attribute.path().is_ident("mcp")) {
        held.extend(arguments(&attribute.meta)?);
    }
    Ok(held)
}

fn arguments(list: &Meta) -> Outcome<Vec<Meta>> {
    let parser = Punctuated::<Meta, Token![,]>::parse_terminated;
    Ok(list.require_list()?.parse_args_with(parser)?.into_iter().collect())
}

fn name_of(meta: &Meta) -> String {
    meta.path().to_token_stream().to_string()
}
