//! Types from other crates that are strings on the wire, each behind its crate's feature.

use serde_core::de::value::{Error, StrDeserializer};

use crate::decode::Input;
use crate::format::Format;
use crate::shape::Shape;
use crate::traits::{McpInput, McpOutput};

/// The schema's rules first, then the type's own serde code.
macro_rules! strings {
    ($($type:ty: $shape:expr;)+) => {$(
        both_ways!($type, $shape.fallible().wrapped(), |input| input.parse(parse));
    )+};
}

fn parse<T: serde_core::de::DeserializeOwned>(text: &str) -> Result<T, Error> {
    T::deserialize(StrDeserializer::new(text))
}

/// A string in a form for which JSON Schema has no `format`.
#[cfg(any(feature = "chrono", feature = "jiff", feature = "time"))]
macro_rules! matching {
    ($($part:expr),+) => {{
        const SOURCE: &str = concat!("^", $($part,)+ "$");
        static REGEX: crate::regex::Regex = crate::regex::Regex::new(SOURCE);
        const PATTERN: &crate::shape::Pattern = &crate::shape::Pattern {
            source: SOURCE,
            matches_empty: false,
            is_match: |text| REGEX.is_match(text),
        };
        Shape::STRING.pattern(PATTERN)
    }};
}

#[cfg(any(feature = "chrono", feature = "jiff"))]
const LOCAL_TIME: Shape = matching!(r"[0-9]{2}:[0-9]{2}:[0-9]{2}(\.[0-9]+)?");
#[cfg(any(feature = "chrono", feature = "jiff"))]
const LOCAL_DATE_TIME: Shape =
    matching!("[0-9]{4}-[0-9]{2}-[0-9]{2}T", r"[0-9]{2}:[0-9]{2}:[0-9]{2}(\.[0-9]+)?");

#[cfg(feature = "uuid")]
strings! {
    uuid::Uuid: Shape::formatted(Format::UUID);
}

#[cfg(feature = "url")]
strings! {
    url::Url: Shape::formatted(Format::URI);
}

#[cfg(feature = "chrono")]
strings! {
    chrono::DateTime<chrono::Utc>: Shape::formatted(Format::DATE_TIME);
    chrono::DateTime<chrono::FixedOffset>: Shape::formatted(Format::DATE_TIME);
    chrono::NaiveDate: Shape::formatted(Format::DATE);
    chrono::NaiveTime: LOCAL_TIME;
    chrono::NaiveDateTime: LOCAL_DATE_TIME;
}

#[cfg(feature = "jiff")]
strings! {
    jiff::Timestamp: Shape::formatted(Format::DATE_TIME);
    jiff::civil::Date: Shape::formatted(Format::DATE);
    jiff::civil::Time: LOCAL_TIME;
    jiff::civil::DateTime: LOCAL_DATE_TIME;
    jiff::ZonedDateTime: matching!(r"[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9:.]+[+-][0-9:]+\[[^\]]+\]");
    jiff::Span: ISO_DURATION;
    jiff::SignedDuration: ISO_DURATION;
}

/// jiff writes signs, fractions and gaps (`PT1H2S`), none of which the `duration` format allows.
#[cfg(feature = "jiff")]
const ISO_DURATION: Shape = matching!(r"-?P([0-9]+[YMWD])*(T([0-9]+(\.[0-9]+)?[HMS])+)?");

// The time crate's own form is not RFC 3339. For that, a field takes `time::serde::rfc3339`.
#[cfg(feature = "time")]
strings! {
    time::Date: Shape::formatted(Format::DATE);
    time::Time: matching!(r"[0-9]{2}:[0-9]{2}:[0-9]{2}\.[0-9]+");
    time::PrimitiveDateTime: matching!("[0-9]{4}-[0-9]{2}-[0-9]{2} ", r"[0-9]{2}:[0-9]{2}:[0-9]{2}\.[0-9]+");
    time::OffsetDateTime: matching!(
        "[0-9]{4}-[0-9]{2}-[0-9]{2} ",
        r"[0-9]{2}:[0-9]{2}:[0-9]{2}\.[0-9]+ [+-][0-9]{2}:[0-9]{2}:[0-9]{2}"
    );
}
