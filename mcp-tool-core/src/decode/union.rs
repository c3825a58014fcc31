//! Choosing the variant of an enum with data.

use std::collections::HashMap;

use super::cursor::same_key;
use super::{At, Decoder, Mode, Node, Step, Token};
use crate::report::{ProblemKind, explain};
use crate::shape::{Field, JsonType, Kind, Selector, Shape};

/// Which branch accepted a value, and where in the text the value ends.
type Verdict = Option<(usize, usize)>;

/// Without these, trying the branches of a recursive union would take exponential time.
#[derive(Default)]
pub(super) struct Verdicts {
    /// By the value's address or position, the union's address, and the mode.
    known: Option<HashMap<(usize, usize, Mode), Verdict>>,
    /// How many have been asked for.
    asked: usize,
}

impl Decoder<'_> {
    /// Picks the variant. Gives its position, and the value under the variant's shape.
    pub fn variant<'a>(&mut self, at: &'a At<'a>) -> Option<(usize, At<'a>)> {
        let (index, _) = self.select(at)?;
        Some((index, at.narrow(at.shape.part(index))))
    }

    pub(super) fn check_union(&mut self, at: &At<'_>) -> Option<()> {
        match self.select(at)? {
            (_, Some(end)) => {
                self.seek(end);
                Some(())
            }
            (index, None) => self.check(&at.narrow(at.shape.part(index))),
        }
    }

    /// The branch to read, and the value's end if it is already known to fit.
    fn select(&mut self, at: &At<'_>) -> Option<(usize, Option<usize>)> {
        let Kind::Union(union) = at.shape.kind else { return self.wrong_type(at) };
        let index = match union.selector {
            Selector::Tag => self.by_tag(at, union.branches),
            Selector::Key => self.by_key(at, union.branches),
            Selector::First => return self.by_trial(at, union.branches),
        };
        Some((index?, None))
    }

    /// Calls `visit` with each key, before its value, until it has an answer. Consumes nothing.
    fn scan<T>(
        &mut self,
        at: &At<'_>,
        mut visit: impl FnMut(&mut Self, &str, Node<'_>) -> Option<T>,
    ) -> Option<T> {
        let start = self.position();
        let mut members = self.members(at)?;
        let mut answer = None;
        while answer.is_none() && !self.stopped {
            let Some((key, node)) = self.next_member(&mut members) else { break };
            answer = visit(self, &key, node);
            if answer.is_none() {
                self.skip(&At { node, ..*at });
            }
        }
        self.seek(start);
        answer
    }

    fn by_tag(&mut self, at: &At<'_>, branches: &'static [Shape]) -> Option<usize> {
        let tag = branches[0].first_field()?;
        self.enter(at, JsonType::Object)?;
        let read = |decoder: &mut Self, node: Node<'_>| {
            decoder.read_tag(&at.child(node, &tag.shape, Step::Field(tag, 0)), at.shape, branches)
        };
        let start = self.position();
        let chosen = match at.node {
            Node::Value(object) => object.get(tag.name).map(|tag| read(self, Node::Value(tag))),
            _ if self.cursor.takes_key(tag.opening, false) => Some(read(self, Node::Text)),
            _ => self.scan(at, |decoder, key, node| (key == tag.name).then(|| read(decoder, node))),
        };
        self.seek(start);
        if chosen.is_none() {
            let tag_at = at.child(Node::Absent, &tag.shape, Step::Field(tag, 0));
            self.report::<()>(&tag_at, ProblemKind::Missing, |_| explain::missing_tag(at.shape));
        }
        chosen.flatten().or_else(|| self.abandon(at))
    }

    fn read_tag(&mut self, at: &At<'_>, union: &Shape, branches: &[Shape]) -> Option<usize> {
        let token = self.token(at)?;
        let names = |branch: &Shape| match (branch.tag(), &token) {
            (Some(choice), Token::String(name)) => self.is_named(choice, name),
            _ => false,
        };
        branches.iter().position(names).or_else(|| {
            let explain = |decoder: &Self| explain::wrong_tag(decoder, at, union, &token);
            self.report(at, ProblemKind::NotAllowed, explain)
        })
    }

    /// Gives up on a value with no variant. Parts that share its object still list their problems.
    fn abandon<T>(&mut self, at: &At<'_>) -> Option<T> {
        if at.outer.is_some() && !self.stopped {
            self.object(&at.narrow(const { &Shape::object(&[], true) }), &[]);
        } else {
            self.skip(at);
        }
        None
    }

    fn by_key(&mut self, at: &At<'_>, branches: &'static [Shape]) -> Option<usize> {
        let start = self.position();
        let mut stray = None;
        let chosen = match self.token(at)? {
            Token::String(name) => branches.iter().position(|branch| {
                matches!(branch.kind, Kind::Choice(choices)
                    if choices.iter().any(|choice| self.is_named(choice, &name)))
            }),
            Token::Object => self.scan(at, |decoder, key, _| {
                let names = |field: &Field| decoder.is_key_of(field, key);
                let chosen =
                    branches.iter().position(|branch| branch.first_field().is_some_and(names));
                if chosen.is_none() && stray.as_deref().is_none_or(|stray| key < stray) {
                    stray = Some(key.to_owned());
                }
                chosen
            }),
            _ => None,
        };
        self.seek(start);
        match (chosen, stray) {
            (Some(index), _) => Some(index),
            (None, None) => self.no_variant(at),
            (None, Some(key)) => {
                let member = at.child(Node::Absent, &Shape::ANY, Step::Undeclared(&key));
                self.report::<()>(&member, ProblemKind::NoVariant, |_| {
                    explain::stray_variant(at.shape, &key)
                });
                self.abandon(at)
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn is_key_of(&self, field: &Field, key: &str) -> bool {
        same_key(field.name.as_bytes(), key.as_bytes())
            || (self.mode != Mode::Exact && field.aliases.contains(&key))
    }

    fn by_trial(
        &mut self,
        at: &At<'_>,
        branches: &'static [Shape],
    ) -> Option<(usize, Option<usize>)> {
        let found = self.peek(at)?;
        let candidates = || (0..branches.len()).filter(move |&index| branches[index].admits(found));
        let first = match (candidates().next(), candidates().nth(1)) {
            (None, _) => return self.wrong_type(at),
            (Some(only), None) => return Some((only, None)),
            (Some(first), Some(_)) => first,
        };
        // A branch that takes the value as sent comes before one that has to forgive something.
        for mode in [Mode::Exact, Mode::Default, Mode::Lenient] {
            if mode <= self.mode
                && let Some((index, end)) = self.verdict(at, branches, candidates(), mode)
            {
                return Some((index, Some(end)));
            }
        }
        match found {
            JsonType::Object if !self.trying => {
                Some((self.closest(at, branches, candidates())?, None))
            }
            JsonType::Array if !self.trying => Some((first, None)),
            _ => self.no_variant(at),
        }
    }

    fn verdict(
        &mut self,
        at: &At<'_>,
        branches: &'static [Shape],
        mut candidates: impl Iterator<Item = usize>,
        mode: Mode,
    ) -> Verdict {
        let place = match at.node {
            Node::Text => Some(self.position()),
            Node::Value(value) if value.is_array() || value.is_object() => {
                Some(std::ptr::from_ref(value).addr())
            }
            _ => None,
        };
        let key = place.map(|place| (place, branches.as_ptr().addr(), mode));
        self.verdicts.asked += 1;
        if let (Some(key), Some(known)) = (key, &self.verdicts.known)
            && let Some(verdict) = known.get(&key)
        {
            return *verdict;
        }
        let (asked, comparing) = (self.verdicts.asked, std::mem::take(&mut self.comparing));
        let verdict = candidates.find_map(|index| {
            self.trial(mode, |decoder| {
                decoder.check(&at.narrow(&branches[index]))?;
                Some((index, decoder.position()))
            })
        });
        self.comparing = comparing;
        // Only a verdict that rests on others, and that others rest on, can be costly to repeat.
        if let Some(key) = key.filter(|_| self.trying && self.verdicts.asked > asked) {
            self.verdicts.known.get_or_insert_default().insert(key, verdict);
        }
        verdict
    }

    /// The branch that the sender most likely meant, whose problems are then the ones to list.
    fn closest(
        &mut self,
        at: &At<'_>,
        branches: &'static [Shape],
        candidates: impl Iterator<Item = usize>,
    ) -> Option<usize> {
        // A tag that fits counts most, then the keys that a branch knows, then the fewest missing.
        let mut scores: Vec<_> =
            candidates.map(|index| (index, (false, 0, -required_keys(&branches[index])))).collect();
        self.scan(at, |decoder, key, node| {
            for (index, (has_tag, known, lacking)) in &mut scores {
                let Some(field) = branches[*index].field_for(key) else { continue };
                let member = at.child(node, &field.shape, Step::Field(field, 0));
                let is_tag = matches!(field.shape.kind, Kind::Choice([_]));
                *has_tag |= is_tag && decoder.accepts(&member, decoder.mode);
                *known += 1;
                *lacking += isize::from(field.is_required());
            }
            None::<()>
        });
        match scores.iter().rev().max_by_key(|(_, score)| *score) {
            Some(&(index, (_, 1.., _))) => Some(index),
            _ => self.no_variant(at),
        }
    }

    #[cold]
    fn no_variant<T>(&mut self, at: &At<'_>) -> Option<T> {
        let token = self.token(at)?;
        let is_container = matches!(token, Token::Array | Token::Object);
        self.refuse::<()>(at, ProblemKind::NoVariant, explain::no_variant, token);
        if is_container {
            self.skip(at);
        }
        None
    }
}

fn required_keys(shape: &Shape) -> isize {
    let Kind::Object(object) = shape.resolved().kind else { return 0 };
    let count = |field: &Field| {
        if field.flatten { required_keys(&field.shape) } else { field.is_required().into() }
    };
    object.fields.iter().map(count).sum()
}
