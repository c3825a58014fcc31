//! The decoder against the `jsonschema` crate and against serde, on generated calls.
//!
//! `CASES` in the environment sets the number of calls for each tool.

use std::fmt::Debug;

use mcp_tool::{InvalidArguments, McpTool, ProblemKind};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::generator::Generator;
use crate::support::{input_schema, judge, output_schema};
use crate::zoo::{FlatEnum, Merged, Unmerged, for_exact_tools};

trait Exhibit: McpTool<Output = Self> + Debug + PartialEq + Serialize + DeserializeOwned {}
impl<T: McpTool<Output = T> + Debug + PartialEq + Serialize + DeserializeOwned> Exhibit for T {}

/// Checks what holds for every tool, and gives `compare` each call with our verdict and the judge's.
fn exercise<T: Exhibit>(compare: impl Fn(&Value, &Result<T, InvalidArguments>, bool)) {
    let cases = std::env::var("CASES").map_or(1500, |cases| cases.parse().unwrap());
    let (input, output) = (judge(&input_schema::<T>()), judge(&output_schema::<T>()));
    let mut generator = Generator::new(input_schema::<T>(), 2026);
    let (mut accepted, mut read_by_serde) = (0, 0);
    for _ in 0..cases {
        let arguments = generator.arguments();
        let (ours, text) = (T::from_value(&arguments), generator.text(&arguments));
        let from_text = T::from_json(&text);
        let is_cut_short = |error: &InvalidArguments| error.to_string().ends_with("than these.");
        if !matches!((&ours, &from_text), (Err(a), Err(b)) if is_cut_short(a) && is_cut_short(b)) {
            assert_eq!(ours, from_text, "{text}");
        }
        let is_valid = input.is_valid(&arguments);
        compare(&arguments, &ours, is_valid);
        let Ok(ours) = ours else { continue };
        assert!(is_valid, "{} took {arguments}", T::NAME);
        accepted += 1;
        if let Ok(theirs) = T::deserialize(&arguments) {
            read_by_serde += 1;
            assert!(
                ours == theirs || has_whole_float(&arguments),
                "{ours:?} != {theirs:?} for {arguments}"
            );
        }
        // What serde writes fits the output schema, unless reading it has merged distinct items.
        let written = crate::support::parse(&serde_json::to_string(&ours).unwrap());
        match T::result(&ours) {
            Ok(result) => {
                assert_eq!(result["structuredContent"], written);
                assert!(output.is_valid(&written), "{} wrote {written}", T::NAME);
            }
            Err(error) => {
                assert!(!output.is_valid(&written), "{error} for {written}");
                assert!(
                    error.problems().iter().all(|it| it.kind() == ProblemKind::NotUnique),
                    "{error}"
                );
            }
        }
    }
    // Or the generator has stopped testing one side.
    assert!(
        accepted > cases / 200 && accepted < cases * 19 / 20,
        "{}: {accepted} accepted",
        T::NAME
    );
    assert!(read_by_serde > accepted / 2, "{}: serde read {read_by_serde}", T::NAME);
}

fn any_number(value: &Value, test: &impl Fn(&Value) -> bool) -> bool {
    match value {
        Value::Array(items) => items.iter().any(|item| any_number(item, test)),
        Value::Object(members) => members.values().any(|member| any_number(member, test)),
        scalar => scalar.is_number() && test(scalar),
    }
}

/// In a union, `5.0` takes an integer branch, which serde passes over.
fn has_whole_float(arguments: &Value) -> bool {
    arguments.get("a").is_some()
        && any_number(arguments, &|number| {
            number.is_f64() && number.as_f64().unwrap().fract() == 0.0
        })
}

/// The one way in which we are stricter than a plain schema.
fn is_too_large_for_its_type(arguments: &Value, error: &InvalidArguments) -> bool {
    error.problems().iter().all(|problem| {
        let number = arguments.pointer(problem.pointer()).and_then(Value::as_f64);
        problem.kind() == ProblemKind::OutOfRange
            && number.is_some_and(|it| it.abs() > i32::MAX.into())
    })
}

fn agrees_with_the_judge<T: Exhibit>() {
    exercise::<T>(|arguments, ours, is_valid| {
        if let (Err(error), true) = (ours, is_valid) {
            assert!(is_too_large_for_its_type(arguments, error), "{error}\nfor {arguments}");
        }
    });
}

#[test]
fn verdicts_values_and_results_agree_with_the_judges() {
    for_exact_tools!(agrees_with_the_judge());
}

#[test]
fn a_merged_enum_accepts_just_what_its_variants_do() {
    let variants = judge(&input_schema::<Unmerged>());
    exercise::<Merged>(|arguments, ours, _| {
        assert_eq!(ours.is_ok(), variants.is_valid(&json!({ "v": arguments })), "{arguments}");
    });
}

#[test]
fn flattened_enums_accept_nothing_that_their_schema_refuses() {
    exercise::<FlatEnum>(|arguments, ours, _| {
        if let (Ok(_), Value::Object(mut members)) = (ours, arguments.clone()) {
            members.retain(|key, _| !["t", "c", "dry"].contains(&key.as_str()));
            Merged::from_value(&members.into()).unwrap();
        }
    });
}
