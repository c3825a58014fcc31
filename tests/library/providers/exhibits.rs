//! Types that every provider can express, with each rule and each kind of value among them.

use std::collections::BTreeSet;
use std::net::IpAddr;
use std::num::NonZeroI16;
use std::time::Duration;

use mcp_tool::McpInput;

macro_rules! inputs {
    ($($item:item)+) => {$(
        #[derive(Debug, PartialEq, McpInput)]
        $item
    )+};
}

inputs! {
    pub struct Numbers {
        a: u8, b: Option<i32>, c: Option<NonZeroI16>,
        #[mcp(exclusive_min = 0, exclusive_max = 10, multiple_of = 3)] d: Option<u8>,
        #[mcp(values = [1, 2, 300])] e: Option<u16>,
        #[mcp(exclusive_min = 0, max = 2.25)] f: Option<f64>,
        #[mcp(exclusive_max = 3, default = 1.5)] g: f64,
        #[mcp(header = "H", min = 1, example = 2)] h: Option<u32>,
    }

    pub struct Strings {
        /// With words of its own.
        #[mcp(title = "Short", max = 4)] a: String,
        #[mcp(pattern = r#"^[a-z"]+\d?$"#)] b: Option<String>,
        #[mcp(pattern = r"^\p{Ll}*$")] c: Option<String>,
        #[mcp(values = ["a", "b\n", ""], default = "b\n")] d: String,
        e: Option<char>, f: Option<Colour>, g: Option<Blank>,
    }

    pub struct Formats {
        #[mcp(format = "date-time")] a: Option<String>,
        #[mcp(format = "date")] b: Option<String>,
        #[mcp(format = "email")] c: Option<String>,
        #[mcp(format = "uri")] d: Option<String>,
        #[mcp(format = "uuid")] e: Option<String>,
        f: Option<IpAddr>,
    }

    pub struct Arrays {
        #[mcp(min = 1, max = 3, each(max = 2))] a: Vec<String>,
        b: Option<BTreeSet<u8>>, c: Option<[bool; 2]>, d: Option<(i8, i8)>,
        #[serde(default)] e: Vec<Option<Colour>>,
        #[mcp(min = 2)] f: Option<Vec<Paging>>,
    }

    pub struct Objects {
        a: Paging, b: Option<Open>, c: Option<Duration>, d: (),
        #[mcp(nullable)] e: Option<u8>,
        #[mcp(required)] f: Option<Colour>,
        #[mcp(hidden)] g: Option<(u8, bool)>,
        #[serde(flatten)] h: Box<Paging>,
    }

    pub struct Enums { a: Option<External>, b: Option<Action>, c: Option<Adjacent>, d: Option<Untagged> }

    #[serde(tag = "op", rename_all = "lowercase")]
    pub enum Action {
        Ping,
        /// Read one.
        Get { id: u8, /** Why. */ #[mcp(max = 3)] note: Option<String> },
        Put { id: String, /** What for. */ #[mcp(max = 3)] note: String, #[mcp(default = 2)] copies: u8 },
        List(Paging),
    }

    pub struct FlatEnums { #[serde(flatten)] action: Action, #[serde(flatten)] also: Adjacent, dry: Option<bool> }

    #[serde(tag = "mode")]
    pub enum EnumInEnum { Idle, Busy(Adjacent) }

    pub struct Empty {}

    pub enum Colour { /** Like a rose. */ Red, Green }

    pub enum Blank { #[serde(rename = "")] Unset, Set }

    pub struct Paging { #[mcp(min = 1)] page: Option<u8>, #[mcp(default = 20)] size: u8 }

    #[mcp(open)]
    pub struct Open { known: Option<bool> }

    pub enum External { Off, Level(u8), Maybe(Option<bool>), Page { paging: Option<Paging> } }

    #[serde(tag = "t", content = "c")]
    pub enum Adjacent { Unit, One(Colour), Named { name: Option<String> } }

    #[serde(untagged)]
    pub enum Untagged { Null, Small(u8), Text(String), Paging(Paging), Named { name: String, age: Option<u8> } }

    /// Only OpenAI can express this one.
    pub struct Tree { #[mcp(max = 3)] label: Option<String>, /** The first. */ left: Option<Box<Tree>>, #[mcp(max = 1)] more: Vec<Tree> }
}

/// Calls `$function::<T>(..)` for each of those that stand at the root.
macro_rules! for_exhibits {
    ($function:ident $arguments:tt) => {
        for_exhibits!(@ $function $arguments Numbers Strings Formats Arrays Objects Enums Action FlatEnums EnumInEnum Empty)
    };
    (@ $function:ident $arguments:tt $($type:ident)+) => {
        $($function::<exhibits::$type> $arguments;)+
    };
}
pub(crate) use for_exhibits;
