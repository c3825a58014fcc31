//! Telling which alternative of a union became which, and when two schemas say the same.

use std::collections::HashSet;

use indexmap::IndexSet;
use serde_json::Value;

use super::change::transition;
use super::pair::{Effect, Pair};
use super::recorder::Recorder;
use super::sameness::equivalent;
use crate::schema::{Examples, JsonType, Node, Signature};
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

/// How alike two alternatives of one type are, if they can be versions of each other at all.
fn likeness(own: &Signature, other: &Signature, is_only_pair: bool) -> Option<(isize, bool)> {
    if !is_only_pair && own.has_other_tag(other) {
        return None;
    }
    let shared = own.names.intersection(&other.names).count();
    let is_unrelated = shared == 0 && !own.names.is_empty() && !other.names.is_empty();
    let differing = own.names.len() + other.names.len() - 2 * shared;
    let score = shared as isize - differing as isize;
    (is_only_pair || !is_unrelated)
        .then(|| (score, !is_only_pair && equivalent(&own.node, &other.node)))
}

/// `None` when a union is past the limit.
pub fn match_alternatives<'a>(pair: &Pair<'a>, unchanged: bool) -> Option<Matched<'a>> {
    let (mut sent, mut received) = (pair.sent().alternatives()?, pair.received().alternatives()?);
    let paired = |sent: &Node<'a>, received: &Node<'a>| {
        let (old, new) = if pair.side == Side::Input { (sent, received) } else { (received, sent) };
        Pair { old: old.clone(), new: new.clone(), side: pair.side }
    };
    let is_untyped = |nodes: &[Node]| matches!(nodes, [only] if only.kind().is_none() && only.literals().is_none());
    if unchanged && sent.len() == received.len() || is_untyped(&sent) && is_untyped(&received) {
        let pairs =
            sent.iter().zip(&received).map(|(sent, received)| paired(sent, received)).collect();
        return Some(Matched { pairs, lost: Vec::new(), gained: Vec::new() });
    }
    let [sent, received] = [&mut sent, &mut received]
        .map(|nodes| nodes.drain(..).flat_map(by_type).map(Signature::new).collect::<Vec<_>>());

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
            .filter_map(|other| Some((likeness(own, other, is_only_pair)?, other)));
        let partner = scored.max_by_key(|(likeness, _)| *likeness).map(|(_, other)| other);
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
    Some(Matched { pairs, lost, gained })
}

/// An alternative without a type is one of each type.
fn by_type(node: Node) -> Vec<Node> {
    use JsonType::{Array, Boolean, Null, Number, Object, String};
    if node.kind().is_some() || node.literals().is_some() {
        return vec![node];
    }
    [String, Number, Boolean, Null, Array, Object].map(|kind| node.narrowed_to(kind)).into()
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
    few.iter().filter(is_missing).map(|value| Form::Literal(value)).collect()
}

/// Reports the types, variants and literal values that only one version has.
pub fn report_forms<'a>(
    recorder: &mut Recorder<'a>,
    pair: &Pair<'a>,
    lost: &[Form<'a>],
    gained: &[Form<'a>],
) {
    let names = |forms: &[Form]| some_of(forms.iter().map(Form::name).collect::<IndexSet<_>>());
    let at_risk = if pair.side == Side::Input { lost } else { gained };
    let values = |examples: &mut Examples| {
        at_risk.iter().take(5).flat_map(|form| form.values(examples)).collect()
    };
    let is_plain = |node: &Node| node.kind().is_some() && node.branches().is_none();
    if !lost.is_empty()
        && !gained.is_empty()
        && is_plain(&pair.old)
        && is_plain(&pair.new)
        && pair.old.kind() != pair.new.kind()
    {
        let (old, new) = pair.both(|node| node.kind().map(|kind| kind.to_string()));
        return recorder.record(
            pair,
            Effect::Shifts,
            format!("type {}", transition(old, new)),
            values,
        );
    }
    if !lost.is_empty() {
        let message = match (pair.old.literals(), pair.new.literals()) {
            (None, Some(values)) => {
                format!("now allows only {}", some_of(values.into_iter().map(brief)))
            }
            _ => format!("no longer allows {}", names(lost)),
        };
        recorder.record(pair, Effect::Narrows, message, values);
    }
    if !gained.is_empty() {
        recorder.record(pair, Effect::Widens, format!("now allows {}", names(gained)), values);
    }
}
