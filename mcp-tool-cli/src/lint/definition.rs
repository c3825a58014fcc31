//! The checks on a tool apart from its schemas: the protocol's `Tool` structure, and its wording.

use heck::ToSnakeCase;
use mcp_tool_rules::protocol::{is_icon_source, is_meta_key, is_reserved_meta_key, is_tool_name};
use serde_json::Value;

use super::findings::Findings;
use super::rules;
use crate::pointer;
use crate::schema::JsonType::{self, Array, Boolean, Object, String};
use crate::text::{brief, quoted};
use crate::tool::{HINTS, Tool};

/// Words that say nothing about what a tool does, or to what.
const VAGUE_WORDS: [&str; 27] = [
    "action", "call", "data", "do", "exec", "execute", "foo", "func", "function", "get", "handle",
    "handler", "helper", "info", "it", "main", "misc", "my", "process", "run", "set", "stuff",
    "test", "thing", "tool", "util", "utils",
];

pub fn check(tool: Tool, findings: &mut Findings) {
    if !tool.0.is_object() {
        let reason = format!("a tool is an object, not {}", brief(tool.0));
        return findings.add(
            &rules::TOOL_STRUCTURE,
            "",
            reason,
            "give it a name and an inputSchema",
        );
    }
    structure(tool, findings);
    if let Some(name) = tool.0["name"].as_str() {
        self::name(name, findings);
    }
    if tool.description().is_none() {
        let fix = "say what the tool does and when to use it: models choose tools by this text";
        match tool.0.get("description") {
            None => {
                findings.add(&rules::MISSING_DESCRIPTION, "", "the tool has no description", fix)
            }
            Some(Value::String(_)) => {
                findings.add(
                    &rules::MISSING_DESCRIPTION,
                    "/description",
                    "the description is empty",
                    fix,
                );
            }
            Some(_) => {}
        }
    }
    if tool.0["annotations"]["readOnlyHint"] == true
        && tool.0["annotations"]["destructiveHint"] == true
    {
        let reason = "the tool is marked both read-only and destructive";
        findings.add(
            &rules::CONFLICTING_HINTS,
            "/annotations/destructiveHint",
            reason,
            "remove the hint that is untrue",
        );
    }
    for key in tool.0["_meta"].as_object().into_iter().flat_map(|meta| meta.keys()) {
        if !is_meta_key(key) {
            let reason = format!("{} is not a well-formed _meta key", quoted(key));
            let fix = "use a name of letters, digits, `-`, `_` and `.`, after an optional prefix such as `com.example/`";
            findings.add(&rules::META_KEY, &pointer::join("/_meta", key), reason, fix);
        } else if is_reserved_meta_key(key) {
            let reason = format!("the prefix of {} is reserved for the protocol", quoted(key));
            let fix = "use a prefix of your own, such as `com.example/`";
            findings.add(&rules::META_KEY, &pointer::join("/_meta", key), reason, fix);
        }
    }
}

fn name(name: &str, findings: &mut Findings) {
    let words = name.to_snake_case();
    let is_vague = |word: &str| {
        let word = word.trim_end_matches(|c: char| c.is_ascii_digit());
        word.len() < 2 || VAGUE_WORDS.contains(&word)
    };
    if !is_tool_name(name) {
        let reason = format!("the name {} is outside what the protocol recommends", quoted(name));
        findings.add(&rules::BAD_NAME, "/name", reason, "use 1 to 128 of A-Z a-z 0-9 _ - .");
    } else if words.split('_').all(is_vague) {
        let reason = format!("the name {} does not say what the tool does", quoted(name));
        findings.add(
            &rules::VAGUE_NAME,
            "/name",
            reason,
            "name the action and its object, as in list_invoices",
        );
    }
}

fn structure(tool: Tool, findings: &mut Findings) {
    let mut root = Members { object: tool.0, pointer: "", findings };
    root.require("name", r#"add a "name""#);
    root.require(
        "inputSchema",
        r#"for no arguments, use {"type": "object", "properties": {}, "additionalProperties": false}"#,
    );
    root.expect(&["name", "title", "description"], String);
    root.expect(&["inputSchema", "outputSchema", "annotations", "_meta"], Object);
    root.expect(&["icons"], Array);

    let mut annotations =
        Members { object: &tool.0["annotations"], pointer: "/annotations", findings };
    annotations.expect(&["title"], String);
    annotations.expect(&HINTS.map(|hint| hint.key), Boolean);

    let mut input = Members { object: &tool.0["inputSchema"], pointer: "/inputSchema", findings };
    input.require("type", r#"add "type": "object""#);
    input.expect_one_of("type", &["object"]);

    for (index, icon) in tool.0["icons"].as_array().into_iter().flatten().enumerate() {
        self::icon(icon, &format!("/icons/{index}"), findings);
    }
}

fn icon(icon: &Value, pointer: &str, findings: &mut Findings) {
    let mut members = Members { object: icon, pointer, findings };
    members.expect_value(icon, pointer, "an icon", Object);
    members.require("src", r#"add "src", an https: or data: URI"#);
    members.expect(&["src", "mimeType"], String);
    members.expect(&["sizes"], Array);
    members.expect_one_of("theme", &["light", "dark"]);
    for (index, size) in icon["sizes"].as_array().into_iter().flatten().enumerate() {
        members.expect_value(size, &format!("{pointer}/sizes/{index}"), "a size", String);
    }
    if icon["src"].as_str().is_some_and(|source| !is_icon_source(source)) {
        let reason = "clients load icons only from https: and data: URIs";
        findings.add(
            &rules::ICON_SOURCE,
            &format!("{pointer}/src"),
            reason,
            "serve the icon over HTTPS, or inline it",
        );
    }
}

/// The members of one object in a definition. Where it is not an object, there are none to check.
struct Members<'a, 'f> {
    object: &'a Value,
    pointer: &'a str,
    findings: &'a mut Findings<'f>,
}

impl Members<'_, '_> {
    fn require(&mut self, key: &str, fix: &str) {
        if self.object.is_object() && self.object.get(key).is_none() {
            self.findings.add(
                &rules::TOOL_STRUCTURE,
                self.pointer,
                format!("\"{key}\" is missing"),
                fix,
            );
        }
    }

    fn expect(&mut self, keys: &[&str], kind: JsonType) {
        for key in keys {
            if let Some(value) = self.object.get(key) {
                self.expect_value(value, &pointer::join(self.pointer, key), &quoted(key), kind);
            }
        }
    }

    fn expect_value(&mut self, value: &Value, pointer: &str, subject: &str, kind: JsonType) {
        if JsonType::from(value) != kind {
            let reason = format!("{subject} must be of type {kind}, but is {}", brief(value));
            let fix = match value {
                Value::Null => "leave out what has no value, instead of sending null".to_owned(),
                _ => format!("make it a JSON {kind}"),
            };
            self.findings.add(&rules::TOOL_STRUCTURE, pointer, reason, fix);
        }
    }

    fn expect_one_of(&mut self, key: &str, allowed: &[&str]) {
        if let Some(value) = self.object.get(key)
            && !allowed.iter().any(|allowed| value == allowed)
        {
            let allowed = allowed.iter().map(|it| quoted(it)).collect::<Vec<_>>().join(" or ");
            let reason = format!("\"{key}\" must be {allowed} here, but is {}", brief(value));
            let pointer = pointer::join(self.pointer, key);
            self.findings.add(
                &rules::TOOL_STRUCTURE,
                &pointer,
                reason,
                format!("make it {allowed}"),
            );
        }
    }
}
