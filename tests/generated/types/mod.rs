//! Random Rust types, as data. The build script prints them, and the test makes the same ones again.

mod fields;
mod invent;
pub mod model;
mod source;

use invent::{FEATURES, Inventor};
use model::Family;

/// Families with the seeds from `seed` up, until they hold `count` types in all.
pub fn batch(seed: &str, count: &str, without: &str) -> Vec<Family> {
    let seed: u64 = seed.parse().expect("SEED is a whole number");
    let count: usize = count.parse().expect("TYPES is a whole number");
    let without: Vec<_> = without.split_terminator(',').collect();
    for name in &without {
        assert!(FEATURES.contains(name), "WITHOUT takes {FEATURES:?}, not {name:?}");
    }
    let (mut families, mut made) = (Vec::new(), 0);
    while made < count {
        let family = Inventor::family(seed + families.len() as u64, &without);
        made += family.definitions.len();
        families.push(family);
    }
    families
}
