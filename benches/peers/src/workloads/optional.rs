//! A tool with many optional arguments, of which a call sends few.

use garde::Validate;
use mcp_tool::McpTool;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// List the commits of a repository.
#[derive(McpTool, Default, Deserialize, JsonSchema, PartialEq, Serialize, Validate)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
pub struct ListCommits {
    #[mcp(min = 1, max = 100)]
    #[garde(length(chars, min = 1, max = 100))]
    repository: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    author: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    branch: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    since: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    until: Option<u64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    merges: bool,
    #[mcp(min = 1, max = 100, default = 30)]
    #[garde(range(min = 1, max = 100))]
    #[serde(default = "page_size", skip_serializing_if = "is_page_size")]
    limit: u32,
}

fn page_size() -> u32 {
    30
}

fn is_page_size(limit: &u32) -> bool {
    *limit == page_size()
}

pub fn list_commits() -> ListCommits {
    ListCommits {
        repository: "billing-service".into(),
        path: Some("src/invoices".into()),
        limit: page_size(),
        ..ListCommits::default()
    }
}
