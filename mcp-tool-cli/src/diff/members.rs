//! Properties that come or go, or become required.

use std::collections::HashSet;

use serde_json::Value;

use super::change::Class;
use super::pair::{Effect, Pair};
use super::recorder::Recorder;
use super::witness::Step;
use crate::pointer;
use crate::schema::Node;
use crate::tool::Side;

/// The undeclared keys that callers of an open object had reason to send.
pub enum Keys {
    Any,
    /// Those that its conditions mention.
    Some(HashSet<String>),
}

impl Keys {
    pub fn of(object: &Node) -> Self {
        let keywords =
            ["not", "if", "then", "else", "dependentRequired", "dependentSchemas", "dependencies"];
        let conditions = keywords.iter().flat_map(|keyword| object.all(keyword));
        let mut words = HashSet::new();
        for condition in
            conditions.chain(object.conditions("anyOf")).chain(object.conditions("oneOf"))
        {
            pointer::visit(condition, &mut |path, value| {
                words.extend(
                    [path.last_key(), value.as_str()].into_iter().flatten().map(str::to_owned),
                );
                true
            });
        }
        if object.is_map() || object.is_anything() || words.contains("$ref") {
            Self::Any
        } else {
            Self::Some(words)
        }
    }

    pub fn has(&self, key: &str) -> bool {
        match self {
            Self::Any => true,
            Self::Some(keys) => keys.contains(key),
        }
    }
}

pub fn added<'a>(
    recorder: &mut Recorder<'a>,
    pair: &Pair<'a>,
    name: &'a str,
    property: &Pair<'a>,
    is_required: bool,
) {
    let message = if is_required { "added, required" } else { "added, optional" };
    if pair.side == Side::Output && property.old.is_nothing() && !property.new.is_nothing() {
        let message = format!(
            "{message}, but clients that hold the old list refuse keys that it lacks; \
                 an output that is to grow must be open, as with #[mcp(open)]"
        );
        recorder.inside(pair, Step::Property(name), |recorder| {
            recorder.record(property, Effect::Widens, message, |it| it.several(&property.new));
        });
    } else if is_required {
        presence(recorder, pair, name, Effect::Narrows, message);
    } else {
        recorder.inside(pair, Step::Property(name), |recorder| {
            recorder.note(Class::Compatible, message.to_owned());
        });
    }
}

pub fn removed<'a>(
    recorder: &mut Recorder<'a>,
    pair: &Pair<'a>,
    name: &'a str,
    property: &Pair<'a>,
) {
    recorder.inside(pair, Step::Property(name), |this| {
        if this.note(Class::Breaking, "removed".to_owned()).is_some() && pair.side == Side::Input {
            this.demonstrate(property, |examples| examples.several(property.sent()));
        }
    });
}

/// Reports, at the property, a change that shows in an object without it.
pub fn presence<'a>(
    recorder: &mut Recorder<'a>,
    pair: &Pair<'a>,
    name: &'a str,
    effect: Effect,
    message: &str,
) {
    recorder.inside(pair, Step::Absent(name), |this| {
        this.record(pair, effect, message.to_owned(), |examples| {
            let smallest = examples.smallest_object(pair.sent());
            let mut objects: Vec<_> =
                smallest.into_iter().chain(examples.several(pair.sent())).collect();
            objects
                .iter_mut()
                .filter_map(Value::as_object_mut)
                .for_each(|it| _ = it.shift_remove(name));
            objects
        });
    });
}
