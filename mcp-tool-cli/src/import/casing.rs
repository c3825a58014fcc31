//! Choosing the `rename_all` that leaves the fewest `rename`s to write.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use serde_derive_internals::attr::RenameRule;
use syn::ext::IdentExt;

use super::literal;

/// In order of preference, after having none.
const RULES: [&str; 7] = [
    "snake_case",
    "camelCase",
    "kebab-case",
    "SCREAMING_SNAKE_CASE",
    "PascalCase",
    "lowercase",
    "UPPERCASE",
];

#[derive(Clone, Copy)]
pub struct Casing {
    rule: Option<&'static str>,
    apply: fn(RenameRule, &str) -> String,
}

impl Casing {
    pub fn of_fields<'a>(keyed: impl Iterator<Item = (&'a Ident, &'a str)>) -> Self {
        Self::best(RenameRule::apply_to_field, &keyed.collect::<Vec<_>>())
    }

    pub fn of_variants<'a>(keyed: impl Iterator<Item = (&'a Ident, &'a str)>) -> Self {
        Self::best(RenameRule::apply_to_variant, &keyed.collect::<Vec<_>>())
    }

    fn best(apply: fn(RenameRule, &str) -> String, keyed: &[(&Ident, &str)]) -> Self {
        let misses =
            |casing: &Self| keyed.iter().filter(|(name, key)| !casing.gives(name, key)).count();
        let mut best = (Self { rule: None, apply }, usize::MAX);
        for casing in [None].into_iter().chain(RULES.map(Some)).map(|rule| Self { rule, apply }) {
            if best.1 > 0 && misses(&casing) < best.1 {
                best = (casing, misses(&casing));
            }
        }
        best.0
    }

    fn gives(self, name: &Ident, key: &str) -> bool {
        let rule = self.rule.and_then(|rule| RenameRule::from_str(rule).ok());
        (self.apply)(rule.unwrap_or(RenameRule::None), &name.unraw().to_string()) == key
    }

    /// `rename_all = ".."`, if there is a rule.
    pub fn argument(self) -> Option<TokenStream> {
        self.rule.map(|rule| quote!(rename_all = #rule))
    }

    /// `rename = ".."`, unless the rule turns `name` into `key`.
    pub fn rename(self, name: &Ident, key: &str) -> Option<TokenStream> {
        (!self.gives(name, key)).then(|| literal::text(key)).map(|key| quote!(rename = #key))
    }
}
