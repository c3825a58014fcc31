//! A tool, narrowed by what only the running server knows.
//!
//! A contract is a changed copy of the tool's shape. The one renderer publishes it and the same
//! decoders enforce it, so its rules work, and are worded, just as constant ones.

mod arena;
mod edit;
mod narrow;
mod path;
mod terms;

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use edit::Edit;
use serde_json::Value;
pub use terms::InvalidContract;
use terms::{Draft, Terms};

use crate::decode::{Mode, Root, Tolerance};
use crate::entry::Entry;
use crate::number::Num;
use crate::report::InvalidArguments;
use crate::tool::McpTool;

/// The tool `T`, fitted to a server's settings. What it publishes, it enforces. Cloning is cheap.
pub struct Contract<T> {
    terms: Arc<Terms>,
    tool: PhantomData<fn() -> T>,
}

#[allow(clippy::wrong_self_convention, reason = "they are named after the methods of `McpTool`")]
impl<T: McpTool> Contract<T> {
    /// Starts from the tool as its type declares it.
    pub fn builder() -> ContractBuilder<T> {
        ContractBuilder { draft: Draft::default(), tool: PhantomData }
    }

    /// The name that clients call the tool by.
    pub fn name(&self) -> &str {
        &self.terms.name
    }

    /// The whole `Tool` object, as minified JSON. It lists serde's defaults too.
    pub fn definition(&self) -> &str {
        &self.terms.definition
    }

    /// Like [`McpTool::from_json`], under this contract.
    ///
    /// # Errors
    ///
    /// Lists every problem, in words that a model can act on.
    #[inline]
    pub fn from_json(&self, arguments: &str) -> Result<T, InvalidArguments> {
        Entry::<T, true>::text(&self.terms.root(Tolerance::NONE), arguments)
    }

    /// Like [`McpTool::from_value`], under this contract.
    ///
    /// # Errors
    ///
    /// Lists every problem, in words that a model can act on.
    #[inline]
    pub fn from_value(&self, arguments: &Value) -> Result<T, InvalidArguments> {
        Entry::<T, true>::lent(&self.terms.root(Tolerance::NONE), arguments)
    }

    /// Like [`McpTool::from_owned`], under this contract.
    ///
    /// # Errors
    ///
    /// Lists every problem, in words that a model can act on.
    #[inline]
    pub fn from_owned(&self, arguments: Value) -> Result<T, InvalidArguments> {
        self.read_call(arguments, Tolerance::NONE)
    }

    /// For an adapter, whose server may forgive more.
    #[doc(hidden)]
    #[inline]
    pub fn read_call(&self, arguments: Value, server: &Tolerance) -> Result<T, InvalidArguments> {
        Entry::<T, true>::owned(&self.terms.root(server), arguments)
    }
}

impl<T> Clone for Contract<T> {
    fn clone(&self) -> Self {
        Self { terms: self.terms.clone(), tool: PhantomData }
    }
}

impl<T> fmt::Debug for Contract<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Contract").field("name", &self.terms.name).finish_non_exhaustive()
    }
}

/// Collects the terms of a [`Contract`]. Nothing is checked until [`build`](Self::build).
///
/// A `path` is spelled as in errors: `source.database`, `point[0]` or `"odd key"`. `[]` stands for
/// every item of an array or every value of a map, as in `filters[].year`.
#[must_use]
pub struct ContractBuilder<T> {
    draft: Draft,
    tool: PhantomData<fn() -> T>,
}

impl<T: McpTool> ContractBuilder<T> {
    /// Renames the tool, so that one type can back several.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.draft.name = Some(name.into());
        self
    }

    /// Replaces the tool's name for people.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.draft.title = Some(title.into());
        self
    }

    /// Replaces the tool's description.
    pub fn description(mut self, description: impl Into<String>) -> Self {
        self.draft.description = Some(description.into());
        self
    }

    /// Replaces the description of one argument.
    pub fn describe(self, path: &str, description: impl Into<String>) -> Self {
        self.edit(path, Edit::Describe(description.into()))
    }

    /// Allows only these values for a string, or only these variants of a unit enum.
    pub fn values(self, path: &str, values: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.edit(path, Edit::Values(owned(values)))
    }

    /// Raises the least number, or the least length of a string, an array or a map.
    ///
    /// `bound` is any of Rust's floats, or an integer of up to 64 bits.
    pub fn min(self, path: &str, bound: impl Into<Num>) -> Self {
        self.edit(path, Edit::Min(bound.into()))
    }

    /// Lowers the greatest number or length, as [`min`](Self::min) raises the least.
    pub fn max(self, path: &str, bound: impl Into<Num>) -> Self {
        self.edit(path, Edit::Max(bound.into()))
    }

    /// Sets the default of an argument that may be left out.
    pub fn default(self, path: &str, value: impl Into<Value>) -> Self {
        self.edit(path, Edit::Default(value.into()))
    }

    /// Sets what a call is forgiven, whatever the type or the server says.
    pub fn mode(mut self, mode: Mode) -> Self {
        self.draft.tolerance.mode = Some(mode);
        self
    }

    /// Drops these top-level keys, which a host adds to calls, unless the tool declares them.
    pub fn drop_keys(mut self, keys: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.draft.tolerance.dropped_keys.extend(owned(keys));
        self
    }

    fn edit(mut self, path: &str, edit: Edit) -> Self {
        self.draft.edits.push((path.to_owned(), edit));
        self
    }

    /// Checks the terms against the type, and renders the definition.
    ///
    /// # Errors
    ///
    /// Refuses a bad name, an unknown path, an empty list, a rule that would widen the type's schema
    /// or does not fit the type, a default that no longer fits, and a definition over 512 KiB.
    pub fn build(self) -> Result<Contract<T>, InvalidContract> {
        // Naming the definition raises the compile errors of a generic tool.
        let _ = T::DEFINITION;
        let tool = Root::new(T::NAME, const { &T::INPUT_SHAPE }, T::MODE);
        let terms = Terms::new(self.draft, &tool, T::DETAILS)?;
        Ok(Contract { terms: Arc::new(terms), tool: PhantomData })
    }
}

impl<T> Clone for ContractBuilder<T> {
    fn clone(&self) -> Self {
        Self { draft: self.draft.clone(), tool: PhantomData }
    }
}

impl<T> fmt::Debug for ContractBuilder<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ContractBuilder").field(&self.draft).finish()
    }
}

fn owned(texts: impl IntoIterator<Item: AsRef<str>>) -> Vec<String> {
    texts.into_iter().map(|text| text.as_ref().to_owned()).collect()
}
