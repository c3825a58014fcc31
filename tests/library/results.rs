//! A result is checked before it leaves.

use std::collections::BTreeMap;

use mcp_tool::{McpOutput, McpTool, ProblemKind};
use serde::Serialize;
use serde_json::{Value, json};

use crate::support::holder;

#[derive(Default, McpOutput, Serialize)]
struct Reading {
    #[mcp(max = 100)]
    percent: u32,
    ratio: f32,
    trend: Option<f64>,
    total: u128,
    #[serde(flatten)]
    extra: BTreeMap<String, Value>,
}

holder!(Measure [output = Vec<Reading>]: bool);

#[test]
fn a_result_holds_the_value_twice() {
    let result = Measure::result(&vec![Reading { ratio: 0.1, ..Reading::default() }]).unwrap();
    let text = r#"[{"percent":0,"ratio":0.1,"total":0,"trend":null}]"#;
    let content = json!([{"percent": 0, "ratio": 0.1, "trend": null, "total": 0}]);
    assert_eq!(result["content"][0]["text"].as_str().unwrap().len(), text.len());
    assert_eq!(crate::support::parse(result["content"][0]["text"].as_str().unwrap()), content);
    assert_eq!(
        (&result["resultType"], &result["structuredContent"]),
        (&json!("complete"), &content)
    );
    assert_eq!(result.get("isError"), None);
}

#[test]
fn a_bad_value_is_named_and_never_sent() {
    let usual = Reading::default;
    // Under serde_json's `arbitrary_precision` a `Value` can hold it, and its rules refuse it.
    let too_large = match serde_json::Number::from_u128(u128::MAX) {
        Some(_) => "[1].total: must be from 0 to 18446744073709551615",
        None => "[1].total: must fit in 64 bits",
    };
    let extra = BTreeMap::from([("percent".to_owned(), json!(1))]);
    for (reading, kind, line) in [
        (
            Reading { percent: 777, ..usual() },
            ProblemKind::OutOfRange,
            "[1].percent: must be from 0 to 100",
        ),
        (
            Reading { ratio: f32::INFINITY, ..usual() },
            ProblemKind::NotFinite,
            "[1].ratio: must be a finite number, not inf",
        ),
        (
            Reading { trend: Some(f64::NAN), ..usual() },
            ProblemKind::NotFinite,
            "[1].trend: must be a finite number, not NaN",
        ),
        (Reading { total: u128::MAX, ..usual() }, ProblemKind::OutOfRange, too_large),
        (
            Reading { extra, ..usual() },
            ProblemKind::Repeated,
            "[1].percent: written more than once",
        ),
    ] {
        let error = Measure::result(&vec![usual(), reading]).unwrap_err();
        let text = format!("Invalid result from measure:\n- {line}");
        assert_eq!((error.to_string(), error.problems()[0].kind()), (text.clone(), kind));
        assert_eq!(
            error.to_result(),
            json!({"resultType": "complete", "isError": true, "content": [{"type": "text", "text": text}]})
        );
    }
}

#[test]
fn the_path_leads_through_variants() {
    #[derive(McpOutput, Serialize)]
    enum Shape {
        Circle(f64),
        Line(f64, f64),
        Square { side: f64 },
    }
    holder!(Draw [output = Shape]: bool);
    for (shape, pointer) in [
        (Shape::Circle(f64::NAN), "/Circle"),
        (Shape::Line(0.0, f64::NAN), "/Line/1"),
        (Shape::Square { side: f64::NAN }, "/Square/side"),
    ] {
        assert_eq!(Draw::result(&shape).unwrap_err().problems()[0].pointer(), pointer);
    }
}

#[test]
fn serde_code_that_strays_from_its_declared_shape_is_caught() {
    #[derive(McpOutput, Serialize)]
    struct Mislabelled(#[mcp(as = String)] u8);
    holder!(Get [output = Mislabelled]: bool);
    let error = Get::result(&Mislabelled(7)).unwrap_err();
    assert_eq!(error.problems()[0].to_string(), "expected a string, got a number");
}

#[test]
fn raw_json_is_written_as_the_value_that_it_holds() {
    #[derive(McpOutput, Serialize)]
    struct Stored {
        #[mcp(as = Vec<u8>)]
        bytes: Box<serde_json::value::RawValue>,
    }
    holder!(Load [output = Stored]: u8);
    let load = |json| Load::result(&Stored { bytes: serde_json::from_str(json).unwrap() });
    assert_eq!(load("[1, 2]").unwrap()["content"][0]["text"], r#"{"bytes":[1,2]}"#);
    assert_eq!(load("[1, 300]").unwrap_err().problems()[0].pointer(), "/bytes/1");
}

#[test]
fn the_text_block_is_what_serde_json_would_write() {
    holder!(Echo [output = Value]: u8);
    let rng = &mut fastrand::Rng::with_seed(6);
    let floats = (0..2000).map(|_| json!([f64::from_bits(rng.u64(..)), rng.i64(..) as f64 / 1e9]));
    let edges = json!([0.0, -0.0, 1e15, 1e16, 1e-5, 1e-7, 0.25, u64::MAX, i64::MIN, [], {}, [{}]]);
    let characters: String = ('\0'..'\u{100}').chain(['\u{2028}', '😀']).collect();
    for value in floats.chain([edges, json!({&characters: characters})]) {
        assert_eq!(Echo::result(&value).unwrap()["content"][0]["text"], value.to_string());
    }
}

#[test]
fn a_key_that_serde_code_writes_twice_is_refused() {
    use serde::ser::SerializeStruct;
    #[derive(McpOutput)]
    #[mcp(as = BTreeMap<String, u8>)]
    struct Twice;
    impl Serialize for Twice {
        fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut fields = serializer.serialize_struct("Twice", 2)?;
            fields.serialize_field("a", &1)?;
            fields.serialize_field("a", &2)?;
            fields.end()
        }
    }
    holder!(Repeat [output = Vec<Twice>]: u8);
    let error = Repeat::result(&vec![Twice]).unwrap_err();
    assert_eq!(error.problems()[0].to_string(), "[0]: a key is written more than once");
}

#[test]
fn whatever_serde_skips_is_optional() {
    #[derive(McpOutput, Serialize)]
    struct Paging {
        page: u8,
    }
    #[derive(McpOutput, Serialize)]
    #[serde(tag = "by")]
    enum Order {
        Name { reversed: bool },
    }
    fn is_first(paging: &Paging) -> bool {
        paging.page == 0
    }
    fn is_usual(Order::Name { reversed }: &Order) -> bool {
        !reversed
    }
    /// Not `Option::is_none`, so null is still written.
    fn is_none(count: &Option<u8>) -> bool {
        *count == Some(0)
    }
    #[derive(McpOutput, Serialize)]
    struct Listing {
        #[serde(skip_serializing_if = "is_none")]
        count: Option<u8>,
        #[serde(flatten, skip_serializing_if = "is_first")]
        paging: Paging,
        #[serde(flatten, skip_serializing_if = "is_usual")]
        order: Order,
    }
    /// List.
    #[derive(McpTool)]
    #[mcp(output = Listing)]
    struct List;
    let schema = crate::support::judge(&crate::support::output_schema::<List>());
    for (count, page, reversed) in [(None, 0, false), (Some(0), 1, false), (Some(1), 0, true)] {
        let listing = Listing { count, paging: Paging { page }, order: Order::Name { reversed } };
        assert_eq!(List::result(&listing).unwrap()["structuredContent"], json!(listing));
        assert!(schema.is_valid(&json!(listing)));
    }
}

#[test]
fn a_skipped_part_is_optional_though_it_could_hold_a_map() {
    #[derive(McpOutput, Serialize)]
    #[serde(tag = "by")]
    enum Counts {
        Label(BTreeMap<String, u8>),
    }
    #[derive(McpOutput, Serialize)]
    struct Totals {
        #[serde(flatten, skip_serializing_if = "is_empty")]
        counts: Counts,
    }
    fn is_empty(Counts::Label(counts): &Counts) -> bool {
        counts.is_empty()
    }
    holder!(Count [output = Totals]: u8);
    let schema = crate::support::judge(&crate::support::output_schema::<Count>());
    for counts in [BTreeMap::new(), BTreeMap::from([("bug".to_owned(), 2)])] {
        let totals = Totals { counts: Counts::Label(counts) };
        assert_eq!(Count::result(&totals).unwrap()["structuredContent"], json!(totals));
        assert!(schema.is_valid(&json!(totals)));
    }
}
