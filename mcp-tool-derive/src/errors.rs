use std::cell::RefCell;
use std::fmt::Display;

use proc_macro2::TokenStream;
use quote::ToTokens;

/// Collects mistakes, so that one compile shows them all.
#[derive(Default)]
pub(crate) struct Errors(RefCell<Vec<syn::Error>>);

impl Errors {
    pub(crate) fn at(&self, tokens: impl ToTokens, message: impl Display) {
        self.push(syn::Error::new_spanned(tokens, message));
    }

    pub(crate) fn push(&self, error: syn::Error) {
        self.0.borrow_mut().push(error);
    }

    /// Runs `step`, and says whether it found a mistake.
    pub(crate) fn watch<T>(&self, step: impl FnOnce() -> T) -> (T, bool) {
        let before = self.0.borrow().len();
        let value = step();
        (value, self.0.borrow().len() > before)
    }

    pub(crate) fn into_tokens(self) -> TokenStream {
        self.0.into_inner().into_iter().map(syn::Error::into_compile_error).collect()
    }
}

/// The candidate that `wrong` is most likely a slip for.
pub(crate) fn nearest<'a>(
    wrong: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let bare = |name: &str| name.to_lowercase().replace(['_', '-'], "");
    let wrong = bare(wrong);
    let scored = names.into_iter().map(|name| (strsim::osa_distance(&wrong, &bare(name)), name));
    scored.min().filter(|(distance, _)| *distance <= wrong.len() / 3).map(|(_, name)| name)
}
