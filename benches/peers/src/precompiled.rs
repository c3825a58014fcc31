//! jsonschema's validators, built ahead of the timed part by its macro.
//!
//! The macro cannot read a const, so `schemas/` holds copies of the published schemas.

use mcp_tool::McpTool;
use serde_json::Value;

use crate::Outcome;
use crate::workloads::{collections, flatten, optional, output, plain, text, tree, unions};

/// A type whose published schema jsonschema's macro has compiled.
pub trait Precompiled {
    const PUBLISHED: &str;
    const COMPILED: &str;

    fn macro_is_valid(instance: &Value) -> bool;
    fn macro_errors(instance: &Value) -> jsonschema_with_macros::ErrorIterator<'_>;

    /// The schema that every contender checks against.
    fn shared_schema() -> Value {
        assert!(
            Self::PUBLISHED == Self::COMPILED.trim_end(),
            "stale copy: run the `schemas` command"
        );
        serde_json::from_str(Self::PUBLISHED).expect("a published schema is JSON")
    }
}

macro_rules! precompile {
    ($($file:tt: $type:ty = $published:expr;)*) => {
        $(const _: () = {
            #[jsonschema_with_macros::validator(
                path = $file,
                draft = Draft202012,
                validate_formats = true,
                pattern_options = { engine = regex },
                methods = { validate = false, evaluate = false }
            )]
            struct Generated;

            impl Precompiled for $type {
                const PUBLISHED: &str = $published;
                const COMPILED: &str = include_str!(concat!("../", $file));

                fn macro_is_valid(instance: &Value) -> bool {
                    Generated::is_valid(instance)
                }

                fn macro_errors(instance: &Value) -> jsonschema_with_macros::ErrorIterator<'_> {
                    Generated::iter_errors(instance)
                }
            }
        };)*

        pub fn rewrite_schema_files() -> Outcome {
            let package = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
            $(std::fs::write(package.join($file), format!("{}\n", <$type>::PUBLISHED))?;)*
            Ok(())
        }
    };
}

precompile! {
    "schemas/search.json": plain::Search = plain::Search::INPUT_SCHEMA;
    "schemas/create_issue.json": plain::CreateIssue = plain::CreateIssue::INPUT_SCHEMA;
    "schemas/place_order.json": plain::PlaceOrder = plain::PlaceOrder::INPUT_SCHEMA;
    "schemas/list_commits.json": optional::ListCommits = optional::ListCommits::INPUT_SCHEMA;
    "schemas/write_file.json": text::WriteFile = text::WriteFile::INPUT_SCHEMA;
    "schemas/translate.json": text::Translate = text::Translate::INPUT_SCHEMA;
    "schemas/drive_browser.json": unions::DriveBrowser = unions::DriveBrowser::INPUT_SCHEMA;
    "schemas/append_cells.json": unions::AppendCells = unions::AppendCells::INPUT_SCHEMA;
    "schemas/add_hosts.json": flatten::AddHosts = flatten::AddHosts::INPUT_SCHEMA;
    "schemas/configure.json": collections::Configure = collections::Configure::INPUT_SCHEMA;
    "schemas/find_nearest.json": collections::FindNearest = collections::FindNearest::INPUT_SCHEMA;
    "schemas/save_outline.json": tree::SaveOutline = tree::SaveOutline::INPUT_SCHEMA;
    "schemas/page.json": output::Page = output::ListDeployments::OUTPUT_SCHEMA.unwrap();
}
