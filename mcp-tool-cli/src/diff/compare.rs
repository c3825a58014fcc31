//! Walking two versions of a schema side by side.
//!
//! One version describes what is *sent* and the other what is *received*: old callers send
//! arguments to the new server, and the new server sends results to old callers. A change breaks
//! when something can be sent that is not received.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::change::Change;
use super::members::{Keys, added, presence, removed};
use super::pair::{Effect, Pair};
use super::recorder::Recorder;
use super::sameness::equivalent;
use super::witness::Step;
use super::{annotations, dialect, headers, opaque, pairing, scalars};
use crate::schema::{BareReference, Document, Examples, Identity, JsonType, Node};
use crate::tool::Side;

pub fn schemas<'a>(old: &'a Document<'a>, new: &'a Document<'a>, side: Side) -> Vec<Change> {
    let root = Pair { old: old.node(), new: new.node(), side };
    let mut walk = Walk {
        recorder: Recorder::new(&root),
        visited: HashSet::new(),
        references: HashSet::new(),
    };
    walk.compare(&root);
    let mut recorder = walk.recorder;
    if side == Side::Input {
        headers::compare(&mut recorder, &root);
    }
    if !recorder.has_break()
        && let Some(doubt) = dialect::doubt(&root)
    {
        recorder.unknown(&root, doubt.to_owned());
    }
    recorder.finish()
}

struct Walk<'a> {
    recorder: Recorder<'a>,
    visited: HashSet<(Identity, Identity)>,
    /// The uses of definitions that have been compared. Each nullable use has its own identity.
    references: HashSet<(BareReference, BareReference)>,
}

impl<'a> Walk<'a> {
    /// Compares the values one `step` inside those of `parent`.
    fn descend(&mut self, parent: &Pair<'a>, step: Step<'a>, inner: &Pair<'a>) {
        self.recorder.enter(parent, step);
        self.compare(inner);
        self.recorder.leave();
    }

    fn compare(&mut self, pair: &Pair<'a>) {
        annotations::compare(&mut self.recorder, pair);
        let is_unconstrained = pair.old.is_anything() && pair.new.is_anything();
        let is_repeat = match pair.both(Node::bare_reference) {
            (Some(old), Some(new)) => !self.references.insert((old, new)),
            _ => false,
        } || !self.visited.insert(pair.both(Node::identity));
        if is_unconstrained || is_repeat && pair.both(Node::unfollowed) == (None, None) {
            return;
        }
        let unchanged = equivalent(&pair.old, &pair.new);
        let Some(matched) = pairing::match_alternatives(pair, unchanged) else {
            if !unchanged {
                self.recorder
                    .unknown(pair, "a union with too many branches to compare changed".to_owned());
            }
            return;
        };
        pairing::report_forms(&mut self.recorder, pair, &matched.lost, &matched.gained);
        for alternative in &matched.pairs {
            annotations::compare(&mut self.recorder, alternative);
            if alternative.sent().literals().is_none() {
                self.keywords(alternative);
            }
        }
        if !unchanged && pair.received().may_overlap() {
            self.recorder.unknown(pair, "a oneOf whose branches may overlap changed".to_owned());
        }
    }

    fn keywords(&mut self, pair: &Pair<'a>) {
        let applies = |kind| pair.sent().kind().is_none_or(|own| own == kind);
        if applies(JsonType::Number) || applies(JsonType::Integer) {
            scalars::numbers(&mut self.recorder, pair);
        }
        if applies(JsonType::String) {
            scalars::strings(&mut self.recorder, pair);
        }
        if applies(JsonType::Array) {
            self.arrays(pair);
        }
        if applies(JsonType::Object) {
            self.objects(pair);
        }
        opaque::compare(&mut self.recorder, pair);
    }

    fn arrays(&mut self, pair: &Pair<'a>) {
        scalars::counts(&mut self.recorder, pair, JsonType::Array);
        let (was_unique, is_unique) = pair.both(|node| node.is("uniqueItems"));
        if let Some(effect) = Effect::of_tightness(is_unique.cmp(&was_unique)) {
            let message =
                if is_unique { "items must now be unique" } else { "items may now repeat" };
            self.recorder.record(pair, effect, message.to_owned(), |examples| {
                let length = pair.sent().count(JsonType::Array).nearest(2);
                examples.sized(pair.sent(), JsonType::Array, length).into_iter().collect()
            });
        }
        let leading = pair.old.tuple_length().max(pair.new.tuple_length());
        let longest = pair.sent().count(JsonType::Array).max.unwrap_or(u64::MAX);
        for index in (0..=leading).take_while(|index| (*index as u64) < longest) {
            let step = if index < leading { Step::Item(index) } else { Step::OtherItem(index) };
            self.descend(pair, step, &pair.map(|node| node.item(index)));
        }
    }

    fn objects(&mut self, pair: &Pair<'a>) {
        scalars::counts(&mut self.recorder, pair, JsonType::Object);
        let (old_names, new_names) = pair.both(Node::property_names);
        let (old_required, new_required) = pair.both(Node::required);
        let names = &(&old_names | &new_names) | &(&old_required | &new_required);
        let spoken_of = OnceCell::new();
        for name in names {
            let property = pair.map(|node| node.member(name));
            let (was_required, is_required) =
                (old_required.contains(name), new_required.contains(name));
            let required = Effect::of_tightness(is_required.cmp(&was_required));
            match (old_names.contains(name), new_names.contains(name)) {
                (true, false) if !property.old.is_nothing() => {
                    removed(&mut self.recorder, pair, name, &property)
                }
                (false, true) if !was_required => {
                    added(&mut self.recorder, pair, name, &property, is_required);
                    // A key that the old version of an open object never spoke of is taken as unused.
                    let was_in_use = !property.old.is_anything()
                        || spoken_of.get_or_init(|| Keys::of(&pair.old)).has(name);
                    if was_in_use && !property.old.is_nothing() {
                        self.descend(pair, Step::Property(name), &property);
                    }
                }
                _ => {
                    if let Some(effect) = required {
                        let message =
                            if is_required { "now required" } else { "no longer required" };
                        presence(&mut self.recorder, pair, name, effect, message);
                    }
                    self.descend(pair, Step::Property(name), &property);
                }
            }
        }
        self.other_properties(pair);
    }

    fn other_properties(&mut self, pair: &Pair<'a>) {
        let others = pair.map(Node::other_properties);
        let (was_closed, is_closed) = others.both(Node::is_nothing);
        let Some(effect) = Effect::of_tightness(is_closed.cmp(&was_closed)) else {
            return self.descend(pair, Step::OtherProperty, &others);
        };
        let message = if is_closed {
            "no longer allows undeclared keys"
        } else {
            "now allows undeclared keys"
        };
        self.recorder.record(pair, effect, message.to_owned(), |examples: &mut Examples| {
            let value = examples.one(others.sent());
            value
                .and_then(|value| Step::OtherProperty.wrap(pair.sent(), value, examples))
                .into_iter()
                .collect()
        });
    }
}
