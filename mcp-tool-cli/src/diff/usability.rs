//! What `lint` finds in the new version that matters to a release.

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

/// Text in `new` that a reviewer cannot see, unless `old` had the same.
pub fn new_hidden_text(old: Option<Tool>, new: Tool) -> Vec<Change> {
    let known: HashSet<_> =
        old.into_iter().flat_map(lint::hidden_text).map(|it| (it.pointer, it.reason)).collect();
    let found = lint::hidden_text(new).into_iter().map(|it| (it.pointer, it.reason));
    let flag = |(pointer, reason): (String, String)| Change {
        flagged: true,
        ..Change::new(Class::Compatible, &pointer, reason)
    };
    found.filter(|it| !known.contains(it)).map(flag).collect()
}
