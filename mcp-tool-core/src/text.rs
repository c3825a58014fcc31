//! Comparing and hashing names, mostly in `const fn`s.

pub(crate) const fn same(a: &str, b: &str) -> bool {
    if a.len() != b.len() {
        return false;
    }
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    // From the end, where names that share a prefix differ.
    while let ([a_rest @ .., x], [b_rest @ .., y]) = (a, b) {
        if *x != *y {
            return false;
        }
        (a, b) = (a_rest, b_rest);
    }
    true
}

/// `a == b`, without a call to `memcmp` for the usual lengths of keys.
#[inline]
pub(crate) fn same_bytes(a: &[u8], b: &[u8]) -> bool {
    #[inline]
    fn same_ends<const N: usize>(a: &[u8], b: &[u8]) -> bool {
        a.first_chunk::<N>() == b.first_chunk() && a.last_chunk::<N>() == b.last_chunk()
    }
    match a.len() {
        length if length != b.len() => false,
        8..=16 => same_ends::<8>(a, b),
        4..8 => same_ends::<4>(a, b),
        2..4 => same_ends::<2>(a, b),
        _ => a == b,
    }
}

pub(crate) const fn code_points(text: &str) -> usize {
    let mut count = 0;
    each!(byte in text.as_bytes() => { count += (*byte & 0xC0 != 0x80) as usize });
    count
}

pub(crate) const HASH_SEED: u64 = 0xcbf2_9ce4_8422_2325;

/// FNV-1a, continued from `state`.
pub(crate) const fn hash(mut state: u64, bytes: &[u8]) -> u64 {
    each!(byte in bytes => { state = ((state ^ *byte as u64) as u128 * 0x0100_0000_01b3) as u64 });
    state
}

/// The slot that holds `name` in an open-addressed table, or else the free one where it belongs.
pub(crate) const fn slot_of(table: &[Option<&str>], name: &str) -> usize {
    let mut slot = (hash(HASH_SEED, name.as_bytes()) % table.len() as u64) as usize;
    while let Some(taken) = table[slot]
        && !same(taken, name)
    {
        slot = (slot + 1) % table.len();
    }
    slot
}

/// The last boundary between characters at or before `index`. `str` has this from Rust 1.91.
pub(crate) const fn floor_boundary(text: &str, mut index: usize) -> usize {
    if index >= text.len() {
        return text.len();
    }
    while !text.is_char_boundary(index) {
        index -= 1;
    }
    index
}

/// The first boundary between characters at or after `index`.
pub(crate) fn ceil_boundary(text: &str, index: usize) -> usize {
    (index..text.len()).find(|&index| text.is_char_boundary(index)).unwrap_or(text.len())
}
