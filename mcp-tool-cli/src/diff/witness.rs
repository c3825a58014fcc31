//! Values that show a change to break, each verified against both whole schemas.

use jsonschema::canonical::{self, CanonicalSchema, Containment};
use serde_json::Value;

use super::change::{Change, Class};
use super::pair::Pair;
use crate::schema::{Document, Examples, JsonType, Node};
use crate::text::{clip, quoted};
use crate::tool::Side;

/// From a container to a value inside it.
#[derive(Clone, Copy)]
pub enum Step<'a> {
    Property(&'a str),
    /// Names a property in the path, while the value in question is still its object.
    Absent(&'a str),
    OtherProperty,
    Item(usize),
    /// Any item from this index on.
    OtherItem(usize),
}

impl Step<'_> {
    /// A value for `container` that holds `value` at this step.
    pub fn wrap(self, container: &Node, value: Value, examples: &mut Examples) -> Option<Value> {
        let key = match self {
            Step::Absent(_) => return Some(value),
            Step::Item(index) | Step::OtherItem(index) => {
                let length = container.count(JsonType::Array).nearest(index + 1);
                let mut array = examples.sized(container, JsonType::Array, length)?;
                *array.get_mut(index)? = value;
                return Some(array);
            }
            Step::Property(name) => name.to_owned(),
            Step::OtherProperty => examples.extra_member(container, 0)?.0,
        };
        let mut object = examples.smallest_object(container)?;
        object.as_object_mut()?.insert(key, value);
        Some(object)
    }
}

/// The way from the root to the value being compared.
pub struct Trail<'a> {
    side: Side,
    pub steps: Vec<(Node<'a>, Step<'a>)>,
}

impl Trail<'_> {
    pub fn new(side: Side) -> Self {
        Self { side, steps: Vec::new() }
    }

    /// Such as `arguments.filters[].year`. A variant of a tagged union is named by its tag.
    pub fn path(&self) -> String {
        let mut path = String::from(if self.side == Side::Input { "arguments" } else { "result" });
        for (container, step) in &self.steps {
            if container.is_branch()
                && let Some((key, value)) = container.tags().first()
            {
                path += &clip(&format!("({key}={value})"), 80);
            }
            let is_plain = |name: &str| {
                !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
            };
            path += &match step {
                Step::Property(name) | Step::Absent(name) if is_plain(name) => {
                    format!(".{}", clip(name, 80))
                }
                Step::Property(name) | Step::Absent(name) => format!("[{}]", quoted(name)),
                Step::OtherProperty => ".*".to_owned(),
                Step::Item(index) => format!("[{index}]"),
                Step::OtherItem(_) => "[]".to_owned(),
            };
        }
        path
    }

    /// A whole value that holds `value` at the end of the trail.
    pub fn wrap(&self, value: Value, examples: &mut Examples) -> Option<Value> {
        self.steps
            .iter()
            .rev()
            .try_fold(value, |value, (container, step)| step.wrap(container, value, examples))
    }
}

/// Whether the `jsonschema` crate finds that `value` can be sent and is not received.
pub fn verify(root: &Pair, value: &Value) -> bool {
    let verdict = |node: &Node| node.document.accepts(node.document.root, value);
    verdict(root.sent()) == Some(true) && verdict(root.received()) == Some(false)
}

pub fn attach(change: &mut Change, value: Value, side: Side) {
    change.class = Class::Breaking;
    *if side == Side::Input { &mut change.arguments } else { &mut change.result } = Some(value);
}

/// Settles the `unproven` changes, where it can, by comparing the two schemas as sets of values.
pub fn settle(root: &Pair, changes: &mut [Change], unproven: &[usize]) {
    let is_shown = |change: &Change| change.arguments.is_some() || change.result.is_some();
    let Some(&first) = unproven.first().filter(|_| !changes.iter().any(is_shown)) else {
        return;
    };
    let canonical = |node: &Node| {
        let options = canonical::options().offline().should_validate_formats(true);
        options.should_ignore_unknown_formats(true).canonicalize(node.document.root).ok()
    };
    let Some((sent, received)) = canonical(root.sent()).zip(canonical(root.received())) else {
        return;
    };
    if matches!(received.covers(&sent), Ok(Containment::Yes)) {
        unproven.iter().for_each(|index| changes[*index].class = Class::Compatible);
    // With other changes that break, there is no telling which one a value is owed to.
    } else if changes.iter().filter(|change| change.breaks()).count() == 1
        && let Some(value) = difference(&sent, &received).filter(|value| verify(root, value))
    {
        attach(&mut changes[first], value, root.side);
    }
}

fn difference(sent: &CanonicalSchema, received: &CanonicalSchema) -> Option<Value> {
    Examples::of(&Document::new(&sent.subtract(received).ok()?.to_json_schema()).ok()?)
}
