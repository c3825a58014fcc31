//! Generated code in unfriendly surroundings.

#![forbid(unsafe_code, unused_imports, trivial_numeric_casts, clippy::cast_precision_loss)]
#![deny(warnings, unused, unused_qualifications, unused_results, clippy::pedantic)]

use mcp_tool::McpTool as _;

#[allow(dead_code)]
#[no_implicit_prelude]
mod shadowed {
    struct Option;
    struct Result;
    struct String;
    struct Some;
    struct None;
    struct Ok;
    struct Default;
    #[allow(non_camel_case_types)]
    struct str;
    mod core {}
    mod std {}

    const HALF: f64 = 0.5;
    const LIMIT: usize = 9;

    fn check(_: &Tool) -> ::std::result::Result<(), u8> {
        ::std::hint::black_box(::std::result::Result::Ok(()))
    }

    /// Survive.
    #[derive(::mcp_tool::McpTool)]
    #[mcp(output = Tree, validate = check, read_only, meta("k" = 1))]
    pub struct Tool {
        #[mcp(header = "Type", pattern = "^a", max = LIMIT)]
        pub r#type: ::std::string::String,
        #[mcp(min = HALF, max = LIMIT)]
        ratio: ::std::option::Option<f64>,
        #[serde(default)]
        pub r#in: u8,
        #[cfg(any())]
        absent: Missing,
        #[deprecated]
        old: ::std::option::Option<Tree>,
        #[mcp(default = Kind::r#Match)]
        kind: Kind,
    }

    #[derive(::mcp_tool::McpInput)]
    enum Kind {
        r#Match,
        #[deprecated]
        Old,
        Pair(u8, u8),
    }

    pub use super::Tree;

    pub const TOOLS: ::mcp_tool::Toolbox = ::mcp_tool::toolbox![
        #[cfg(any())]
        Missing,
        Tool
    ];
}

#[derive(mcp_tool::McpInput, mcp_tool::McpOutput, serde::Serialize)]
pub struct Tree(Vec<Tree>);

macro_rules! bounded {
    ($name:ident, $doc:expr, $field:ident: $type:ty, $max:expr, $header:literal, $($attribute:meta)?) => {
        #[doc = $doc]
        #[derive(mcp_tool::McpTool)]
        struct $name {
            #[mcp(max = $max, default = $max, header = $header)]
            $(#[$attribute])?
            $field: $type,
        }
    };
}

bounded!(Made, " Made by\n a macro.", count: Option<u8>, 2 + 3, "Count", serde(rename = "n"));

#[test]
fn shadowed_names_and_raw_identifiers_change_nothing() {
    let tool = shadowed::Tool::from_json(r#"{"type": "a"}"#).unwrap();
    assert_eq!((tool.r#type.as_str(), tool.r#in), ("a", 0));
    assert!(shadowed::TOOLS.json().contains(r#""default":"Match""#));
    assert!(!shadowed::TOOLS.json().contains("absent"));
}

#[test]
fn a_derive_works_inside_macro_rules() {
    assert_eq!(Made::from_json("{}").unwrap().count, Some(5));
    assert!(Made::DEFINITION.contains(r#""description":"Made by a macro.""#));
    assert!(Made::from_json(r#"{"n": 6}"#).is_err());
}
