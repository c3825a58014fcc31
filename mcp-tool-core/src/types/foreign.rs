//! Types from other crates that are strings on the wire, each behind its crate's feature.

use serde_core::de::value::{Error, StrDeserializer};
use serde_json::Value;

use crate::decode::{Input, Route};
use crate::format::Format;
use crate::shape::Shape;
use crate::traits::{McpInput, McpOutput};

/// The schema's rules first, then the type's own serde code.
///
/// A second shape is for a type that writes more than the first allows.
macro_rules! strings {
    ($($type:ty: $shape:expr $(, writes $written:expr)?;)+) => {$(
        impl McpInput for $type {
            const INPUT_SHAPE: Shape = $shape.fallible().wrapped();

            #[inline]
            fn read_input(input: &mut Input<'_, impl Route>) -> Option<Self> {
                input.parse(parse)
            }

            fn input_json(&self) -> Option<Value> {
                serde_json::to_value(self).ok().filter(Value::is_string)
            }
        }

        impl McpOutput for $type {
            const OUTPUT_SHAPE: Shape = [$($written,)? $shape][0].wrapped();
        }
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
        // Without Unicode, `\d` means what it does to a client.
        static REGEX: crate::regex::Regex = crate::regex::Regex::new(concat!("(?-u)^", $($part,)+ "$"));
        const PATTERN: &crate::shape::Pattern = &crate::shape::Pattern {
            source: SOURCE,
            matches_empty: false,
            is_match: |text| REGEX.is_match(text),
        };
        Shape::STRING.pattern(PATTERN)
    }};
}

#[cfg(feature = "uuid")]
strings! {
    uuid::Uuid: Shape::formatted(Format::UUID);
}

// A `Url` follows the WHATWG standard, and keeps characters such as `|` that `uri` forbids.
#[cfg(feature = "url")]
strings! {
    url::Url: Shape::formatted(Format::URI), writes Shape::STRING;
}

#[cfg(feature = "chrono")]
strings! {
    chrono::DateTime<chrono::Utc>: Shape::formatted(Format::DATE_TIME);
    chrono::DateTime<chrono::FixedOffset>: Shape::formatted(Format::DATE_TIME);
    chrono::DateTime<chrono::Local>: Shape::formatted(Format::DATE_TIME);
    chrono::NaiveDate: Shape::formatted(Format::DATE);
    chrono::NaiveTime: matching!(r"[0-9]{2}:[0-9]{2}:[0-9]{2}(\.[0-9]+)?");
    chrono::NaiveDateTime: matching!(r"[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}(\.[0-9]+)?");
}

#[cfg(feature = "jiff")]
strings! {
    jiff::Timestamp: Shape::formatted(Format::DATE_TIME);
    jiff::civil::Date: Shape::formatted(Format::DATE);
    jiff::civil::Time: matching!(r"[0-9]{2}:[0-9]{2}:[0-9]{2}(\.[0-9]{1,9})?");
    jiff::civil::DateTime: matching!(r"[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}(\.[0-9]{1,9})?");
    jiff::ZonedDateTime: matching!(
        r"\d{4}-\d{2}-\d{2}T\d{2}:\d{2}(:\d{2}(\.\d{1,9})?)?",
        r"(Z|[+-]\d{2}:\d{2}(:\d{2})?)\[[\w!+./:-]+\]"
    );
    // jiff writes signs, fractions and gaps (`PT1H2S`), none of which the `duration` format allows.
    jiff::Span: matching!(
        r"-?P(\d+Y|(\d+Y)?\d+M|(\d+Y)?(\d+M)?\d+W|(\d+Y)?(\d+M)?(\d+W)?(\d+D|(\d+D)?",
        clock_units!(),
        "))"
    );
    jiff::SignedDuration: matching!("-?P", clock_units!());
}

/// At least one of hours, minutes and seconds, in order. Only the last may have a fraction.
#[cfg(feature = "jiff")]
macro_rules! clock_units {
    () => {
        r"T(\d+(\.\d{1,9})?H|(\d+H)?(\d+(\.\d{1,9})?M|(\d+M)?\d+(\.\d{1,9})?S))"
    };
}
#[cfg(feature = "jiff")]
use clock_units;

/// The time crate writes its types as arrays of integers, unless some crate in the build turns on its
/// `serde-human-readable`. That would change the JSON of the whole program, so this one does not.
#[cfg(feature = "time")]
macro_rules! strings_or_integers {
    ($($type:ty: $shape:expr, $integers:literal;)+) => {
        strings! {$(
            $type: $shape, writes Shape::union(
                crate::shape::Selector::First,
                &[$shape, <[i32; $integers]>::OUTPUT_SHAPE],
            );
        )+}
    };
}

// The time crate's own form is not RFC 3339. For that, a field takes `time::serde::rfc3339`.
#[cfg(feature = "time")]
strings_or_integers! {
    time::Date: Shape::formatted(Format::DATE), 2;
    time::Time: matching!(r"[0-9]{2}:[0-9]{2}:[0-9]{2}\.[0-9]+"), 4;
    time::PrimitiveDateTime: matching!(r"[0-9]{4}-[0-9]{2}-[0-9]{2} [0-9]{2}:[0-9]{2}:[0-9]{2}\.[0-9]+"), 6;
    time::OffsetDateTime: matching!(
        "[0-9]{4}-[0-9]{2}-[0-9]{2} ",
        r"[0-9]{2}:[0-9]{2}:[0-9]{2}\.[0-9]+ [+-][0-9]{2}:[0-9]{2}:[0-9]{2}"
    ), 9;
}
