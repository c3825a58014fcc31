//! Building shapes: the calls that a derive's `const` is made of.
//!
//! A mistake is recorded as the shape's fault, never a panic, so that each field can report its own.

mod attributes;
mod fields;
mod schemars;
mod types;
mod validators;

pub use validators::ValidatorRule;
