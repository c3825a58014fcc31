//! How long each subcommand takes on 5,000 tools: `cargo bench -p mcp-tool-cli`.
//!
//! The tools are the real ones in `../shared/corpus/tools`, repeated under new names. For `diff`,
//! every tool that has a string argument gains a limit on it, so nearly all of them break.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::{Value, json};

const TOOLS: usize = 5_000;
const RUNS: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/corpus/tools");
    let mut paths = fs::read_dir(corpus)?
        .map(|entry| Ok(entry?.path()))
        .collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    let mut real = Vec::new();
    for path in paths {
        let listing: Value = serde_json::from_slice(&fs::read(path)?)?;
        real.extend(listing["tools"].as_array().ok_or("no tools")?.clone());
    }
    let mut tools: Vec<Value> = real.iter().cycle().take(TOOLS).cloned().collect();
    for (index, tool) in tools.iter_mut().enumerate() {
        tool["name"] = json!(format!("tool_{index}"));
    }

    let folder = tempfile::tempdir()?;
    let old = serde_json::to_string_pretty(&tools)?;
    println!("{TOOLS} tools, {:.1} MB; median of {RUNS} runs", old.len() as f64 / 1e6);
    fs::write(folder.path().join("old.json"), old)?;
    for tool in &mut tools {
        let arguments = tool.pointer_mut("/inputSchema/properties").and_then(Value::as_object_mut);
        if let Some(text) = arguments.into_iter().flatten().find(|(_, it)| it["type"] == "string") {
            text.1["maxLength"] = json!(3);
        }
    }
    fs::write(folder.path().join("new.json"), serde_json::to_string_pretty(&tools)?)?;
    fs::write(folder.path().join("call.json"), "{}")?;

    for arguments in [
        "list old.json",
        "docs old.json",
        "docs old.json --format html",
        "lint old.json",
        "lint old.json --format json --host anthropic-strict",
        "validate old.json --tool tool_4999 call.json",
        "diff old.json new.json",
        "import old.json",
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mcp-tool"));
        command
            .args(arguments.split(' '))
            .current_dir(&folder)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let mut times = Vec::new();
        for _ in 0..RUNS {
            let start = Instant::now();
            if !matches!(command.status()?.code(), Some(0 | 1)) {
                return Err(format!("`{arguments}` could not run").into());
            }
            times.push(start.elapsed());
        }
        times.sort();
        println!("{:5.2} s  {arguments}", times[RUNS / 2].as_secs_f64());
    }
    Ok(())
}
