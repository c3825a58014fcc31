//! The two traits' impls for the types of the standard library and of other crates.

/// Implements both traits for a type whose shape is the same in both directions.
macro_rules! both_ways {
    ($type:ty, $shape:expr, |$input:ident| $read:expr) => {
        impl McpInput for $type {
            const INPUT_SHAPE: Shape = $shape;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn read_input($input: &mut Input<'_, impl Route>) -> Option<Self> {
                $read
            }

            fn input_json(&self) -> Option<serde_json::Value> {
                // serde_json writes NaN as null.
                let is_number = const { Self::INPUT_SHAPE.is_numeric() };
                serde_json::to_value(self).ok().filter(|json| !(is_number && json.is_null()))
            }
        }

        impl McpOutput for $type {
            const OUTPUT_SHAPE: Shape = $shape;
        }
    };
}

mod collections;
#[cfg(any(
    feature = "chrono",
    feature = "jiff",
    feature = "time",
    feature = "url",
    feature = "uuid"
))]
mod foreign;
mod records;
mod scalars;
mod wrappers;
