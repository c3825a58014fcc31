//! Telling which alternative of a union became which, and when two schemas say the same.

use std::collections::HashSet;

use indexmap::IndexSet;
use serde_json::Value;

use super::compare::Pair;
use super::sameness::equivalent;
use crate::schema::{Examples, JsonType, Node, address};
use crate::text::{brief, quoted, some_of};
use crate::tool::Side;

/// The alternatives of two versions, sorted out.
pub struct Matched<'a> {
    pub pairs: Vec<Pair<'a>>,
    /// What only the old version allows.
    pub lost: Vec<Form<'a>>,
    pub gained: Vec<Form<'a>>,
}

pub enum Form<'a> {
    Literal(&'a Value),
    Alternative(Node<'a>),
}

impl Form<'_> {
    pub fn name(&self) -> String {
        let node = match self {
            Form::Literal(value) => return brief(value),
            Form::Alternative(node) => node,
        };
        match (node.kind(), node.tags().first(), node.required()) {
            (Some(JsonType::Object), Some((key, value)), _) => {
                format!("objects with {} = {}", quoted(key), brief(value))
            }
            (Some(JsonType::Object), None, keys) if !keys.is_empty() => {
                format!("objects with {}", some_of(keys.into_iter().map(quoted)))
            }
            (Some(JsonType::Null), ..) => "null".to_owned(),
            (Some(kind), ..) => format!("any {kind}"),
            (None, ..) => "any value".to_owned(),
        }
    }

    pub fn values(&self, examples: &mut Examples) -> Vec<Value> {
        match self {
            Form::Literal(value) => vec![(*value).clone()],
            Form::Alternative(node) => examples.several(node),
        }
    }
}

/// What an alternative is known by.
struct Signature<'a> {
    node: Node<'a>,
    kind: Option<JsonType>,
    literals: Option<Vec<&'a Value>>,
    tags: Vec<(&'a str, &'a Value)>,
    names: IndexSet<&'a str>,
}

impl<'a> Signature<'a> {
    fn new(node: Node<'a>) -> Self {
        let kind = node.kind().map(|kind| {
            if kind == JsonType::Integer {
                JsonType::Number
            } else {
                kind
            }
        });
        Self {
            kind,
            literals: node.literals(),
            tags: node.tags(),
            names: node.property_names(),
            node,
        }
    }

    fn has_other_tag(&self, other: &Self) -> bool {
        self.tags
            .iter()
            .any(|(key, value)| other.tags.iter().any(|it| it.0 == *key && it.1 != *value))
    }

    /// How alike two alternatives of one type are, if they can be versions of each other at all.
    fn likeness(&self, other: &Self, is_only_pair: bool) -> Option<(isize, bool)> {
        let shared = self.names.intersection(&other.names).count();
        let is_unrelated = self.has_other_tag(other)
            || shared == 0 && !self.names.is_empty() && !other.names.is_empty();
        let differing = self.names.len() + other.names.len() - 2 * shared;
        let score = shared as isize - differing as isize;
        (is_only_pair || !is_unrelated)
            .then(|| (score, !is_only_pair && equivalent(&self.node, &other.node)))
    }

    /// Whether no value can match both.
    fn excludes(&self, other: &Self) -> bool {
        let refuses = |own: &Self, other: &Self| {
            let rejects_literals =
                other
                    .literals
                    .as_ref()
                    .is_some_and(|values| match &own.literals {
                        Some(own) => !values.iter().any(|value| own.contains(value)),
                        None => own.kind.is_some_and(|kind| {
                            values.iter().all(|value| JsonType::from(*value) != kind)
                        }),
                    });
            let is_object = other.kind == Some(JsonType::Object);
            let lacks_key = || {
                other
                    .node
                    .required()
                    .iter()
                    .any(|key| own.node.property(key).is_nothing())
            };
            rejects_literals || is_object && (own.has_other_tag(other) || lacks_key())
        };
        self.kind
            .zip(other.kind)
            .is_some_and(|(own, other)| own != other)
            || refuses(self, other)
            || refuses(other, self)
    }
}

/// `None` when a union is past the limit.
pub fn match_alternatives<'a>(pair: &Pair<'a>, unchanged: bool) -> Option<Matched<'a>> {
    let (mut sent, mut received) = (pair.sent().alternatives()?, pair.received().alternatives()?);
    let paired = |sent: &Node<'a>, received: &Node<'a>| {
        let (old, new) = if pair.side == Side::Input {
            (sent, received)
        } else {
            (received, sent)
        };
        Pair {
            old: old.clone(),
            new: new.clone(),
            side: pair.side,
        }
    };
    let is_untyped = |nodes: &[Node]| matches!(nodes, [only] if only.kind().is_none() && only.literals().is_none());
    if unchanged && sent.len() == received.len() || is_untyped(&sent) && is_untyped(&received) {
        let pairs = sent
            .iter()
            .zip(&received)
            .map(|(sent, received)| paired(sent, received))
            .collect();
        return Some(Matched {
            pairs,
            lost: Vec::new(),
            gained: Vec::new(),
        });
    }
    let [sent, received] = [&mut sent, &mut received].map(|nodes| {
        nodes
            .drain(..)
            .flat_map(by_type)
            .map(Signature::new)
            .collect::<Vec<_>>()
    });

    let (mut pairs, mut only_sent, mut partners) = (Vec::new(), Vec::new(), HashSet::new());
    for own in &sent {
        let is_peer = |other: &&Signature| {
            other.literals == own.literals && (own.literals.is_some() || other.kind == own.kind)
        };
        let peers: Vec<_> = received.iter().filter(is_peer).collect();
        let is_only_pair = peers.len() == 1 && sent.iter().filter(is_peer).count() == 1;
        let scored = peers
            .into_iter()
            .rev()
            .filter_map(|other| Some((own.likeness(other, is_only_pair)?, other)));
        let partner = scored
            .max_by_key(|(likeness, _)| *likeness)
            .map(|(_, other)| other);
        pairs.extend(partner.map(|other| paired(&own.node, &other.node)));
        partners.extend(partner.map(std::ptr::from_ref));
        if partner.is_none() || own.literals.is_some() {
            only_sent.extend(missing(own, pair.received()));
        }
    }
    let unpaired = received
        .iter()
        .filter(|it| it.literals.is_some() || !partners.contains(&std::ptr::from_ref(it)));
    let is_free_form = |it: &Signature| {
        it.kind == Some(JsonType::Object)
            && it
                .node
                .keywords()
                .iter()
                .all(|key| *key == "type" || crate::schema::is_annotation(key))
    };
    let had_any_object = sent.iter().any(is_free_form);
    let unpaired = unpaired.filter(|it| !had_any_object || it.kind != Some(JsonType::Object));
    let only_received = unpaired.flat_map(|own| missing(own, pair.sent())).collect();
    let (lost, gained) = if pair.side == Side::Input {
        (only_sent, only_received)
    } else {
        (only_received, only_sent)
    };
    Some(Matched {
        pairs,
        lost,
        gained,
    })
}

/// An alternative without a type is one of each type.
fn by_type(node: Node) -> Vec<Node> {
    use JsonType::{Array, Boolean, Null, Number, Object, String};
    if node.kind().is_some() || node.literals().is_some() {
        return vec![node];
    }
    [String, Number, Boolean, Null, Array, Object]
        .map(|kind| node.narrowed_to(kind))
        .into()
}

/// What `other` does not allow of `own`, an alternative with no partner there.
fn missing<'a>(own: &Signature<'a>, other: &Node) -> Vec<Form<'a>> {
    let few: &[&Value] = match (&own.literals, own.kind) {
        (Some(values), _) => values,
        (None, Some(JsonType::Boolean)) => &[&Value::Bool(true), &Value::Bool(false)],
        (None, Some(JsonType::Null)) => &[&Value::Null],
        (None, _) => return vec![Form::Alternative(own.node.clone())],
    };
    let is_missing = |value: &&&Value| own.node.may_accept(value) && !other.accepts(value);
    few.iter()
        .filter(is_missing)
        .map(|value| Form::Literal(value))
        .collect()
}

/// Whether `node` has a `oneOf` in which one value might match two branches. Then a branch that
/// widens can make the whole narrower.
pub fn may_overlap(node: &Node) -> bool {
    let overlaps = |branches: &Vec<Value>| {
        let base = node.kind();
        let alternatives = |branch| {
            let branch = node.child([branch]);
            let typed = base.map_or(branch.clone(), |kind| branch.narrowed_to(kind));
            Some(
                typed
                    .alternatives()?
                    .into_iter()
                    .map(Signature::new)
                    .collect::<Vec<_>>(),
            )
        };
        let Some(branches) = branches
            .iter()
            .map(alternatives)
            .collect::<Option<Vec<_>>>()
        else {
            return true;
        };
        let apart =
            |a: &[Signature], b: &[Signature]| a.iter().all(|a| b.iter().all(|b| a.excludes(b)));
        !(0..branches.len()).all(|at| {
            branches[..at]
                .iter()
                .all(|earlier| apart(earlier, &branches[at]))
        })
    };
    let alternatives = node.alternatives().unwrap_or_default();
    let unions = alternatives.iter().chain([node]).flat_map(|it| {
        let conditions = it.conditions("oneOf");
        it.all("oneOf")
            .filter(move |union| !conditions.contains(union))
    });
    let mut seen = HashSet::new();
    unions
        .filter(|union| seen.insert(address(union)))
        .filter_map(Value::as_array)
        .any(overlaps)
}
