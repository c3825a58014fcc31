//! What the checks look at, and what they find.

use serde_json::Value;

use super::rules::Rule;
use crate::pointer;
use crate::schema::Document;
use crate::tool::Side;

/// One fault, at one place in the source.
pub struct Finding<'a> {
    pub rule: &'static Rule,
    pub tool: Option<&'a str>,
    pub pointer: String,
    pub reason: String,
    pub fix: String,
}

/// Collects the findings, and knows which tool is being checked.
#[derive(Default)]
pub struct Findings<'a> {
    pub found: Vec<Finding<'a>>,
    pub tool: Option<&'a str>,
    /// The pointer to that tool.
    pub base: String,
}

impl Findings<'_> {
    /// Adds a finding at `pointer` inside the tool.
    pub fn add(
        &mut self,
        rule: &'static Rule,
        pointer: &str,
        reason: impl Into<String>,
        fix: impl Into<String>,
    ) {
        let pointer = format!("{}{pointer}", self.base);
        self.found.push(Finding {
            rule,
            tool: self.tool,
            pointer,
            reason: reason.into(),
            fix: fix.into(),
        });
    }
}

/// One of the schemas of the tool being checked.
pub struct Schema<'a> {
    pub document: &'a Document<'a>,
    pub side: Side,
}

impl Schema<'_> {
    /// The pointer from the tool to `subschema`.
    pub fn at(&self, subschema: &Value) -> String {
        format!("/{}{}", self.side.key(), self.document.pointer(subschema))
    }

    /// The pointer from the tool to a keyword of `subschema`.
    pub fn at_keyword(&self, subschema: &Value, keyword: &str) -> String {
        pointer::join(&self.at(subschema), keyword)
    }
}
