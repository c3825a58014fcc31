//! The keys of `#[validate(..)]` and `#[garde(..)]` that schemars publishes.
//!
//! Nothing here is an error. These attributes belong to another derive, so what cannot be read as a
//! constant rule is left to that.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{Attribute, Expr, GenericArgument, Lit, LitStr, PathArguments, Type, UnOp};

use super::entry::{Entry, entries_of};
use super::escaped;
use crate::attr::value::Number;
use crate::attr::{Mcp, Rule};
use crate::errors::Errors;
use crate::pattern::Pattern;
use crate::tokens::{is_named, ungrouped};

const NUMBERS: [&str; 14] = [
    "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize", "f32",
    "f64",
];

/// What a validator asks of a value, where no attribute of ours or of schemars has its own say.
#[derive(Default)]
pub(crate) struct ValidatorRules {
    /// Each is a variant of core's `ValidatorRule`, without its path.
    pub(crate) own: Vec<TokenStream>,
    pub(crate) of_items: Option<Box<Self>>,
    pub(crate) is_required: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Crate {
    Validator,
    Garde,
}

/// The value that a list of keys is about.
#[derive(Clone, Copy)]
struct Subject<'a> {
    /// Its other attributes, which win.
    mcp: Option<&'a Mcp>,
    /// Its type, as far as the tokens tell.
    ty: Option<&'a Type>,
}

impl ValidatorRules {
    /// Reads the attributes of a field of type `ty`.
    pub(crate) fn new(attributes: &[Attribute], ty: &Type, mcp: &Mcp) -> Self {
        let mut rules = Self::default();
        for (name, owner) in [("validate", Crate::Validator), ("garde", Crate::Garde)] {
            let entries = entries_of(attributes, name, &Errors::default());
            // These rules are about the Rust value, which a wire shape or an adapter hides.
            if mcp.wire.is_none() && !entries.iter().any(|entry| entry.key == "adapt") {
                rules.read(&entries, owner, Subject { mcp: Some(mcp), ty: Some(ty) });
            }
        }
        rules
    }

    fn read(&mut self, entries: &[Entry], owner: Crate, subject: Subject<'_>) {
        for entry in entries {
            match (entry.key.to_string().as_str(), owner) {
                ("range" | "length", _) => self.bounds(entry, subject),
                (name @ ("email" | "url" | "ipv4" | "ipv6"), _) if !subject.has(&["format"]) => {
                    let name = format_ident!("{}", name.replace("url", "uri").to_uppercase());
                    self.own.push(quote!(Format(__mcp::Format::#name)));
                }
                ("contains", _) | ("pattern", Crate::Garde) if !subject.has(&["pattern"]) => {
                    self.own.extend(pattern(entry, owner).map(|it| quote!(Pattern(#it))));
                }
                ("required", _) if !subject.has(&["required", "nullable", "hidden"]) => {
                    self.is_required = true;
                    self.own.push(quote!(NeverNull));
                }
                ("inner", Crate::Garde) => self.inner(&entry.nested().unwrap_or_default(), subject),
                _ => {}
            }
        }
    }

    fn bounds(&mut self, entry: &Entry, subject: Subject<'_>) {
        let (keys, is_length) = (entry.nested().unwrap_or_default(), entry.key == "length");
        let counts = |unit: &str| keys.iter().any(|it| it.key == unit);
        // A schema counts characters, so a length in another unit limits it on one side only.
        let takes_min = !counts("bytes") && !counts("utf16");
        let takes_max = !counts("graphemes");
        let sides = [
            ("min", "Min", takes_min && !subject.has(&["min", "exclusive_min"])),
            ("max", "Max", takes_max && !subject.has(&["max", "exclusive_max"])),
        ];
        // The range of any other type may name a constant that is no number, such as a date.
        let may_name = is_length || subject.is_number();
        for (side, variant, _) in sides.into_iter().filter(|(.., is_open)| *is_open) {
            let variant = format_ident!("{variant}{}", if is_length { "Length" } else { "" });
            let given = keys.iter().find(|it| it.key == side || it.key == "equal");
            let value = given.and_then(|it| number(it, may_name));
            // Outside a block of its own, a static or a division would keep the shape from being `'static`.
            self.own.extend(value.map(|value| quote!(#variant(const { #value }))));
        }
    }

    /// Garde looks inside an `Option` with `inner` too, where a schema has only the one value.
    fn inner(&mut self, entries: &[Entry], subject: Subject<'_>) {
        let ty = subject.ty.and_then(content);
        if subject.ty.is_some_and(|ty| is_named(ty, "Option")) {
            return self.read(entries, Crate::Garde, Subject { ty, ..subject });
        }
        let mcp = subject.mcp.into_iter().flat_map(|mcp| &mcp.rules).find_map(|rule| match rule {
            Rule::Each(each) => Some(&**each),
            _ => None,
        });
        self.of_items.get_or_insert_default().read(entries, Crate::Garde, Subject { mcp, ty });
    }
}

impl Subject<'_> {
    fn has(self, names: &[&str]) -> bool {
        self.mcp.is_some_and(|mcp| names.iter().any(|name| mcp.key(name).is_some()))
    }

    fn is_number(self) -> bool {
        self.ty.is_some_and(|ty| match is_named(ty, "Option") {
            true => Self { ty: content(ty), ..self }.is_number(),
            false => NUMBERS.iter().any(|name| is_named(ty, name)),
        })
    }
}

/// The type that a container holds.
fn content(ty: &Type) -> Option<&Type> {
    match ty {
        Type::Group(group) => content(&group.elem),
        Type::Array(array) => Some(&array.elem),
        Type::Path(path) => match &path.path.segments.last()?.arguments {
            PathArguments::AngleBracketed(given) => match given.args.first()? {
                GenericArgument::Type(ty) => Some(ty),
                _ => None,
            },
            _ => None,
        },
        _ => None,
    }
}

/// The value of `min = ..` or its like, if it is constant. A string holds an expression.
fn number(bound: &Entry, may_name: bool) -> Option<Number> {
    let expr: Expr = bound.quoted().or_else(|_| syn::parse2(bound.value()?)).ok()?;
    is_constant(&expr, may_name).then(|| syn::parse2(expr.into_token_stream()).ok())?
}

/// A macro cannot look a name up. One in capitals is a constant, and any other may be garde's context.
fn is_constant(expr: &Expr, may_name: bool) -> bool {
    let holds = |part: &Expr| is_constant(part, may_name);
    match ungrouped(expr) {
        Expr::Lit(literal) => matches!(literal.lit, Lit::Int(_) | Lit::Float(_)),
        Expr::Path(path) => {
            let name = path.path.segments.last().map(|last| last.ident.to_string());
            may_name && name.is_some_and(|name| !name.contains(char::is_lowercase))
        }
        Expr::Paren(inner) => holds(&inner.expr),
        Expr::Cast(cast) => holds(&cast.expr),
        Expr::Unary(unary) => matches!(unary.op, UnOp::Neg(_)) && holds(&unary.expr),
        Expr::Binary(both) => holds(&both.left) && holds(&both.right),
        _ => false,
    }
}

/// `pattern("..")` or `contains`, if it has a literal that every client reads alike.
fn pattern(entry: &Entry, owner: Crate) -> Option<Pattern> {
    let value = match owner {
        Crate::Validator => entry.nested().ok()?.iter().find(|it| it.key == "pattern")?.value(),
        Crate::Garde => entry.arguments(),
    };
    let mut literal: LitStr = syn::parse2(value.ok()?).ok()?;
    if entry.key == "contains" {
        literal = LitStr::new(&escaped(&literal.value()), literal.span());
    }
    Pattern::new(&literal).ok()
}
