//! Contenders that do one job on one input.

use std::borrow::Borrow;
use std::hint::black_box;
use std::time::Duration;

use crate::clock::cpu_time_of;

/// Few enough inputs to stay in cache, as one that has just been parsed is.
const BATCH_BYTES: usize = 16 << 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Ours,
    /// Ours, on types that derive `Deserialize` too.
    Both,
    /// Ours with the fast path off, as for a call that needs something forgiven.
    Reference,
    /// serde alone, which checks no rule.
    Unchecked,
    /// The least work that any contender must do.
    Floor,
    Garde,
    Jsonschema,
}

pub struct Contender {
    pub name: &'static str,
    pub role: Role,
    /// Makes that many calls, dropping what each returns.
    pub time: Box<dyn Fn(usize) -> Duration>,
}

impl Contender {
    pub fn borrowing<Input: ?Sized, Output>(
        name: &'static str,
        role: Role,
        input: impl Borrow<Input> + 'static,
        call: impl Fn(&Input) -> Output + 'static,
    ) -> Self {
        let time = move |calls| {
            let input = input.borrow();
            cpu_time_of(|| (0..calls).for_each(|_| drop(black_box(call(black_box(input))))))
        };
        Self { name, role, time: Box::new(time) }
    }

    /// Clones inputs outside the timed part, in batches. `bytes` is the length of one as JSON.
    pub fn consuming<Input: Clone + 'static, Output>(
        name: &'static str,
        role: Role,
        input: Input,
        bytes: usize,
        call: impl Fn(Input) -> Output + 'static,
    ) -> Self {
        let batch = BATCH_BYTES.div_ceil(bytes);
        let time = move |calls: usize| {
            let time_batch = |done: usize| {
                let mut inputs = vec![input.clone(); batch.min(calls - done)];
                cpu_time_of(|| {
                    inputs.drain(..).for_each(|input| drop(black_box(call(black_box(input)))))
                })
            };
            (0..calls).step_by(batch).map(time_batch).sum()
        };
        Self { name, role, time: Box::new(time) }
    }
}
