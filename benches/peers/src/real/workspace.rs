//! The generated program that races real tools.
//!
//! Each contender's types are a crate of their own, so a change to the library rebuilds only ours.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::corpus::{self, Module};
use super::derives::Derives;
use crate::Outcome;
use crate::cargo::{LIBRARY, new_workspace, target_folder};

const HARNESS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/harness");

/// Returns the path of the program.
pub fn build(name: &str, modules: &[Module], contenders: &[Derives]) -> Outcome<PathBuf> {
    let folder = new_workspace(name)?;
    let mut dependencies = format!("harness = {{ path = {HARNESS:?} }}\n");
    for &derives in contenders {
        // Packages that share a target folder need names of their own.
        let package = format!("{name}-{}", derives.name());
        write_contender(&folder.join(derives.name()), &package, derives, modules)?;
        let alias = derives.name();
        dependencies += &format!("{alias}_tools = {{ package = {package:?}, path = {alias:?} }}\n");
    }
    let manifest_file = folder.join("Cargo.toml");
    write_if_changed(&manifest_file, &(manifest(name, &dependencies) + "\n[workspace]\n"))?;
    write_if_changed(&folder.join("src/main.rs"), &main_source(modules, contenders))?;

    let target = target_folder()?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--manifest-path"]).arg(&manifest_file);
    if !cargo.arg("--target-dir").arg(&target).status()?.success() {
        return Err(format!("{} does not build", folder.display()).into());
    }
    let program = target.join("release").join(name);
    eprintln!(
        "Built {}. To race again after a change to the library, without a new import:\n  \
         cargo run --release --manifest-path {} --target-dir {}",
        program.display(),
        manifest_file.display(),
        target.display()
    );
    Ok(program)
}

fn write_contender(folder: &Path, package: &str, derives: Derives, modules: &[Module]) -> Outcome {
    let mut dependencies =
        "serde = { version = \"1\", features = [\"derive\"] }\nserde_json = \"1\"\n".to_owned();
    let mut source = derives.modules(modules)?;
    if derives == Derives::Serde {
        source += include_str!("../../templates/real_serde.rs");
    } else {
        dependencies += &format!("mcp-tool = {{ path = {LIBRARY:?} }}\n");
        source += include_str!("../../templates/real_ours.rs");
    }
    // A static has its functions compiled here, and not again in the program.
    let entries: Vec<_> =
        corpus::tools(modules).map(|tool| format!("    entry::<{}>(),\n", tool.path)).collect();
    source +=
        &format!("\npub static TOOLS: [Entry; {}] = [\n{}];\n", entries.len(), entries.concat());

    fs::create_dir_all(folder.join("src"))?;
    write_if_changed(&folder.join("Cargo.toml"), &manifest(package, &dependencies))?;
    write_if_changed(&folder.join("src/lib.rs"), &source)
}

fn main_source(modules: &[Module], contenders: &[Derives]) -> String {
    let tool = |(at, corpus::Tool { name, calls, .. }): (usize, &corpus::Tool)| {
        let decoder = |derives: Derives| {
            let entry = format!("{}_tools::TOOLS[{at}]", derives.name());
            format!("Decoder {{ from_text: {entry}.from_text, from_owned: {entry}.from_owned }}")
        };
        let (ours, serde) = (decoder(Derives::Ours), decoder(Derives::Serde));
        let both = if contenders.contains(&Derives::Both) {
            format!("Some({})", decoder(Derives::Both))
        } else {
            "None".to_owned()
        };
        format!(
            "    Tool {{ name: {name:?}, schema: ours_tools::TOOLS[{at}].schema, calls: {calls:?}, \
             ours: {ours}, serde: {serde}, both: {both} }},\n"
        )
    };
    let tools: String = corpus::tools(modules).enumerate().map(tool).collect();
    let main = include_str!("../../templates/real_main.rs");
    format!("{main}\nstatic TOOLS: &[Tool] = &[\n{tools}];\n")
}

fn manifest(package: &str, dependencies: &str) -> String {
    format!("[package]\nname = {package:?}\nedition = \"2024\"\n\n[dependencies]\n{dependencies}")
}

/// Cargo rebuilds whatever has been written since the last build.
fn write_if_changed(file: &Path, content: &str) -> Outcome {
    if !fs::read_to_string(file).is_ok_and(|old| old == content) {
        fs::write(file, content)?;
    }
    Ok(())
}
