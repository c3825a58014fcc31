//! The shape model, rules and checks behind `mcp-tool`. Depend on that crate, not on this one.

#![deny(unsafe_code)]

#[macro_use]
mod each;

mod compose;
mod contract;
mod decode;
mod defaults;
mod descriptions;
mod encode;
mod entry;
mod form;
mod format;
mod number;
mod own_deserialize;
mod places;
pub mod provider;
#[cfg(feature = "raw-schema")]
mod raw;
mod regex;
mod render;
mod reparse;
mod report;
mod root;
mod shape;
mod text;
mod tool;
mod toolbox;
mod traits;
mod types;
mod validate;
mod verify;
mod writer;

use mcp_tool_rules::{limits, protocol, secrets};

pub use contract::{Contract, ContractBuilder, InvalidContract};
pub use decode::Mode;
pub use form::{Answer, McpForm};
pub use report::{InvalidAnswer, InvalidArguments, InvalidOutput, Problem, ProblemKind};
pub use root::{from_json, from_value};
pub use tool::McpTool;
pub use toolbox::Toolbox;
pub use traits::{McpInput, McpOutput};

/// What generated code and the adapters call. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use std::borrow::{Borrow, ToOwned};
    pub use std::convert::{From, TryFrom};
    pub use std::default::Default;
    pub use std::marker::PhantomData;
    pub use std::mem::size_of_val;
    pub use std::option::Option::{self, None, Some};
    pub use std::primitive::{bool, f64, i128, str};
    pub use std::string::{String, ToString};
    pub use std::{column, concat, include_bytes, line, module_path, panic};

    pub use mcp_tool_rules::pattern::{AsciiSet, Run};
    pub use serde_core::de::{Deserialize, DeserializeOwned};
    pub use serde_core::ser::Serialize;
    pub use serde_json::Value;

    pub use crate::compose::ValidatorRule;
    pub use crate::decode::{Input, Mode, Route, SlotWith, Tolerance};
    pub use crate::encode::json_text;
    pub use crate::format::Format;
    pub use crate::number::Num;
    pub use crate::own_deserialize::{
        BorrowingDeserializeOf, DeserializeOf, Finding, NoDeserialize, read_with_own_deserialize,
    };
    #[cfg(feature = "raw-schema")]
    pub use crate::raw::RawSchema;
    pub use crate::regex::Regex;
    pub use crate::render::{Details, ToolList};
    pub use crate::reparse::reparse;
    pub use crate::root::RootOf;
    pub use crate::shape::{
        Choice, Constant, Field, Literal, Pattern, Raw, Selector, Shape, Text, TypeDescription,
        reader,
    };
    pub use crate::tool::{
        AlsoInput, AlsoTool, Structured, Unstructured, checked_output, output_schema,
        without_fast_path,
    };
    pub use crate::toolbox::{listed, repeats};
    pub use crate::traits::{NoShape, ShapeOf, read_with};
    pub use crate::validate::{RunWithin, Validation};
    pub use crate::{McpForm, McpInput, McpOutput, McpTool, Toolbox};

    /// What the code of a derive has in scope.
    pub mod prelude {
        pub use crate::__private::{
            self as __mcp, NoDeserialize as _, NoShape as _, RunWithin as _,
        };
    }

    /// The compile errors.
    pub mod verify {
        pub use crate::verify::{
            arguments, form, form_field, icon_source, meta_key, part, raw_header, recursive,
            tool_name, unclaimed, whole,
        };
    }
}
