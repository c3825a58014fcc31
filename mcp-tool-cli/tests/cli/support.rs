//! Running the binary, and building its input.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

/// A scratch folder in which the binary runs.
pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn with_json(self, name: &str, value: &Value) -> Self {
        self.with(name, format!("{value:#}"))
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mcp-tool"));
        command
            .args(arguments)
            .current_dir(self.0.path())
            .stdin(Stdio::null())
            .env("no_proxy", "*");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        finish(&mut self.command(arguments))
    }
}

pub fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!stderr.contains("panicked"), "{stderr}");
    Ran { status: output.status.code().unwrap(), stdout, stderr }
}

/// Runs `subcommand tools.json options...` on a file that holds `tools`.
pub fn run_on(tools: &Value, subcommand: &str, options: &[&str]) -> Ran {
    Folder::new()
        .with_json("tools.json", tools)
        .run(&[&[subcommand, "tools.json"], options].concat())
}

impl Ran {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// The output of a run that must have been clean.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, 0, "{self:#?}");
        self.stdout
    }

    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert!(
            self.status == 2 && self.stdout.is_empty() && self.stderr.contains(cause),
            "{cause}: {self:#?}"
        );
    }
}

/// A tool that is in order but for whatever `input` does.
pub fn tool(input: Value) -> Value {
    json!({ "name": "find_books", "description": "Find books.", "inputSchema": input })
}

/// A closed object with these properties.
pub fn object(properties: Value) -> Value {
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

/// One tool for each of `schemas`, named so that they sort in that order.
pub fn numbered(schemas: impl IntoIterator<Item = Value>) -> Value {
    let named = |(index, input)| json!({ "name": format!("t{index:04}"), "description": "A tool.", "inputSchema": input });
    schemas.into_iter().enumerate().map(named).collect()
}

pub fn items(array: &Value) -> &[Value] {
    array.as_array().unwrap()
}

pub fn validator(schema: &Value) -> jsonschema::Validator {
    jsonschema::options().should_validate_formats(true).build(schema).unwrap()
}

pub fn package_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn shared(path: &str) -> PathBuf {
    package_path("../../shared").join(path)
}

pub fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// The files in a folder of `../shared`, in order.
pub fn shared_files(folder: &str) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(shared(folder)).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// The library of tools that the snapshots are made from.
pub fn library() -> Value {
    read_json(&package_path("tests/fixtures/library.json"))
}

/// Compares with a file in `tests/snapshots`, which `UPDATE_SNAPSHOTS=1` rewrites.
#[track_caller]
pub fn assert_snapshot(name: &str, actual: &str) {
    let path = package_path("tests/snapshots").join(name);
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        fs::write(&path, actual).unwrap();
    }
    let expected = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    assert!(expected == actual, "{name} differs; it would now be:\n{actual}");
}
