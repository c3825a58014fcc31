//! A generated tool with its type erased. Only this file is compiled once for each.

use std::fmt::Debug;

use mcp_tool::__private::without_fast_path;
use mcp_tool::{Contract, InvalidArguments, InvalidOutput, McpTool, Mode};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub struct Tool {
    pub input_schema: &'static str,
    pub output_schema: Option<&'static str>,
    /// Makes one call, given as text and as a value, through every entry point.
    pub call: fn(&str, &Value) -> Vec<(&'static str, Outcome)>,
    /// The `Debug` text of what serde reads.
    pub serde: fn(&Value) -> serde_json::Result<String>,
    /// Left out of an optimised build, where compiling each reader again takes minutes.
    pub narrow: Option<Narrow>,
}

/// Gives `None` if the rule cannot stand at the path.
pub type Narrow = fn(&str, &Rule, Mode) -> Option<Narrowed>;

#[derive(Debug)]
pub enum Rule {
    Min(i32),
    Max(i32),
    Values(Vec<String>),
}

pub struct Narrowed {
    pub definition: String,
    /// Makes one call through the three entry points.
    pub call: Box<Call>,
}

type Call = dyn Fn(&Value) -> [Outcome; 3];

pub type Outcome = Result<Box<dyn Arguments>, InvalidArguments>;

/// Every tool returns its own arguments.
pub trait Arguments: Debug {
    fn written(&self) -> serde_json::Result<String>;
    fn result(&self) -> Result<Value, InvalidOutput>;
}

impl<T: McpTool<Output = T> + Debug + Serialize> Arguments for T {
    fn written(&self) -> serde_json::Result<String> {
        serde_json::to_string(self)
    }

    fn result(&self) -> Result<Value, InvalidOutput> {
        T::result(self)
    }
}

impl Tool {
    /// `Twin` is `T` itself, or a copy of it that has a `Deserialize`.
    pub const fn of<T: McpTool + Arguments + 'static, Twin: DeserializeOwned + Debug>() -> Self {
        Self {
            input_schema: T::INPUT_SCHEMA,
            output_schema: T::OUTPUT_SCHEMA,
            call: entry_points::<T>,
            serde: |value| Twin::deserialize(value).map(|read| format!("{read:?}")),
            narrow: if cfg!(debug_assertions) { Some(narrow::<T>) } else { None },
        }
    }
}

fn entry_points<T: McpTool + Arguments + 'static>(
    text: &str,
    value: &Value,
) -> Vec<(&'static str, Outcome)> {
    let erased = |arguments: T| Box::new(arguments) as Box<dyn Arguments>;
    vec![
        ("from_json", T::from_json(text).map(erased)),
        ("from_value", T::from_value(value).map(erased)),
        ("from_owned", T::from_owned(value.clone()).map(erased)),
        ("from_json without the fast path", without_fast_path::from_json(text).map(erased)),
    ]
}

fn narrow<T: McpTool + Arguments + 'static>(
    path: &str,
    rule: &Rule,
    mode: Mode,
) -> Option<Narrowed> {
    let builder = Contract::<T>::builder().mode(mode);
    let contract = match rule {
        Rule::Min(bound) => builder.min(path, *bound),
        Rule::Max(bound) => builder.max(path, *bound),
        Rule::Values(values) => builder.values(path, values),
    };
    let contract = contract.build().ok()?;
    let definition = contract.definition().to_owned();
    let call = move |call: &Value| {
        [
            contract.from_json(&call.to_string()),
            contract.from_value(call),
            contract.from_owned(call.clone()),
        ]
        .map(|outcome| outcome.map(|it| Box::new(it) as Box<dyn Arguments>))
    };
    Some(Narrowed { definition, call: Box::new(call) })
}
