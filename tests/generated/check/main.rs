//! Generated calls to generated types: see "How this is tested" in `docs/checking.md`.
//!
//! | Variable | Meaning |
//! |---|---|
//! | `SEED` | The seed of the first tool. The next has the next one. |
//! | `TYPES` | At least this many types are made, about six to a tool. |
//! | `CALLS` | How many calls each tool gets. |
//! | `WITHOUT` | What to leave out of the types, such as `alias,flatten`. |

// A small batch does not use all of it.
#[allow(dead_code, unused_imports, unused_macros)]
#[macro_use]
mod author;
mod calls;
mod contracts;
mod datum;
#[allow(warnings, clippy::all)]
mod families {
    include!(concat!(env!("OUT_DIR"), "/families.rs"));
}
mod judge;
mod reader;
mod tool;
#[path = "../types/mod.rs"]
mod types;
#[path = "../../library/values.rs"]
mod values;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use calls::Caller;
use judge::{Failure, Judge, Tally};
use tool::Tool;
use types::model::Family;

const WITHOUT: &str = env!("BUILT_WITHOUT");

/// Each of these must happen in so many calls of a hundred, or a judge has stopped judging.
const FLOORS: &[(&str, usize)] = &[
    ("accepted", 20),
    ("accepted, with something forgiven", 2),
    ("read alike by serde", 20),
    ("refused", 20),
    ("refused by the schema too", 20),
    ("refused for what no schema says", 2),
    ("returned as a result", 20),
];

fn families() -> Vec<Family> {
    types::batch(env!("BUILT_SEED"), env!("BUILT_TYPES"), WITHOUT)
}

#[test]
fn the_library_agrees_with_its_judges() {
    let families = families();
    assert_eq!(families.len(), families::TOOLS.len());
    let mut tally = Tally::new();
    let tools = families.iter().zip(families::TOOLS);
    let failed: Vec<_> = tools
        .filter(|(family, tool)| !passes(family, tool, &mut tally))
        .map(|it| it.0.seed)
        .collect();
    println!("{} tools: {tally:#?}", families.len());
    assert!(failed.is_empty(), "the tools with these seeds failed: {failed:?}");
    // One tool alone may take almost any call, or almost none.
    for (event, floor) in FLOORS.iter().filter(|_| families.len() >= 10) {
        let count = tally.get(event).unwrap_or(&0);
        assert!(count * 100 >= floor * tally["calls"], "too few calls were {event}");
    }
}

/// Prints the shortest call that breaks each claim, and then the types.
fn passes(family: &Family, tool: &Tool, tally: &mut Tally) -> bool {
    let calls =
        std::env::var("CALLS").map_or(500, |it| it.parse().expect("CALLS is a whole number"));
    let mut caller = Caller::new(family, serde_json::from_str(tool.input_schema).unwrap());
    let (mut judge, mut shortest) = (Judge::new(family, tool, tally), BTreeMap::new());
    for _ in 0..calls {
        let call = caller.call();
        let text = caller.values.text(&call);
        let verdict = catch_unwind(AssertUnwindSafe(|| judge.check(&text)));
        let panicked = Failure { claim: "nothing panics", evidence: "see above".to_owned() };
        if let Err(Failure { claim, evidence }) = verdict.unwrap_or(Err(panicked)) {
            let report = (text.len(), format!("call: {call}\ntext: {text:?}\n{evidence}"));
            let known = shortest.entry(claim).or_insert_with(|| report.clone());
            *known = report.min(known.clone());
        }
    }
    for (claim, (_, report)) in &shortest {
        println!(
            "== SEED={} TYPES=1 WITHOUT={WITHOUT}: untrue that {claim}\n{report}\n",
            family.seed
        );
    }
    if !shortest.is_empty() {
        println!("{}", family.source().split("mod twin").next().unwrap());
    }
    shortest.is_empty()
}
