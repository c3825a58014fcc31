//! Telling that the items of an array differ, by their hashes alone.

use std::hash::BuildHasher;

use foldhash::quality::RandomState;
use smallvec::SmallVec;

use super::source::Source;
use super::walk::Walk;
use crate::shape::JsonType;

/// Gives up if two items have the same hash. Does not consume the array.
#[inline(never)]
pub(super) fn distinct<S: Source>(array: &mut S, inside: Walk) -> Option<()> {
    let (hasher, start) = (RandomState::default(), array.position());
    let mut hashes = SmallVec::<[u64; 16]>::with_capacity(array.len_hint());
    array.items(|item| hash(item, &hasher, inside).map(|hash| hashes.push(hash)))?;
    array.rewind(start);
    hashes.sort_unstable();
    hashes.windows(2).all(|pair| pair[0] != pair[1]).then_some(())
}

/// The same for any two values that the fast path might accept and that count as the same item.
fn hash<S: Source>(value: &mut S, hasher: &RandomState, walk: Walk) -> Option<u64> {
    let mut sum = 0_u64;
    match value.peek()? {
        JsonType::Null => value.skip()?,
        JsonType::Boolean => sum = hasher.hash_one(value.boolean()?),
        // Adding zero takes the sign off a zero.
        JsonType::Number => sum = hasher.hash_one((value.float()? + 0.0).to_bits()),
        JsonType::String => sum = hasher.hash_one(value.str()?),
        JsonType::Array => value.items(|item| {
            sum = hasher.hash_one((sum, hash(item, hasher, walk.inside()?)?));
            Some(())
        })?,
        // Neither the order of the members counts, nor one that is null, which may mean absent.
        JsonType::Object => value.members(|key, member| {
            let key = hasher.hash_one(member.read_key(key)?);
            if member.is_null() {
                return member.skip();
            }
            sum = sum.wrapping_add(hasher.hash_one((key, hash(member, hasher, walk.inside()?)?)));
            Some(())
        })?,
    }
    Some(sum)
}
