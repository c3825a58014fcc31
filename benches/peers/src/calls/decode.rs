//! The routes from a good call to a typed value.

use harness::contender::{Contender, Role};
use harness::timing::Race;
use harness::validator;
use jsonschema::json::{JsonText, SerdeJson};
use mcp_tool::__private::without_fast_path;
use serde_json::{Map, Value};

use super::sections::{OWNED, Section, TEXT, VALUE};
use crate::workloads::{Call, Workload};

pub fn races<T: Call>(workload: &Workload<T>) -> [(&'static Section, Race); 3] {
    let sections = [
        (&TEXT, from_text(workload)),
        (&VALUE, from_value(workload)),
        (&OWNED, from_owned(workload)),
    ];
    sections.map(|(section, contenders)| {
        (section, Race { workload: workload.name, bytes: workload.text.len(), contenders })
    })
}

fn from_text<T: Call>(workload: &Workload<T>) -> Vec<Contender> {
    let on_value = validator::<SerdeJson>(&T::shared_schema());
    let on_text = validator::<JsonText>(&T::shared_schema());
    let serde = |text: &str| serde_json::from_str::<T>(text).ok();
    vec![
        reading_text(workload, "serde", Role::Unchecked, serde),
        reading_text(workload, "ours", Role::Ours, |text| T::from_json(text).ok()),
        reading_text(workload, "reference", Role::Reference, |text| {
            without_fast_path::from_json(text).ok()
        }),
        reading_text(workload, "garde", Role::Garde, move |text| {
            serde(text).filter(|call| call.validate().is_ok())
        }),
        reading_text(workload, "jsonschema", Role::Jsonschema, move |text| {
            through_value(text, |value| on_value.is_valid(value))
        }),
        reading_text(workload, "jsonschema-macro", Role::Jsonschema, |text| {
            through_value(text, T::macro_is_valid)
        }),
        reading_text(workload, "jsonschema-text", Role::Jsonschema, move |text| {
            let is_valid = on_text.is_valid(JsonText::parse(text.as_bytes()).ok()?.root());
            is_valid.then(|| serde(text))?
        }),
    ]
}

/// serde takes the `Value`, so that its strings are moved and not copied.
fn through_value<T: Call>(text: &str, is_valid: impl Fn(&Value) -> bool) -> Option<T> {
    let value = serde_json::from_str(text).ok().filter(is_valid)?;
    serde_json::from_value(value).ok()
}

fn from_value<T: Call>(workload: &Workload<T>) -> Vec<Contender> {
    let on_value = validator::<SerdeJson>(&T::shared_schema());
    let serde = |value: &Value| T::deserialize(value).ok();
    vec![
        reading_value(workload, "serde", Role::Unchecked, serde),
        reading_value(workload, "ours", Role::Ours, |value| T::from_value(value).ok()),
        reading_value(workload, "reference", Role::Reference, |value| {
            without_fast_path::from_value(value).ok()
        }),
        reading_value(workload, "jsonschema", Role::Jsonschema, move |value| {
            on_value.is_valid(value).then(|| serde(value))?
        }),
        reading_value(workload, "jsonschema-macro", Role::Jsonschema, move |value| {
            T::macro_is_valid(value).then(|| serde(value))?
        }),
    ]
}

fn from_owned<T: Call>(workload: &Workload<T>) -> Vec<Contender> {
    vec![
        taking_map(workload, "serde", Role::Unchecked, |map| {
            serde_json::from_value(Value::Object(map)).ok()
        }),
        taking_map(workload, "ours", Role::Ours, |map| T::from_owned(Value::Object(map)).ok()),
    ]
}

fn reading_text<T: Call>(
    workload: &Workload<T>,
    name: &'static str,
    role: Role,
    decode: impl Fn(&str) -> Option<T> + 'static,
) -> Contender {
    verify(workload, name, role, decode(&workload.text), &|bad| decode(&bad.to_string()));
    Contender::borrowing(name, role, workload.text.clone(), decode)
}

fn reading_value<T: Call>(
    workload: &Workload<T>,
    name: &'static str,
    role: Role,
    decode: impl Fn(&Value) -> Option<T> + 'static,
) -> Contender {
    let value = workload.value();
    verify(workload, name, role, decode(&value), &|bad| decode(&bad));
    Contender::borrowing(name, role, value, decode)
}

fn taking_map<T: Call>(
    workload: &Workload<T>,
    name: &'static str,
    role: Role,
    decode: impl Fn(Map<String, Value>) -> Option<T> + 'static,
) -> Contender {
    let into_map = |value| match value {
        Value::Object(map) => map,
        _ => panic!("arguments are an object"),
    };
    let map = into_map(workload.value());
    verify(workload, name, role, decode(map.clone()), &|bad| decode(into_map(bad)));
    Contender::consuming(name, role, map, workload.text.len(), decode)
}

/// Plain serde must accept each bad call, which shows that the others refuse it for a rule.
fn verify<T: Call>(
    workload: &Workload<T>,
    name: &str,
    role: Role,
    decoded: Option<T>,
    decode: &dyn Fn(Value) -> Option<T>,
) {
    let on = workload.name;
    assert!(decoded.as_ref() == Some(&workload.expected), "{name} misreads {on}");
    for bad in workload.bad_calls() {
        assert_eq!(decode(bad).is_some(), role == Role::Unchecked, "{name} misjudges a bad {on}");
    }
}
