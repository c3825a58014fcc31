//! Core's modules import one way, in the order that ARCHITECTURE.md lists them.

use std::fs;
use std::path::{Path, PathBuf};

/// The modules in the first column of the table of layers, from the top.
fn layers() -> Vec<&'static str> {
    let (_, section) =
        include_str!("../../ARCHITECTURE.md").split_once("## The layers of core").unwrap();
    let rows = section
        .lines()
        .take_while(|line| !line.starts_with("## "))
        .filter_map(|line| line.strip_prefix("| "));
    rows.flat_map(|row| row.split('|').next().unwrap().split('`').skip(1).step_by(2)).collect()
}

fn files(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

#[test]
fn no_module_imports_one_that_is_listed_after_it() {
    let (layers, source) =
        (layers(), Path::new(env!("CARGO_MANIFEST_DIR")).join("mcp-tool-core/src"));
    for path in fs::read_dir(source).unwrap().map(|entry| entry.unwrap().path()) {
        let module = path.file_stem().unwrap().to_str().unwrap().to_owned();
        if module == "lib" {
            continue;
        }
        let rank = layers
            .iter()
            .position(|it| *it == module)
            .unwrap_or_else(|| panic!("{module} is not listed"));
        for file in files(path) {
            let text = fs::read_to_string(&file).unwrap();
            for import in text.split("crate::").skip(1) {
                let name = import.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
                assert!(
                    !name.is_empty() && !layers[rank + 1..].contains(&name),
                    "{file:?} imports `{name}`"
                );
            }
        }
    }
}
