//! `uniqueItems`, by JSON's idea of equality.

use std::hash::BuildHasher;

use foldhash::quality::RandomState;
use serde_json::Value;

use super::Decoder;
use super::by_shape::Defaults;
use crate::decode::json::Json;
use crate::number::with_canonical_numbers;
use crate::report::Violation;

impl Decoder<'_> {
    /// Reports each of the items at the indexes `valid` that repeats an earlier one.
    pub(super) fn test_unique(&self, items: &[Json<'_>], valid: &[usize]) -> Option<()> {
        if valid.len() < 2 {
            return Some(());
        }
        // Only hashes are kept, so that a long array is not held twice.
        let (identity, hasher) =
            (|index| self.identity(&items[index], index), RandomState::default());
        let mut hashes: Vec<_> =
            valid.iter().map(|&index| (hasher.hash_one(identity(index)), index)).collect();
        hashes.sort_unstable();
        let mut repeats = Vec::new();
        for alike in hashes.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
            let mut distinct = Vec::new();
            for (index, own) in alike.iter().map(|&(_, index)| (index, identity(index))) {
                match distinct.iter().find(|(_, known)| *known == own) {
                    Some((first, _)) => repeats.push((index, *first)),
                    None => distinct.push((index, own)),
                }
            }
        }
        repeats.sort_unstable();
        let refuse =
            |(index, first)| self.item(&items[index], index).refuse(Violation::SameAs(first));
        self.all(repeats.into_iter().map(refuse))
    }

    /// Equal for two items exactly when they are the same JSON value, once forgiven and repaired.
    fn identity(&self, item: &Json<'_>, index: usize) -> Option<Value> {
        let mut identity = None;
        self.item(item, index).on_trial(self.mode).repaired(&mut |item| {
            identity = Some(with_canonical_numbers(item.normalised(Defaults::Omit)?));
            Some(())
        });
        identity
    }
}
