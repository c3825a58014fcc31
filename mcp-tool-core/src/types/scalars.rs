//! Numbers, strings, addresses and untyped JSON.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use serde_json::{Number, Value};

use super::{McpInput, McpOutput};
use crate::decode::{At, Decoder, Given, Located};
use crate::format::Format;
use crate::number::Num;
use crate::shape::{Kind, Selector, Shape};

both_ways!((), Shape::NULL, |decoder, at| decoder.null(at));
both_ways!(bool, Shape::BOOLEAN, |decoder, at| decoder.boolean(at), plain: |_, value| value.as_bool());
both_ways!(Value, Shape::ANY, |decoder, at| decoder.value(at));

macro_rules! integers {
    ($($type:ty)+) => {$(
        both_ways!($type, Shape::integer(<$type>::MIN as i128, <$type>::MAX as u128), |decoder, at| {
            decoder.integer(at).map(|int| int as $type)
        }, plain: |shape, value| shape.plain_integer(value).map(|int| int as $type));
        both_ways!(NonZero<$type>, <$type>::INPUT_SHAPE.nonzero(), |decoder, at| {
            NonZero::new(<$type>::read_input(decoder, at, &mut Located)?)
        });
    )+};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

both_ways!(f32, Shape::of(Kind::Number { single: true }), |decoder, at| {
    // Straight from the integer, as serde does: rounding twice can give another float.
    let narrow = |number| match number {
        Num::Int(int) => (int as f32).into(),
        Num::Float(float) => float,
    };
    decoder.float(at, narrow).map(|float| float as f32)
}, plain: |shape, value| shape.plain_float(value).map(|float| float as f32));
both_ways!(f64, Shape::of(Kind::Number { single: false }), |decoder, at| {
    decoder.float(at, Num::to_f64)
}, plain: |shape, value| shape.plain_float(value));
both_ways!(Number, f64::INPUT_SHAPE, |decoder, at| decoder.number(at)?.to_json());

impl McpInput for String {
    const INPUT_SHAPE: Shape = Shape::STRING;
    const FROM_KEY: Option<fn(String) -> Self> = Some(|key| key);
    const IS_SCALAR: bool = true;

    #[inline]
    fn read_input(decoder: &mut Decoder<'_>, at: &At<'_>, given: &mut impl Given) -> Option<Self> {
        let mut plain = None;
        match Self::read_plain(decoder, at.shape, given, |text| plain = Some(text)) {
            true => plain,
            false => given.located(at, |at| decoder.owned_string(at)),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_plain(
        decoder: &Decoder<'_>,
        shape: &Shape,
        given: &mut impl Given,
        put: impl FnOnce(Self),
    ) -> bool {
        let is_plain =
            matches!(given.parsed(), Some(Value::String(text)) if shape.takes_text(text));
        if is_plain && !decoder.discards {
            given.take_text(put);
        }
        is_plain
    }

    fn as_sent(&self) -> Option<Value> {
        Some(self.as_str().into())
    }
}

both_ways!(PathBuf, Shape::STRING, |decoder, at| String::read_input(decoder, at, &mut Located)
    .map(Into::into));
both_ways!(char, Shape::STRING.exactly(1), |decoder, at| decoder.string(at)?.chars().next());

impl McpOutput for String {
    const OUTPUT_SHAPE: Shape = Shape::STRING;
}

impl McpOutput for str {
    const OUTPUT_SHAPE: Shape = Shape::STRING;
}

impl McpOutput for Path {
    const OUTPUT_SHAPE: Shape = Shape::STRING;
}

// The formats are these very parsers, so the parse cannot fail.
both_ways!(Ipv4Addr, Shape::formatted(Format::IPV4), |decoder, at| decoder
    .string(at)?
    .parse()
    .ok());
both_ways!(Ipv6Addr, Shape::formatted(Format::IPV6), |decoder, at| decoder
    .string(at)?
    .parse()
    .ok());
both_ways!(
    IpAddr,
    Shape::union(Selector::First, &[Ipv4Addr::INPUT_SHAPE, Ipv6Addr::INPUT_SHAPE]),
    |decoder, at| {
        let (_, address) = decoder.variant(at, &Located)?;
        decoder.string(&address)?.parse().ok()
    }
);
