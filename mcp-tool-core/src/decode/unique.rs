//! `uniqueItems`, by JSON's idea of equality.

use std::borrow::Cow;
use std::hash::BuildHasher;

use foldhash::quality::RandomState;
use serde_json::Value;
use smallvec::SmallVec;

use super::{At, Decoder, Node, Step};
use crate::number::Num;
use crate::report::ProblemKind;
use crate::shape::{Kind, Shape};

/// Equal for two items exactly when they are the same JSON value, once forgiven and repaired.
#[derive(PartialEq, Hash)]
enum Identity<'a> {
    /// Borrowed where possible, to spare a copy.
    String(Cow<'a, str>),
    Other(Value),
}

/// A valid item of an array. Only its hash is kept, and where to find it again.
struct Noted {
    hash: u64,
    index: usize,
    /// Where its text starts, if it has any.
    start: usize,
}

#[derive(Default)]
pub(super) struct Identities {
    hasher: RandomState,
    items: SmallVec<[Noted; 8]>,
}

impl Decoder<'_> {
    /// Notes the item that was just read from `start`.
    #[inline]
    pub(super) fn note(
        &mut self,
        identities: &mut Identities,
        item: &At<'_>,
        index: usize,
        start: usize,
    ) {
        let identity = match item.node {
            Node::Text
                if let Kind::String = item.shape.kind
                    && let Some(text) = unescaped(self.cursor.since(start)) =>
            {
                Some(Identity::String(text.into()))
            }
            _ => self.identity(item, start),
        };
        if let Some(identity) = identity {
            identities.items.push(Noted {
                hash: identities.hasher.hash_one(identity),
                index,
                start,
            });
        }
    }

    /// Reports each item of the array at `at` that repeats an earlier one.
    pub(super) fn test_unique(&mut self, at: &At<'_>, identities: &mut Identities) -> Option<()> {
        let noted = identities.items.as_slice();
        if are_few_and_distinct(noted, |a, b| a.hash != b.hash) {
            return Some(());
        }
        let item_at = |index| {
            let node = match at.node {
                Node::Value(items) => Node::Value(&items[index]),
                other => other,
            };
            at.child(node, at.shape.item_at(index), Step::Index(index))
        };
        identities.items.sort_unstable_by_key(|item| (item.hash, item.index));
        let mut repeats = Vec::new();
        for alike in identities.items.chunk_by(|a, b| a.hash == b.hash).filter(|run| run.len() > 1)
        {
            let mut distinct = Vec::new();
            for item in alike {
                let identity = self.identity(&item_at(item.index), item.start);
                match distinct.iter().find(|(known, _)| *known == identity) {
                    Some((_, first)) => repeats.push((item.index, *first)),
                    None => distinct.push((identity, item.index)),
                }
            }
        }
        repeats.sort_unstable();
        for (index, first) in &repeats {
            self.report::<()>(&item_at(*index), ProblemKind::NotUnique, |_| {
                format!("the same as item {first}; each item must be different")
            });
        }
        repeats.is_empty().then_some(())
    }

    fn identity<'a>(&mut self, item: &At<'a>, start: usize) -> Option<Identity<'a>> {
        if let (Kind::String, Node::Value(Value::String(text))) = (item.shape.kind, item.node) {
            return Some(Identity::String(text.into()));
        }
        let comparing = std::mem::replace(&mut self.comparing, true);
        let value = self.reread(item, start);
        self.comparing = comparing;
        Some(match value? {
            Value::String(text) => Identity::String(text.into()),
            other => Identity::Other(with_canonical_numbers(other)),
        })
    }
}

/// Whether `array` is short and has no repeats, going by a comparison of its items as they stand.
pub(super) fn are_plainly_distinct(shape: &Shape, array: &Value) -> bool {
    let has_one_spelling = match shape.item_at(0).kind {
        Kind::String | Kind::Integer { .. } => true,
        Kind::Choice(choices) => choices.iter().all(|choice| choice.aliases.is_empty()),
        _ => false,
    };
    let differ = |a: &Value, b: &Value| match (a, b) {
        (Value::String(a), Value::String(b)) => a != b,
        _ => a.as_i64().zip(b.as_i64()).is_some_and(|(a, b)| a != b),
    };
    has_one_spelling && array.as_array().is_some_and(|items| are_few_and_distinct(items, differ))
}

/// For a short list, comparing every pair is quicker than sorting or hashing.
#[inline]
fn are_few_and_distinct<T>(items: &[T], differ: impl Fn(&T, &T) -> bool) -> bool {
    items.len() <= 16
        && items.iter().enumerate().all(|(at, a)| items[..at].iter().all(|b| differ(a, b)))
}

fn unescaped(json: &str) -> Option<&str> {
    json.strip_prefix('"')?.strip_suffix('"').filter(|text| !text.contains('\\'))
}

/// Spells `1.0` as `1`, at any depth.
pub(crate) fn with_canonical_numbers(mut value: Value) -> Value {
    fn respell(value: &mut Value) {
        match value {
            Value::Number(number) => *value = Num::from_json(number).canonical().to_json().into(),
            Value::Array(items) => items.iter_mut().for_each(respell),
            Value::Object(members) => members.values_mut().for_each(respell),
            _ => {}
        }
    }
    respell(&mut value);
    value
}
