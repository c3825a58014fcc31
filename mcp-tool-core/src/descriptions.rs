//! Adds to a rendered schema the descriptions that it had no place for.
//!
//! Schemars keeps a type's description in `$defs`, apart from that of a field or a variant. Here types
//! are written in place and variants are merged, so one description has to hold them all.

use std::iter::successors;

use serde_json::Value;

use crate::places::{Occupant, Role, each_place};
use crate::shape::{Kind, Shape, Text};
use crate::writer::Writer;

/// `schema` is what the renderer wrote for `shape`.
pub(crate) fn restore_descriptions(shape: &'static Shape, schema: &mut Value) {
    each_place(shape, schema, restore);
}

fn restore(occupants: &[Occupant], schema: &mut Value) {
    // The lines about a unit enum's variants stay at the end.
    let legend = Vec::from_iter(occupants.iter().flat_map(|it| legend_of(it.shape)));
    if let Some(first) = occupants.first()
        && let Some(Value::String(text)) = schema.get_mut("description")
        && let Some(rest) = text.strip_suffix(&legend_of(first.shape).join("\n"))
        && !legend.is_empty()
    {
        text.truncate(rest.strip_suffix('\n').unwrap_or(rest).len());
    }
    for occupant in occupants {
        match (occupant.role, occupant.shape.kind) {
            (Role::Tag, Kind::Union(union)) => {
                union.branches.iter().for_each(|variant| restore_variant(variant, schema));
            }
            _ => said_of(occupant.shape).iter().for_each(|text| add_line(schema, text)),
        }
    }
    legend.iter().for_each(|line| add_line(schema, line));
}

/// A merged variant has a line in the description of its tag, where the types that it holds join it.
fn restore_variant(variant: &Shape, tag: &mut Value) {
    let (Some(choice), Some(Value::String(text))) = (variant.tag(), tag.get_mut("description"))
    else {
        return;
    };
    let mut line = format!("- {}:", choice.name);
    for said in said_of(variant) {
        let longer = format!("{line} {said}");
        if start_of_line(text, &longer).is_none() {
            let Some(start) = start_of_line(text, &line) else { return };
            text.replace_range(start..start + line.len(), &longer);
        }
        line = longer;
    }
}

/// Each different description of a value: its own, its types', and those of its flattened parts.
fn said_of(shape: &Shape) -> Vec<String> {
    let of_types = successors(shape.notes.type_description, |it| it.inner).map(|it| it.text);
    let mut all = Vec::from_iter(shape.notes.description.into_iter().chain(of_types).map(plain));
    if let Kind::Object(object) = shape.kind {
        all.extend(object.flattened().flat_map(|part| said_of(&part.shape)));
    }
    let mut distinct = Vec::new();
    for text in all {
        if !distinct.contains(&text) {
            distinct.push(text);
        }
    }
    distinct
}

/// The lines that the renderer writes about the variants of a unit enum.
fn legend_of(shape: &Shape) -> Vec<String> {
    let Kind::Choice(choices) = shape.kind else { return Vec::new() };
    choices.iter().filter_map(|it| Some(format!("- {}: {}", it.name, plain(it.doc?)))).collect()
}

/// Ends the description with `line`, unless it says that already.
pub(crate) fn add_line(schema: &mut Value, line: &str) {
    let text = schema["description"].as_str().unwrap_or_default();
    if text.is_empty() {
        schema["description"] = line.into();
    } else if !format!("\n{text}\n").contains(&format!("\n{line}\n")) {
        schema["description"] = format!("{text}\n{line}").into();
    }
}

fn start_of_line(text: &str, opening: &str) -> Option<usize> {
    format!("\n{text}").find(&format!("\n{opening}"))
}

fn plain(text: Text) -> String {
    let (Text::Escaped(written) | Text::Unescaped(written)) = text;
    let mut bytes = vec![0; written.len()];
    let mut out = Writer::new(&mut bytes);
    out.plain(text);
    out.into_str().to_owned()
}
