//! What the generated modules import: the code that their author would have written.
//!
//! It judges a value by its `Debug` text, so it fits every type, and the model can run it too.

pub use std::collections::{BTreeMap, BTreeSet, VecDeque};
pub use std::fmt::Debug;

pub use mcp_tool::{McpInput, McpOutput, McpTool};
pub use serde::de::Error as _;
pub use serde::{Deserialize, Deserializer, Serialize};
pub use serde_json::Value;

/// A number that depends on all of the value, but for `None`, which has none.
fn digest(value: &dyn Debug) -> Option<u32> {
    let text = format!("{value:?}");
    let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    (text != "None").then(|| text.bytes().fold(0x811c_9dc5, mix) >> 8)
}

/// Refuses one value in five.
pub fn picky<T: Debug>(value: &T) -> Result<(), &'static str> {
    if digest(value).is_some_and(|digest| digest % 5 == 0) {
        Err("not to my taste")
    } else {
        Ok(())
    }
}

pub fn is_dull(value: &dyn Debug) -> bool {
    digest(value).is_none_or(|digest| digest % 3 == 0)
}

/// Shares its name with `Option::is_none`, and nothing else.
pub fn is_none(value: &dyn Debug) -> bool {
    digest(value).is_some_and(|digest| digest % 3 == 0)
}

pub fn three<T: From<u8>>() -> T {
    3.into()
}

pub fn ab() -> String {
    "ab".to_owned()
}

/// A type from a crate that knows only serde.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Foreign<T>(T);

impl<'de, T: Debug + Deserialize<'de>> Deserialize<'de> for Foreign<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Self(T::deserialize(deserializer)?);
        picky(&value).map(|()| value).map_err(D::Error::custom)
    }
}

pub trait Reversed {
    fn reversed(self) -> Self;
}

impl Reversed for String {
    fn reversed(self) -> Self {
        self.chars().rev().collect()
    }
}

impl<T> Reversed for Vec<T> {
    fn reversed(mut self) -> Self {
        self.reverse();
        self
    }
}

macro_rules! reversing {
    ($name:ident) => {
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Deserialize::deserialize(deserializer).map(Reversed::reversed).map(Self)
            }
        }
    };
}

macro_rules! refusing {
    ($name:ident, $remote:ident) => {
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let value = $remote::deserialize(deserializer)?;
                picky(&value).map(|()| value).map_err(D::Error::custom)
            }
        }
    };
}

macro_rules! into {
    ($name:ident, $wire:ty) => {
        impl Into<$wire> for $name {
            fn into(self) -> $wire {
                self.0
            }
        }
    };
}

macro_rules! from {
    ($name:ident, $wire:ty) => {
        into!($name, $wire);
        impl From<$wire> for $name {
            fn from(wire: $wire) -> Self {
                Self(wire)
            }
        }
    };
}

macro_rules! try_from {
    ($name:ident, $wire:ty) => {
        into!($name, $wire);
        impl TryFrom<$wire> for $name {
            type Error = &'static str;

            fn try_from(wire: $wire) -> Result<Self, Self::Error> {
                let value = Self(wire);
                picky(&value).map(|()| value)
            }
        }
    };
}
