//! Where definitions come from: a file, standard input, an HTTP endpoint or a child process.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use indexmap::IndexMap;
use serde_json::{Value, json};

use crate::client::{self, Client};
use crate::file::JsonFile;
use crate::spelling;
use crate::text::{brief, pretty_json, quoted, suggestion};
use crate::tool::Tool;

/// The source of a subcommand that takes just one.
#[derive(clap::Args)]
pub struct Source {
    /// A JSON file, `-` for standard input, or an http(s):// URL
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    #[command(flatten)]
    live: Live,
}

impl Source {
    pub fn load(&self) -> Result<Listing> {
        self.live.load(self.source.as_deref())
    }

    pub fn connect(&self) -> Result<(Listing, Option<Client>)> {
        self.live.connect(self.source.as_deref())
    }
}

/// How to reach a running server.
#[derive(clap::Args)]
pub struct Live {
    /// Send this header to a URL; repeatable
    #[arg(long, short = 'H', value_name = "NAME: VALUE", help_heading = "Live sources")]
    header: Vec<String>,
    /// Give up on the listing, or on one call, after this long
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds, help_heading = "Live sources")]
    timeout: Duration,
    /// A stdio server to start, as the source
    #[arg(last = true)]
    command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration> {
    let seconds: f64 = text.parse()?;
    ensure!(seconds > 0.0 && seconds <= 86_400.0, "it must be above 0 and at most 86400");
    Ok(Duration::from_secs_f64(seconds))
}

impl Live {
    pub fn has_command(&self) -> bool {
        !self.command.is_empty()
    }

    /// Loads the file or URL at `location`, or without one asks the command.
    pub fn load(&self, location: Option<&Path>) -> Result<Listing> {
        self.connect(location).map(|(listing, _)| listing)
    }

    /// Like [`Self::load`], with the client too if the source is a server.
    pub fn connect(&self, location: Option<&Path>) -> Result<(Listing, Option<Client>)> {
        let (label, client) = match location.map(|path| (path, as_url(path))) {
            Some((path, None)) => return Ok((Listing::read(path)?, None)),
            Some((_, Some(url))) => {
                (client::label(url), Client::http(url, &self.header, self.timeout))
            }
            None => {
                let (program, arguments) = self.command.split_first().context("no source given")?;
                (program.display().to_string(), Client::stdio(program, arguments, self.timeout))
            }
        };
        let opened = client.and_then(|mut client| Ok((client.open()?, client)));
        let (tools, client) =
            opened.with_context(|| format!("cannot list the tools of {label}"))?;
        let value = baseline(tools.iter().map(Tool).collect());
        let listing = Listing::new(JsonFile { label, text: pretty_json(&value), value })?;
        Ok((listing, Some(client)))
    }
}

fn as_url(location: &Path) -> Option<&str> {
    let (scheme, _) = location.to_str()?.split_once("://")?;
    location.to_str().filter(|_| ["http", "https"].contains(&&*scheme.to_lowercase()))
}

/// `tools` in the form that `list` prints. Sorted, since not every server keeps one order.
pub fn baseline(mut tools: Vec<Tool>) -> Value {
    tools.sort_by_key(|tool| tool.name());
    json!({ "tools": tools.iter().map(|tool| tool.0).collect::<Vec<_>>() })
}

/// The definitions from one source.
pub struct Listing {
    /// For a live source, what `list` would print.
    pub file: JsonFile,
    /// Where in the file the array of tools is, or the only tool.
    pointer: String,
    /// By their pointers, the tools that a file spells otherwise than the protocol does.
    respelled: HashMap<String, Value>,
}

impl Listing {
    /// A file may spell its tools in other ways. What a server sends is read as it is.
    fn read(path: &Path) -> Result<Self> {
        let listing = Self::new(JsonFile::read(path)?)?;
        let entries = listing.entries().into_iter();
        let respelled = entries
            .filter_map(|(pointer, tool)| Some((pointer, spelling::respell(tool.0)?)))
            .collect();
        Ok(Self { respelled, ..listing })
    }

    fn new(file: JsonFile) -> Result<Self> {
        let pointer = find_tools(&file.value)
            .with_context(|| format!("cannot find tools in {}", file.label))?;
        Ok(Self { file, pointer, respelled: HashMap::new() })
    }

    /// Every entry, whether or not it is a well-formed tool, with its pointer in the file.
    pub fn entries(&self) -> Vec<(String, Tool<'_>)> {
        let entry = |pointer: String, written| {
            let tool = Tool(self.respelled.get(&pointer).unwrap_or(written));
            (pointer, tool)
        };
        match self.file.value.pointer(&self.pointer) {
            Some(Value::Array(tools)) => (tools.iter().enumerate())
                .map(|(index, tool)| entry(format!("{}/{index}", self.pointer), tool))
                .collect(),
            only => only.map(|tool| entry(self.pointer.clone(), tool)).into_iter().collect(),
        }
    }

    /// Where the file has what `pointer` points at in one of the [`entries`](Self::entries).
    pub fn as_written(&self, pointer: &str) -> String {
        let ends = pointer.match_indices('/').map(|(at, _)| at).chain([pointer.len()]);
        let mut splits = ends.map(|end| pointer.split_at(end));
        match splits.find(|(tool, _)| self.respelled.contains_key(*tool)) {
            Some((tool, rest)) => {
                let written = self.file.value.pointer(tool).unwrap_or(&Value::Null);
                format!("{tool}{}", spelling::as_written(written, rest))
            }
            None => pointer.to_owned(),
        }
    }

    /// The tools, for work that cannot go on unless each has a name and an input schema.
    pub fn tools(&self) -> Result<Vec<Tool<'_>>> {
        self.tools_with("inputSchema", Value::is_object)?;
        self.tools_with("name", Value::is_string)
    }

    /// The tools, for work that tells them apart by their names.
    pub fn by_name(&self) -> Result<IndexMap<&str, Tool<'_>>> {
        let mut by_name = IndexMap::new();
        for tool in self.tools_with("name", Value::is_string)? {
            if by_name.insert(tool.name(), tool).is_some() {
                bail!("{} has two tools named {}", self.file.label, quoted(tool.name()));
            }
        }
        Ok(by_name)
    }

    /// The one tool called `name`.
    pub fn find(&self, name: &str) -> Result<Tool<'_>> {
        let tools: Vec<_> = self.entries().into_iter().map(|(_, tool)| tool).collect();
        let mut named = tools.iter().filter(|tool| tool.name() == name);
        let Some(tool) = named.next() else {
            let hint = suggestion(name, tools.iter().map(|tool| tool.name()));
            bail!("there is no tool named {}{hint}", quoted(name));
        };
        ensure!(named.next().is_none(), "there are two tools named {}", quoted(name));
        Ok(*tool)
    }

    fn tools_with(&self, key: &str, is_usable: fn(&Value) -> bool) -> Result<Vec<Tool<'_>>> {
        let entries = self.entries();
        if let Some((pointer, _)) = entries.iter().find(|(_, tool)| !is_usable(&tool.0[key])) {
            let label = &self.file.label;
            bail!(
                "the tool at {label}#{pointer} has no {key}; `mcp-tool lint` shows what is wrong"
            );
        }
        Ok(entries.into_iter().map(|(_, tool)| tool).collect())
    }
}

fn find_tools(value: &Value) -> Result<String> {
    let is_tool = |value: &Value| {
        ["name", "inputSchema", "function"].iter().any(|key| value.get(key).is_some())
    };
    let (pointer, holder) = match value.get("result") {
        Some(result) if !is_tool(value) => ("/result", result),
        _ => ("", value),
    };
    if holder["tools"].is_array() {
        let cursor = holder["nextCursor"].as_str().or(holder["next_cursor"].as_str());
        if cursor.is_some_and(|cursor| !cursor.is_empty()) {
            crate::outcome::note(
                "this reply has a nextCursor, so it holds only some of the server's tools",
            );
        }
        Ok(format!("{pointer}/tools"))
    } else if holder.is_array() || is_tool(holder) {
        Ok(pointer.to_owned())
    } else if let Some(error) = value.get("error") {
        bail!("it is an error reply: {}", brief(error))
    } else {
        bail!(r#"expected a tool, an array of tools, {{"tools": [...]}} or a reply to tools/list"#)
    }
}
