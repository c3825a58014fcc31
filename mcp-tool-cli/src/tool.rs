//! One tool definition, read as it was sent: any part of it may be missing or malformed.

use anyhow::{Context, Result, anyhow};
use jsonschema::Validator;
use serde_json::Value;

use crate::schema::{Document, message, validator_options};
use crate::text::quoted;

/// The definition of one tool.
#[derive(Clone, Copy)]
pub struct Tool<'a>(pub &'a Value);

/// Which of a tool's two schemas is meant.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Input,
    Output,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Input, Side::Output];

    /// The schema's key in a definition.
    pub fn key(self) -> &'static str {
        match self {
            Side::Input => "inputSchema",
            Side::Output => "outputSchema",
        }
    }
}

/// One of the protocol's hints about a tool's behaviour.
pub struct Hint {
    /// Its key in `annotations`.
    pub key: &'static str,
    /// Its name in `#[mcp(..)]`.
    pub attribute: &'static str,
    /// What clients assume when it is absent, which is always the cautious reading.
    pub assumed: bool,
    /// How to say that it is false, and that it is true.
    pub labels: [&'static str; 2],
}

#[rustfmt::skip]
pub const HINTS: [Hint; 4] = [
    Hint { key: "readOnlyHint", attribute: "read_only", assumed: false, labels: ["writes", "read-only"] },
    Hint { key: "destructiveHint", attribute: "destructive", assumed: true, labels: ["not destructive", "destructive"] },
    Hint { key: "idempotentHint", attribute: "idempotent", assumed: false, labels: ["not idempotent", "idempotent"] },
    Hint { key: "openWorldHint", attribute: "open_world", assumed: true, labels: ["closed world", "open world"] },
];

impl<'a> Tool<'a> {
    /// The name, or nothing where there is none.
    pub fn name(self) -> &'a str {
        self.0["name"].as_str().unwrap_or_default()
    }

    /// The name to show to people, from either place that the protocol has for it.
    pub fn title(self) -> Option<&'a str> {
        self.0["title"].as_str().or(self.0["annotations"]["title"].as_str())
    }

    /// The description, unless it is blank.
    pub fn description(self) -> Option<&'a str> {
        self.0["description"].as_str().filter(|text| !text.trim().is_empty())
    }

    pub fn hint(self, hint: &Hint) -> Option<bool> {
        self.0["annotations"][hint.key].as_bool()
    }

    /// Whether `hint` has no meaning, as two of them have none on a read-only tool.
    pub fn is_moot(self, hint: &Hint) -> bool {
        matches!(hint.key, "destructiveHint" | "idempotentHint")
            && self.0["annotations"]["readOnlyHint"] == true
    }

    pub fn schema(self, side: Side) -> Option<&'a Value> {
        self.0.get(side.key()).filter(|schema| !schema.is_null())
    }

    /// A schema with its references resolved. Fails when it is past the limits.
    pub fn document(self, side: Side) -> Result<Option<Document<'a>>> {
        let document = self.schema(side).map(Document::new).transpose();
        document.with_context(|| format!("cannot read {}", self.describe(side)))
    }

    /// A validator for one of the schemas, which checks formats only if its dialect does.
    pub fn validator(self, side: Side) -> Result<Option<Validator>> {
        let compile = |document: Document| {
            let unusable =
                |error| anyhow!("{} is unusable: {}", self.describe(side), message(&error));
            validator_options().build(document.root).map_err(unusable)
        };
        self.document(side)?.map(compile).transpose()
    }

    /// Names one of the schemas in a message.
    pub fn describe(self, side: Side) -> String {
        format!("the {} of {}", side.key(), quoted(self.name()))
    }
}
