//! The protocol's rules for `x-mcp-header`. Over HTTP, a client drops a tool that breaks one.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use mcp_tool_rules::protocol::{HEADER_TYPES, MAX_SAFE_INTEGER, is_header_name};
use mcp_tool_rules::secrets::{is_credential_header, is_credential_name};
use serde_json::Value;

use super::findings::{Findings, Schema};
use super::rules;
use crate::pointer;
use crate::schema::{Bound, HEADER, Holds, Node, address};
use crate::text::{brief, quoted};

const MOVE: &str = "put it on a property that is reached from the root through `properties` alone";

pub fn check(schema: &Schema, findings: &mut Findings) {
    strays(schema, findings);
    let mut first_with_name = HashMap::new();
    for (index, place) in schema.document.places.iter().enumerate() {
        let Some(header) = place.schema.get(HEADER) else {
            continue;
        };
        let pointer = schema.at_keyword(place.schema, HEADER);
        let mut report =
            |rule, reason: String, fix: &str| findings.add(rule, &pointer, reason, fix);

        match header.as_str().filter(|name| is_header_name(name)) {
            None => report(
                &rules::HEADER_NAME,
                format!("{} is not an HTTP header name", brief(header)),
                "use one or more of A-Z a-z 0-9 and !#$%&'*+-.^_`|~",
            ),
            Some(name) => {
                let first = *first_with_name.entry(name.to_ascii_lowercase()).or_insert(index);
                if first != index {
                    let other = schema.at(schema.document.places[first].schema);
                    let reason = format!(
                        "the header {} is also used at {other}, ignoring case",
                        quoted(name)
                    );
                    report(&rules::HEADER_DUPLICATE, reason, "give each argument its own header");
                }
            }
        }

        if let Some(obstacle) = obstacle(schema, index) {
            report(&rules::HEADER_PLACEMENT, format!("a header cannot stand {obstacle}"), MOVE);
        } else if !HEADER_TYPES.iter().any(|kind| place.schema["type"] == *kind) {
            let found = place
                .schema
                .get("type")
                .map_or("no type of its own".to_owned(), |it| format!("the type {}", brief(it)));
            let fix = r#"give the property itself "type": "string", "integer" or "boolean"; if it is optional, leave it out of `required`"#;
            report(&rules::HEADER_TYPE, format!("a header cannot have {found}"), fix);
        }

        if let Some(integer) = unsafe_integer(&Node::new(schema.document, [place.schema])) {
            let reason =
                format!("this header allows {integer}, which JavaScript cannot hold exactly");
            let fix = format!("keep it within ±{MAX_SAFE_INTEGER}, or make it a string");
            report(&rules::HEADER_RANGE, reason, &fix);
        }
        if is_credential(schema, index, header) {
            let reason =
                "this looks like a credential, and proxies can see and log headers".to_owned();
            report(
                &rules::HEADER_CREDENTIAL,
                reason,
                "remove x-mcp-header, so that it travels only in the body",
            );
        }
    }
}

/// Reports the headers under keywords that JSON Schema lacks, such as OpenAPI's `components`.
fn strays(schema: &Schema, findings: &mut Findings) {
    let document = schema.document;
    let places = OnceCell::<HashSet<_>>::new();
    let is_place = |value: &Value| {
        let all = || document.places.iter().map(|place| address(place.schema)).collect();
        places.get_or_init(all).contains(&address(value))
    };
    let members = document.places.iter().filter_map(|place| place.schema.as_object()).flatten();
    for (keyword, value) in members.filter(|(key, _)| matches!(Holds::of(key), Holds::Data)) {
        if matches!(keyword.as_str(), "default" | "examples" | "const" | "enum") {
            continue;
        }
        pointer::visit(value, &mut |_, inner| {
            let is_unvisited = !inner.is_object() || !is_place(inner);
            if is_unvisited && inner.get(HEADER).is_some() {
                let reason = format!("a header cannot stand under {}", quoted(keyword));
                findings.add(
                    &rules::HEADER_PLACEMENT,
                    &schema.at_keyword(inner, HEADER),
                    reason,
                    MOVE,
                );
            }
            is_unvisited
        });
    }
}

/// What keeps the place at `index` from being statically reachable.
fn obstacle(schema: &Schema, index: usize) -> Option<String> {
    if index == 0 {
        return Some("on the root schema".to_owned());
    }
    let mut keywords = schema.document.ancestry(index).map(|place| place.keyword);
    keywords
        .find(|keyword| !matches!(*keyword, "properties" | ""))
        .map(|it| format!("under `{it}`"))
}

fn unsafe_integer(node: &Node) -> Option<i128> {
    node.get("type").filter(|kind| *kind == "integer")?;
    let bounds = [node.lower_bound(), node.upper_bound()];
    let literals = node.literals().unwrap_or_default().into_iter().filter_map(Value::as_f64);
    let integers =
        bounds.iter().flatten().map(Bound::last_integer).chain(literals.map(|it| it as i128));
    integers.into_iter().find(|integer| integer.unsigned_abs() > MAX_SAFE_INTEGER as u128)
}

/// As in the derive, what is inside a credential is one too.
fn is_credential(schema: &Schema, index: usize, header: &Value) -> bool {
    let place = &schema.document.places[index];
    is_credential_header(place.name.unwrap_or_default(), header.as_str().unwrap_or_default())
        || schema.document.ancestry(index).filter_map(|place| place.name).any(is_credential_name)
        || place.schema["format"] == "password"
}
