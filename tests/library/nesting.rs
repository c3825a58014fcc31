//! Types that nest as deep as the limit allows compile, however each level is wrapped.

use std::collections::BTreeMap;

use mcp_tool::{McpInput, McpOutput, McpTool};
use serde::Serialize;

/// Declares a type for each name, which holds the one before it, and a tool of the last.
macro_rules! chain {
    ($module:ident: $level:ident, $first:ident $($name:ident)+) => {
        mod $module {
            use super::*;

            /// The innermost, with notes that take the most calls to write.
            #[derive(McpInput, McpOutput, Serialize)]
            #[mcp(min = -0.125, example = 1e300)]
            pub struct $first(f64);
            chain!(@ $level $first $($name)+);
        }
    };
    (@ $level:ident $held:ident $name:ident $($rest:ident)*) => {
        $level!($name, $held);
        chain!(@ $level $name $($rest)*);
    };
    (@ $level:ident $last:ident) => {
        /// Nests.
        #[derive(McpTool, McpOutput, Serialize)]
        #[mcp(output = Self)]
        pub struct Tool {
            v: Option<$last>,
        }
    };
}

macro_rules! optional {
    ($name:ident, $held:ident) => {
        #[derive(McpInput, McpOutput, Serialize)]
        pub struct $name {
            #[mcp(nullable)]
            v: Option<$held>,
        }
    };
}

macro_rules! map {
    ($name:ident, $held:ident) => {
        type $name = Option<BTreeMap<String, $held>>;
    };
}

macro_rules! tuple {
    ($name:ident, $held:ident) => {
        type $name = Option<($held,)>;
    };
}

macro_rules! flattening {
    ($name:ident, $held:ident) => {
        #[derive(McpInput, McpOutput, Serialize)]
        pub struct $name {
            #[mcp(nullable)]
            v: Option<$held>,
            #[serde(flatten)]
            rest: BTreeMap<String, u8>,
        }
    };
}

macro_rules! variant {
    ($name:ident, $held:ident) => {
        #[derive(McpInput, McpOutput, Serialize)]
        pub enum $name {
            V(Option<$held>),
        }
    };
}

chain!(options: optional, A B C D E F G H I J K L M N O P Q R S T U V W X Y Z Aa Ab Ac Ad Ae Af);
chain!(maps: map, A B C D E F G H I J K L M N O P);
chain!(tuples: tuple, A B C D E F G H I J K L M N O P);
chain!(flattened: flattening, A B C D E F G H I J K L M N O);
chain!(variants: variant, A B C D E F G H I J K L M N O P);

#[test]
fn the_deepest_types_are_rendered_whole() {
    for (definition, levels) in [
        (options::Tool::DEFINITION, 32),
        (maps::Tool::DEFINITION, 16),
        (tuples::Tool::DEFINITION, 16),
        (flattened::Tool::DEFINITION, 15),
        (variants::Tool::DEFINITION, 16),
    ] {
        let output = definition.split_once("outputSchema").unwrap().1;
        assert!(output.contains(r#""minimum":-0.125"#), "{definition}");
        assert!(output.matches(r#"{"type":"null"}"#).count() >= levels - 1, "{definition}");
    }
}
