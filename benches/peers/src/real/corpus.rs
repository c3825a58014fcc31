//! The servers of the corpus, as `mcp-tool import` writes them.

use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::Command;

use syn::punctuated::Punctuated;
use syn::{Expr, Ident, Item, Token};

use super::calls;
use super::json::Json;
use crate::Outcome;
use crate::cargo::{LIBRARY, succeed, target_folder};

/// 218 tools. The library may be tuned on these.
const TUNING: &[&str] = &["clockify", "filesystem", "keboola"];
/// 211 tools. These give the published figures, so the library is never tuned on them.
const REPORTED: &[&str] = &["github", "marginalis", "spec-examples", "unity"];
/// It keeps a hand-written schema, which we check by calling jsonschema.
const LEFT_OUT: &str = "find_resource";

/// One server.
pub struct Module {
    pub name: String,
    pub source: String,
    pub tools: Vec<Tool>,
}

pub struct Tool {
    /// As `server/tool`.
    pub name: String,
    /// Of its Rust type, as `module::Type`.
    pub path: String,
    pub calls: Vec<String>,
}

pub fn tools(modules: &[Module]) -> impl Iterator<Item = &Tool> {
    modules.iter().flat_map(|module| &module.tools)
}

pub fn import(half: &str, limit: Option<NonZeroUsize>) -> Outcome<Vec<Module>> {
    let servers = match half {
        "tuning" => TUNING,
        "reported" => REPORTED,
        _ => return Err(format!("{half} is not `tuning` or `reported`").into()),
    };
    servers.iter().map(|server| import_server(server, limit)).collect()
}

fn import_server(server: &str, limit: Option<NonZeroUsize>) -> Outcome<Module> {
    let mut definitions = read_definitions(server)?;
    if let Some(limit) = limit {
        definitions = sample(definitions, limit.get());
    }
    let source = run_import(server, &definitions)?;
    let module = server.replace('-', "_");
    let tool = |(definition, ty): (&Json, Ident)| {
        let name = format!("{server}/{}", definition.text("name").ok_or("a tool has no name")?);
        let schema = definition.get("inputSchema").ok_or("a tool has no input schema")?;
        Ok(Tool { calls: calls::generate(&name, schema)?, name, path: format!("{module}::{ty}") })
    };
    let types = tool_types(&source)?;
    assert_eq!(types.len(), definitions.len(), "every tool of {server} is imported");
    let tools = definitions.iter().zip(types).map(tool).collect::<Outcome<_>>()?;
    Ok(Module { name: module, source, tools })
}

/// Leaves out output schemas, which play no part in a call's arguments.
fn read_definitions(server: &str) -> Outcome<Vec<Json>> {
    let file = Path::new(LIBRARY).join(format!("../shared/corpus/tools/{server}.json"));
    let text = fs::read_to_string(&file).map_err(|error| format!("{}: {error}", file.display()))?;
    let mut definitions = serde_json::from_str::<Json>(&text)?.list("tools").to_vec();
    definitions.retain(|tool| tool.text("name") != Some(LEFT_OUT));
    for definition in &mut definitions {
        if let Json::Object(members) = definition {
            members.shift_remove("outputSchema");
        }
    }
    Ok(definitions)
}

/// Takes tools at even steps from the smallest to the largest. The few with a pattern or a format
/// count as the largest, so that a sample has one.
fn sample(mut definitions: Vec<Json>, count: usize) -> Vec<Json> {
    if definitions.len() <= count {
        return definitions;
    }
    definitions.sort_by_cached_key(|tool| {
        let schema = tool.get("inputSchema").map(Json::minified).unwrap_or_default();
        (schema.contains(r#""pattern":""#) || schema.contains(r#""format":""#), schema.len())
    });
    (1..=count).map(|step| definitions[step * definitions.len() / count - 1].clone()).collect()
}

fn run_import(server: &str, definitions: &[Json]) -> Outcome<String> {
    // Another run may be importing the same server.
    let file = target_folder()?.join(format!("{server}-{}.json", std::process::id()));
    fs::write(&file, format!(r#"{{"tools":{}}}"#, serde_json::to_string(definitions)?))?;
    let output = succeed(mcp_tool_command().arg("import").arg(&file));
    fs::remove_file(file)?;
    Ok(String::from_utf8(output?.stdout)?)
}

fn mcp_tool_command() -> Command {
    std::env::var_os("MCP_TOOL").map(Command::new).unwrap_or_else(|| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--package", "mcp-tool-cli", "--"]).current_dir(LIBRARY);
        cargo
    })
}

/// The types in the module's `toolbox![..]`, which are in the order of their definitions.
fn tool_types(source: &str) -> Outcome<Punctuated<Ident, Token![,]>> {
    for item in syn::parse_file(source)?.items {
        if let Item::Const(constant) = item
            && let Expr::Macro(toolbox) = *constant.expr
        {
            return Ok(toolbox.mac.parse_body_with(Punctuated::parse_terminated)?);
        }
    }
    Err("the imported module has no toolbox".into())
}
