//! The library, through its public surface.

// Many types here exist for their schema alone.
#![allow(dead_code)]

mod calls;
mod contracts;
mod conversions;
mod descriptions;
mod differential;
mod entry_points;
#[cfg(all(
    feature = "chrono",
    feature = "indexmap",
    feature = "jiff",
    feature = "time",
    feature = "url",
    feature = "uuid"
))]
mod foreign;
mod formats;
mod forms;
mod hand_written;
mod host_pitfalls;
mod hygiene;
mod layers;
mod limits;
mod modes;
mod nesting;
mod numbers;
mod patterns;
mod protocol;
mod providers;
#[cfg(feature = "raw-schema")]
mod raw;
mod results;
mod schema_suite;
mod schemars_attributes;
mod schemas;
mod secrets;
mod std_types;
mod support;
mod tolerant;
mod tools;
mod untagged;
mod validator_attributes;
mod values;
mod zoo;
