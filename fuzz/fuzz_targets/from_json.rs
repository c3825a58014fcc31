//! Any text, as a call to each tool: no panic, a bounded error, and agreement with a parsed value.

#![no_main]

#[allow(dead_code, unused_imports, unused_macros)]
#[path = "../../tests/library/zoo.rs"]
mod zoo;

use std::fmt::Debug;

use mcp_tool::{McpTool, ProblemKind};
use serde_json::Value;

/// Take the same types with every repair on.
#[derive(Debug, PartialEq, McpTool)]
#[mcp(lenient, open)]
struct Lenient {
    #[serde(alias = "z")]
    a: Option<zoo::Untagged>,
    b: Option<zoo::Internal>,
    #[mcp(unique, sensitive)]
    c: Option<Vec<zoo::External>>,
    d: Option<zoo::Folder>,
}

/// Take any object.
#[derive(McpTool)]
#[mcp(exact, open)]
struct Anything {}

/// `repeats` says that a key is given twice, which a `Value` cannot show.
fn check<T: McpTool + Debug + PartialEq>(text: &str, parsed: Option<&Value>, repeats: bool) {
    let from_text = T::from_json(text);
    if let Err(error) = &from_text {
        assert!(error.to_string().len() < 4096 && !error.problems().is_empty());
    }
    if repeats {
        return assert!(from_text.is_err());
    }
    if let Some(value) = parsed {
        assert_eq!(T::from_owned(value.clone()), T::from_value(value));
    }
    match parsed {
        // serde_json reads `-0` as a float and jiter as an integer, and a `Value` tells them apart.
        Some(value) if text.contains("-0") => {
            assert_eq!(from_text.is_ok(), T::from_value(value).is_ok())
        }
        Some(value) => assert_eq!(from_text.ok(), T::from_value(value).ok()),
        None => {
            let is_nothing = text.trim_start_matches('\u{feff}').trim().is_empty();
            // serde_json stops one level sooner than we do.
            assert!(from_text.is_err() || is_nothing || text.matches(['[', '{']).count() > 127);
        }
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let parsed = serde_json::from_str(text.strip_prefix('\u{feff}').unwrap_or(text)).ok();
    let repeats = Anything::from_json(text).is_err_and(|error| {
        error.problems().iter().any(|problem| problem.kind() == ProblemKind::Repeated)
    });
    zoo::for_exact_tools!(check(text, parsed.as_ref(), repeats));
    check::<zoo::Merged>(text, parsed.as_ref(), repeats);
    check::<zoo::FlatEnum>(text, parsed.as_ref(), repeats);
    check::<Lenient>(text, parsed.as_ref(), repeats);
});
