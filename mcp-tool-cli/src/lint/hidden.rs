//! Text that a model reads and a reviewer cannot see.

use serde_json::Value;

use super::findings::Findings;
use super::rules;
use crate::pointer;
use crate::text::hidden_characters;

pub fn check(tool: &Value, findings: &mut Findings) {
    pointer::visit(tool, &mut |path, value| {
        let texts = [path.last_key(), value.as_str()];
        if let Some(hidden) = texts.into_iter().flatten().find_map(hidden_characters) {
            let reason = format!("this text holds characters that a reviewer cannot see: {hidden}");
            findings.add(&rules::INVISIBLE_CHARACTERS, &path.pointer(), reason, "remove them");
        }
        true
    });
}
