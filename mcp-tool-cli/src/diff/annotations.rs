//! Changes to the keywords that have no say in which values a schema accepts.

use indexmap::IndexSet;
use jsonschema::Draft;
use serde_json::Value;

use super::change::{Class, transition, verb};
use super::pair::Pair;
use super::recorder::Recorder;
use crate::schema::{HEADER, Node, is_annotation};
use crate::text::brief;
use crate::tool::Side;

pub fn compare<'a>(recorder: &mut Recorder<'a>, pair: &Pair<'a>) {
    let keywords = pair.old.keywords().into_iter().chain(pair.new.keywords());
    let is_plumbing = |keyword: &str| {
        keyword.starts_with('$') && keyword != "$comment" || keyword == "definitions"
    };
    for keyword in
        keywords.filter(|it| is_annotation(it) && !is_plumbing(it)).collect::<IndexSet<_>>()
    {
        if pair.old.all(keyword).eq(pair.new.all(keyword)) {
            continue;
        }
        let (old, new) = pair.both(|node| node.get(keyword));
        let with_values = format!("{keyword} {}", transition(old.map(brief), new.map(brief)));
        match keyword {
            HEADER if pair.side == Side::Input => {}
            // OpenAPI's word is not JSON Schema, but Ajv and the servers that publish it obey it.
            "nullable" if allows_null(pair.sent()) && !allows_null(pair.received()) => {
                recorder.note(Class::Breaking, with_values);
            }
            // Drafts 6 and 7 let a validator check these.
            "contentEncoding" | "contentMediaType"
                if matches!(pair.received().document.draft, Draft::Draft6 | Draft::Draft7)
                    && pair.received().get(keyword).is_some() =>
            {
                recorder.unknown(pair, with_values);
            }
            "default" if old != new => {
                // Calls that leave the argument out still pass, but may now do something else.
                let flagged = pair.side == Side::Input;
                recorder
                    .note(Class::Compatible, with_values)
                    .into_iter()
                    .for_each(|it| it.flagged = flagged);
            }
            "deprecated" => _ = recorder.note(Class::Compatible, with_values),
            _ => _ = recorder.note(Class::Text, format!("{keyword} {}", verb(old, new))),
        }
    }
}

fn allows_null(node: &Node) -> bool {
    node.is("nullable") || node.accepts(&Value::Null)
}
