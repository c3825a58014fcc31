//! How near any decoder of a `&Value` could come to its goal.

use serde_json::Value;

use super::decode::reading_value;
use super::race::{Race, Role};
use super::sections::FLOOR;
use crate::workloads::by_hand::ByHand;
use crate::workloads::{Call, Workload};

pub fn race<T: Call + ByHand>(workload: &Workload<T>) -> Race {
    let by_macro = |value: &Value| T::macro_is_valid(value).then(|| T::deserialize(value).ok())?;
    let contenders = vec![
        reading_value(workload, "by-hand", Role::Floor, T::by_hand),
        reading_value(workload, "ours", Role::Ours, |value| T::from_value(value).ok()),
        reading_value(workload, "jsonschema-macro", Role::Jsonschema, by_macro),
    ];
    Race { section: &FLOOR, workload: workload.name, bytes: workload.text.len(), contenders }
}
