//! Changes to keywords that are not taken apart. Where adding or removing one does not tell its
//! effect, the change stays unclassed until a value or a proof settles it.

use serde_json::Value;

use super::change::verb;
use super::pair::{Effect, Pair};
use super::recorder::Recorder;
use super::sameness::{equivalent, same_conditions, same_keyword};
use crate::schema::Node;

/// Keywords that can only reject values.
const CONDITIONS: [&str; 7] = [
    "not",
    "if",
    "contains",
    "dependentRequired",
    "dependentSchemas",
    "dependencies",
    "propertyNames",
];

/// Keywords whose meaning depends on those around them.
const CONTEXTUAL: [&str; 5] = [
    "patternProperties",
    "unevaluatedProperties",
    "unevaluatedItems",
    "minContains",
    "maxContains",
];

pub fn compare<'a>(recorder: &mut Recorder<'a>, pair: &Pair<'a>) {
    for keyword in CONDITIONS.into_iter().filter(|keyword| !same_keyword(pair, keyword)) {
        let (old, new) = pair.both(|node| node.get(keyword));
        condition(recorder, pair, keyword, old, new);
    }
    for keyword in ["anyOf", "oneOf"] {
        let (old, new) = pair.both(|node| node.conditions(keyword));
        if !same_conditions(pair, keyword) {
            condition(recorder, pair, keyword, old.first().copied(), new.first().copied());
        }
    }
    for keyword in CONTEXTUAL {
        let (old, new) = pair.both(|node| node.get(keyword));
        let is_plain = keyword == "unevaluatedProperties"
            && pair.both(Node::has_plain_unevaluated) == (true, true);
        if old.or(new).is_some() && !is_plain && !equivalent(&pair.old, &pair.new) {
            let subject = if old == new { "the schema around " } else { "" };
            recorder.unknown(pair, format!("{subject}`{keyword}` {}", verb(old, new)));
        }
    }
    let (old, new) = pair.both(Node::unfollowed);
    if old != new {
        recorder.unknown(pair, format!("a $ref that cannot be followed was {}", verb(old, new)));
    }
}

fn condition<'a>(
    recorder: &mut Recorder<'a>,
    pair: &Pair<'a>,
    keyword: &str,
    old: Option<&Value>,
    new: Option<&Value>,
) {
    let effect = Effect::of_tightness(new.is_some().cmp(&old.is_some())).unwrap_or(Effect::Unknown);
    let message = format!("the condition in `{keyword}` was {}", verb(old, new));
    recorder.record(pair, effect, message, |examples| {
        let mut values = examples.several(pair.sent());
        values.retain(|value| fails(pair.received(), keyword, value));
        values
    });
}

/// Whether `keyword` is among the reasons why `node` rejects `value`.
fn fails(node: &Node, keyword: &str, value: &Value) -> bool {
    let keywords = if keyword == "if" { &["then", "else"][..] } else { &[keyword] };
    let is_reason = |error: jsonschema::ValidationError| {
        error.evaluation_path().as_str().split('/').any(|step| keywords.contains(&step))
    };
    let rejects = |part| {
        node.document.with_validator(part, |validator| validator.iter_errors(value).any(is_reason))
    };
    node.parts().iter().any(|part| rejects(part) == Some(true))
}
