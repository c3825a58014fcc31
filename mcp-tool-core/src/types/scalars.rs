//! Numbers, strings, addresses and untyped JSON.

use std::ffi::{CStr, CString};
use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic;

use serde_core::Deserialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Number, Value};

use crate::decode::{Input, Route};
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
    fn read_input(input: &mut Input<'_, impl Route>) -> Option<Self> {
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

const SOCKET_ADDRESS: Shape = Shape::STRING.fallible().wrapped();

both_ways!(SocketAddr, SOCKET_ADDRESS, |input| input.parse(str::parse));
both_ways!(SocketAddrV4, SOCKET_ADDRESS, |input| input.parse(str::parse));
both_ways!(SocketAddrV6, SOCKET_ADDRESS, |input| input.parse(str::parse));

impl McpInput for Box<RawValue> {
    const INPUT_SHAPE: Shape = Shape::ANY;

    fn read_input(input: &mut Input<'_, impl Route>) -> Option<Self> {
        to_raw_value(&input.any()?).ok()
    }
}

impl McpOutput for RawValue {
    const OUTPUT_SHAPE: Shape = Shape::ANY;
}

impl McpOutput for fmt::Arguments<'_> {
    const OUTPUT_SHAPE: Shape = Shape::STRING;
}

const C_BYTES: Shape = Vec::<NonZero<u8>>::INPUT_SHAPE;

impl McpInput for CString {
    const INPUT_SHAPE: Shape = Shape::union(Selector::First, &[Shape::STRING, C_BYTES]).custom();

    fn read_input(input: &mut Input<'_, impl Route>) -> Option<Self> {
        input.deserialize(|json| Self::deserialize(json))
    }
}

impl McpOutput for CString {
    const OUTPUT_SHAPE: Shape = C_BYTES;
}

impl McpOutput for CStr {
    const OUTPUT_SHAPE: Shape = C_BYTES;
}

macro_rules! atomics {
    ($($width:literal: $($atomic:ident($type:ty))+;)+) => {$($(
        #[cfg(target_has_atomic = $width)]
        both_ways!(atomic::$atomic, <$type>::INPUT_SHAPE, |input| {
            <$type>::read_input(input).map(Self::new)
        });
    )+)+};
}

atomics! {
    "8": AtomicBool(bool) AtomicI8(i8) AtomicU8(u8);
    "16": AtomicI16(i16) AtomicU16(u16);
    "32": AtomicI32(i32) AtomicU32(u32);
    "64": AtomicI64(i64) AtomicU64(u64);
    "ptr": AtomicIsize(isize) AtomicUsize(usize);
}
