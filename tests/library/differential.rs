//! The decoder against the `jsonschema` crate and against serde, on generated calls.
//!
//! `CASES` in the environment sets the number of calls for each tool.

use std::fmt::Debug;

use mcp_tool::__private::without_fast_path;
use mcp_tool::{InvalidArguments, McpTool, ProblemKind};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::support::{input_schema, judge, output_schema};
use crate::values::Generator;
use crate::zoo::{Enums, FlatEnum, Merged, Unions, for_exact_tools};

trait Exhibit: McpTool<Output = Self> + Debug + PartialEq + Serialize + DeserializeOwned {}
impl<T: McpTool<Output = T> + Debug + PartialEq + Serialize + DeserializeOwned> Exhibit for T {}

/// A valid call means the same in every mode.
#[derive(McpTool)]
#[mcp(lenient)]
struct Lenient<T> {
    v: T,
}

/// `unmerged` says all that is checked: it is the published schema, but for a merged enum.
fn exercise<T: Exhibit>(unmerged: &Value) {
    let cases = std::env::var("CASES").map_or(1500, |cases| cases.parse().unwrap());
    let (input, output) = (judge(&input_schema::<T>()), judge(&output_schema::<T>()));
    let exact = judge(unmerged);
    let mut generators =
        [Generator::new(unmerged.clone(), 2026), Generator::new(input_schema::<T>(), 728)];
    let (mut accepted, mut read_by_serde) = (0, 0);
    for case in 0..cases {
        let generator = &mut generators[case % 2];
        let arguments = generator.arguments();
        let (ours, text) = (T::from_value(&arguments), generator.text(&arguments));
        assert_eq!(T::from_owned(arguments.clone()), ours, "{arguments}");
        let from_text = T::from_json(&text);
        assert_eq!(without_fast_path::from_value(&arguments), ours, "{arguments}");
        assert_eq!(without_fast_path::from_json(&text), from_text, "{text}");
        let is_cut_short = |error: &InvalidArguments| error.to_string().ends_with("than these.");
        if !matches!((&ours, &from_text), (Err(a), Err(b)) if is_cut_short(a) && is_cut_short(b)) {
            assert_eq!(ours, from_text, "{text}");
        }
        let is_valid = exact.is_valid(&arguments);
        if let (Err(error), true) = (&ours, is_valid) {
            assert!(is_too_large_for_its_type(&arguments, error), "{error}\nfor {arguments}");
        }
        let Ok(ours) = ours else { continue };
        assert!(is_valid && input.is_valid(&arguments), "{} took {arguments}", T::NAME);
        accepted += 1;
        let forgiving = Lenient::<T>::from_json(&format!(r#"{{"v":{text}}}"#));
        assert_eq!(forgiving.as_ref().map(|tool| &tool.v), Ok(&ours), "{text}");
        if let Ok(theirs) = T::deserialize(&arguments) {
            read_by_serde += 1;
            assert!(
                ours == theirs || (T::NAME == Unions::NAME && has_whole_float(&arguments)),
                "{ours:?} != {theirs:?} for {arguments}"
            );
        }
        // What serde writes fits the output schema, unless reading it has merged distinct items.
        let written = crate::support::parse(&serde_json::to_string(&ours).unwrap());
        let structured = T::result(&ours).map(|result| result["structuredContent"].clone());
        assert_eq!(without_fast_path::output::<T>(&ours), structured);
        match T::result(&ours) {
            Ok(result) => {
                assert_eq!(respelled(&result["structuredContent"]), respelled(&written));
                assert_eq!(result["content"][0]["text"], result["structuredContent"].to_string());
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
        accepted > cases / 20 && accepted < cases * 19 / 20,
        "{}: {accepted} accepted",
        T::NAME
    );
    assert!(read_by_serde > accepted / 2, "{}: serde read {read_by_serde}", T::NAME);
}

/// Under serde_json's `arbitrary_precision`, `1e3` and `1000.0` would not be equal.
fn respelled(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(respelled).collect(),
        Value::Object(members) => members.iter().map(|(key, it)| (key, respelled(it))).collect(),
        float if float.is_f64() => float.as_f64().into(),
        other => other.clone(),
    }
}

/// In a union, `5.0` takes an integer branch, which serde passes over.
fn has_whole_float(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_whole_float),
        Value::Object(members) => members.values().any(has_whole_float),
        scalar => scalar.is_f64() && scalar.as_f64().is_some_and(|float| float.fract() == 0.0),
    }
}

/// The one way in which we are stricter than a plain schema.
fn is_too_large_for_its_type(arguments: &Value, error: &InvalidArguments) -> bool {
    error.problems().iter().all(|problem| {
        let number = arguments.pointer(problem.pointer()).and_then(Value::as_f64);
        problem.kind() == ProblemKind::OutOfRange
            && number.is_some_and(|it| it.abs() > i32::MAX.into())
    })
}

#[test]
fn verdicts_values_and_results_agree_with_the_judges() {
    fn check<T: Exhibit>() {
        exercise::<T>(&input_schema::<T>());
    }
    for_exact_tools!(check());
}

/// The variants of an enum, as they are published where it is not merged.
fn variants(field: &str) -> Vec<Value> {
    input_schema::<Enums>()["properties"][field]["anyOf"].as_array().unwrap().clone()
}

#[test]
fn a_merged_enum_accepts_just_what_its_variants_do() {
    exercise::<Merged>(&json!({ "anyOf": variants("b") }));
}

#[test]
fn flattened_enums_accept_just_what_each_pair_of_variants_does() {
    let mut pairs = Vec::new();
    for (first, second) in
        variants("b").iter().flat_map(|b| variants("c").into_iter().map(move |c| (b, c)))
    {
        let (mut pair, mut required) = (first.clone(), vec![json!("dry")]);
        pair["properties"]["dry"] = json!({"type": "boolean"});
        pair["properties"]
            .as_object_mut()
            .unwrap()
            .extend(second["properties"].as_object().unwrap().clone());
        required.extend(
            [first, &second].iter().flat_map(|part| part["required"].as_array().unwrap().clone()),
        );
        pair["required"] = required.into();
        pairs.push(pair);
    }
    exercise::<FlatEnum>(&json!({ "anyOf": pairs }));
}
