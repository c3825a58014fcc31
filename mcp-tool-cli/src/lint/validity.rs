//! Whether a schema is one: valid in its dialect, with every reference resolved.

use std::collections::HashSet;

use jsonschema::Draft;
use mcp_tool_rules::pattern::{Error, Pattern};
use serde_json::{Value, json};

use super::findings::{Findings, Schema};
use super::rules::{self, Rule};
use crate::pointer;
use crate::schema::{message, validator_options};
use crate::text::{brief, quoted};

pub fn check(schema: &Schema, findings: &mut Findings) {
    let (root, before) = (schema.document.root, findings.found.len());
    if schema.document.draft == Draft::Unknown {
        let reason = format!("{} is not a supported dialect", brief(&root["$schema"]));
        let fix =
            "remove $schema to mean 2020-12, or name draft 4, 6, 7 or 2019-09 by its exact URI";
        return findings.add(
            &rules::INVALID_SCHEMA,
            &schema.at_keyword(root, "$schema"),
            reason,
            fix,
        );
    }
    for (pointer, reason) in meta_schema_faults(root, schema.document.draft) {
        let fix = fix(&pointer, root.pointer(&pointer).unwrap_or(root));
        findings.add(&rules::INVALID_SCHEMA, &(schema.at(root) + &pointer), reason, fix);
    }
    patterns(schema, findings);
    for (holder, keyword) in &schema.document.unresolved {
        let reference = holder[keyword].as_str().unwrap_or_default();
        let (problem, fix) = if reference.starts_with('#') {
            (
                "points at nothing in this schema",
                "add the definition under $defs, or correct the reference",
            )
        } else {
            (
                "is outside this schema, and clients never fetch it",
                "copy the schema under $defs and refer to it there",
            )
        };
        let reason = format!("{} {problem}", quoted(reference));
        findings.add(&rules::UNRESOLVED_REF, &schema.at_keyword(holder, keyword), reason, fix);
    }
    // What is left, such as a malformed `$id`, shows only when a validator is built.
    let names_things = |it: &Value| ["$ref", "$id", "id"].iter().any(|key| it.get(key).is_some());
    if findings.found.len() == before
        && schema.document.places.iter().any(|place| names_things(place.schema))
        && let Err(error) = validator_options().build(root)
    {
        let fix = "correct it, so that clients can compile the schema";
        findings.add(&rules::INVALID_SCHEMA, &schema.at(root), message(&error), fix);
    }
}

/// Where and why `root` breaks the meta-schema of `draft`, once for each place.
pub fn meta_schema_faults(root: &Value, draft: Draft) -> Vec<(String, String)> {
    let (meta, name) = match draft {
        Draft::Draft4 => (jsonschema::draft4::meta::validator(), "draft 4"),
        Draft::Draft6 => (jsonschema::draft6::meta::validator(), "draft 6"),
        Draft::Draft7 => (jsonschema::draft7::meta::validator(), "draft 7"),
        Draft::Draft201909 => (jsonschema::draft201909::meta::validator(), "2019-09"),
        _ => (jsonschema::draft202012::meta::validator(), "2020-12"),
    };
    if meta.is_valid(root) {
        return Vec::new();
    }
    let mut seen = HashSet::new();
    meta.iter_errors(root)
        .filter(|error| seen.insert(error.instance_path().to_string()))
        .map(|error| {
            (
                error.instance_path().to_string(),
                format!("in JSON Schema {name}, {}", message(&error)),
            )
        })
        .collect()
}

/// The way out of the mistakes that are common, mostly habits from older drafts.
fn fix(pointer: &str, value: &Value) -> &'static str {
    match (pointer.rsplit('/').next().unwrap_or_default(), value) {
        ("type", _) => "use string, integer, number, boolean, object, array or null",
        ("required", Value::Bool(_)) => {
            "list the property's name in the `required` array of its object"
        }
        ("items", Value::Array(_)) => "use prefixItems for a tuple, or name draft 7 in $schema",
        ("exclusiveMinimum" | "exclusiveMaximum", Value::Bool(_)) => {
            "give the bound itself as the value"
        }
        (_, Value::Null) => "leave the keyword out instead of sending null",
        _ => "give the keyword a value that the dialect allows",
    }
}

fn patterns(schema: &Schema, findings: &mut Findings) {
    for place in &schema.document.places {
        let keys =
            place.schema["patternProperties"].as_object().into_iter().flat_map(|it| it.keys());
        let own = place.schema["pattern"].as_str().map(|pattern| (pattern, "pattern"));
        for (pattern, keyword) in
            own.into_iter().chain(keys.map(|key| (&**key, "patternProperties")))
        {
            if let Some((rule, reason, fix)) = pattern_fault(pattern) {
                let holder = schema.at_keyword(place.schema, keyword);
                let pointer =
                    if keyword == "pattern" { holder } else { pointer::join(&holder, pattern) };
                findings.add(rule, &pointer, reason, fix);
            }
        }
    }
}

/// Why JavaScript, in which most clients are written, cannot compile `pattern`, and the way out.
fn pattern_fault(pattern: &str) -> Option<(&'static Rule, String, String)> {
    let (cause, fix) = match Pattern::new(pattern) {
        Ok(read) if read.published() != pattern => {
            let reason =
                format!("{} has a needless escape, which Ajv refuses by default", quoted(pattern));
            return Some((
                &rules::NEEDLESS_ESCAPE,
                reason,
                format!("write {}", Value::from(read.published())),
            ));
        }
        Err(Error::Spelling { reason, portable }) => {
            (reason, format!("write {}", Value::from(portable)))
        }
        Err(Error::Syntax(reason)) => (reason, "write it in ECMA-262 syntax".to_owned()),
        _ => return None,
    };
    let compiles_elsewhere = validator_options().build(&json!({ "pattern": pattern })).is_ok();
    let rule = if compiles_elsewhere { &rules::BAD_PATTERN } else { &rules::INVALID_SCHEMA };
    Some((rule, format!("JavaScript clients cannot compile {}: {cause}", quoted(pattern)), fix))
}
