//! The JSON Schema Test Suite, through derived types.

use std::collections::BTreeMap;

use mcp_tool::McpInput;
use serde_json::{Map, Value, json};

use crate::support::{call, holder, shared};

const FILES: &str = "additionalProperties ecmascript-regex enum exclusiveMaximum exclusiveMinimum
    maxItems maxLength maxProperties maximum minItems minLength minProperties minimum multipleOf
    non-bmp-regex pattern propertyNames required type uniqueItems format/date-time format/date
    format/duration format/email format/hostname format/ipv4 format/ipv6 format/time format/uri
    format/uuid";

type Object = Map<String, Value>;

/// A keyword passes any value of another type, so each rule stands in a union with the rest.
macro_rules! rests {
    ($($name:ident: $($variant:ident($type:ty))+;)+) => {$(
        #[derive(Debug, McpInput)]
        #[serde(untagged)]
        enum $name { Null, Bool(bool), $($variant($type)),+ }
    )+};
}

rests! {
    NotNumber: String(String) Array(Vec<Value>) Object(Object);
    NotString: Number(f64) Array(Vec<Value>) Object(Object);
    NotArray: Number(f64) String(String) Object(Object);
    NotObject: Number(f64) String(String) Array(Vec<Value>);
}

macro_rules! types {
    ($($item:item)+) => { $(#[derive(Debug, McpInput)] $item)+ };
}

types! {
    struct Flags { foo: Option<Value>, bar: Option<Value>, #[serde(flatten)] rest: BTreeMap<String, bool> }
    #[mcp(open)] struct Both { foo: Option<Value>, bar: Option<Value> }
    #[mcp(open)] struct NeedsFoo { foo: Value, bar: Option<Value> }
    #[mcp(open)] struct MayHaveFoo { foo: Option<Value> }
    #[mcp(open)] struct Listed { #[mcp(values = ["foo"])] foo: Option<String>, #[mcp(values = ["bar"])] bar: String }
    #[mcp(open)] struct Escaped {
        #[serde(rename = "foo\nbar")] a: Value, #[serde(rename = "foo\"bar")] b: Value,
        #[serde(rename = "foo\\bar")] c: Value, #[serde(rename = "foo\rbar")] d: Value,
        #[serde(rename = "foo\tbar")] e: Value, #[serde(rename = "foo\x0cbar")] f: Value,
    }
    #[mcp(open)] struct Inherited {
        #[serde(rename = "__proto__")] a: Value, #[serde(rename = "toString")] b: Value, constructor: Value,
    }
    struct Empty {}
    #[serde(untagged)] enum IntegerOrString { Integer(i64), String(String) }
    #[serde(untagged)] enum Container { Array(Vec<Value>), Object(Object) }
}

/// For each group that the attributes can express: its file, its position there, and its type.
macro_rules! groups {
    ($($file:literal $index:literal: $(#[$($rule:tt)*])* $type:ty $(| $rest:ty)?;)+) => {
        [$(($file, $index, groups!(@ [$(#[$($rule)*])*] $type $(| $rest)?) as fn(&Value) -> bool)),+]
    };
    (@ [$($rules:tt)*] $type:ty | $rest:ty) => {{
        #[derive(Debug, McpInput)]
        #[serde(untagged)]
        #[allow(clippy::large_enum_variant)]
        enum Either { Ruled($($rules)* $type), Other($rest) }
        groups!(@ [] Either)
    }};
    (@ [$($rules:tt)*] $type:ty) => {{
        holder!(Case [exact]: $($rules)* $type);
        |data| call::<Case>(&json!({ "v": data })).is_ok()
    }};
}

#[test]
#[ignore = "reads ../shared"]
fn every_expressible_case_passes() {
    let groups = groups! {
        "additionalProperties" 2: Flags | NotObject;
        "additionalProperties" 3: BTreeMap<String, bool> | NotObject;
        "additionalProperties" 4: Both | NotObject;
        "additionalProperties" 6: BTreeMap<String, ()> | NotObject;
        "additionalProperties" 7: #[mcp(keys(max = 5))] BTreeMap<String, f64> | NotObject;
        "ecmascript-regex" 0: #[mcp(pattern = "^abc$")] String;
        "ecmascript-regex" 1: #[mcp(pattern = r"^\t$")] String;
        "ecmascript-regex" 2: #[mcp(pattern = r"^\cC$")] String;
        "ecmascript-regex" 3: #[mcp(pattern = r"^\cc$")] String;
        "ecmascript-regex" 4: #[mcp(pattern = r"^\d$")] String;
        "ecmascript-regex" 5: #[mcp(pattern = r"^\D$")] String;
        "ecmascript-regex" 6: #[mcp(pattern = r"^\w$")] String;
        "ecmascript-regex" 7: #[mcp(pattern = r"^\W$")] String;
        "ecmascript-regex" 8: #[mcp(pattern = r"^\s$")] String;
        "ecmascript-regex" 9: #[mcp(pattern = r"^\S$")] String;
        "ecmascript-regex" 10: #[mcp(pattern = r"\p{Letter}cole")] String | NotString;
        "ecmascript-regex" 11: #[mcp(pattern = r"\wcole")] String | NotString;
        "ecmascript-regex" 12: #[mcp(pattern = "[a-z]cole")] String | NotString;
        "ecmascript-regex" 13: #[mcp(pattern = r"^\d+$")] String | NotString;
        "ecmascript-regex" 14: #[mcp(pattern = r"^\p{digit}+$")] String | NotString;
        "ecmascript-regex" 15: #[mcp(keys(pattern = r"\p{Letter}cole"))] Object;
        "ecmascript-regex" 16: #[mcp(keys(pattern = r"\wcole"))] Object;
        "ecmascript-regex" 17: #[mcp(keys(pattern = "[a-z]cole"))] Object;
        "ecmascript-regex" 18: #[mcp(keys(pattern = r"^\d+$"))] Object;
        "ecmascript-regex" 19: #[mcp(keys(pattern = r"^\p{digit}+$"))] Object;
        "enum" 0: #[mcp(values = [1, 2, 3])] i64;
        "enum" 2: #[mcp(required, values = [6])] Option<i64>;
        "enum" 3: Listed;
        "enum" 4: #[mcp(values = ["foo\nbar", "foo\rbar"])] String;
        "enum" 9: #[mcp(values = [0])] i64;
        "enum" 10: #[mcp(each(values = [0]))] [i64; 1];
        "enum" 11: #[mcp(values = [1])] i64;
        "enum" 12: #[mcp(each(values = [1]))] [i64; 1];
        "enum" 13: #[mcp(values = ["hello\0there"])] String;
        "exclusiveMaximum" 0: #[mcp(exclusive_max = 3.0)] f64 | NotNumber;
        "exclusiveMinimum" 0: #[mcp(exclusive_min = 1.1)] f64 | NotNumber;
        "maxItems" 0: #[mcp(max = 2)] Vec<Value> | NotArray;
        "maxItems" 1: #[mcp(max = 2.0)] Vec<Value> | NotArray;
        "maxLength" 0: #[mcp(max = 2)] String | NotString;
        "maxLength" 1: #[mcp(max = 2.0)] String | NotString;
        "maxProperties" 0: #[mcp(max = 2)] Object | NotObject;
        "maxProperties" 1: #[mcp(max = 2.0)] Object | NotObject;
        "maxProperties" 2: #[mcp(max = 0)] Object | NotObject;
        "maximum" 0: #[mcp(max = 3.0)] f64 | NotNumber;
        "maximum" 1: #[mcp(max = 300)] f64 | NotNumber;
        "minItems" 0: #[mcp(min = 1)] Vec<Value> | NotArray;
        "minItems" 1: #[mcp(min = 1.0)] Vec<Value> | NotArray;
        "minLength" 0: #[mcp(min = 2)] String | NotString;
        "minLength" 1: #[mcp(min = 2.0)] String | NotString;
        "minProperties" 0: #[mcp(min = 1)] Object | NotObject;
        "minProperties" 1: #[mcp(min = 1.0)] Object | NotObject;
        "minimum" 0: #[mcp(min = 1.1)] f64 | NotNumber;
        "minimum" 1: #[mcp(min = -2)] f64 | NotNumber;
        "multipleOf" 0: #[mcp(multiple_of = 2)] f64 | NotNumber;
        "multipleOf" 1: #[mcp(multiple_of = 1.5)] f64 | NotNumber;
        "multipleOf" 2: #[mcp(multiple_of = 0.0001)] f64 | NotNumber;
        "multipleOf" 3: #[mcp(multiple_of = 0.123456789)] i64;
        "multipleOf" 4: #[mcp(multiple_of = 1e-8)] i64;
        "non-bmp-regex" 0: #[mcp(pattern = "^🐲*$")] String | NotString;
        "pattern" 0: #[mcp(pattern = "^a*$")] String | NotString;
        "pattern" 1: #[mcp(pattern = "a+")] String | NotString;
        "pattern" 2: #[mcp(pattern = r"^\p{Letter}+$")] String;
        "propertyNames" 0: #[mcp(keys(max = 3))] Object | NotObject;
        "propertyNames" 1: #[mcp(keys(pattern = "^a+$"))] Object | NotObject;
        "propertyNames" 2: Object | NotObject;
        "propertyNames" 3: Empty | NotObject;
        "propertyNames" 4: #[mcp(keys(values = ["foo"]))] Object | NotObject;
        "propertyNames" 5: #[mcp(keys(values = ["foo", "bar"]))] Object | NotObject;
        "required" 0: NeedsFoo | NotObject;
        "required" 1: MayHaveFoo | NotObject;
        "required" 2: MayHaveFoo | NotObject;
        "required" 3: Escaped | NotObject;
        "required" 4: Inherited | NotObject;
        "type" 0: i64;
        "type" 1: f64;
        "type" 2: String;
        "type" 3: Object;
        "type" 4: Vec<Value>;
        "type" 5: bool;
        "type" 6: ();
        "type" 7: IntegerOrString;
        "type" 8: String;
        "type" 9: Container;
        "type" 10: #[mcp(required)] Option<Container>;
        "uniqueItems" 0: #[mcp(unique)] Vec<Value> | NotArray;
        "uniqueItems" 3: Vec<Value> | NotArray;
        "format/date-time" 0: #[mcp(format = "date-time")] String | NotString;
        "format/date" 0: #[mcp(format = "date")] String | NotString;
        "format/duration" 0: #[mcp(format = "duration")] String | NotString;
        "format/email" 0: #[mcp(format = "email")] String | NotString;
        "format/hostname" 0: #[mcp(format = "hostname")] String | NotString;
        "format/hostname" 1: #[mcp(format = "hostname")] String | NotString;
        "format/ipv4" 0: #[mcp(format = "ipv4")] String | NotString;
        "format/ipv6" 0: #[mcp(format = "ipv6")] String | NotString;
        "format/time" 0: #[mcp(format = "time")] String | NotString;
        "format/uri" 0: #[mcp(format = "uri")] String | NotString;
        "format/uuid" 0: #[mcp(format = "uuid")] String | NotString;
    };
    let (mut total, mut run, mut failures) = (0, 0, Vec::new());
    for file in FILES.split_whitespace() {
        let cases = shared(&format!("json-schema-suite/{file}.json"));
        for (index, group) in cases.as_array().unwrap().iter().enumerate() {
            let tests = group["tests"].as_array().unwrap();
            total += tests.len();
            let found = groups.iter().find(|group| (group.0, group.1) == (file, index));
            let Some((_, _, accepts)) = found else {
                println!("not expressible: {file}: {}", group["description"]);
                continue;
            };
            run += tests.len();
            let failed = tests.iter().filter(|test| test["valid"] != accepts(&test["data"]));
            failures.extend(failed.map(|test| format!("{file} {index}: {test}")));
        }
    }
    println!("{} of {run} expressible cases pass, out of {total} in all", run - failures.len());
    assert!(failures.is_empty(), "{failures:#?}");
    assert!(run > total * 9 / 10);
}
