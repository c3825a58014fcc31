//! Changes to a tool outside its schemas, and to whether it has them.

use anyhow::Result;
use indexmap::IndexSet;
use serde_json::Value;

use super::change::{Change, Class, transition, verb};
use super::compare;
use crate::text::brief;
use crate::tool::{HINTS, Side, Tool};

pub fn compare(old: Tool, new: Tool) -> Result<Vec<Change>> {
    let mut changes = Vec::new();
    for side in Side::BOTH.into_iter().filter(|side| old.schema(*side) != new.schema(*side)) {
        match (old.document(side)?, new.document(side)?) {
            (Some(old), Some(new)) => changes.extend(compare::schemas(&old, &new, side)),
            (Some(_), None) => changes.push(Change::new(Class::Breaking, side.key(), "removed")),
            (None, Some(new)) if side == Side::Output && new.root["type"] != "object" => {
                let message =
                    "added, with a root that older clients refuse, as it is not an object";
                let change = Change::new(Class::Compatible, side.key(), message);
                changes.push(Change { flagged: true, ..change });
            }
            (None, _) => changes.push(Change::new(Class::Compatible, side.key(), "added")),
        }
    }
    for (key, was, is) in differences(old.0, new.0) {
        match key {
            "inputSchema" | "outputSchema" => {}
            "annotations" => annotations(old, new, &mut changes),
            "title" | "description" | "icons" => {
                changes.push(Change::new(Class::Text, key, verb(was, is)))
            }
            "execution" => changes.push(execution(&old.0[key], &new.0[key])),
            _ => changes.push(Change::new(Class::Compatible, key, verb(was, is))),
        }
    }
    Ok(changes)
}

/// The members that differ between two objects, either of which may be absent.
fn differences<'a>(
    old: &'a Value,
    new: &'a Value,
) -> Vec<(&'a str, Option<&'a Value>, Option<&'a Value>)> {
    let keys: IndexSet<_> =
        [old, new].into_iter().filter_map(Value::as_object).flat_map(|it| it.keys()).collect();
    let members = keys.into_iter().map(|key| (key.as_str(), old.get(key), new.get(key)));
    members.filter(|(_, was, is)| was != is).collect()
}

fn annotations(old: Tool, new: Tool, changes: &mut Vec<Change>) {
    for (key, was, is) in differences(&old.0["annotations"], &new.0["annotations"]) {
        let path = format!("annotations.{key}");
        let Some(hint) = HINTS.iter().find(|hint| hint.key == key) else {
            changes.push(Change::new(Class::Text, &path, verb(was, is)));
            continue;
        };

        let [before, after] =
            [was, is].map(|value| value.and_then(Value::as_bool).unwrap_or(hint.assumed));
        let weakened = before != after && after == hint.assumed && !new.is_moot(hint);
        let class = if before == after { Class::Text } else { Class::Compatible };
        let message = transition(was.map(brief), is.map(brief));
        let message = if weakened { format!("hint weakened: {message}") } else { message };
        changes.push(Change { flagged: weakened, ..Change::new(class, &path, message) });
    }
}

/// In the 2025-11-25 revision, `taskSupport` says whether a call may, or must, be made as a task.
fn execution(old: &Value, new: &Value) -> Change {
    let [was, is] = [old, new].map(|it| it["taskSupport"].as_str().unwrap_or("forbidden"));
    let class = if was == is || is == "optional" { Class::Compatible } else { Class::Breaking };
    let [old, new] = [old, new].map(|it| (!it.is_null()).then(|| brief(it)));
    Change::new(class, "execution", transition(old, new))
}
