//! Choosing the variant of an enum with data.

use super::keys::same_key;
use super::{At, Decoder, Given, Mode, Node, Step, Token};
use crate::report::{ProblemKind, explain};
use crate::shape::{Field, JsonType, Kind, Selector, Shape};

impl Decoder<'_> {
    /// Picks the variant. Gives its position, and the value under the variant's shape.
    #[inline]
    pub fn variant<'a>(&mut self, at: &'a At<'a>, given: &impl Given) -> Option<(usize, At<'a>)> {
        let (index, _) = given.located(at, |at| self.select(at))?;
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
    pub(super) fn select(&mut self, at: &At<'_>) -> Option<(usize, Option<usize>)> {
        let Kind::Union(union) = at.shape.kind else { return self.wrong_type(at) };
        let index = match union.selector {
            Selector::Tag => self.by_tag(at, union.branches),
            Selector::Key => self.by_key(at, union.branches),
            Selector::First => return self.by_trial(at, union.branches),
        };
        Some((index?, None))
    }

    /// Calls `visit` with each key, before its value, until it has an answer. Consumes nothing.
    pub(super) fn scan<T>(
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

    pub(super) fn by_tag(&mut self, at: &At<'_>, branches: &'static [Shape]) -> Option<usize> {
        let tag = branches[0].first_field()?;
        self.enter(at, JsonType::Object)?;
        let read = |decoder: &mut Self, node: Node<'_>| {
            decoder.read_tag(&at.child(node, &tag.shape, Step::Field(tag, 0)), at.shape, branches)
        };
        let start = self.position();
        let chosen = match at.node {
            Node::Value(object) => object.get(tag.name).map(|tag| read(self, Node::Value(tag))),
            _ if self.cursor.finds_key(tag) => Some(read(self, Node::Text)),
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
        self.answers_to(field.name, field.aliases, key)
    }

    /// Whether `sent` is `name`, or an alias that the mode allows.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn answers_to(&self, name: &str, aliases: &[&str], sent: &str) -> bool {
        same_key(name.as_bytes(), sent.as_bytes())
            || (self.mode != Mode::Exact && aliases.contains(&sent))
    }

    #[cold]
    pub(super) fn no_variant<T>(&mut self, at: &At<'_>) -> Option<T> {
        let token = self.token(at)?;
        self.refuse(at, ProblemKind::NoVariant, explain::no_variant, token)
    }
}
