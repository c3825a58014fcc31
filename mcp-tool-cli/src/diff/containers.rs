//! Changes to arrays and objects. Objects are judged by the properties that they declare.

use serde_json::Value;

use super::Class;
use super::compare::{Comparison, Effect, Pair};
use super::witness::Step;
use crate::schema::{Examples, JsonType, Node};
use crate::tool::Side;

impl<'a> Comparison<'a> {
    pub fn arrays(&mut self, pair: &Pair<'a>) {
        self.counts(pair, JsonType::Array);
        let (was_unique, is_unique) = pair.both(|node| node.is("uniqueItems"));
        if let Some(effect) = Effect::of_tightness(is_unique.cmp(&was_unique)) {
            let message =
                if is_unique { "items must now be unique" } else { "items may now repeat" };
            self.record(pair, effect, message.to_owned(), |examples| {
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

    pub fn objects(&mut self, pair: &Pair<'a>) {
        self.counts(pair, JsonType::Object);
        let (old_names, new_names) = pair.both(Node::property_names);
        let (old_required, new_required) = pair.both(Node::required);
        let names = &(&old_names | &new_names) | &(&old_required | &new_required);
        for name in names {
            let property = pair.map(|node| node.property(name));
            let (was_required, is_required) =
                (old_required.contains(name), new_required.contains(name));
            let presence = Effect::of_tightness(is_required.cmp(&was_required));
            match (old_names.contains(name), new_names.contains(name)) {
                (true, false) if !property.old.is_nothing() => self.removed(pair, name, &property),
                (false, true) if !was_required => self.added(pair, name, &property, is_required),
                _ => {
                    if let Some(effect) = presence {
                        let message =
                            if is_required { "now required" } else { "no longer required" };
                        self.presence(pair, name, effect, message);
                    }
                    self.descend(pair, Step::Property(name), &property);
                }
            }
        }
        self.other_properties(pair);
    }

    fn removed(&mut self, pair: &Pair<'a>, name: &'a str, property: &Pair<'a>) {
        self.inside(pair, Step::Property(name), |this| {
            if this.note(Class::Breaking, "removed".to_owned()).is_some()
                && pair.side == Side::Input
            {
                this.demonstrate(property, |examples| examples.several(property.sent()));
            }
        });
    }

    fn added(&mut self, pair: &Pair<'a>, name: &'a str, property: &Pair<'a>, is_required: bool) {
        if is_required {
            self.presence(pair, name, Effect::Narrows, "added, required");
        } else {
            self.inside(pair, Step::Property(name), |this| {
                _ = this.note(Class::Compatible, "added, optional".to_owned())
            });
        }
        // In a map, the key was already in use with the schema of the values.
        if !property.old.is_anything() && !property.old.is_nothing() {
            self.descend(pair, Step::Property(name), property);
        }
    }

    /// Reports, at the property, a change that shows in an object without it.
    fn presence(&mut self, pair: &Pair<'a>, name: &'a str, effect: Effect, message: &str) {
        self.inside(pair, Step::Absent(name), |this| {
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
        self.record(pair, effect, message.to_owned(), |examples: &mut Examples| {
            let value = examples.one(others.sent());
            value
                .and_then(|value| Step::OtherProperty.wrap(pair.sent(), value, examples))
                .into_iter()
                .collect()
        });
    }
}
