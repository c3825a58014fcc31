//! Generated values of other crates' types, in both directions, against their own serde code.
//!
//! Where a type and its schema differ, `docs/types.md` says so, and a case here holds it to that.

use std::fmt::Debug;

use fastrand::Rng;
use mcp_tool::McpTool;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::support::{call, holder, input_schema, judge, output_schema, refused};

const ROUNDS: usize = 400;

/// `Tool` holds one `T`, and returns one.
fn compare<Tool, T>(values: fn(&mut Rng) -> T, texts: fn(&mut Rng) -> String, get: fn(Tool) -> T)
where
    Tool: McpTool<Output = T> + Debug,
    T: Serialize + DeserializeOwned + Debug,
{
    let (input, output) = (judge(&input_schema::<Tool>()), judge(&output_schema::<Tool>()));
    let rng = &mut Rng::with_seed(7);
    let mut read = 0;
    for _ in 0..ROUNDS {
        let value = values(rng);
        let result = Tool::result(&value).unwrap_or_else(|error| panic!("{value:?}: {error}"));
        assert_eq!(result["structuredContent"], json!(value));
        assert!(output.is_valid(&json!(value)), "{value:?}");

        let generated = texts(rng);
        let slip = with_slip(rng, &generated);
        // A slip may give the 25th hour, which the type refuses and no short pattern rules out.
        for (text, is_in_range) in
            [(json!(value), true), (json!(generated), true), (json!(slip), false)]
        {
            let arguments = json!({ "v": text });
            let (ours, theirs) = (call::<Tool>(&arguments), T::deserialize(&text));
            let is_allowed = input.is_valid(&arguments);
            assert!(theirs.is_ok() || !is_allowed || !is_in_range, "{text}: {theirs:?}");
            let expected = theirs.ok().filter(|_| is_allowed).map(|value| json!(value));
            read += usize::from(expected.is_some());
            assert_eq!(ours.ok().map(|tool| json!(get(tool))), expected, "{text}");
        }
    }
    assert!(read > ROUNDS / 2, "only {read} texts were read");
}

fn with_slip(rng: &mut Rng, text: &str) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    let at = rng.usize(..characters.len());
    let inserted = rng.choice(['0', '6', '9', '-', ':', '.', 'T', 'Z', ' ', '+', '\n', '٣']);
    characters.splice(at..at + rng.usize(..2), inserted.filter(|_| rng.u8(..4) > 0));
    characters.into_iter().collect()
}

macro_rules! compare {
    ($($type:ty: $values:expr, $texts:expr;)+) => {$({
        holder!(Case [output = $type]: $type);
        compare::<Case, $type>($values, $texts, |case| case.v);
    })+};
}

/// A value, by way of a text that its type can read.
fn parsed<T: DeserializeOwned>(rng: &mut Rng, texts: fn(&mut Rng) -> String) -> T {
    std::iter::repeat_with(|| T::deserialize(Value::from(texts(rng)))).find_map(Result::ok).unwrap()
}

fn pick(rng: &mut Rng, pieces: &[&'static str]) -> &'static str {
    rng.choice(pieces).unwrap()
}

fn date(rng: &mut Rng) -> String {
    format!("{:04}-{:02}-{:02}", rng.u16(1..9999), rng.u8(1..=12), rng.u8(1..=28))
}

fn fraction(rng: &mut Rng) -> String {
    let digits: String = (0..rng.usize(..=9)).map(|_| rng.digit(10)).collect();
    if digits.is_empty() || rng.bool() { String::new() } else { format!(".{digits}") }
}

fn clock(rng: &mut Rng) -> String {
    format!("{:02}:{:02}:{:02}{}", rng.u8(..24), rng.u8(..60), rng.u8(..60), fraction(rng))
}

fn offset(rng: &mut Rng) -> String {
    format!("{}{:02}:{:02}", pick(rng, &["+", "-"]), rng.u8(..24), rng.u8(..60))
}

fn local(rng: &mut Rng) -> String {
    format!("{}T{}", date(rng), clock(rng))
}

fn instant(rng: &mut Rng) -> String {
    let zone = if rng.bool() { offset(rng) } else { pick(rng, &["Z", "z"]).to_owned() };
    format!("{}{}{}{zone}", date(rng), pick(rng, &["T", "t"]), clock(rng))
}

fn zoned(rng: &mut Rng) -> String {
    let (local, offset) = (local(rng), offset(rng));
    format!("{local}{}[{offset}]", if rng.u8(..4) == 0 { "Z" } else { &offset })
}

/// Units in any number, with gaps, and now and then out of order.
fn duration(rng: &mut Rng) -> String {
    fn units(rng: &mut Rng, letters: &str) -> String {
        let mut units = Vec::new();
        for letter in letters.chars() {
            let unit = format!(
                "{}{}{letter}",
                rng.u8(..),
                if rng.u8(..3) == 0 { fraction(rng) } else { String::new() }
            );
            units.extend((rng.u8(..3) == 0).then_some(unit));
        }
        if rng.u8(..8) == 0 {
            rng.shuffle(&mut units);
        }
        units.concat()
    }
    let sign = pick(rng, &["", "", "-"]);
    let days = if rng.bool() { units(rng, "YMWD") } else { String::new() };
    let hours = if rng.u8(..4) > 0 { format!("T{}", units(rng, "HMS")) } else { String::new() };
    format!("{sign}P{days}{hours}")
}

fn address(rng: &mut Rng) -> String {
    let start =
        ["https://example.com/", "http://u:p@[::1]:80/", "file:///", "mailto:", "x://bücher.de/"];
    let pieces = ["a", "/", "?", "#", "=", "%20", "%", "[1]", "|", "^", "ö", " ", "{", "\\", "`"];
    let start = pick(rng, &start).to_owned();
    (0..rng.usize(..3)).fold(start, |address, _| address + pick(rng, &pieces))
}

#[test]
fn uuids_and_urls() {
    fn uuid(rng: &mut Rng) -> uuid::Uuid {
        uuid::Uuid::from_u128(rng.u128(..))
    }
    compare! {
        uuid::Uuid: uuid, |rng| format!("{:X}", uuid(rng));
        url::Url: |rng| parsed(rng, address), address;
    }
}

#[test]
fn chrono_types() {
    compare! {
        chrono::DateTime<chrono::Utc>: |rng| parsed(rng, instant), instant;
        chrono::DateTime<chrono::FixedOffset>: |rng| parsed(rng, instant), instant;
        chrono::NaiveDate: |rng| parsed(rng, date), date;
        chrono::NaiveTime: |rng| parsed(rng, clock), clock;
        chrono::NaiveDateTime: |rng| parsed(rng, local), local;
    }
}

#[test]
fn jiff_types() {
    fn any_zone(rng: &mut Rng) -> jiff::ZonedDateTime {
        let offset = jiff::tz::Offset::from_seconds(rng.i32(-93_599..93_600)).unwrap();
        let zoned: jiff::ZonedDateTime = parsed(rng, zoned);
        if rng.bool() {
            zoned
        } else {
            jiff::ZonedDateTime::new(zoned.timestamp(), offset.to_time_zone())
        }
    }
    fn any_length(rng: &mut Rng) -> jiff::SignedDuration {
        jiff::SignedDuration::new(
            rng.i64(..) >> rng.u8(1..64),
            rng.i32(0..2) * rng.i32(0..1_000_000_000),
        )
    }
    compare! {
        jiff::Timestamp: |rng| parsed(rng, instant), instant;
        jiff::civil::Date: |rng| parsed(rng, date), date;
        jiff::civil::Time: |rng| parsed(rng, clock), clock;
        jiff::civil::DateTime: |rng| parsed(rng, local), local;
        jiff::ZonedDateTime: any_zone, zoned;
        jiff::Span: |rng| parsed(rng, duration), duration;
        jiff::SignedDuration: any_length, duration;
    }
}

#[test]
fn time_types() {
    fn spaced(rng: &mut Rng) -> String {
        format!("{} {}", date(rng), clock(rng))
    }
    fn with_offset(rng: &mut Rng) -> String {
        format!("{} {}:{:02}", spaced(rng), offset(rng), rng.u8(..60))
    }
    compare! {
        time::Date: |rng| parsed(rng, date), date;
        time::Time: |rng| parsed(rng, clock), clock;
        time::PrimitiveDateTime: |rng| parsed(rng, spaced), spaced;
        time::OffsetDateTime: |rng| parsed(rng, with_offset), with_offset;
    }
}

#[test]
fn a_url_that_is_no_uri_is_a_good_result_and_an_explained_argument() {
    holder!(Link [output = url::Url]: url::Url);
    for tail in ["?page[size]=1", "?f=A|B", "100%", "#a#b", "wiki/Köln"] {
        let text = format!("https://example.com/{tail}");
        assert!(Link::result(&text.parse().unwrap()).is_ok());
        assert!(refused::<Link>(json!({ "v": text }))[0].contains("percent-encoded"));
    }
}

#[test]
fn a_time_in_an_unknown_zone_is_a_good_result() {
    holder!(When [output = jiff::ZonedDateTime]: u8);
    let when = jiff::Timestamp::UNIX_EPOCH.to_zoned_datetime(jiff::tz::TimeZone::unknown());
    let written = &When::result(&when).unwrap()["structuredContent"];
    assert_eq!(written, "1970-01-01T00:00:00Z[Etc/Unknown]");
}

#[test]
fn the_documented_differences() {
    macro_rules! unwritable {
        ($($type:ty = $text:literal;)+) => {$({
            holder!(Case [output = $type]: $type);
            assert!(Case::result(&serde_json::from_value(json!($text)).unwrap()).is_err(), $text);
        })+};
    }
    unwritable! {
        chrono::DateTime<chrono::Utc> = "2026-07-28T00:00:60.5Z";
        chrono::NaiveDate = "+10000-01-01";
        jiff::civil::DateTime = "-000001-01-01T00:00:00";
        time::Date = "-0001-01-01";
    }
    macro_rules! unreadable {
        ($($type:ty = $text:literal;)+) => {$({
            holder!(Case: $type);
            assert!(judge(&input_schema::<Case>()).is_valid(&json!({ "v": $text })), $text);
            assert_eq!(refused::<Case>(json!({ "v": $text })).len(), 1);
        })+};
    }
    unreadable! {
        chrono::NaiveTime = "25:00:00";
        jiff::Span = "P20000Y";
        jiff::Timestamp = "2026-07-28T09:30:00.0123456789Z";
        jiff::ZonedDateTime = "2026-07-28T09:30:00+02:00[No/Where]";
        url::Url = "https://example.com:99999/";
    }
}
