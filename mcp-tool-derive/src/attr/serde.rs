//! `#[serde(..)]`, as it bears on one direction. Each attribute is honoured or refused.

use mcp_tool_rules::did_you_mean;
use proc_macro2::{Ident, TokenTree};
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Attribute, ExprPath, LitStr, Token, Type, WherePredicate, parse_quote_spanned};

use super::{Place, assigned, bare, each_attribute, each_entry, listed};
use crate::case::Case;
use crate::errors::Errors;
use crate::model::Direction;

const ON_TYPE: &[&str] = &[
    "rename",
    "rename_all",
    "rename_all_fields",
    "deny_unknown_fields",
    "tag",
    "content",
    "untagged",
    "bound",
    "default",
    "remote",
    "transparent",
    "from",
    "try_from",
    "into",
    "crate",
    "expecting",
    "variant_identifier",
    "field_identifier",
];
const ON_VARIANT: &[&str] = &[
    "rename",
    "alias",
    "rename_all",
    "skip",
    "skip_serializing",
    "skip_deserializing",
    "with",
    "serialize_with",
    "deserialize_with",
    "bound",
    "borrow",
    "other",
    "untagged",
];
const ON_FIELD: &[&str] = &[
    "rename",
    "alias",
    "default",
    "flatten",
    "skip",
    "skip_serializing",
    "skip_deserializing",
    "skip_serializing_if",
    "with",
    "serialize_with",
    "deserialize_with",
    "borrow",
    "bound",
    "getter",
];

pub(super) fn is_serde_key(name: &str) -> bool {
    [ON_TYPE, ON_VARIANT, ON_FIELD].iter().any(|keys| keys.contains(&name))
}

#[derive(Default)]
pub(crate) struct Serde {
    /// Each key that bears on this direction, for the checks that point at one.
    pub(crate) keys: Vec<Ident>,
    pub(crate) rename: Option<String>,
    pub(crate) rename_all: Option<Case>,
    pub(crate) rename_all_fields: Option<Case>,
    pub(crate) aliases: Vec<LitStr>,
    pub(crate) tag: Option<LitStr>,
    pub(crate) content: Option<LitStr>,
    pub(crate) expecting: Option<LitStr>,
    pub(crate) default: Option<Fallback>,
    pub(crate) skip: bool,
    pub(crate) skip_if: Option<ExprPath>,
    /// The attribute, and the function that stands in for the type's own serde code.
    pub(crate) with: Option<(Ident, ExprPath)>,
    /// Such a function is given for the other direction.
    pub(crate) with_other_way: bool,
    pub(crate) bounds: Vec<WherePredicate>,
    pub(crate) conversion: Option<(Conversion, Type)>,
}

pub(crate) enum Fallback {
    Trait,
    Function(ExprPath),
}

/// How a type stands to the one that takes its place on the wire.
#[derive(Clone, Copy)]
pub(crate) enum Conversion {
    Infallible,
    Fallible,
}

impl Serde {
    pub(crate) fn new(
        attributes: &[Attribute],
        place: Place,
        direction: Direction,
        errors: &Errors,
    ) -> Self {
        let mut serde = Self::default();
        let (known, noun) = match place {
            Place::Tool | Place::Type => (ON_TYPE, "a type"),
            Place::Variant => (ON_VARIANT, "a variant"),
            Place::Field | Place::Items => (ON_FIELD, "a field"),
        };
        each_attribute(attributes, "serde", errors, &mut |key, input| {
            let name = key.to_string();
            if !known.contains(&name.as_str()) {
                let advice = did_you_mean(&name, known.iter().copied())
                    .map_or("remove it".to_owned(), |name| format!("did you mean `{name}`?"));
                let message = format!("serde has no attribute `{key}` on {noun}; {advice}");
                return Err(syn::Error::new(key.span(), message));
            }
            serde.entry(key, input, direction, errors)
        });
        serde
    }

    /// The key, if the attribute was given.
    pub(crate) fn key(&self, name: &str) -> Option<&Ident> {
        self.keys.iter().find(|key| *key == name)
    }

    fn entry(
        &mut self,
        key: &Ident,
        input: ParseStream<'_>,
        direction: Direction,
        errors: &Errors,
    ) -> syn::Result<()> {
        let name = key.to_string();
        match (name.as_str(), direction) {
            ("rename", _) => {
                self.rename = directed(key, input, direction, errors)?
                    .map(|name| name.value())
                    .or(self.rename.take())
            }
            ("rename_all", _) => {
                self.rename_all = case(key, input, direction, errors)?.or(self.rename_all)
            }
            ("rename_all_fields", _) => {
                self.rename_all_fields =
                    case(key, input, direction, errors)?.or(self.rename_all_fields);
            }
            ("bound", Direction::In) => {
                let literal = directed(key, input, direction, errors)?;
                let parser = Punctuated::<WherePredicate, Token![,]>::parse_terminated;
                self.bounds.extend(
                    literal.map(|it| it.parse_with(parser)).transpose()?.unwrap_or_default(),
                );
            }
            ("tag", _) => self.tag = Some(assigned(key, input, "\"type\"")?),
            ("content", _) => self.content = Some(assigned(key, input, "\"content\"")?),
            ("expecting", _) => self.expecting = Some(assigned(key, input, "\"a name\"")?),
            // With `Self`, serde derives inherent functions for hand-written impls to call.
            ("remote", _) if assigned::<LitStr>(key, input, "\"Type\"")?.value() == "Self" => {
                return Ok(());
            }
            ("skip", _)
            | ("skip_deserializing", Direction::In)
            | ("skip_serializing", Direction::Out) => {
                self.skip = bare(key, input).map(|()| true)?;
            }
            ("alias", Direction::In) => self.aliases.push(assigned(key, input, "\"name\"")?),
            ("default", Direction::In) if input.peek(Token![=]) => {
                self.default = Some(Fallback::Function(quoted(key, input)?));
            }
            ("default", Direction::In) => self.default = Some(Fallback::Trait),
            ("skip_serializing_if", Direction::Out) => self.skip_if = Some(quoted(key, input)?),
            ("with", _) => {
                let module: ExprPath = quoted(key, input)?;
                // The function is called only on input.
                self.with =
                    Some((key.clone(), parse_quote_spanned!(key.span()=> #module::deserialize)));
            }
            ("deserialize_with", Direction::In) | ("serialize_with", Direction::Out) => {
                self.with = Some((key.clone(), quoted(key, input)?));
            }
            ("deserialize_with" | "serialize_with", _) => {
                self.with_other_way = true;
                skip_value(input);
            }
            ("from", Direction::In) | ("into", Direction::Out) => {
                self.conversion = Some((Conversion::Infallible, quoted(key, input)?));
            }
            ("try_from", Direction::In) => {
                self.conversion = Some((Conversion::Fallible, quoted(key, input)?))
            }
            ("flatten" | "transparent" | "untagged" | "remote" | "getter", _)
            | (
                "other" | "deny_unknown_fields" | "variant_identifier" | "field_identifier",
                Direction::In,
            ) => {
                skip_value(input);
            }
            // The rest change nothing on the wire in this direction.
            _ => {
                skip_value(input);
                return Ok(());
            }
        }
        self.keys.push(key.clone());
        Ok(())
    }
}

fn skip_value(input: ParseStream<'_>) {
    while !input.peek(Token![,]) && input.parse::<TokenTree>().is_ok() {}
}

/// Rust code in a string, as serde takes it.
fn quoted<T: Parse>(key: &Ident, input: ParseStream<'_>) -> syn::Result<T> {
    assigned::<LitStr>(key, input, "\"path::to::item\"")?.parse()
}

/// `key = ".."`, or this direction's part of `key(serialize = "..", deserialize = "..")`.
fn directed(
    key: &Ident,
    input: ParseStream<'_>,
    direction: Direction,
    errors: &Errors,
) -> syn::Result<Option<LitStr>> {
    if input.peek(Token![=]) {
        return assigned(key, input, "\"name\"").map(Some);
    }
    let mut found = None;
    each_entry(&listed(key, input, "serialize = \"name\"")?, errors, &mut |side, input| {
        match (side.to_string().as_str(), assigned(side, input, "\"name\"")?, direction) {
            ("deserialize", value, Direction::In) | ("serialize", value, Direction::Out) => {
                found = Some(value)
            }
            ("deserialize" | "serialize", ..) => {}
            _ => return Err(syn::Error::new(side.span(), "expected `serialize` or `deserialize`")),
        }
        Ok(())
    });
    Ok(found)
}

fn case(
    key: &Ident,
    input: ParseStream<'_>,
    direction: Direction,
    errors: &Errors,
) -> syn::Result<Option<Case>> {
    let Some(literal) = directed(key, input, direction, errors)? else { return Ok(None) };
    let found = Case::ALL.iter().find(|(name, _)| *name == literal.value());
    found.map(|(_, case)| Some(*case)).ok_or_else(|| {
        let names = Case::ALL.map(|(name, _)| name).join(", ");
        syn::Error::new(literal.span(), format!("unknown case; use one of {names}"))
    })
}
