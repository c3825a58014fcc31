//! The less common standard types, judged by serde and by jsonschema.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::ffi::CString;
use std::net::{SocketAddr, SocketAddrV4, SocketAddrV6};
use std::num::Wrapping;
use std::ops::{Bound, Range, RangeInclusive};
use std::sync::atomic::{AtomicBool, AtomicU8};
use std::sync::{Mutex, RwLock, Weak};
use std::time::{Duration, SystemTime};

use mcp_tool::McpTool;
use serde_json::json;
use serde_json::value::RawValue;

use crate::support::{accepted, call, input_schema, judge, output_schema};

macro_rules! cases {
    ($($type:ty: $good:tt, $bad:tt;)+) => {$({
        /// Holds one value.
        #[derive(Debug, McpTool)]
        #[mcp(output = $type)]
        struct Case {
            v: $type,
        }
        let (input, output) = (judge(&input_schema::<Case>()), judge(&output_schema::<Case>()));
        for value in json!($good).as_array().unwrap() {
            assert!(input.is_valid(&json!({"v": value})), "{value}");
            let ours = accepted::<Case>(json!({"v": value})).v;
            let theirs: $type = serde_json::from_str(&value.to_string()).unwrap();
            let written = Case::result(&ours).unwrap()["structuredContent"].take();
            assert_eq!(written, serde_json::to_value(theirs).unwrap());
            assert!(output.is_valid(&written), "{written}");
        }
        for value in json!($bad).as_array().unwrap() {
            assert!(call::<Case>(&json!({"v": value})).is_err(), "{value}");
        }
    })+};
}

#[test]
fn each_is_read_and_written_as_serde_does() {
    cases! {
        Duration: [{"secs": u64::MAX, "nanos": 999_999_999}], [{"secs": u64::MAX, "nanos": 1_000_000_000}, {"secs": 1}, 5];
        SystemTime: [{"secs_since_epoch": 5, "nanos_since_epoch": 6}], [{"secs_since_epoch": u64::MAX, "nanos_since_epoch": 0}];
        SocketAddr: ["192.0.2.1:80", "[::1]:80"], ["192.0.2.1", 80];
        SocketAddrV4: ["192.0.2.1:80"], ["[::1]:80"];
        SocketAddrV6: ["[::1]:80"], ["192.0.2.1:80"];
        Range<u8>: [{"start": 1, "end": 2}], [{"start": 1}, {"start": 1, "end": 256}];
        RangeInclusive<char>: [{"start": "a", "end": "z"}], [["a", "z"]];
        Bound<u8>: ["Unbounded", {"Included": 1}, {"Excluded": 2}], ["Included", {"Excluded": -1}];
        Result<u8, String>: [{"Ok": 1}, {"Err": "no"}], [{"Ok": "no"}, {"Ok": 1, "Err": "no"}, {}];
        CString: ["ab", [97, 98]], ["a\0", [0], 1];
        Wrapping<u8>: [255], [256];
        Reverse<String>: ["a"], [1];
        Cell<u8>: [1], [null];
        RefCell<Option<u8>>: [1], ["1"];
        Mutex<Vec<u8>>: [[1]], [1];
        RwLock<bool>: [true], [1];
        Weak<u8>: [1], [256];
        AtomicBool: [true], [1];
        AtomicU8: [255], [256];
        Box<RawValue>: [{"a": [1, null]}, "text", null], [];
    }
}

#[cfg(unix)]
#[test]
fn an_os_string_has_the_form_of_its_platform() {
    cases! { std::ffi::OsString: [{"Unix": [97, 255]}], [{"Windows": [97]}, "a"]; }
}

#[cfg(feature = "chrono")]
#[test]
fn a_local_time_is_a_date_time() {
    cases! { chrono::DateTime<chrono::Local>: ["2026-07-28T12:00:00+02:00"], ["2026-07-28"]; }
}
