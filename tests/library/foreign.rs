//! Types from other crates: what serde writes fits the schema, and reads back the same.

mod generated;

use mcp_tool::McpTool;
use serde_json::json;

use crate::support::{accepted, holder, input_schema, judge, refused};

#[test]
fn each_type_makes_the_round_trip() {
    macro_rules! round_trips {
        ($($type:ty: $format:expr, $good:tt;)+) => {$({
            holder!(Case [output = $type]: $type);
            assert_eq!(input_schema::<Case>()["properties"]["v"]["format"].as_str(), $format);
            let value = accepted::<Case>(json!({ "v": $good })).v;
            let theirs: $type = serde_json::from_value(json!($good)).unwrap();
            assert_eq!(json!(value), json!(theirs));
            let written = json!({ "v": Case::result(&value).unwrap()["structuredContent"] });
            assert!(judge(&input_schema::<Case>()).is_valid(&written));
            assert_eq!(refused::<Case>(json!({ "v": "nonsense" })).len(), 1);
        })+};
    }
    round_trips! {
        uuid::Uuid: Some("uuid"), "67E55044-10b1-426f-9247-bb680e5fe0c8";
        url::Url: Some("uri"), "https://example.com/a?b";
        chrono::DateTime<chrono::Utc>: Some("date-time"), "2026-07-28T09:30:00.5+02:00";
        chrono::DateTime<chrono::FixedOffset>: Some("date-time"), "2026-07-28t09:30:00z";
        chrono::NaiveDate: Some("date"), "2024-02-29";
        chrono::NaiveTime: None, "09:30:00";
        chrono::NaiveDateTime: None, "2026-07-28T09:30:00.25";
        jiff::Timestamp: Some("date-time"), "2026-07-28T09:30:00-07:00";
        jiff::civil::Date: Some("date"), "2026-07-28";
        jiff::civil::Time: None, "09:30:00";
        jiff::civil::DateTime: None, "2026-07-28T09:30:00";
        jiff::ZonedDateTime: None, "2026-07-28T09:30:00+02:00[+02:00]";
        jiff::Span: None, "P1Y2DT0.5S";
        jiff::SignedDuration: None, "-PT1H2S";
        time::Date: Some("date"), "2026-07-28";
        time::Time: None, "09:30:00.0";
        time::PrimitiveDateTime: None, "2026-07-28 09:30:00.0";
        time::OffsetDateTime: None, "2026-07-28 09:30:00.0 +02:00:00";
        indexmap::IndexSet<u8>: None, [2, 1];
        indexmap::IndexMap<String, u8>: None, {"a": 1};
    }
}

#[test]
fn times_rfc_3339_module_gives_a_date_time() {
    holder!(At: #[serde(with = "time::serde::rfc3339")] #[mcp(as = String, format = "date-time")] time::OffsetDateTime);
    assert_eq!(
        accepted::<At>(json!({"v": "1970-01-01T01:00:00+01:00"})).v,
        time::OffsetDateTime::UNIX_EPOCH
    );
}

#[test]
fn an_index_map_keeps_the_order_of_the_text() {
    holder!(Ordered: indexmap::IndexMap<String, u8>);
    assert!(Ordered::from_json(r#"{"v": {"b": 1, "a": 2}}"#).unwrap().v.keys().eq(["b", "a"]));
}
