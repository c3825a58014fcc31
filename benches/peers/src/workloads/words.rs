//! Seeded filler, so that every run sees the same inputs.

use fastrand::Rng;

const WORDS: [&str; 16] = [
    "cache",
    "deploy",
    "the",
    "request",
    "of",
    "timeout",
    "gateway",
    "a",
    "replica",
    "index",
    "when",
    "storage",
    "retry",
    "configuration",
    "queue",
    "node",
];

pub fn seeded() -> Rng {
    Rng::with_seed(2026)
}

pub fn word(rng: &mut Rng) -> &'static str {
    WORDS[usize::from(rng.u8(..)) % WORDS.len()]
}

pub fn phrase(rng: &mut Rng, words: usize) -> String {
    (0..words).map(|_| word(rng)).collect::<Vec<_>>().join(" ")
}

/// A price-like number with at most two decimals.
pub fn amount(rng: &mut Rng) -> f64 {
    f64::from(rng.u32(100..50_000)) / 100.0
}
