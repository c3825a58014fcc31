//! Rust names for keys, values and definitions.

use std::collections::{HashMap, HashSet};

use heck::{ToSnakeCase, ToUpperCamelCase};
use mcp_tool_rules::protocol::is_tool_name;
use proc_macro2::{Ident, Span};
use syn::ext::IdentExt;

use super::model::{ItemId, Module};
use crate::tool::Tool;

/// Names that the module, the prelude or the language has a use for.
const RESERVED: &[&str] = &[
    "Self",
    "Deserialize",
    "String",
    "Vec",
    "Box",
    "Option",
    "Some",
    "None",
    "Result",
    "Ok",
    "Err",
    "Value",
    "Map",
    "BTreeMap",
    "McpTool",
    "McpInput",
    "McpOutput",
    "Toolbox",
    "Serialize",
    "Debug",
    "Clone",
    "Copy",
    "Default",
    "From",
    "Into",
    "Send",
    "Sync",
];

/// `text` in ASCII words, with the signs that often tell two values apart spelled out.
fn words(text: &str) -> String {
    let (text, mut words) = (deunicode::deunicode(text), String::new());
    let is_all_signs = !text.contains(|c: char| c.is_ascii_alphanumeric());
    for (index, c) in text.chars().take(100).enumerate() {
        match c {
            c if c.is_ascii_alphanumeric() => words.push(c),
            '+' => words += " plus ",
            '-' if index == 0 => words += " minus ",
            '<' if is_all_signs => words += " less ",
            '>' if is_all_signs => words += " greater ",
            '=' if is_all_signs => words += " equal ",
            '!' if is_all_signs => words += " not ",
            '*' if is_all_signs => words += " star ",
            _ => words.push(' '),
        }
    }
    words
}

pub fn pascal(text: &str) -> String {
    match words(text).to_upper_camel_case() {
        name if name.is_empty() => if text.is_empty() { "Empty" } else { "Unnamed" }.to_owned(),
        name if name.starts_with(|c: char| c.is_ascii_digit()) => format!("V{name}"),
        name => name,
    }
}

pub fn snake(text: &str) -> String {
    match words(text).to_snake_case() {
        name if name.is_empty() => "unnamed".to_owned(),
        name if name.starts_with(|c: char| c.is_ascii_digit()) => format!("n{name}"),
        name => name,
    }
}

/// The name for a definition, without the namespace that some generators put first.
pub fn of_definition(key: &str) -> String {
    pascal(key.rsplit(['.', '/']).find(|part| part.contains(char::is_alphabetic)).unwrap_or(key))
}

/// A name for one element of a collection that is called `plural`.
pub fn singular(plural: &str) -> String {
    let endings = [
        ("ies", "y"),
        ("sses", "ss"),
        ("tuses", "tus"),
        ("ches", "ch"),
        ("xes", "x"),
        ("Children", "Child"),
        ("s", ""),
    ];
    let is_singular = ["ss", "us", "is"].iter().any(|ending| plural.ends_with(ending));
    let stem = endings.iter().find_map(|(ending, replacement)| {
        Some(format!("{}{replacement}", plural.strip_suffix(ending)?))
    });
    stem.filter(|stem| !is_singular && !stem.is_empty()).unwrap_or_else(|| format!("{plural}Item"))
}

/// Hands out each identifier once.
#[derive(Default)]
pub struct Scope {
    taken: HashSet<String>,
    repeats: HashMap<String, usize>,
}

impl Scope {
    /// `wish`, numbered if it is taken, and raw or suffixed if it is a keyword.
    pub fn claim(&mut self, wish: &str) -> Ident {
        let base = match wish {
            "Self" => "SelfValue".to_owned(),
            "self" | "super" | "crate" => format!("{wish}_"),
            _ => wish.to_owned(),
        };
        let mut name = base.clone();
        while !self.taken.insert(name.clone()) {
            let repeats = self.repeats.entry(base.clone()).or_insert(1);
            *repeats += 1;
            name = format!("{base}{repeats}");
        }
        let is_keyword = name == "gen" || syn::parse_str::<Ident>(&name).is_err();
        if is_keyword {
            Ident::new_raw(&name, Span::call_site())
        } else {
            Ident::new(&name, Span::call_site())
        }
    }
}

/// The name of each tool: its own, or the nearest that is legal and free.
pub fn of_tools(tools: &[Tool]) -> Vec<String> {
    let mut scope = Scope {
        taken: tools.iter().map(|tool| tool.name().to_owned()).collect(),
        ..Scope::default()
    };
    let legal = |name: &str| match is_tool_name(name) {
        true => name.to_owned(),
        false => scope
            .claim(snake(name).chars().take(100).collect::<String>().as_str())
            .unraw()
            .to_string(),
    };
    tools.iter().map(|tool| tool.name()).map(legal).collect()
}

/// A name for every item. Where several want the same, each takes its parent's in front.
pub fn of_items(module: &Module) -> Vec<Ident> {
    let mut scope = Scope {
        taken: RESERVED.iter().map(|name| (*name).to_owned()).collect(),
        ..Scope::default()
    };
    let mut names: HashMap<ItemId, Ident> = HashMap::new();
    for tool in &module.tools {
        let wish = &module.items[tool.input].wish;
        let suffix = if RESERVED.contains(&wish.as_str()) { "Args" } else { "" };
        names.insert(tool.input, scope.claim(&format!("{wish}{suffix}")));
    }
    let mut wanted: HashMap<&str, usize> = HashMap::new();
    module.items.iter().for_each(|item| *wanted.entry(&item.wish).or_default() += 1);
    for (id, item) in module.items.iter().enumerate() {
        if !names.contains_key(&id) {
            let is_contested = wanted[item.wish.as_str()] > 1 || scope.taken.contains(&item.wish);
            let parent =
                item.parent.filter(|_| is_contested).map(|parent| names[&parent].to_string());
            let prefix = parent.filter(|name| name.len() < 60).unwrap_or_default();
            names.insert(id, scope.claim(&format!("{prefix}{}", item.wish)));
        }
    }
    (0..module.items.len()).map(|id| names[&id].clone()).collect()
}
