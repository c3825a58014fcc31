//! Arrays, maps and the variants of enums.

use super::scalars::{allows_string, passes, position_of};
use super::source::Source;
use super::unique;
use super::walk::Walk;
use crate::decode::{Mode, rules};
use crate::shape::{JsonType, Kind, Object, Rest, Selector, Shape, Union};
use crate::text::same_bytes;

/// Calls `read` with each item and its index.
#[inline]
pub(in crate::decode) fn array<S: Source>(
    source: &mut S,
    shape: &'static Shape,
    walk: Walk,
    mut read: impl FnMut(&mut S, usize, Walk) -> Option<()>,
) -> Option<()> {
    let (inside, mut count) = (walk.inside()?, 0);
    if !S::IS_OWNED && shape.rules.unique {
        unique::distinct(source, inside)?;
    }
    source.items(|item| {
        count += 1;
        read(item, count - 1, inside)
    })?;
    allows_length(shape, count).then_some(())
}

#[inline]
fn allows_length(shape: &Shape, count: usize) -> bool {
    shape.window.has_length(count) || passes(|broken| rules::test_length(shape, count, broken))
}

/// A map that is being read.
pub(in crate::decode) struct Entries {
    map: &'static Shape,
    keys: &'static Shape,
    pub(in crate::decode) values: &'static Shape,
    pub(in crate::decode) inside: Walk,
    count: usize,
}

#[inline]
pub(in crate::decode) fn map(shape: &'static Shape, walk: Walk) -> Option<Entries> {
    let Kind::Object(Object { rest: Rest::Map { key, value }, .. }) = shape.kind else {
        return None;
    };
    // At the root, a host may have added a key.
    (!walk.is_flattened && (!walk.is_root() || walk.mode == Mode::Exact)).then_some(())?;
    Some(Entries { map: shape, keys: key, values: value, inside: walk.inside()?, count: 0 })
}

impl Entries {
    /// Tests the next key.
    #[inline]
    pub(in crate::decode) fn next(&mut self, key: &str) -> Option<()> {
        self.count += 1;
        match self.keys.kind {
            Kind::String => allows_string(self.keys, key).then_some(()),
            _ => position_of(key, self.keys).map(drop),
        }
    }

    #[inline]
    pub(in crate::decode) fn end(self) -> Option<()> {
        allows_length(self.map, self.count).then_some(())
    }
}

/// The index of the branch to read the value as, and the way to read it.
pub(in crate::decode) fn variant<S: Source>(
    source: &mut S,
    shape: &Shape,
    walk: Walk,
) -> Option<(usize, Walk)> {
    let (Kind::Union(Union { selector, branches }), false) = (shape.kind, walk.is_flattened) else {
        return None;
    };
    let same = |a: &str, b: &str| same_bytes(a.as_bytes(), b.as_bytes());
    let (mut branches_left, found) = (branches.iter(), source.peek()?);
    let index = match selector {
        Selector::Tag => {
            let name = source.tag(branches[0].first_field()?)?;
            branches_left.position(|branch| branch.tag().is_some_and(|tag| same(tag.name, &name)))
        }
        Selector::Key if found == JsonType::Object => {
            let key = source.first_key()?;
            branches_left
                .position(|it| it.first_field().is_some_and(|field| same(field.name, &key)))
        }
        Selector::Key => branches_left.position(|branch| branch.admits(found)),
        // Giving up on a variant does not show that it refuses the value. So only the first that
        // is not ruled out is tried, and with nothing forgiven, or a later one might come first.
        Selector::First => {
            let key = if found == JsonType::Object { source.first_key() } else { None };
            let is_ruled_out = |branch: &Shape| {
                !branch.admits(found) || key.as_ref().is_some_and(|key| refuses_key(branch, key))
            };
            let index = branches_left.position(|branch| !is_ruled_out(branch))?;
            return Some((index, walk.exactly()));
        }
    };
    Some((index?, walk))
}

fn refuses_key(branch: &Shape, key: &str) -> bool {
    matches!(&branch.resolved().kind, Kind::Object(object @ Object { rest: Rest::Closed, flattens: false, .. })
        if object.position(key).is_none() && object.fields.iter().all(|it| it.aliases.is_empty()))
}
