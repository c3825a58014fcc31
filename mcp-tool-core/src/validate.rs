//! Calling a `validate` function on a value, or on what the value holds.

use std::borrow::Borrow;

/// A value and its `validate` function.
pub struct Validation<T, F>(pub T, pub F);

impl<T, E, F: FnOnce(&T) -> Result<(), E>> Validation<T, F> {
    /// Runs a function that takes the value as it is. For any other, [`RunWithin`] answers.
    pub fn run(self) -> Result<T, E> {
        (self.1)(&self.0).map(|()| self.0)
    }
}

/// Runs a `validate` function on what the value holds or borrows as.
pub trait RunWithin<T, F> {
    /// Gives the value back if it passes, or if it is `None`.
    fn run<A: ?Sized, Via, E>(self) -> Result<T, E>
    where
        F: FnOnce(&A) -> Result<(), E>,
        T: Reaches<A, Via>;
}

impl<T, F> RunWithin<T, F> for Validation<T, F> {
    fn run<A: ?Sized, Via, E>(self) -> Result<T, E>
    where
        F: FnOnce(&A) -> Result<(), E>,
        T: Reaches<A, Via>,
    {
        self.0.reach().map_or(Ok(()), self.1).map(|()| self.0)
    }
}

/// Lets `validate` take `&str` for a `String` or an `Option<String>`. `Via` is inferred.
#[diagnostic::on_unimplemented(
    message = "this `validate` function takes `&{A}`, but the value is a `{Self}`",
    label = "write it as `fn(&T) -> Result<(), E>`, where `T` is the field's or the type's own type"
)]
pub trait Reaches<A: ?Sized, Via> {
    /// `None` where there is nothing to validate.
    fn reach(&self) -> Option<&A>;
}

impl<A: ?Sized, T: Borrow<A>> Reaches<A, ()> for T {
    fn reach(&self) -> Option<&A> {
        Some(self.borrow())
    }
}

impl<A: ?Sized, Via, T: Reaches<A, Via>> Reaches<A, Option<Via>> for Option<T> {
    fn reach(&self) -> Option<&A> {
        self.as_ref()?.reach()
    }
}
