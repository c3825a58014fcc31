//! The calls that every contender decodes.
//!
//! Each type states the same rules to mcp-tool and to garde, whose attributes schemars reads too.

pub mod collections;
pub mod flatten;
pub mod optional;
pub mod output;
pub mod plain;
pub mod text;
pub mod tree;
pub mod unions;
pub mod words;

use garde::Validate;
use mcp_tool::McpTool;
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::precompiled::Precompiled;

/// What all the contenders together need of a tool's arguments.
pub trait Call:
    McpTool
    + DeserializeOwned
    + Serialize
    + Validate<Context = ()>
    + JsonSchema
    + Precompiled
    + PartialEq
    + 'static
{
}

impl<T> Call for T where
    T: McpTool
        + DeserializeOwned
        + Serialize
        + Validate<Context = ()>
        + JsonSchema
        + Precompiled
        + PartialEq
        + 'static
{
}

pub struct Workload<T> {
    pub name: &'static str,
    pub expected: T,
    /// Minified and in declaration order, unless reordered.
    pub text: String,
    /// Pointers, and values to put there that break a rule but still fit the Rust type.
    pub faults: Vec<(&'static str, Value)>,
}

impl<T: Call> Workload<T> {
    fn new(name: &'static str, expected: T, faults: &[(&'static str, Value)]) -> Self {
        let text = serde_json::to_string(&expected).expect("a workload serializes");
        Self { name, expected, text, faults: faults.to_vec() }
    }

    /// Indented, with sorted keys, as some clients send it. A `type` tag then comes late.
    fn reordered(self) -> Self {
        Self { text: format!("{:#}", self.value()), ..self }
    }

    pub fn value(&self) -> Value {
        serde_json::from_str(&self.text).expect("a workload is JSON")
    }

    pub fn spoiled(&self, faults: &[(&str, Value)]) -> Value {
        let mut call = self.value();
        for (pointer, bad) in faults {
            *call.pointer_mut(pointer).expect("a fault replaces a value") = bad.clone();
        }
        call
    }

    /// The call with all its faults, minified and in declaration order.
    pub fn spoiled_text(&self) -> String {
        let call = T::deserialize(self.spoiled(&self.faults)).expect("faults fit the Rust type");
        serde_json::to_string(&call).expect("a workload serializes")
    }

    /// One bad call for each fault.
    pub fn bad_calls(&self) -> impl Iterator<Item = Value> {
        self.faults.chunks(1).map(|fault| self.spoiled(fault))
    }
}

pub trait Visitor {
    fn visit<T: Call>(&mut self, workload: Workload<T>);
}

pub fn visit_all(visitor: &mut impl Visitor) {
    let faults = [("/query", json!("")), ("/limit", json!(500)), ("/offset", json!(20_000))];
    visitor.visit(Workload::new("S", plain::search(), &faults));

    let faults = [
        ("/repository", json!("not a name")),
        ("/labels", json!(["bug", "bug"])),
        ("/location/line", json!(0)),
    ];
    visitor.visit(Workload::new("M", plain::create_issue(), &faults));
    visitor.visit(Workload::new("M-reordered", plain::create_issue(), &faults[..1]).reordered());

    let faults = [
        ("/items/10/sku", json!("")),
        ("/items/500/quantity", json!(0)),
        ("/items/990/price", json!(-1.5)),
    ];
    visitor.visit(Workload::new("L", plain::place_order(1000), &faults));

    visitor.visit(Workload::new("T", text::write_file(200_000), &[("/content", json!(""))]));

    visitor.visit(Workload::new(
        "optional",
        optional::list_commits(),
        &[("/repository", json!(""))],
    ));

    let faults = [("/actions/0/selector", json!(""))];
    visitor.visit(Workload::new("tagged-small", unions::drive_browser(3), &faults));
    visitor.visit(Workload::new("tagged-large", unions::drive_browser(1000), &faults));
    visitor
        .visit(Workload::new("tagged-reordered", unions::drive_browser(20), &faults).reordered());

    let faults = [("/cells/0", json!(""))];
    visitor.visit(Workload::new("untagged-small", unions::append_cells(5), &faults));
    visitor.visit(Workload::new("untagged-large", unions::append_cells(2000), &faults));

    let faults = [("/hosts/0/address", json!("10.0.0.256"))];
    visitor.visit(Workload::new("flatten-small", flatten::add_hosts(1), &faults));
    visitor.visit(Workload::new("flatten-large", flatten::add_hosts(500), &faults));

    let faults = [("/quotas", json!({"cpu": 0}))];
    visitor.visit(Workload::new("maps-small", collections::configure(3), &faults));
    visitor.visit(Workload::new("maps-large", collections::configure(1000), &faults));

    let faults = [("/vector/7", json!(1.5))];
    visitor.visit(Workload::new("floats-small", collections::find_nearest(8), &faults));
    visitor.visit(Workload::new("floats-large", collections::find_nearest(3072), &faults));

    let faults = [("/passages/0", json!("語".repeat(201)))];
    visitor.visit(Workload::new("unicode-small", text::translate(1), &faults));
    visitor.visit(Workload::new("unicode-large", text::translate(500), &faults));

    let faults = [("/root/children/0/title", json!(""))];
    visitor.visit(Workload::new("tree-small", tree::save_outline(1), &faults));
    visitor.visit(Workload::new("tree-large", tree::save_outline(6), &faults));
}
