//! What probing finds.

use serde::Serialize;
use serde_json::Value;

use super::plan::Target;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    NotEnforced,
    BadResult,
    Crash,
    Timeout,
    /// Bad arguments got a JSON-RPC error, which hosts often keep from the model.
    ProtocolError,
}

#[derive(Serialize)]
pub struct Finding {
    pub kind: Kind,
    /// The rule that the call broke, unless it was valid.
    #[serde(flatten)]
    pub target: Option<Target>,
    /// What the server did.
    pub detail: String,
    pub arguments: Value,
    /// The call's `Mcp-Param-*` headers, if they were its fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub headers: Option<Vec<String>>,
}

/// Rules of which it cannot be told whether the server enforces them.
#[derive(Serialize)]
pub struct Doubt {
    pub reason: String,
    /// The call that failed, if one was made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arguments: Option<Value>,
    pub rules: Vec<Target>,
}

#[derive(Default, Serialize)]
pub struct ToolReport {
    pub name: String,
    pub calls: usize,
    /// How many rules the server was seen to enforce.
    pub enforced: usize,
    pub findings: Vec<Finding>,
    pub cannot_tell: Vec<Doubt>,
    pub untried: Vec<Target>,
}

impl ToolReport {
    /// The report on a tool that was not called.
    pub fn uncalled(name: &str, reason: String) -> Self {
        let doubt = Doubt { reason, arguments: None, rules: Vec::new() };
        Self { name: name.to_owned(), cannot_tell: vec![doubt], ..Self::default() }
    }

    /// Adds `rule` to the doubt with this reason and call.
    pub fn doubt(&mut self, reason: String, arguments: Option<&Value>, rule: Option<&Target>) {
        let is_same = |it: &Doubt| it.reason == reason && it.arguments.as_ref() == arguments;
        let doubt = match self.cannot_tell.iter().position(is_same) {
            Some(index) => &mut self.cannot_tell[index],
            None => self.cannot_tell.push_mut(Doubt {
                reason,
                arguments: arguments.cloned(),
                rules: Vec::new(),
            }),
        };
        doubt.rules.extend(rule.cloned());
    }
}
