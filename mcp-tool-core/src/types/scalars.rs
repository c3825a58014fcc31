//! Numbers, strings, addresses and untyped JSON.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use serde_json::{Number, Value};

use crate::decode::{Input, Source};
use crate::format::Format;
use crate::number::Num;
use crate::shape::{Kind, Selector, Shape};
use crate::traits::{McpInput, McpOutput};

both_ways!((), Shape::NULL, |input| input.null());
both_ways!(bool, Shape::BOOLEAN, |input| input.boolean());
both_ways!(Value, Shape::ANY, |input| input.any());

macro_rules! integers {
    ($($type:ty)+) => {$(
        both_ways!($type, Shape::integer(<$type>::MIN as i128, <$type>::MAX as u128), |input| {
            input.integer().map(|int| int as $type)
        });
        both_ways!(NonZero<$type>, <$type>::INPUT_SHAPE.nonzero(), |input| {
            NonZero::new(<$type>::read_input(input)?)
        });
    )+};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

both_ways!(f32, Shape::of(Kind::Number { single: true }), |input| {
    // Straight from the integer, as serde does: rounding twice can give another float.
    input.float().map(|number| match number {
        Num::Int(int) => int as f32,
        Num::Float(float) => float as f32,
    })
});
both_ways!(f64, Shape::of(Kind::Number { single: false }), |input| input.float().map(Num::to_f64));
both_ways!(Number, f64::INPUT_SHAPE, |input| input.number());

impl McpInput for String {
    const INPUT_SHAPE: Shape = Shape::STRING;
    const FROM_KEY: Option<fn(String) -> Self> = Some(|key| key);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_input(input: &mut Input<'_, impl Source>) -> Option<Self> {
        input.string()
    }

    fn input_json(&self) -> Option<Value> {
        Some(self.as_str().into())
    }
}

both_ways!(PathBuf, Shape::STRING, |input| input.string().map(Into::into));
both_ways!(char, Shape::STRING.exactly(1).wrapped(), |input| input.parse(str::parse));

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
both_ways!(Ipv4Addr, Shape::formatted(Format::IPV4), |input| input.parse(str::parse));
both_ways!(Ipv6Addr, Shape::formatted(Format::IPV6), |input| input.parse(str::parse));

const IP_ADDRESS: Shape =
    Shape::union(Selector::First, &[Ipv4Addr::INPUT_SHAPE, Ipv6Addr::INPUT_SHAPE]);

both_ways!(IpAddr, IP_ADDRESS, |input| input.variant()?.1.parse(str::parse));
