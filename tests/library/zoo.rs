//! A wide set of types that derive ours and serde's traits side by side.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::num::{NonZeroI16, NonZeroU8};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use mcp_tool::{McpInput, McpOutput, McpTool};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

macro_rules! parts {
    ($($item:item)+) => {$(
        #[derive(Clone, Debug, PartialEq, McpInput, McpOutput, Deserialize, Serialize)]
        $item
    )+};
}

/// Each is an exact tool that returns its own arguments.
macro_rules! tools {
    ($($item:item)+) => {$(
        /// An exhibit.
        #[derive(Debug, PartialEq, McpTool, McpOutput, Deserialize, Serialize)]
        #[mcp(exact, output = Self)]
        $item
    )+};
}

parts! {
    #[serde(rename_all = "kebab-case")]
    pub enum Colour { DarkRed, Green, #[serde(rename = "BLUE")] Blue }

    pub struct Point { x: i8, #[mcp(min = 0.5)] y: f64 }

    #[mcp(min = 1, max = 4)]
    pub struct Name(String);

    pub struct Pair(u8, #[mcp(max = 2)] String);

    pub struct Nothing;

    #[serde(transparent)]
    pub struct Count { #[mcp(max = 9)] inner: u16, #[serde(skip)] cache: u8 }

    #[serde(rename_all = "snake_case", rename_all_fields = "camelCase")]
    pub enum External { Off, On, Level(u8), Maybe(Option<bool>), Span(i8, i8), Box { top_left: Point } }

    #[serde(tag = "op", rename_all = "lowercase")]
    pub enum Internal {
        Ping,
        Get { id: u8, #[mcp(max = 3)] note: Option<String> },
        Put { id: Name, #[mcp(unique)] tags: Vec<u8> },
        At(Point),
        Void(Nothing),
    }

    #[serde(tag = "t", content = "c")]
    pub enum Adjacent { Unit, One(Colour), Two(bool, u8), Named { name: Name } }

    #[serde(untagged)]
    pub enum Untagged {
        Null,
        Small(u8),
        Number(f64),
        Text(String),
        Pair(bool, bool),
        List(Vec<Untagged>),
        Point(Point),
        Wrap { inner: Box<Untagged> },
    }

    #[serde(tag = "kind")]
    pub enum Mixed { A { a: u8 }, B, #[serde(untagged)] Other(Colour) }

    pub struct Tree { #[mcp(max = 3)] label: String, #[mcp(max = 2)] children: Vec<Tree> }

    #[mcp(recursive)]
    pub struct Folder { entries: BTreeMap<String, Entry> }

    pub enum Entry { File(u16), Folder(Folder) }

    #[serde(tag = "is")]
    pub enum Filter { Flag { on: bool }, /** Every one. */ All(Group), Any(Group) }

    #[mcp(recursive)]
    pub struct Group { #[mcp(max = 2)] of: Vec<Filter> }

    pub struct Paging { #[mcp(min = 1)] page: Option<u8>, size: u8 }

    pub struct Page<T> { #[mcp(max = 2)] items: Vec<T>, next: Option<T> }

    #[mcp(open)]
    pub struct Open { known: bool }

    #[derive(Default)]
    #[serde(default)]
    pub struct Defaults { flag: bool, level: u8 }
}

tools! {
    pub struct Integers {
        a: u8, b: i16, c: Option<u32>, d: Option<i32>, e: Option<u64>, f: Option<i64>,
        g: Option<usize>, h: Option<NonZeroU8>, i: Option<NonZeroI16>,
        #[mcp(min = -5, max = 9_007_199_254_740_993)] j: Option<i64>,
        #[mcp(exclusive_min = 0, exclusive_max = 10, multiple_of = 3)] k: Option<u8>,
        #[mcp(values = [1, 2, 300])] l: Option<u16>,
        #[mcp(header = "M")] m: Option<i64>,
    }

    pub struct Floats {
        a: f64, b: Option<f32>,
        #[mcp(min = -1.5, max = 2.25)] c: Option<f64>,
        #[mcp(exclusive_min = 0, exclusive_max = 1)] d: Option<f64>,
        #[mcp(multiple_of = 0.1)] e: Option<f64>,
        #[mcp(min = 0.1, max = 0.3)] f: Option<f32>,
        #[mcp(max = 9_007_199_254_740_992)] g: Option<f64>,
    }

    #[serde(rename_all = "SCREAMING-KEBAB-CASE")]
    pub struct Strings {
        #[mcp(min = 2, max = 4)] short_one: String,
        #[mcp(pattern = r"^[a-z]+\d?$")] slug: Option<String>,
        #[mcp(pattern = r"\s\S|^.$")] spaced: Option<Box<str>>,
        #[mcp(values = ["a", "b\n"])] listed: Option<Cow<'static, str>>,
        #[mcp(min = 2)] name: Option<Name>,
        letter: Option<char>, path: Option<PathBuf>, colour: Option<Colour>,
    }

    pub struct Formats {
        #[mcp(format = "date-time")] a: Option<String>,
        #[mcp(format = "date")] b: Option<String>,
        #[mcp(format = "time")] c: Option<String>,
        #[mcp(format = "duration")] d: Option<String>,
        #[mcp(format = "email")] e: Option<String>,
        #[mcp(format = "hostname")] f: Option<String>,
        #[mcp(format = "uri")] g: Option<String>,
        #[mcp(format = "uuid")] h: Option<String>,
        i: Option<Ipv4Addr>, j: Option<Ipv6Addr>, k: Option<IpAddr>,
    }

    pub struct Arrays {
        #[mcp(min = 1, max = 3, each(max = 2))] a: Vec<String>,
        b: Option<BTreeSet<u8>>, c: Option<[bool; 2]>, d: Option<(u8, String)>, e: Option<Pair>,
        f: Option<VecDeque<Option<i8>>>,
        #[mcp(each(each(min = 1)))] g: Option<Vec<Vec<u8>>>,
        #[mcp(unique)] h: Option<Vec<Value>>,
        #[mcp(unique)] i: Option<Vec<Paging>>,
        #[mcp(unique)] j: Option<Vec<String>>,
        #[mcp(unique)] k: Option<Vec<f64>>,
    }

    pub struct Maps {
        #[mcp(min = 1, max = 2, keys(max = 2), each(max = 5))] a: BTreeMap<String, u8>,
        b: Option<BTreeMap<i64, bool>>, c: Option<Map<String, Value>>, d: Option<Value>, e: Option<Open>,
    }

    pub struct Wrappers {
        a: Rc<Point>, b: Option<Arc<Count>>, c: Nothing, d: Option<Page<Colour>>, e: Option<Defaults>,
        #[mcp(nullable)] f: Option<u8>,
        #[mcp(required)] g: Option<Colour>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] h: Vec<u8>,
        #[serde(skip_serializing_if = "Option::is_none")] i: Option<bool>,
        #[serde(skip)] j: u8,
    }

    pub struct Enums { a: Option<External>, b: Option<Internal>, c: Option<Adjacent>, d: Option<Mixed> }

    pub struct Unions { a: Untagged, b: Option<Vec<Untagged>> }

    pub struct Recursive { tree: Option<Tree>, folder: Option<Folder>, filter: Option<Filter>, group: Option<Group> }

    pub struct Flattened {
        id: u8,
        #[serde(flatten)] paging: Paging,
        #[serde(flatten)] point: Box<Point>,
        #[serde(flatten)] rest: BTreeMap<String, bool>,
    }

    pub struct Merged(pub Internal);

    pub struct FlatEnum { #[serde(flatten)] op: Internal, #[serde(flatten)] also: Adjacent, dry: bool }
}

/// Calls `$function::<T>(..)` for each tool whose published schema says all that is checked.
macro_rules! for_exact_tools {
    ($function:ident $arguments:tt) => {
        $crate::zoo::for_exact_tools!(@ $function $arguments
            Integers Floats Strings Formats Arrays Maps Wrappers Enums Unions Recursive Flattened)
    };
    (@ $function:ident $arguments:tt $($tool:ident)+) => {
        $($function::<$crate::zoo::$tool> $arguments;)+
    };
}
pub(crate) use for_exact_tools;
