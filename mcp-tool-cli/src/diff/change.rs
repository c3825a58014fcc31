//! One change between two versions, and the words for it.

use serde::Serialize;
use serde_json::Value;

/// From the worst down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    Breaking,
    /// Neither shown to break nor proved harmless, so counted as breaking.
    Unclassed,
    Compatible,
    Text,
}

#[derive(Serialize)]
pub struct Change {
    pub tool: String,
    pub class: Class,
    /// No call fails, but behaviour or trust changes, so someone should look.
    pub flagged: bool,
    /// Where in the definition, or in the `arguments` or the `result`.
    pub path: String,
    pub message: String,
    /// Arguments that the old schema accepts and the new one rejects.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arguments: Option<Value>,
    /// A result that the new schema allows and the old one did not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<Value>,
}

impl Change {
    pub fn new(class: Class, path: &str, message: impl Into<String>) -> Self {
        let (path, message) = (path.to_owned(), message.into());
        Self {
            tool: String::new(),
            class,
            flagged: false,
            path,
            message,
            arguments: None,
            result: None,
        }
    }

    pub fn breaks(&self) -> bool {
        self.class <= Class::Unclassed
    }
}

/// What happened to something whose value is not worth quoting.
pub fn verb<T>(old: Option<T>, new: Option<T>) -> &'static str {
    match (old, new) {
        (None, _) => "added",
        (_, None) => "removed",
        _ => "changed",
    }
}

/// What happened to something, with its values.
pub fn transition(old: Option<String>, new: Option<String>) -> String {
    match (old, new) {
        (Some(old), Some(new)) => format!("changed from {old} to {new}"),
        (Some(old), None) => format!("removed (was {old})"),
        (None, new) => format!("added ({})", new.unwrap_or_default()),
    }
}
