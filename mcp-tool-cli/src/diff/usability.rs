//! Whether clients still take a tool at all.

use std::collections::HashSet;

use anyhow::Result;

use super::change::{Change, Class};
use crate::lint;
use crate::tool::Tool;

/// The reasons for which clients may drop some tools.
pub struct Errors(HashSet<String>);

impl Errors {
    pub fn of<'a>(tools: impl IntoIterator<Item = Tool<'a>>) -> Result<Self> {
        let mut reasons = HashSet::new();
        for tool in tools {
            reasons.extend(lint::errors(tool)?.into_iter().map(|error| error.reason));
        }
        Ok(Self(reasons))
    }
}

/// The errors in `new` that are not among the `known` ones, which clients already put up with.
pub fn new_errors(new: Tool, known: &Errors) -> Result<Vec<Change>> {
    let errors = lint::errors(new)?.into_iter().filter(|error| !known.0.contains(&error.reason));
    let changes = errors.map(|error| {
        let message = format!("clients may drop the tool, or the whole list: {}", error.reason);
        Change::new(Class::Breaking, &error.pointer, message)
    });
    Ok(changes.collect())
}
