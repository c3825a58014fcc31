//! Numbers that text and a `Value` could read differently, in this build of serde_json.

use mcp_tool::McpTool;
use serde_json::{Number, Value};

use crate::support::{call, holder, parse};

/// Reads `{"v": number}` from its text and from what serde_json makes of it, which must agree.
#[track_caller]
fn read<T: McpTool + std::fmt::Debug>(number: &str) -> Option<T> {
    let text = format!(r#"{{"v":{number}}}"#);
    let from_value = call::<T>(&parse(&text));
    assert_eq!(format!("{:?}", T::from_json(&text)), format!("{from_value:?}"), "for {number}");
    from_value.ok()
}

fn keeps_digits() -> bool {
    Number::from_u128(u128::MAX).is_some()
}

#[test]
fn an_untyped_number_is_what_serde_json_reads() {
    holder!(Any: Value);
    holder!(List: Vec<Value>);
    holder!(Bare: Number);
    for number in
        ["-0", "-0.0", "1e2", "1.50", "18446744073709551615", "123456789012345678901234567890"]
    {
        assert_eq!(read::<Any>(number).unwrap().v.to_string(), parse(number).to_string());
        assert_eq!(read::<Bare>(number).unwrap().v.to_string(), parse(number).to_string());
        assert_eq!(read::<List>(&format!("[{number}]")).unwrap().v, [parse(number)]);
    }
}

#[test]
fn minus_zero_keeps_its_sign_as_a_float() {
    holder!(Float: f64);
    holder!(Count: u8);
    assert!(read::<Float>("-0.0").unwrap().v.is_sign_negative());
    assert_eq!(read::<Float>("-0").unwrap().v, 0.0);
    assert_eq!(read::<Count>("-0").unwrap().v, 0);
}

#[test]
fn a_fraction_is_no_integer_where_its_digits_are_kept() {
    holder!(Count: u8);
    for fraction in ["1e-400", "1.00000000000000000001"] {
        assert_eq!(read::<Count>(fraction).is_none(), keeps_digits(), "{fraction}");
    }
    assert_eq!(read::<Count>("2500e-2").unwrap().v, 25);
}

#[test]
fn items_are_the_same_however_they_are_written() {
    holder!(Set: #[mcp(unique)] Vec<Value>);
    for same in [
        r#"[{"a": 1, "b": [2, "c"]}, {"b": [2.0, "\u0063"], "a": 1}]"#,
        r#"[{"a": -0.0}, {"\u0061": 0}]"#,
        r#"[{"a" : null}, {"a": null}]"#,
        "[[[]], true, [[ ]]]",
    ] {
        assert!(read::<Set>(same).is_none(), "{same}");
    }
    for distinct in [
        r#"[{"a": null}, {}, [], null, 0, false, ""]"#,
        r#"[{"a": 1, "b": 2}, {"a": 2, "b": 1}, [1, 2], [2, 1]]"#,
        "[9007199254740992, 9007199254740993]",
    ] {
        assert_eq!(
            read::<Set>(distinct).unwrap().v,
            serde_json::from_str::<Vec<Value>>(distinct).unwrap()
        );
    }
}

#[test]
fn large_integers_are_distinct_where_their_digits_are_kept() {
    holder!(Set: #[mcp(unique)] Vec<Value>);
    let pair = "[123456789012345678901234567890, 123456789012345678901234567891]";
    assert_eq!(read::<Set>(pair).is_some(), keeps_digits());
    assert!(read::<Set>("[0, -0]").is_none() && read::<Set>("[100, 1e2]").is_none());
}
