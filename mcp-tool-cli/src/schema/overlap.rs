//! Telling the alternatives of a union apart.

use std::collections::HashSet;

use indexmap::IndexSet;
use jsonschema::JsonType;
use serde_json::Value;

use super::node::Node;
use super::walk::address;

/// What an alternative is known by.
pub struct Signature<'a> {
    pub node: Node<'a>,
    pub kind: Option<JsonType>,
    pub literals: Option<Vec<&'a Value>>,
    tags: Vec<(&'a str, &'a Value)>,
    pub names: IndexSet<&'a str>,
}

impl<'a> Signature<'a> {
    pub fn new(node: Node<'a>) -> Self {
        let kind =
            node.kind().map(|kind| if kind == JsonType::Integer { JsonType::Number } else { kind });
        Self {
            kind,
            literals: node.literals(),
            tags: node.tags(),
            names: node.property_names(),
            node,
        }
    }

    pub fn has_other_tag(&self, other: &Self) -> bool {
        self.tags
            .iter()
            .any(|(key, value)| other.tags.iter().any(|it| it.0 == *key && it.1 != *value))
    }

    /// Whether no value can match both.
    fn excludes(&self, other: &Self) -> bool {
        let refuses = |own: &Self, other: &Self| {
            let rejects_literals =
                other.literals.as_ref().is_some_and(|values| match &own.literals {
                    Some(own) => !values.iter().any(|value| own.contains(value)),
                    None => own.kind.is_some_and(|kind| {
                        values.iter().all(|value| JsonType::from(*value) != kind)
                    }),
                });
            let is_object = other.kind == Some(JsonType::Object);
            let lacks_key =
                || other.node.required().iter().any(|key| own.node.property(key).is_nothing());
            rejects_literals || is_object && (own.has_other_tag(other) || lacks_key())
        };
        self.kind.zip(other.kind).is_some_and(|(own, other)| own != other)
            || refuses(self, other)
            || refuses(other, self)
    }
}

impl Node<'_> {
    /// Whether it has a `oneOf` in which one value might match two branches. Then a branch that
    /// widens can make the whole narrower.
    pub fn may_overlap(&self) -> bool {
        let overlaps = |branches: &Vec<Value>| {
            let base = self.kind();
            let alternatives = |branch| {
                let branch = self.child([branch]);
                let typed = base.map_or(branch.clone(), |kind| branch.narrowed_to(kind));
                Some(typed.alternatives()?.into_iter().map(Signature::new).collect::<Vec<_>>())
            };
            let Some(branches) = branches.iter().map(alternatives).collect::<Option<Vec<_>>>()
            else {
                return true;
            };
            if has_distinct_marks(&branches) {
                return false;
            }
            let apart = |a: &[Signature], b: &[Signature]| {
                a.iter().all(|a| b.iter().all(|b| a.excludes(b)))
            };
            !(0..branches.len())
                .all(|at| branches[..at].iter().all(|earlier| apart(earlier, &branches[at])))
        };
        let alternatives = self.alternatives().unwrap_or_default();
        let unions = alternatives.iter().chain([self]).flat_map(|it| {
            let conditions = it.conditions("oneOf");
            it.all("oneOf").filter(move |union| !conditions.contains(union))
        });
        let mut seen = HashSet::new();
        unions.filter(|union| seen.insert(address(union))).filter_map(Value::as_array).any(overlaps)
    }
}

/// Whether each alternative has a string of its own, as its only value or as its value for one tag.
/// That is the usual case, and needs no comparing of every pair.
fn has_distinct_marks(branches: &[Vec<Signature>]) -> bool {
    let key = branches.iter().flatten().next().and_then(|first| Some(first.tags.first()?.0));
    let mut seen = HashSet::new();
    branches.iter().flatten().all(|alternative| {
        let mark = match (key, alternative.literals.as_deref()) {
            (None, Some([only])) => Some(*only),
            (Some(key), _) if alternative.kind == Some(JsonType::Object) => {
                alternative.tags.iter().find(|tag| tag.0 == key).map(|tag| tag.1)
            }
            _ => None,
        };
        mark.and_then(Value::as_str).is_some_and(|mark| seen.insert(mark))
    })
}
