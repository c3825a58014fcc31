//! What the reference says about a tool, whatever format it is written in.

use std::collections::HashMap;

use anyhow::Result;
use serde_json::{Value, json};

use super::table::Section;
use crate::schema::{Document, Examples};
use crate::text::{clip, pretty_json, quoted};
use crate::tool::{HINTS, Hint, Side, Tool};

pub struct ToolReference<'a> {
    pub tool: Tool<'a>,
    pub anchor: String,
    pub hints: Vec<HintLabel>,
    pub arguments: Section,
    pub output: Option<Section>,
    /// The parameters of a `tools/call`, if a valid one was found.
    pub example: Option<String>,
}

/// What a client takes one hint to be.
pub struct HintLabel {
    pub text: &'static str,
    /// Whether the tool leaves it out, so that this is the protocol's default.
    pub is_assumed: bool,
}

/// Hands out the fragments that GitHub gives to headings, each once.
#[derive(Default)]
pub struct Anchors(HashMap<String, usize>);

impl Anchors {
    fn next(&mut self, heading: &str) -> String {
        let kept = heading.chars().filter(|c| c.is_alphanumeric() || "-_ ".contains(*c));
        let slug = kept.collect::<String>().to_lowercase().replace(' ', "-");
        let mut anchor = slug.clone();
        while self.0.contains_key(&anchor) {
            let uses = self.0.entry(slug.clone()).or_default();
            *uses += 1;
            anchor = format!("{slug}-{uses}");
        }
        self.0.insert(anchor.clone(), 0);
        anchor
    }
}

impl<'a> ToolReference<'a> {
    pub fn new(tool: Tool<'a>, anchors: &mut Anchors) -> Result<Self> {
        let input = tool.document(Side::Input)?;
        let arguments = input.as_ref().and_then(Examples::of).filter(Value::is_object);
        if arguments.is_none() {
            crate::outcome::note(&format!("found no valid example for {}", quoted(tool.name())));
        }
        let section = |document: Document| Section::new(&document.node());
        let label = |hint: &Hint| HintLabel {
            text: hint.labels[usize::from(tool.hint(hint).unwrap_or(hint.assumed))],
            is_assumed: tool.hint(hint).is_none(),
        };
        Ok(Self {
            tool,
            anchor: anchors.next(tool.name()),
            hints: HINTS.iter().filter(|hint| !tool.is_moot(hint)).map(label).collect(),
            arguments: input.map_or(Section { root: None, tables: Vec::new() }, section),
            output: tool.document(Side::Output)?.map(section),
            example: arguments
                .map(|it| pretty_json(&json!({ "name": tool.name(), "arguments": it }))),
        })
    }

    /// The start of the description, as plain text, for an index.
    pub fn summary(&self) -> String {
        let opening = super::prose::opening(
            self.tool.description().or(self.tool.title()).unwrap_or_default(),
        );
        let sentence = opening.find(". ").map_or(&*opening, |end| &opening[..=end]);
        clip(sentence, 120)
    }
}
