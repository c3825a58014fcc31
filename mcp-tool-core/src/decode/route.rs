//! The ways to read a value. A type's reader is compiled once for each that a program uses, and
//! holds no code for the others.

use std::marker::PhantomData;

use serde_json::Value;

use super::fast::Source;

/// Which decoder an [`Input`](super::Input) leads to.
pub trait Route {
    /// What the fast path reads.
    type Source: Source;
    /// The route of the values inside this one.
    type Inner: Route<Source = Self::Source, Inner = Self::Inner>;

    /// Whether it is the fast path, and not the reference decoder.
    const IS_FAST: bool = true;
    /// Whether the value is owned, and has yet to be checked.
    const MUST_CHECK: bool = false;
    /// Whether rules must be looked up, since they may be narrower than the types' own.
    const HAS_CONTRACT: bool = false;
}

/// The fast path over text, a `&Value`, or a `Value` that has been checked.
pub(crate) struct Fast<S, const HAS_CONTRACT: bool>(PhantomData<S>);

impl<S: Source, const HAS_CONTRACT: bool> Route for Fast<S, HAS_CONTRACT> {
    type Source = S;
    type Inner = Self;

    const HAS_CONTRACT: bool = HAS_CONTRACT;
}

/// The fast path over an owned call that is a struct, which checks its members as it finds them.
pub(crate) struct CheckThenMove<const HAS_CONTRACT: bool>;

impl<const HAS_CONTRACT: bool> Route for CheckThenMove<HAS_CONTRACT> {
    type Source = Value;
    type Inner = Fast<Value, HAS_CONTRACT>;

    const MUST_CHECK: bool = true;
    const HAS_CONTRACT: bool = HAS_CONTRACT;
}

/// The reference decoder, whatever form the call came in.
pub(crate) struct Reference;

impl Route for Reference {
    /// Never read.
    type Source = Value;
    type Inner = Self;

    const IS_FAST: bool = false;
}
