//! Writes the modules that `check/main.rs` includes.

// The test reads parts of the model that the source does not need.
#[allow(dead_code)]
mod types;

use std::path::Path;
use std::{env, fs};

fn main() {
    let setting = |name: &str, default: &str| {
        let value = env::var(name).unwrap_or_else(|_| default.to_owned());
        println!("cargo::rerun-if-env-changed={name}");
        println!("cargo::rustc-env=BUILT_{name}={value}");
        value
    };
    let families =
        types::batch(&setting("SEED", "1"), &setting("TYPES", "80"), &setting("WITHOUT", ""));
    let (mut source, mut tools) = (String::new(), String::new());
    for family in &families {
        source += &format!("mod family_{} {{\n{}}}\n\n", family.seed, family.source());
        tools += &format!("    family_{}::TOOL,\n", family.seed);
    }
    source += &format!("pub const TOOLS: &[crate::tool::Tool] = &[\n{tools}];\n");
    fs::write(Path::new(&env::var("OUT_DIR").unwrap()).join("families.rs"), source).unwrap();
}
