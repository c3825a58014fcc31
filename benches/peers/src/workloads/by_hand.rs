//! The least that any decoder of a `&Value` must do: visit each member and build the value.
//!
//! These check no rule and report no error, so they bound what a derive could reach.

use serde_json::Value;

pub trait ByHand: Sized {
    fn by_hand(value: &Value) -> Option<Self>;
}

macro_rules! scalars {
    ($($type:ty = |$value:ident| $read:expr;)+) => {$(
        impl ByHand for $type {
            #[inline(always)]
            fn by_hand($value: &Value) -> Option<Self> {
                $read
            }
        }
    )+};
}

scalars! {
    String = |value| value.as_str().map(str::to_owned);
    bool = |value| value.as_bool();
    f64 = |value| value.as_f64();
    u8 = |value| value.as_u64().map(|int| int as u8);
    u32 = |value| value.as_u64().map(|int| int as u32);
}

impl<T: ByHand> ByHand for Option<T> {
    #[inline(always)]
    fn by_hand(value: &Value) -> Option<Self> {
        T::by_hand(value).map(Some)
    }
}

impl<T: ByHand> ByHand for Vec<T> {
    fn by_hand(value: &Value) -> Option<Self> {
        let items = value.as_array()?;
        let mut read = Vec::with_capacity(items.len());
        for item in items {
            read.push(T::by_hand(item)?);
        }
        Some(read)
    }
}

/// For a struct whose every field is sent.
macro_rules! by_hand {
    ($type:ident: $($field:ident)+) => {
        impl ByHand for $type {
            #[inline]
            fn by_hand(value: &serde_json::Value) -> Option<Self> {
                $(let mut $field = None;)+
                for (key, value) in value.as_object()? {
                    match key.as_str() {
                        $(stringify!($field) => $field = Some(ByHand::by_hand(value)?),)+
                        _ => return None,
                    }
                }
                Some(Self { $($field: $field?),+ })
            }
        }
    };
}
pub(super) use by_hand;
