//! Collecting the changes to one schema, each with a value that shows it where one is found.

use std::collections::HashSet;

use serde_json::Value;

use super::change::{Change, Class};
use super::pair::{Effect, Pair};
use super::witness::{self, Step, Trail};
use crate::schema::Examples;
use crate::tool::Side;

pub struct Recorder<'a> {
    root: Pair<'a>,
    trail: Trail<'a>,
    changes: Vec<Change>,
    /// The path and the message of each change, so that none is reported twice.
    reported: HashSet<(String, String)>,
    /// The indices of the changes that look breaking, but for which no value shows it.
    unproven: Vec<usize>,
    /// How many more changes may get a value, since each can be as large as the schema.
    searches_left: usize,
    /// Each kept for all the changes, so that their fuel bounds the whole comparison.
    hasty: Examples,
    careful: Examples,
}

impl<'a> Recorder<'a> {
    pub fn new(root: &Pair<'a>) -> Self {
        Self {
            root: root.clone(),
            trail: Trail::new(root.side),
            changes: Vec::new(),
            reported: HashSet::new(),
            unproven: Vec::new(),
            searches_left: 100,
            hasty: Examples::hasty(),
            careful: Examples::careful(),
        }
    }

    pub fn finish(mut self) -> Vec<Change> {
        if self.changes.is_empty() {
            self.note(Class::Text, "spelled differently, with the same meaning".to_owned());
        }
        witness::settle(&self.root, &mut self.changes, &self.unproven);
        self.changes
    }

    pub fn has_break(&self) -> bool {
        self.changes.iter().any(Change::breaks)
    }

    /// Moves the current place one `step` inside `parent`, until [`Self::leave`].
    pub fn enter(&mut self, parent: &Pair<'a>, step: Step<'a>) {
        self.trail.steps.push((parent.sent().clone(), step));
    }

    pub fn leave(&mut self) {
        self.trail.steps.pop();
    }

    /// Does `work` one `step` inside `parent`.
    pub fn inside(&mut self, parent: &Pair<'a>, step: Step<'a>, work: impl FnOnce(&mut Self)) {
        self.enter(parent, step);
        work(self);
        self.leave();
    }

    /// Adds a change at the current place, unless the same has been said there.
    pub fn note(&mut self, class: Class, message: String) -> Option<&mut Change> {
        let path = self.trail.path();
        self.reported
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
