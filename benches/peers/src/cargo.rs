//! Where generated crates go, and how Cargo is run on them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use crate::Outcome;

/// The root of the repository.
pub const LIBRARY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

pub fn target_folder() -> Outcome<PathBuf> {
    let program = std::env::current_exe()?;
    Ok(program.ancestors().nth(2).ok_or("not run from a target folder")?.to_owned())
}

/// A folder for a workspace, with the same versions locked as in the other measurements.
pub fn new_workspace(name: &str) -> Outcome<PathBuf> {
    let folder = target_folder()?.join("generated").join(name);
    fs::create_dir_all(folder.join("src"))?;
    let lock = Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.lock");
    fs::copy(lock, folder.join("Cargo.lock"))?;
    Ok(folder)
}

pub fn succeed(command: &mut Command) -> Outcome<Output> {
    let output = command.output()?;
    if !output.status.success() {
        return Err(
            format!("{command:?} failed:\n{}", String::from_utf8_lossy(&output.stderr)).into()
        );
    }
    Ok(output)
}
