//! Arrays, structs, maps and the variants of enums.

use std::hash::BuildHasher;

use smallvec::SmallVec;

use super::scalars::{allows_string, passes, position_of};
use super::source::Source;
use crate::decode::{Mode, rules};
use crate::shape::{Field, JsonType, Kind, Object, Presence, Rest, Selector, Shape, Union};
use crate::text::same_bytes;

/// What a value's place in the call means for reading it.
#[derive(Clone, Copy)]
pub(in crate::decode) struct Walk {
    /// How many more levels of containers may be entered.
    levels: u8,
    mode: Mode,
    /// The value is flattened into an object that other fields share.
    is_flattened: bool,
}

impl Walk {
    /// Far below the nesting limit, which is the reference decoder's to test. This also bounds
    /// how often looking ahead can pass over the same text.
    const LEVELS: u8 = 32;

    #[inline]
    pub(in crate::decode) fn root(mode: Mode) -> Self {
        Self { levels: Self::LEVELS, mode, is_flattened: false }
    }

    /// The levels left to a value that must have its object to itself.
    #[inline]
    pub(in crate::decode) fn levels(self) -> Option<u8> {
        (!self.is_flattened).then_some(self.levels)
    }

    #[inline]
    fn inside(self) -> Option<Self> {
        Some(Self { levels: self.levels.checked_sub(1)?, is_flattened: false, ..self })
    }
}

/// Calls `read` with each item and its index.
#[inline]
pub(in crate::decode) fn array<S: Source>(
    source: &mut S,
    shape: &'static Shape,
    walk: Walk,
    mut read: impl FnMut(usize, &mut S, &'static Shape, Walk) -> Option<()>,
) -> Option<()> {
    if shape.rules.unique && !S::IS_CHECKED {
        source.look_ahead(distinct_scalars)?;
    }
    let (inside, mut count) = (walk.inside()?, 0);
    source.items(|item| {
        count += 1;
        read(count - 1, item, shape.item_at(count - 1), inside)
    })?;
    allows_length(shape, count).then_some(())
}

/// Gives up unless the items are strings or integers, and no two have the same hash.
#[inline(never)]
fn distinct_scalars<S: Source>(source: &mut S) -> Option<()> {
    let hasher = foldhash::quality::RandomState::default();
    let mut hashes = SmallVec::<[u64; 16]>::with_capacity(source.len_hint());
    source.items(|item| {
        hashes.push(match item.peek()? {
            JsonType::String => hasher.hash_one(item.str()?),
            _ => item.integer()?.cast_unsigned(),
        });
        Some(())
    })?;
    hashes.sort_unstable();
    hashes.windows(2).all(|pair| pair[0] != pair[1]).then_some(())
}

#[inline]
fn allows_length(shape: &Shape, count: usize) -> bool {
    shape.window.has_length(count) || passes(|broken| rules::test_length(shape, count, broken))
}

/// Calls `read` with the index and the value of each field that was sent, and `fill_default` on
/// each that was left out and has a published default.
#[inline]
pub(in crate::decode) fn fields<S: Source, Into: ?Sized>(
    source: &mut S,
    shape: &'static Shape,
    walk: Walk,
    into: &mut Into,
    mut read: impl FnMut(&mut Into, usize, &mut S, &'static Shape, Walk) -> Option<()>,
    mut fill_default: impl FnMut(&mut Into, usize, &'static Field) -> Option<()>,
) -> Option<()> {
    let Kind::Object(object @ Object { masks: Some(masks), .. }) = &shape.kind else { return None };
    if object.flattens {
        // Each part picks its own keys in a pass of its own.
        let shared = Walk { is_flattened: true, ..walk };
        for (at, part) in object.fields.iter().enumerate().filter(|(_, it)| it.is_flattened()) {
            source.look_ahead(|source| read(into, at, source, &part.shape, shared))?;
        }
    }
    let (inside, mut seen, mut filled) = (walk.inside()?, 0_u64, 0_u64);
    source.fields(object, |field, value| {
        let at = match field {
            Ok(at) => at,
            Err(key) if walk.is_flattened || has_flattened(object, key) => return value.skip(),
            Err(_) => return None,
        };
        let (bit, shape) = (1 << at, &object.fields[at].shape);
        (seen & bit == 0).then(|| seen |= bit)?;
        if value.peek() == Some(JsonType::Null)
            && masks.required & bit == 0
            && !shape.admits(JsonType::Null)
        {
            return walk.mode.forgives_null().then(|| value.skip())?;
        }
        filled |= bit;
        read(into, at, value, shape, inside)
    })?;
    let mut missing = (masks.required | masks.filled_in) & !filled;
    while missing != 0 {
        let at = missing.trailing_zeros() as usize;
        let field = &object.fields[at];
        matches!(field.presence, Presence::Defaulted).then(|| fill_default(into, at, field))??;
        missing &= missing - 1;
    }
    Some(())
}

/// Whether a struct that is flattened into `object` has a field named `key`.
fn has_flattened(object: &Object, key: &str) -> bool {
    object.flattened().any(|part| {
        matches!(&part.shape.resolved().kind, Kind::Object(part)
            if part.position(key).is_some() || has_flattened(part, key))
    })
}

/// A map that is being read.
pub(in crate::decode) struct Entries {
    map: &'static Shape,
    pub(in crate::decode) keys: &'static Shape,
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
    (walk.levels()? < Walk::LEVELS || walk.mode == Mode::Exact).then_some(())?;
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
            return Some((index, Walk { mode: Mode::Exact, ..walk }));
        }
    };
    Some((index?, walk))
}

fn refuses_key(branch: &Shape, key: &str) -> bool {
    matches!(&branch.resolved().kind, Kind::Object(object @ Object { rest: Rest::Closed, flattens: false, .. })
        if object.position(key).is_none() && object.fields.iter().all(|it| it.aliases.is_empty()))
}
