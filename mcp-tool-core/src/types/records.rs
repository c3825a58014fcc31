//! The standard types that serde writes as structs and enums.

use std::ops::{Bound, Range, RangeInclusive};
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::decode::{Input, Route};
use crate::number::Num;
use crate::shape::{Choice, Field, Selector, Shape};
use crate::traits::{McpInput, McpOutput};

/// The shape of a closed object with these keys, all required.
macro_rules! object {
    ($label:literal { $($key:literal: $shape:expr),+ }) => {
        Shape::object(&[$(
            Field::required(($key, concat!("\"", $key, "\":")), concat!($label, ".", $key), $shape)
        ),+], false).generic()
    };
}

/// The shape of an enum as serde writes it by default.
macro_rules! variants {
    ($($branch:expr),+) => {
        Shape::union(Selector::Key, &[$($branch),+]).generic()
    };
}

fn read_one<T: McpInput>(input: &mut Input<'_, impl Route>, shape: &'static Shape) -> Option<T> {
    let mut value = None;
    input.object(shape, [&mut value])?;
    value
}

fn read_two<A: McpInput, B: McpInput>(
    input: &mut Input<'_, impl Route>,
    shape: &'static Shape,
) -> Option<(A, B)> {
    let (mut first, mut second) = (None, None);
    input.object(shape, [&mut first, &mut second])?;
    first.zip(second)
}

const NANOS: Shape = u32::INPUT_SHAPE.max(Num::Int(999_999_999)).settled();

both_ways!(Duration, object!("Duration" { "secs": u64::INPUT_SHAPE, "nanos": NANOS }), |input| {
    read_two(input, const { &Self::INPUT_SHAPE }).map(|(secs, nanos)| Self::new(secs, nanos))
});

const SYSTEM_TIME: Shape =
    object!("SystemTime" { "secs_since_epoch": u64::INPUT_SHAPE, "nanos_since_epoch": NANOS });

both_ways!(SystemTime, SYSTEM_TIME.custom(), |input| {
    let (secs, nanos) = read_two(input, &SYSTEM_TIME)?;
    let elapsed = Duration::new(secs, nanos);
    input.convert(elapsed, |it| Self::UNIX_EPOCH.checked_add(it).ok_or("too far in the future"))
});

macro_rules! ranges {
    ($($type:ident: |$start:ident, $end:ident| $new:expr, |$this:ident| $ends:expr;)+) => {$(
        impl<T: McpInput> McpInput for $type<T> {
            const INPUT_SHAPE: Shape =
                object!("Range" { "start": T::INPUT_SHAPE, "end": T::INPUT_SHAPE });

            fn read_input(input: &mut Input<'_, impl Route>) -> Option<Self> {
                read_two(input, const { &Self::INPUT_SHAPE }).map(|($start, $end)| $new)
            }

            fn input_json(&self) -> Option<Value> {
                let $this = self;
                let (start, end) = $ends;
                Some(json!({"start": start.input_json()?, "end": end.input_json()?}))
            }
        }

        impl<T: McpOutput> McpOutput for $type<T> {
            const OUTPUT_SHAPE: Shape =
                object!("Range" { "start": T::OUTPUT_SHAPE, "end": T::OUTPUT_SHAPE });
        }
    )+};
}

ranges! {
    Range: |start, end| start..end, |range| (&range.start, &range.end);
    RangeInclusive: |start, end| start..=end, |range| (range.start(), range.end());
}

macro_rules! result {
    ($ok:expr, $err:expr) => {
        variants!(object!("Result" { "Ok": $ok }), object!("Result" { "Err": $err }))
    };
}

impl<T: McpInput, E: McpInput> McpInput for Result<T, E> {
    const INPUT_SHAPE: Shape = result!(T::INPUT_SHAPE, E::INPUT_SHAPE);

    fn read_input(input: &mut Input<'_, impl Route>) -> Option<Self> {
        let (index, input) = &mut input.variant()?;
        let shape = const { &Self::INPUT_SHAPE }.part(*index);
        match index {
            0 => read_one(input, shape).map(Ok),
            _ => read_one(input, shape).map(Err),
        }
    }
}

impl<T: McpOutput, E: McpOutput> McpOutput for Result<T, E> {
    const OUTPUT_SHAPE: Shape = result!(T::OUTPUT_SHAPE, E::OUTPUT_SHAPE);
}

const UNBOUNDED: Shape =
    Shape::choice(&[Choice { name: "Unbounded", aliases: &[], doc: None, title: None }]);

macro_rules! bound {
    ($end:expr) => {
        variants!(UNBOUNDED, object!("Bound" { "Included": $end }), object!("Bound" { "Excluded": $end }))
    };
}

impl<T: McpInput> McpInput for Bound<T> {
    const INPUT_SHAPE: Shape = bound!(T::INPUT_SHAPE);

    fn read_input(input: &mut Input<'_, impl Route>) -> Option<Self> {
        let (index, input) = &mut input.variant()?;
        let shape = const { &Self::INPUT_SHAPE }.part(*index);
        match index {
            0 => input.choice().map(|_| Self::Unbounded),
            1 => read_one(input, shape).map(Self::Included),
            _ => read_one(input, shape).map(Self::Excluded),
        }
    }
}

impl<T: McpOutput> McpOutput for Bound<T> {
    const OUTPUT_SHAPE: Shape = bound!(T::OUTPUT_SHAPE);
}

/// Serde reads and writes only the form of the platform that it runs on.
#[cfg(any(unix, windows))]
mod os_string {
    use std::ffi::{OsStr, OsString};

    use serde_core::Deserialize;

    use super::*;

    #[cfg(unix)]
    const SHAPE: Shape = object!("OsString" { "Unix": Vec::<u8>::INPUT_SHAPE });
    #[cfg(windows)]
    const SHAPE: Shape = object!("OsString" { "Windows": Vec::<u16>::INPUT_SHAPE });

    both_ways!(OsString, SHAPE.custom(), |input| input.deserialize(|json| Self::deserialize(json)));

    impl McpOutput for OsStr {
        const OUTPUT_SHAPE: Shape = SHAPE;
    }
}
