//! The descriptions that schemars keeps in `$defs`, in the schemas of `Parameters` and `Checked`.

// The types exist for their schemas alone.
#![allow(dead_code)]

use mcp_tool::rmcp::Parameters;
use mcp_tool::{Checked, McpInput, McpTool};
use schemars::schema_for;
use serde_json::Value;

/// The description at `path`, which starts at an argument.
#[track_caller]
fn said<T: McpInput>(path: &str) -> String {
    let schema = schema_for!(Parameters<T>).to_value();
    jsonschema::draft202012::meta::validate(&schema).unwrap();
    assert_eq!(schema["properties"], schema_for!(Checked<T>).to_value()["properties"]);
    schema["properties"].pointer(path).unwrap()["description"].as_str().unwrap().to_owned()
}

/// A place on the "map".
#[derive(McpInput)]
struct Spot {
    x: u8,
}

/// How hard to press.
#[derive(McpInput)]
enum Force {
    /// Leaves no mark.
    Light,
    Firm,
}

#[test]
fn a_types_description_follows_that_of_its_field() {
    /// Draw a line.
    #[derive(McpTool)]
    struct Draw {
        /// Where to start.
        from: Spot,
        /// Where to stop.
        to: Option<Box<Spot>>,
        /// A place on the "map".
        same: Spot,
        bare: Spot,
        /// For the first stroke.
        force: Force,
        /// The corners.
        #[mcp(each(description = "One corner."))]
        corners: Vec<Option<Spot>>,
        /// Not for the logs.
        #[mcp(sensitive)]
        home: Spot,
    }
    for (path, expected) in [
        ("/from", "Where to start.\nA place on the \"map\"."),
        ("/to", "Where to stop.\nA place on the \"map\"."),
        ("/same", "A place on the \"map\"."),
        ("/bare", "A place on the \"map\"."),
        ("/force", "For the first stroke.\nHow hard to press.\n- Light: Leaves no mark."),
        ("/corners", "The corners."),
        ("/corners/items", "One corner.\nA place on the \"map\"."),
        ("/home", "Not for the logs.\nA place on the \"map\"."),
    ] {
        assert_eq!(said::<Draw>(path), expected);
    }
    let constant: Value = serde_json::from_str(Draw::INPUT_SCHEMA).unwrap();
    assert_eq!(constant["properties"]["from"]["description"], "Where to start.");
}

#[test]
fn each_type_that_wraps_another_has_its_say() {
    const HOME: &str = "Where \\ the pen rests.";
    #[derive(McpInput)]
    #[mcp(description = HOME)]
    struct Home<T>(T);
    #[derive(McpInput)]
    struct Name(#[doc = "As on the door."] String);
    /// Names within names.
    #[derive(McpInput)]
    struct Nest(Vec<Nest>);
    #[derive(McpInput)]
    enum Target {
        /// Go straight there.
        #[serde(untagged)]
        At(Spot),
    }
    #[derive(McpInput)]
    struct Park {
        /// Where to park.
        at: Home<Spot>,
        /// Whose pen.
        owner: Name,
        /// The groups.
        groups: Nest,
        target: Target,
    }
    assert_eq!(said::<Park>("/at"), format!("Where to park.\n{HOME}\nA place on the \"map\"."));
    assert_eq!(said::<Park>("/owner"), "Whose pen.\nAs on the door.");
    assert_eq!(said::<Park>("/target/anyOf/0"), "Go straight there.\nA place on the \"map\".");
    assert_eq!(said::<Park>("/groups"), "The groups.");
    let schema = schema_for!(Parameters<Park>).to_value();
    assert_eq!(schema["$defs"]["Nest"]["description"], "Names within names.");
}

#[test]
fn merged_variants_keep_all_that_they_say() {
    /// How hard to rub.
    #[derive(McpInput)]
    enum Rub {
        Light,
        /// May tear the paper.
        Firm,
    }
    #[derive(McpInput)]
    #[serde(tag = "action")]
    enum Act {
        /// Lift the pen.
        Jump(Spot),
        Dot(Spot),
        Draw {
            /// For the pen.
            force: Force,
        },
        Erase {
            /// For the rubber.
            force: Rub,
        },
    }
    assert_eq!(
        said::<Act>("/action").lines().collect::<Vec<_>>(),
        [
            "- Jump: Lift the pen. A place on the \"map\". Takes x.",
            "- Dot: A place on the \"map\". Takes x.",
            "- Draw: Takes force.",
            "- Erase: Takes force.",
        ]
    );
    assert_eq!(
        said::<Act>("/force").lines().collect::<Vec<_>>(),
        [
            "For the pen.",
            "How hard to press.",
            "For the rubber.",
            "How hard to rub.",
            "- Light: Leaves no mark.",
            "- Firm: May tear the paper.",
        ]
    );

    #[derive(McpInput)]
    struct Script {
        first: Act,
    }
    assert_eq!(said::<Script>("/first/anyOf/0"), "Lift the pen.\nA place on the \"map\".");
}

#[cfg(feature = "raw-schema")]
#[test]
fn so_does_a_hand_written_schema() {
    /// Any text.
    #[derive(McpInput, serde::Deserialize)]
    #[mcp(schema = r#"{"type": "string"}"#)]
    struct Label(String);
    #[derive(McpInput)]
    struct Mark {
        /// What to write.
        label: Label,
    }
    assert_eq!(said::<Mark>("/label"), "What to write.\nAny text.");
}
