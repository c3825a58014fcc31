//! `#[schemars(..)]`. Each key is put into the words of `#[mcp(..)]`, is true already, or is refused.

mod entry;
mod extend;
mod overrides;
mod validators;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, LitStr, Type};

use self::entry::{Entry, entries_of};
pub(crate) use self::validators::ValidatorRules;
use super::{Mcp, Place, Rule};
use crate::errors::Errors;
use crate::model::Direction;

/// Adds to `mcp` what the item's `#[schemars(..)]` attributes say and it does not.
///
/// `ty` is the type of a field.
pub(crate) fn add_schemars(
    mcp: &mut Mcp,
    attributes: &[Attribute],
    ty: Option<&Type>,
    place: Place,
    direction: Direction,
    errors: &Errors,
) {
    let entries = entries_of(attributes, "schemars", errors);
    if !entries.is_empty() {
        Item { own: mcp.keys.clone(), mcp, attributes, ty, place, direction, errors }
            .read_all(entries);
    }
}

/// The type, variant or field whose attributes are being read.
struct Item<'a> {
    mcp: &'a mut Mcp,
    /// The keys of its own `#[mcp(..)]`, which win.
    own: Vec<Ident>,
    attributes: &'a [Attribute],
    ty: Option<&'a Type>,
    place: Place,
    direction: Direction,
    errors: &'a Errors,
}

impl Item<'_> {
    fn read_all(&mut self, entries: Vec<Entry>) {
        for entry in entries {
            self.read(&entry).unwrap_or_else(|error| self.errors.push(error));
        }
    }

    fn read(&mut self, entry: &Entry) -> syn::Result<()> {
        let name = entry.key.to_string();
        let has_wire = self.has_any(&["as", "schema", "schema_file"]);
        match name.as_str() {
            _ if entry.is_negated => self.serde_override(entry),
            "title" | "description" => self.text(entry, &name, entry.value()?),
            "example" => self.example(entry, entry.value()?),
            "range" | "length" => self.bounds(entry),
            "email" | "ipv4" | "ipv6" => self.set(entry, "format", quote!(= #name)),
            "url" => self.set(entry, "format", quote!(= "uri")),
            "ip" if self.has_any(&["format", "pattern"])
                || self.ty.to_token_stream().to_string().contains("IpAddr") =>
            {
                Ok(())
            }
            "ip" => {
                entry.refuse("JSON Schema has no format `ip`; make the type `std::net::IpAddr`")
            }
            "regex" | "pattern" | "contains" => self.pattern(entry),
            "inner" => self.inner(entry),
            "required" => {
                if self.place == Place::Field && !self.has_any(&["required", "nullable"]) {
                    self.mcp.required_without_default = true;
                    self.flag(entry, "never_null");
                }
                Ok(())
            }
            "extend" => self.extend(entry),
            "with" | "schema_with" | "transform" if has_wire => Ok(()),
            "with" => self.with(entry, entry.quoted()?),
            "schema_with" if self.has_any(&["values"]) => Ok(()),
            "schema_with" => self.schema_with(entry),
            "transform" => entry.refuse(
                "a schema is a const, so `transform` cannot run; remove it (no numeric `format`, \
                 `$schema` or `nullable` is written anyway), and give any rule in `#[mcp(..)]`",
            ),
            // These choose names and places in `$defs`, and how schemars' own impl is written.
            "inline" | "crate" | "bound" | "_unstable_ref_variants" => Ok(()),
            "rename" if matches!(self.place, Place::Tool | Place::Type) => Ok(()),
            _ => self.serde_override(entry),
        }
    }

    fn has_any(&self, names: &[&str]) -> bool {
        self.own.iter().any(|key| names.iter().any(|name| key == name))
    }

    /// Reads `name` and `rest` as if they stood in `#[mcp(..)]`, unless that has its own say.
    fn set(&mut self, entry: &Entry, name: &str, rest: TokenStream) -> syn::Result<()> {
        let is_overridden = match name {
            "min" | "exclusive_min" => self.has_any(&["min", "exclusive_min"]),
            "max" | "exclusive_max" => self.has_any(&["max", "exclusive_max"]),
            _ => self.has_any(&[name]),
        };
        if is_overridden {
            return Ok(());
        }
        let key = Ident::new(name, entry.key.span());
        let parser = |input: ParseStream<'_>| self.mcp.entry(&key, input, self.place, self.errors);
        parser.parse2(rest)
    }

    /// Has the `Shape` method of this name called.
    fn flag(&mut self, entry: &Entry, method: &str) {
        self.mcp.rules.push(Rule::Flag(Ident::new(method, entry.key.span())));
    }

    fn text(&mut self, entry: &Entry, name: &str, value: TokenStream) -> syn::Result<()> {
        let is_const = match syn::parse2(value.clone()) {
            Ok(syn::Expr::Macro(call)) => !call.mac.path.is_ident("format"),
            Ok(syn::Expr::Lit(_) | syn::Expr::Path(_) | syn::Expr::Group(_)) => true,
            _ => false,
        };
        if !is_const && !self.has_any(&[name]) {
            return entry.refuse(format!(
                "a schema is a const, so its {name} must be one; use a literal, a `const` or `concat!`"
            ));
        }
        let before = self.mcp.keys.len();
        self.set(entry, name, quote!(= #value))?;
        // Like a doc comment, it may stand where it is not published.
        self.mcp.keys.truncate(before);
        Ok(())
    }

    fn example(&mut self, entry: &Entry, value: TokenStream) -> syn::Result<()> {
        let value = match syn::parse2(value.clone()) {
            _ if self.has_any(&["example"]) => return Ok(()),
            // Schemars has `&"word"` written, to tell it from the name of a function.
            Ok(syn::Expr::Reference(reference)) => reference.expr.into_token_stream(),
            Ok(syn::Expr::Macro(call)) => match call.mac.path.segments.last() {
                Some(name) if name.ident == "json" => call.mac.tokens,
                Some(name) if name.ident == "vec" => {
                    let items = call.mac.tokens;
                    quote!([#items])
                }
                _ => value,
            },
            Ok(syn::Expr::Call(_) | syn::Expr::MethodCall(_) | syn::Expr::Struct(_)) => {
                return entry.refuse(
                    "a schema is a const, so an example cannot be computed; write the value out \
                     as JSON, as in `#[mcp(example = {\"name\": \"Ada\"})]`",
                );
            }
            _ => value,
        };
        self.set(entry, "example", quote!(= #value))
    }

    /// `range(..)` or `length(..)`.
    fn bounds(&mut self, entry: &Entry) -> syn::Result<()> {
        let before = self.mcp.rules.len();
        for bound in entry.nested()? {
            // A string holds an expression.
            let value = bound.quoted::<TokenStream>().or_else(|_| bound.value())?;
            let names: &[&str] = match bound.key.to_string().as_str() {
                "min" => &["min"],
                "max" => &["max"],
                "equal" => &["min", "max"],
                _ => return bound.refuse("expected `min`, `max` or `equal`"),
            };
            names.iter().try_for_each(|name| self.set(&bound, name, quote!(= #value)))?;
        }
        if self.mcp.rules.len() > before {
            self.mcp.rules.insert(before, Rule::Flag(entry.key.clone()));
        }
        Ok(())
    }

    /// `regex(pattern = "..")`, `pattern("..")`, or `contains` in either form.
    fn pattern(&mut self, entry: &Entry) -> syn::Result<()> {
        let value = match entry.nested().as_deref() {
            _ if self.has_any(&["pattern"]) => return Ok(()),
            Ok([inner]) if inner.key == "pattern" => inner.value()?,
            _ => entry.arguments()?,
        };
        let Ok(mut literal) = syn::parse2::<LitStr>(value) else {
            return entry.refuse(
                "a pattern is checked by the compiler, so it must be a string literal; \
                 write it out, here or in `#[mcp(pattern = \"..\")]`",
            );
        };
        if entry.key == "contains" {
            literal = LitStr::new(&escaped(&literal.value()), literal.span());
        }
        self.set(entry, "pattern", quote!(= #literal))
    }

    fn inner(&mut self, entry: &Entry) -> syn::Result<()> {
        let entries = entry.nested()?;
        let rules = &mut self.mcp.rules;
        let given = rules.iter().position(|rule| matches!(rule, Rule::Each(_)));
        let mut each = match given.map(|index| rules.remove(index)) {
            Some(Rule::Each(each)) => each,
            _ => Box::default(),
        };
        let own = each.keys.clone();
        Item { mcp: &mut each, own, ty: None, place: Place::Items, ..*self }.read_all(entries);
        self.mcp.rules.push(Rule::Each(each));
        Ok(())
    }

    fn with(&mut self, entry: &Entry, other: Type) -> syn::Result<()> {
        if self.place == Place::Variant {
            return entry.refuse("a variant has the shape of its fields; move this to a field");
        }
        // The field's own type is what is published anyway, unless serde code hides it.
        let is_hidden = self.serde_entries().iter().any(|it| {
            it.key == "with" || (it.key == "serialize_with" && self.direction == Direction::Out)
        });
        let forms = [quote!(#other), quote!(Option<#other>)].map(|form| spelled(&form));
        if !is_hidden && self.ty.is_some_and(|ty| forms.contains(&spelled(ty))) {
            return Ok(());
        }
        self.set(entry, "as", quote!(= #other))
    }

    /// Only `Type::json_schema` is known without running it.
    fn schema_with(&mut self, entry: &Entry) -> syn::Result<()> {
        let syn::ExprPath { qself, path, .. } = entry.quoted()?;
        let segments: Vec<_> = path.segments.iter().collect();
        match (qself, &segments[..]) {
            (None, [owner @ .., ty, function])
                if function.ident == "json_schema"
                    && ty.ident.to_string().starts_with(char::is_uppercase) =>
            {
                self.with(entry, syn::parse2(quote!(#(#owner::)* #ty))?)
            }
            _ => entry.refuse(
                "a schema is a const, so `schema_with` cannot run; say what the function says with \
                 `#[mcp(values = [..])]`, `#[mcp(as = Type)]` or `#[mcp(schema = \"..\")]`, \
                 or remove it to publish the schema of this type",
            ),
        }
    }
}

/// The tokens as text, however they were spaced.
fn spelled(tokens: impl ToTokens) -> String {
    tokens.into_token_stream().to_string().replace(' ', "")
}

/// A pattern that matches `text` itself.
fn escaped(text: &str) -> String {
    let mut pattern = String::new();
    for character in text.chars() {
        pattern.extend(r"\^$.*+?()[]{}|".contains(character).then_some('\\'));
        pattern.push(character);
    }
    pattern
}
