//! Keys that no field declares: a map's entries, keys that are passed over, and mistakes.

use serde_json::Value;

use super::object::Tally;
use super::part::Part;
use super::{At, Decoder, Mode, Node, Step};
use crate::report::{ProblemKind, explain};
use crate::shape::{Kind, Rest, Shape};

/// Gemini CLI adds this to the arguments of every tool.
pub(crate) const HOST_ARGUMENT: &str = "wait_for_previous";

impl Decoder<'_> {
    #[inline(never)]
    pub(super) fn read_other(
        &mut self,
        last: &Part<'_>,
        key: &str,
        node: Node<'_>,
        tally: &mut Tally,
    ) -> Option<()> {
        if last.at.depth == 0 && self.mode != Mode::Exact && key == HOST_ARGUMENT {
            return self.ignore(
                &last.at.child(node, &Shape::ANY, Step::Undeclared(key)),
                &mut tally.ignored,
            );
        }
        tally.entries += 1;
        match last.object.rest {
            Rest::Map { key: key_shape, value } if last.at.outer.is_none() => {
                self.read_entry(last, (key, key_shape), (node, value))
            }
            _ => self.read_undeclared(last, key, node, &mut tally.ignored),
        }
    }

    #[inline(never)]
    fn read_undeclared(
        &mut self,
        last: &Part<'_>,
        key: &str,
        node: Node<'_>,
        ignored: &mut Vec<String>,
    ) -> Option<()> {
        let at = last.at.child(node, &Shape::ANY, Step::Undeclared(key));
        let is_open = last.all().any(|part| matches!(part.object.rest, Rest::Open));
        let map = last.all().find_map(|part| match part.object.rest {
            Rest::Map { key, value } => Some((part, key, value)),
            _ => None,
        });
        // A merged schema publishes one variant's keys for all, so no other may take them freely.
        let sibling = last.all().find(|part| {
            part.union().is_some_and(|union| {
                (self.is_merged(union) || (map.is_none() && !is_open))
                    && union.shape.field_for(key).is_some_and(|field| field.name == key)
            })
        });
        if sibling.and_then(Part::union).is_some_and(|union| self.is_merged(union))
            && self.stands_in_for_absent(&at)
        {
            return self.ignore(&at, ignored);
        }
        match (sibling, map) {
            // No variant was chosen, which has been reported.
            (Some(part), _) if part.at.shape.tag().is_none() => self.ignore(&at, ignored),
            (None, Some((part, key_shape, value_shape))) => {
                self.read_entry(part, (key, key_shape), (node, value_shape))
            }
            (None, None) if is_open => self.ignore(&at, ignored),
            _ => {
                self.report::<()>(&at, ProblemKind::Unknown, |decoder| {
                    let fields = last.all().flat_map(|part| part.object.fields);
                    let names = fields.filter(|field| !field.flatten).map(|field| field.name);
                    let variant = sibling.map(|part| part.at.shape);
                    explain::undeclared(decoder, &at, key, &names.collect::<Vec<_>>(), variant)
                });
                self.skip(&at);
                None
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_entry(
        &mut self,
        part: &Part<'_>,
        (key, key_shape): (&str, &'static Shape),
        (node, value_shape): (Node<'_>, &'static Shape),
    ) -> Option<()> {
        let number =
            matches!(key_shape.kind, Kind::Integer { .. }).then(|| integer_key(key)).flatten();
        let key_node = number.as_ref().map_or(Node::Str(&key), Node::Value);
        let key_at = part.at.child(key_node, key_shape, Step::Key(key));
        let value_at = part.at.child(node, value_shape, Step::Entry(key));
        match part.collect {
            Some(collect) if collect(self, &key_at, &value_at)? => Some(()),
            Some(_) => self.repeated(&value_at),
            None => self.check(&key_at).and(self.child(&value_at, Self::check)),
        }
    }

    fn is_merged(&self, union: &At<'_>) -> bool {
        union.outer.is_some() || (union.depth == 0 && !self.is_output)
    }

    /// Reads a member that nothing keeps. Text must still be free of repeated keys.
    fn ignore(&mut self, at: &At<'_>, ignored: &mut Vec<String>) -> Option<()> {
        match (at.node, at.step) {
            (Node::Text, Step::Undeclared(key)) => {
                ignored.push(key.to_owned());
                self.value(at).map(drop)
            }
            _ => self.check(at),
        }
    }

    pub(super) fn test_ignored(&mut self, at: &At<'_>, mut keys: Vec<String>) -> Option<()> {
        keys.sort_unstable();
        match keys.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => {
                self.repeated(&at.child(Node::Absent, &Shape::ANY, Step::Undeclared(&pair[0])))
            }
            None => Some(()),
        }
    }

    #[cold]
    pub(super) fn repeated(&mut self, at: &At<'_>) -> Option<()> {
        self.report(at, ProblemKind::Repeated, |_| "given more than once; send it once".to_owned())
    }
}

/// An integer in its one spelling, so that two keys cannot name the same entry.
fn integer_key(key: &str) -> Option<Value> {
    let digits = key.strip_prefix('-').unwrap_or(key);
    let is_plain = key == "0" || digits.starts_with(|first| matches!(first, '1'..='9'));
    serde_json::Number::from_i128(key.parse().ok().filter(|_| is_plain)?).map(Value::Number)
}
