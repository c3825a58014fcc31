//! The outcome of trying to say a schema with attributes.

/// Why the attributes cannot say what a schema says.
pub struct Inexpressible(pub String);

pub type Attempt<T> = Result<T, Inexpressible>;

pub fn refuse<T>(reason: impl Into<String>) -> Attempt<T> {
    Err(Inexpressible(reason.into()))
}
