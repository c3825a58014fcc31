//! Races, in interleaved rounds.

use std::hint::black_box;

use crate::contender::{Contender, Role};
use crate::stats::median;

const TURN_NANOSECONDS: f64 = 2e6;

pub struct Race {
    pub workload: &'static str,
    pub bytes: usize,
    pub contenders: Vec<Contender>,
}

impl Race {
    pub fn contender(&self, name: &str) -> Result<&Contender, String> {
        self.contenders.iter().find(|contender| contender.name == name).ok_or_else(|| {
            let names: Vec<_> = self.contenders.iter().map(|contender| contender.name).collect();
            format!("the contenders are {}", names.join(", "))
        })
    }
}

/// The times of one race.
pub struct Standing {
    pub workload: &'static str,
    pub bytes: usize,
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub name: &'static str,
    pub role: Role,
    /// Nanoseconds per call, in each round.
    rounds: Vec<f64>,
}

impl Entry {
    pub fn nanoseconds(&self) -> f64 {
        median(self.rounds.iter().copied())
    }

    /// Compares within each round, so that a slow spell of the machine cancels out.
    pub fn relative_to(&self, other: &Self) -> f64 {
        median(self.rounds.iter().zip(&other.rounds).map(|(own, other)| own / other))
    }
}

impl Standing {
    pub fn fastest(&self, role: Role) -> Option<&Entry> {
        let in_role = self.entries.iter().filter(|entry| entry.role == role);
        in_role.min_by(|a, b| a.nanoseconds().total_cmp(&b.nanoseconds()))
    }

    /// The time of the fastest in one role, as a multiple of the fastest in another.
    pub fn ratio(&self, role: Role, to: Role) -> Option<f64> {
        Some(self.fastest(role)?.relative_to(self.fastest(to)?))
    }
}

pub fn measure(race: &Race, rounds: usize) -> Standing {
    let calls: Vec<usize> = race.contenders.iter().map(calls_per_turn).collect();
    let entry = |contender: &Contender| Entry {
        name: contender.name,
        role: contender.role,
        rounds: Vec::new(),
    };
    let mut entries: Vec<Entry> = race.contenders.iter().map(entry).collect();
    let mut order: Vec<usize> = (0..entries.len()).collect();
    let mut rng = fastrand::Rng::with_seed(0);
    for _ in 0..rounds {
        // No contender always inherits the same neighbour's heap and caches.
        rng.shuffle(&mut order);
        for &at in &order {
            entries[at].rounds.push(nanoseconds_per_call(&race.contenders[at], calls[at]));
        }
    }
    Standing { workload: race.workload, bytes: race.bytes, entries }
}

fn calls_per_turn(contender: &Contender) -> usize {
    let mut calls = 1;
    for _ in 0..3 {
        calls =
            (TURN_NANOSECONDS / nanoseconds_per_call(contender, calls).max(1.0)).ceil() as usize;
    }
    calls
}

pub fn nanoseconds_per_call(contender: &Contender, calls: usize) -> f64 {
    (contender.time)(calls).as_nanos() as f64 / calls as f64
}

/// glibc returns freed memory to the kernel until it has seen one large block freed. Without this,
/// page faults would make a time depend on which workloads ran before it.
pub fn settle_allocator() {
    drop(black_box(Vec::<u8>::with_capacity(16 << 20)));
}
