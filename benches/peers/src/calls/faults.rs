//! The routes from a call with several faults to text for the model.

use std::fmt::Write;

use harness::contender::{Contender, Role};
use harness::timing::Race;
use harness::validator;
use jsonschema::json::{JsonText, SerdeJson};
use serde_json::Value;

use super::sections::{FAULTS_TEXT, FAULTS_VALUE, Section};
use crate::workloads::{Call, Workload};

/// A macro, since the two releases of jsonschema share no error type.
macro_rules! list {
    ($errors:expr) => {{
        let mut report = format!("Invalid arguments for {}:", T::NAME);
        for error in $errors {
            write!(report, "\n- {}: {error}", error.instance_path()).ok()?;
        }
        Some(report)
    }};
}

pub fn races<T: Call>(workload: &Workload<T>) -> [(&'static Section, Race); 2] {
    let value = workload.spoiled(&workload.faults);
    let text = workload.spoiled_text();
    let parse = |text: &str| serde_json::from_str::<Value>(text).ok();
    let by_macro = |value: &Value| list!(T::macro_errors(value));
    let at_run_time = || {
        let on_value = validator::<SerdeJson>(&T::shared_schema());
        move |value: &Value| list!(on_value.iter_errors(value))
    };
    let after_parsing = at_run_time();
    let on_text = validator::<JsonText>(&T::shared_schema());

    let from_text = vec![
        reporting(workload, "ours", Role::Ours, text.as_str(), |text| {
            Some(T::from_json(text).err()?.to_string())
        }),
        reporting(workload, "jsonschema", Role::Jsonschema, text.as_str(), move |text| {
            after_parsing(&parse(text)?)
        }),
        reporting(workload, "jsonschema-macro", Role::Jsonschema, text.as_str(), move |text| {
            by_macro(&parse(text)?)
        }),
        reporting(workload, "jsonschema-text", Role::Jsonschema, text.as_str(), move |text| {
            let document = JsonText::parse(text.as_bytes()).ok()?;
            list!(on_text.iter_errors(document.root()))
        }),
    ];
    let from_value = vec![
        reporting(workload, "ours", Role::Ours, &value, |value| {
            Some(T::from_value(value).err()?.to_string())
        }),
        reporting(workload, "jsonschema", Role::Jsonschema, &value, at_run_time()),
        reporting(workload, "jsonschema-macro", Role::Jsonschema, &value, by_macro),
    ];
    [(&FAULTS_TEXT, from_text), (&FAULTS_VALUE, from_value)].map(|(section, contenders)| {
        (section, Race { workload: workload.name, bytes: text.len(), contenders })
    })
}

fn reporting<T, Input: ToOwned<Owned: 'static> + ?Sized>(
    workload: &Workload<T>,
    name: &'static str,
    role: Role,
    input: &Input,
    report: impl Fn(&Input) -> Option<String> + 'static,
) -> Contender {
    let text = report(input).unwrap_or_default();
    assert_eq!(text.matches("\n- ").count(), workload.faults.len(), "{name} reports: {text}");
    for (pointer, _) in &workload.faults {
        let field = pointer.rsplit('/').next().unwrap_or_default();
        assert!(text.contains(field), "{name} does not name {field}: {text}");
    }
    Contender::borrowing(name, role, input.to_owned(), report)
}
