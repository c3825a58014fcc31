//! Choosing the variant of an untagged enum, by trying each.

use std::collections::HashMap;

use super::{At, Decoder, Given, Located, Mode, Node, Step};
use crate::report::ProblemKind;
use crate::shape::{Field, JsonType, Kind, Shape};

/// Which branch accepted a value, and where in the text the value ends.
type Verdict = Option<(usize, usize)>;

/// The value's address or position, the union's address, and the mode.
type Question = (usize, usize, Mode);

/// Without these, trying the branches of a recursive union would take exponential time.
#[derive(Default)]
pub(super) struct Verdicts {
    /// Boxed, since most calls need none and every call makes a decoder.
    answers: Option<Box<Answers>>,
    /// How many have been asked for.
    asked: usize,
}

#[derive(Default)]
struct Answers {
    known: HashMap<Question, Verdict>,
    /// The branch that read a value, if any did, where the author's code refused the first.
    settled: HashMap<Question, Option<usize>>,
}

impl Decoder<'_> {
    /// Reads the first variant whose schema accepts the value and whose own code does too.
    pub fn untagged<T>(
        &mut self,
        at: &At<'_>,
        given: &impl Given,
        read: impl Fn(&mut Decoder<'_>, usize, &At<'_>, &mut Located) -> Option<T>,
    ) -> Option<T> {
        let mut value = None;
        given.located(at, |at| {
            self.read_untagged(at, &mut |decoder, index| {
                value = Some(read(decoder, index, &at.narrow(at.shape.part(index)), &mut Located)?);
                Some(())
            })
        })?;
        value
    }

    fn read_untagged(
        &mut self,
        at: &At<'_>,
        read: &mut dyn FnMut(&mut Self, usize) -> Option<()>,
    ) -> Option<()> {
        let (first, end) = self.select(at)?;
        let (Some(end), Kind::Union(union)) = (end, at.shape.kind) else {
            return read(self, first);
        };
        let question = self.question(at, union.branches, self.mode);
        match question.and_then(|question| self.verdicts.answers.as_ref()?.settled.get(&question)) {
            Some(&Some(index)) => return read(self, index),
            Some(None) if self.trying => {
                return self.report(at, ProblemKind::NoVariant, |_| String::new());
            }
            Some(None) => return read(self, first),
            None => {}
        }
        let (start, found_before) = (self.position(), self.findings.len());
        if read(self, first).is_some() {
            return Some(());
        }
        self.seek(start);
        let mut others = (0..union.branches.len()).filter(|&index| index != first);
        let settled =
            others.find(|&index| self.trial(self.mode, |decoder| read(decoder, index)).is_some());
        self.seek(end);
        self.verdicts
            .answers
            .get_or_insert_default()
            .settled
            .extend(question.map(|question| (question, settled)));
        settled?;
        self.stopped = !self.findings.take_back(found_before);
        self.goes_on()
    }

    /// `None` for a value that does not last long enough to be asked about again.
    fn question(&self, at: &At<'_>, branches: &[Shape], mode: Mode) -> Option<Question> {
        let place = match at.node {
            Node::Text => self.position(),
            Node::Value(value) if !self.defaulting && (value.is_array() || value.is_object()) => {
                std::ptr::from_ref(value).addr()
            }
            _ => return None,
        };
        Some((place, branches.as_ptr().addr(), mode))
    }

    pub(super) fn by_trial(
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
        let key = self.question(at, branches, mode);
        self.verdicts.asked += 1;
        if let (Some(key), Some(answers)) = (key, &self.verdicts.answers)
            && let Some(verdict) = answers.known.get(&key)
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
            self.verdicts.answers.get_or_insert_default().known.insert(key, verdict);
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
            // Among variants that have a tag, none is nearer than another until the tag fits.
            Some(&(index, (false, 1.., _)))
                if branches[index].tag().is_some() && branches[0].tag().is_some() =>
            {
                self.by_tag(at, branches)
            }
            Some(&(index, (_, 1.., _))) => Some(index),
            _ => self.no_variant(at),
        }
    }
}

fn required_keys(shape: &Shape) -> isize {
    let Kind::Object(object) = shape.resolved().kind else { return 0 };
    let count = |field: &Field| {
        if field.flatten { required_keys(&field.shape) } else { field.is_required().into() }
    };
    object.fields.iter().map(count).sum()
}
