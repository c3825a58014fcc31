//! Walking two versions of a schema side by side.
//!
//! One version describes what is *sent* and the other what is *received*: old callers send
//! arguments to the new server, and the new server sends results to old callers. A change breaks
//! when something can be sent that is not received.

use std::collections::HashSet;

use indexmap::IndexSet;
use jsonschema::Draft;
use mcp_tool_core::protocol::same_header;
use serde_json::Value;

use super::definition::{transition, verb};
use super::pairing;
use super::sameness::equivalent;
use super::witness::{self, Step, Trail};
use super::{Change, Class};
use crate::schema::{Document, Examples, HEADER, Identity, JsonType, Node, Place, is_annotation};
use crate::text::{brief, some_of};
use crate::tool::Side;

/// What a change does to the set of values that a schema accepts.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Narrows,
    Widens,
    /// It loses some values and gains others.
    Shifts,
    Unknown,
}

/// The two versions of the schema for one value.
#[derive(Clone)]
pub struct Pair<'a> {
    pub old: Node<'a>,
    pub new: Node<'a>,
    pub side: Side,
}

impl<'a> Pair<'a> {
    /// The version that describes what is sent.
    pub fn sent(&self) -> &Node<'a> {
        if self.side == Side::Input { &self.old } else { &self.new }
    }

    pub fn received(&self) -> &Node<'a> {
        if self.side == Side::Input { &self.new } else { &self.old }
    }

    /// The same reading of the old and the new version.
    pub fn both<T>(&self, read: impl Fn(&Node<'a>) -> T) -> (T, T) {
        (read(&self.old), read(&self.new))
    }

    pub fn map(&self, step: impl Fn(&Node<'a>) -> Node<'a>) -> Self {
        let (old, new) = self.both(step);
        Self { old, new, side: self.side }
    }
}

pub struct Comparison<'a> {
    root: Pair<'a>,
    trail: Trail<'a>,
    visited: HashSet<(Identity, Identity)>,
    changes: Vec<Change>,
    said: HashSet<(String, String)>,
    /// The indices of the changes that look breaking, but for which no value shows it.
    unproven: Vec<usize>,
    /// How many more changes may get a value, since each can be as large as the schema.
    searches_left: usize,
    /// Each kept for all the changes, so that their fuel bounds the whole comparison.
    hasty: Examples,
    careful: Examples,
}

impl<'a> Comparison<'a> {
    pub fn run(old: &'a Document<'a>, new: &'a Document<'a>, side: Side) -> Vec<Change> {
        let root = Pair { old: old.node(), new: new.node(), side };
        let mut comparison = Self {
            root: root.clone(),
            trail: Trail::new(side),
            visited: HashSet::new(),
            changes: Vec::new(),
            said: HashSet::new(),
            unproven: Vec::new(),
            searches_left: 100,
            hasty: Examples::hasty(),
            careful: Examples::careful(),
        };
        comparison.compare(&root);
        if !comparison.changes.iter().any(Change::breaks) {
            // Either can change what a keyword means while it is written the same.
            let is_dynamic = |it: &Place| {
                ["$dynamicRef", "$recursiveRef"].iter().any(|key| it.schema.get(key).is_some())
            };
            if old.places.iter().chain(&new.places).any(is_dynamic) {
                comparison.unknown(&root, "a schema with dynamic references changed".to_owned());
            } else if old.draft != new.draft && [old, new].into_iter().any(depends_on_dialect) {
                comparison.unknown(&root, "the dialect changed".to_owned());
            }
        }
        if comparison.changes.is_empty() {
            comparison.note(Class::Text, "spelled differently, with the same meaning".to_owned());
        }
        witness::settle(&root, &mut comparison.changes, &comparison.unproven);
        comparison.changes
    }

    /// Compares the values one `step` inside those of `parent`.
    pub fn descend(&mut self, parent: &Pair<'a>, step: Step<'a>, inner: &Pair<'a>) {
        self.inside(parent, step, |this| this.compare(inner));
    }

    pub fn inside(&mut self, parent: &Pair<'a>, step: Step<'a>, work: impl FnOnce(&mut Self)) {
        self.trail.steps.push((parent.sent().clone(), step));
        work(self);
        self.trail.steps.pop();
    }

    fn compare(&mut self, pair: &Pair<'a>) {
        self.annotations(pair);
        let says_nothing = pair.old.is_anything() && pair.new.is_anything();
        let is_repeat = !self.visited.insert(pair.both(Node::identity));
        if says_nothing || is_repeat && pair.both(Node::unfollowed) == (None, None) {
            return;
        }
        let unchanged = equivalent(&pair.old, &pair.new);
        let Some(matched) = pairing::match_alternatives(pair, unchanged) else {
            if !unchanged {
                self.unknown(pair, "a union with too many branches to compare changed".to_owned());
            }
            return;
        };
        self.forms(pair, &matched.lost, &matched.gained);
        for alternative in &matched.pairs {
            self.annotations(alternative);
            if alternative.sent().literals().is_none() {
                self.keywords(alternative);
            }
        }
        if !unchanged && pair.received().may_overlap() {
            self.unknown(pair, "a oneOf whose branches may overlap changed".to_owned());
        }
    }

    /// Reports the types, variants and literal values that only one version has.
    fn forms(&mut self, pair: &Pair<'a>, lost: &[pairing::Form<'a>], gained: &[pairing::Form<'a>]) {
        let names = |forms: &[pairing::Form]| {
            some_of(forms.iter().map(pairing::Form::name).collect::<IndexSet<_>>())
        };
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
            return self.record(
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
            self.record(pair, Effect::Narrows, message, values);
        }
        if !gained.is_empty() {
            self.record(pair, Effect::Widens, format!("now allows {}", names(gained)), values);
        }
    }

    fn keywords(&mut self, pair: &Pair<'a>) {
        let applies = |kind| pair.sent().kind().is_none_or(|own| own == kind);
        if applies(JsonType::Number) || applies(JsonType::Integer) {
            self.numbers(pair);
        }
        if applies(JsonType::String) {
            self.strings(pair);
        }
        if applies(JsonType::Array) {
            self.arrays(pair);
        }
        if applies(JsonType::Object) {
            self.objects(pair);
        }
        self.opaque_keywords(pair);
    }

    fn annotations(&mut self, pair: &Pair<'a>) {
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
            let headers = old.and_then(Value::as_str).zip(new.and_then(Value::as_str));
            match keyword {
                HEADER
                    if pair.side == Side::Input
                        && !headers.is_some_and(|(old, new)| same_header(old, new)) =>
                {
                    self.note(Class::Breaking, with_values);
                }
                "default" if old != new => {
                    // Calls that leave the argument out still pass, but may now do something else.
                    let flagged = pair.side == Side::Input;
                    self.note(Class::Compatible, with_values)
                        .into_iter()
                        .for_each(|it| it.flagged = flagged);
                }
                "deprecated" => _ = self.note(Class::Compatible, with_values),
                _ => _ = self.note(Class::Text, format!("{keyword} {}", verb(old, new))),
            }
        }
    }

    /// Adds a change at the current place, unless the same has been said there.
    pub fn note(&mut self, class: Class, message: String) -> Option<&mut Change> {
        let path = self.trail.path();
        self.said
            .insert((path.clone(), message.clone()))
            .then(|| self.changes.push_mut(Change::new(class, &path, message)))
    }

    pub fn unknown(&mut self, pair: &Pair<'a>, message: String) {
        self.record(pair, Effect::Unknown, message, |examples| examples.several(pair.sent()));
    }

    /// Adds a change to what `pair` accepts. If it may break, one of `candidates` may show that.
    pub fn record(
        &mut self,
        pair: &Pair<'a>,
        effect: Effect,
        message: String,
        candidates: impl FnOnce(&mut Examples) -> Vec<Value>,
    ) {
        let harmless = if pair.side == Side::Input { Effect::Widens } else { Effect::Narrows };
        let class = match effect {
            Effect::Unknown => Class::Unclassed,
            _ if effect == harmless => Class::Compatible,
            _ => Class::Breaking,
        };
        if self.note(class, message).is_some()
            && class != Class::Compatible
            && !self.demonstrate(pair, candidates)
        {
            self.unproven.push(self.changes.len() - 1);
        }
    }

    /// Gives the latest change a whole value that shows it breaking, made around one of `candidates`.
    pub fn demonstrate(
        &mut self,
        pair: &Pair<'a>,
        candidates: impl FnOnce(&mut Examples) -> Vec<Value>,
    ) -> bool {
        let Some(left) = self.searches_left.checked_sub(1) else {
            return false;
        };
        self.searches_left = left;
        let values = candidates(&mut self.careful).into_iter();
        let mut values =
            values.filter(|value| pair.sent().accepts(value) && !pair.received().accepts(value));
        let found = values.find_map(|value| {
            let wholes = [&mut self.hasty, &mut self.careful].into_iter();
            let mut wholes = wholes.filter_map(|examples| self.trail.wrap(value.clone(), examples));
            wholes.find(|whole| witness::verify(&self.root, whole))
        });
        found
            .zip(self.changes.last_mut())
            .map(|(value, change)| witness::attach(change, value, pair.side))
            .is_some()
    }
}

/// Whether `document` has a keyword that the dialects read differently, apart from those that
/// [`Node`] reads by the dialect.
fn depends_on_dialect(document: &Document) -> bool {
    let is_portable = |key: &String| {
        is_annotation(key)
            || [Draft::Draft6, Draft::Draft202012].iter().all(|it| it.is_known_keyword(key))
    };
    let mut keys = document
        .places
        .iter()
        .filter_map(|place| place.schema.as_object())
        .flat_map(|it| it.keys());
    !keys.all(is_portable) || matches!(document.draft, Draft::Draft4 | Draft::Unknown)
}
