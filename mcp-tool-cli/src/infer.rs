//! `mcp-tool infer`: a first draft of a tool, from arguments that it should accept.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use heck::ToSnakeCase;
use indexmap::IndexMap;
use mcp_tool_rules::protocol::is_tool_name;
use serde_json::{Map, Value, json};

use crate::file;
use crate::import;
use crate::json::parse_many;
use crate::outcome::Outcome;
use crate::text::{brief, pretty_json, quoted};
use crate::tool::Tool;

#[derive(clap::Args)]
pub struct Options {
    /// JSON files, or `-`, each with one or more objects of arguments
    #[arg(value_name = "SAMPLE", required = true)]
    samples: Vec<PathBuf>,
    /// The tool's name, such as search_books
    #[arg(long)]
    name: String,
    /// Print a definition, not Rust
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<Outcome> {
    let is_type_name = options.name.starts_with(char::is_uppercase)
        && options.name.chars().all(char::is_alphanumeric);
    let name = if is_type_name { options.name.to_snake_case() } else { options.name.clone() };
    ensure!(is_tool_name(&name), "the name {} is not 1 to 128 of A-Z a-z 0-9 _ - .", quoted(&name));

    let mut seen = Seen::default();
    for path in &options.samples {
        let label = file::label(path);
        let values =
            parse_many(&file::read_text(path)?).with_context(|| format!("cannot parse {label}"))?;
        for sample in values
            .iter()
            .flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice))
        {
            let is_request = sample["method"] == "tools/call" && sample.get("jsonrpc").is_some();
            let none = json!({});
            let arguments = if is_request {
                sample["params"].get("arguments").unwrap_or(&none)
            } else {
                sample
            };
            ensure!(
                arguments.is_object(),
                "arguments are a JSON object, but {label} holds {}",
                brief(arguments)
            );
            seen.add(arguments);
        }
    }
    ensure!(seen.objects > 0, "there are no samples in those files");

    let definition =
        json!({ "name": name, "description": import::PLACEHOLDER, "inputSchema": seen.object() });
    crate::outcome::note(
        "write the descriptions, add bounds and hints, and review each guess marked TODO",
    );
    if options.json {
        Ok(Outcome::clean(pretty_json(&definition)))
    } else {
        import::module(&[Tool(&definition)], true)
    }
}

/// Every value that the samples have at one place.
#[derive(Default)]
struct Seen {
    values: usize,
    null: bool,
    boolean: bool,
    integer: bool,
    float: bool,
    string: bool,
    items: Option<Box<Seen>>,
    objects: usize,
    properties: IndexMap<String, Seen>,
}

impl Seen {
    fn add(&mut self, value: &Value) {
        self.values += 1;
        match value {
            Value::Null => self.null = true,
            Value::Bool(_) => self.boolean = true,
            Value::Number(number) if number.is_i64() => self.integer = true,
            Value::Number(_) => self.float = true,
            Value::String(_) => self.string = true,
            Value::Array(items) => {
                let seen = self.items.get_or_insert_default();
                items.iter().for_each(|item| seen.add(item));
            }
            Value::Object(members) => {
                self.objects += 1;
                members.iter().for_each(|(key, value)| {
                    self.properties.entry(key.clone()).or_default().add(value)
                });
            }
        }
    }

    /// A schema that accepts all of it. What had to be guessed goes to `guesses`.
    fn schema(&self, guesses: &mut Vec<&str>) -> Value {
        let scalars = [
            ("string", self.string),
            ("integer", self.integer && !self.float),
            ("number", self.float),
            ("boolean", self.boolean),
        ];
        let mut branches: Vec<_> =
            scalars.iter().filter(|it| it.1).map(|(kind, _)| json!({ "type": kind })).collect();
        branches.extend(
            self.items
                .as_ref()
                .map(|items| json!({ "type": "array", "items": items.schema(guesses) })),
        );
        if self.objects > 0 && self.properties.is_empty() {
            guesses.push("guessed free-form, from nothing but {}");
            branches.push(json!({ "type": "object", "additionalProperties": true }));
        } else if self.objects > 0 {
            branches.push(self.object());
        }
        if branches.is_empty() {
            guesses.push(if self.null {
                "guessed any type, from nothing but null"
            } else {
                "guessed any items, from nothing but []"
            });
            return json!({});
        }
        branches.extend(self.null.then(|| json!({ "type": "null" })));
        <[_; 1]>::try_from(branches)
            .map_or_else(|several| json!({ "anyOf": several }), |[only]| only)
    }

    fn object(&self) -> Value {
        let (mut properties, mut required) = (Map::new(), Vec::new());
        for (key, seen) in &self.properties {
            let mut guesses = Vec::new();
            if seen.values == self.objects && !seen.null {
                required.push(key);
                guesses.extend((self.objects == 1).then_some("guessed required, from one sample"));
            }
            let mut schema = seen.schema(&mut guesses);
            if !guesses.is_empty() {
                schema["$comment"] = format!("TODO: {}.", guesses.join("; ")).into();
            }
            properties.insert(key.clone(), schema);
        }
        let mut object = json!({ "type": "object", "properties": properties });
        if !required.is_empty() {
            object["required"] = json!(required);
        }
        object["additionalProperties"] = json!(false);
        object
    }
}
