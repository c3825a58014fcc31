//! Choosing the variant of an untagged enum, by trying each.

use super::object::ReadField;
use super::{Decoder, Goal};
use crate::decode::Mode;
use crate::decode::json::{Question, Verdict};
use crate::report::Violation;
use crate::shape::{JsonType, Kind, Shape};

/// How a variant came to be chosen.
#[derive(Clone, Copy)]
pub(super) enum Chosen {
    /// It is the first of several whose schema accepts the value.
    First(usize),
    /// No other could take the value. If this one does not, its problems are the ones to list.
    Only(usize),
}

impl Chosen {
    pub(super) fn index(self) -> usize {
        let (Self::First(index) | Self::Only(index)) = self;
        index
    }
}

impl Decoder<'_> {
    /// Reads the first variant whose schema accepts the value and whose own code does too.
    ///
    /// `read` gets the variant's index. `type_name` tells the enum from others of the same shape.
    pub(in crate::decode) fn untagged(
        &self,
        type_name: &'static str,
        read: &mut ReadField<'_>,
    ) -> Option<()> {
        let Kind::Union(union) = self.shape().kind else { return self.wrong_type() };
        let mut read = |index, from: &Self| read(index, &from.narrowed(&union.branches[index]));
        let first = match self.by_trial(union.branches)? {
            Chosen::Only(index) => return read(index, self),
            Chosen::First(index) => index,
        };
        let question = Question::Code(type_name, self.mode);
        match self.known(question) {
            Some(Some(other)) => return read(other, self),
            Some(None) if self.goal == Goal::Trial => return None,
            Some(None) => return read(first, self),
            None => {}
        }
        let found_before = self.log.problems.borrow().len();
        if read(first, self).is_some() {
            return Some(());
        }
        let mode_of = |index: usize| {
            self.modes().find(|mode| self.narrowed(&union.branches[index]).accepts(*mode))
        };
        let others = (0..union.branches.len()).filter(|&index| index != first);
        let mut others: Vec<_> =
            others.filter_map(|index| Some((mode_of(index)?, index))).collect();
        others.sort_unstable();
        let mut others = others.into_iter().map(|(_, index)| index);
        let other = others.find(|&index| read(index, &self.on_trial(self.mode)).is_some());
        self.remember(question, other)?;
        if self.goal == Goal::Report {
            self.log.problems.borrow_mut().truncate(found_before);
        }
        Some(())
    }

    pub(super) fn by_trial(&self, branches: &'static [Shape]) -> Option<Chosen> {
        let found = self.json.json_type();
        let candidates = (0..branches.len()).filter(|&index| branches[index].admits(found));
        let Some(first) = candidates.clone().next() else { return self.wrong_type() };
        if candidates.clone().nth(1).is_none() {
            return Some(Chosen::Only(first));
        }
        let fitting = self.modes().find_map(|mode| {
            let question = Question::Schema(branches.as_ptr().addr(), mode);
            let fits = |&index: &usize| self.narrowed(&branches[index]).accepts(mode);
            self.known(question)
                .unwrap_or_else(|| self.remember(question, candidates.clone().find(fits)))
        });
        match (fitting, found) {
            (Some(index), _) => Some(Chosen::First(index)),
            _ if !self.goes_on() => None,
            (None, JsonType::Object) => self.nearest(branches, candidates).map(Chosen::Only),
            (None, JsonType::Array) => self.nearest_array(branches, candidates).map(Chosen::Only),
            (None, _) => self.refuse(Violation::NoVariant(self.json.got())),
        }
    }

    /// A variant that takes the value as sent comes before one that has to forgive something.
    fn modes(&self) -> impl Iterator<Item = Mode> {
        let modes = [Mode::Aliases.min(self.mode), Mode::Default, Mode::Lenient];
        modes.into_iter().filter(|mode| *mode <= self.mode)
    }

    fn known(&self, question: Question) -> Option<Verdict> {
        self.json.verdicts()?.get(question)
    }

    fn remember(&self, question: Question, verdict: Verdict) -> Verdict {
        if let Some(verdicts) = self.json.verdicts() {
            verdicts.insert(question, verdict);
        }
        verdict
    }

    /// The first variant that has the array's length, and takes the types of most of its items.
    fn nearest_array(
        &self,
        branches: &'static [Shape],
        candidates: impl DoubleEndedIterator<Item = usize>,
    ) -> Option<usize> {
        let items = self.items()?;
        candidates.rev().max_by_key(|&index| {
            let branch = branches[index].resolved();
            let admitted = items
                .iter()
                .enumerate()
                .filter(|(at, it)| branch.item_at(*at).admits(it.json_type()));
            (
                !matches!(branch.kind, Kind::Tuple(parts) if parts.len() != items.len()),
                admitted.count(),
            )
        })
    }

    /// The variant that the sender of an object most likely meant.
    fn nearest(
        &self,
        branches: &'static [Shape],
        candidates: impl DoubleEndedIterator<Item = usize>,
    ) -> Option<usize> {
        let members = self.members()?;
        let likeness = |index: usize| {
            let (mut has_tag, mut known, mut missing) =
                (false, 0, branches[index].required_keys() as isize);
            for member in members {
                let Some(field) = branches[index].field_for(&member.key) else { continue };
                let is_tag = matches!(field.shape.kind, Kind::Choice([_]));
                has_tag |= is_tag && self.field(&member.value, field, 0).accepts(self.mode);
                known += 1;
                missing -= isize::from(field.is_required());
            }
            // A tag that fits counts most, then the keys that it knows, then the fewest missing.
            (has_tag, known, -missing)
        };
        let scored = candidates.rev().map(|index| (index, likeness(index)));
        match scored.max_by_key(|(_, likeness)| *likeness) {
            // Among variants that have a tag, none is nearer than another until the tag fits.
            Some((index, (false, 1.., _)))
                if branches[index].tag().is_some() && branches[0].tag().is_some() =>
            {
                self.by_tag(branches)
            }
            Some((index, (_, 1.., _))) => Some(index),
            _ => self.refuse(Violation::NoVariant(self.json.got())),
        }
    }
}
