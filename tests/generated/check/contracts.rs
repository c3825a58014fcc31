//! Contracts over the generated tools, each with one rule at a path that some call has.

use fastrand::Rng;
use mcp_tool::Mode;
use serde_json::{Value, json};

use crate::calls::Caller;
use crate::judge::{shown, validator};
use crate::tool::Rule;

/// A path into `value`, and a rule that what stands there only just keeps.
fn rule_within(value: &Value, path: String, rng: &mut Rng) -> Option<(String, Rule)> {
    let size = match value {
        Value::String(text) if rng.bool() => return Some((path, Rule::Values(vec![text.clone()]))),
        Value::Array(items) if rng.u8(..4) > 0 => {
            let (index, item) = rng.choice(items.iter().enumerate())?;
            return rule_within(
                item,
                if rng.bool() { path + "[]" } else { format!("{path}[{index}]") },
                rng,
            );
        }
        Value::Object(members) if rng.u8(..8) > 0 => {
            let (key, member) = rng.choice(members)?;
            let step = if rng.u8(..5) == 0 { String::new() } else { json!(key).to_string() };
            return rule_within(member, format!("{path}[{step}]"), rng);
        }
        Value::String(text) => text.chars().count() as i32,
        Value::Array(items) => items.len() as i32,
        Value::Object(members) => members.len() as i32,
        _ => value.as_f64()? as i32,
    };
    Some((path, if rng.bool() { Rule::Min(size) } else { Rule::Max(size) }))
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "an optimised build has no contracts")]
fn a_contract_only_narrows_and_enforces_what_it_publishes() {
    let (mut kept, mut narrowed_out) = (0, 0);
    for (family, tool) in crate::families().iter().zip(crate::families::TOOLS) {
        let narrow = tool.narrow.unwrap();
        let mut caller = Caller::new(family, serde_json::from_str(tool.input_schema).unwrap());
        let calls: Vec<_> = (0..60).map(|_| caller.call()).filter(Value::is_object).collect();
        let (rng, whole) = (&mut Rng::with_seed(family.seed), validator(tool.input_schema));
        for (path, rule) in calls.iter().filter_map(|call| rule_within(call, String::new(), rng)) {
            let Some(exact) = narrow(&path, &rule, Mode::Exact) else { continue };
            let lenient = narrow(&path, &rule, Mode::Lenient).unwrap();
            let schema = &serde_json::from_str::<Value>(&exact.definition).unwrap()["inputSchema"];
            let published = validator(&schema.to_string());
            for call in &calls {
                let case = || format!("SEED={}, {rule:?} at {path}: {call}", family.seed);
                let [exactly, _] = [&exact, &lenient].map(|contract| {
                    let [text, lent, owned] = (contract.call)(call);
                    assert!(
                        shown(&lent) == shown(&owned) && text.is_ok() == lent.is_ok(),
                        "{}",
                        case()
                    );
                    lent
                });
                let is_valid = published.is_valid(call);
                assert!(is_valid || exactly.is_err(), "not enforced: {}", case());
                assert!(!is_valid || whole.is_valid(call), "widened: {}", case());
                kept += usize::from(exactly.is_ok());
                narrowed_out += usize::from(!is_valid && whole.is_valid(call));
            }
        }
    }
    println!("{kept} calls were accepted, and {narrowed_out} were narrowed out");
    assert!(crate::families().len() < 10 || (kept > 100 && narrowed_out > 100));
}
