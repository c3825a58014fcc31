//! The thread's CPU clock, which leaves out time given to other programs.

use std::time::Duration;

use nix::time::ClockId;

/// Never inlined, so that a profiler can keep to the timed part by this name.
#[inline(never)]
pub fn cpu_time_of(work: impl FnOnce()) -> Duration {
    let now =
        || Duration::from(ClockId::CLOCK_THREAD_CPUTIME_ID.now().expect("a thread CPU clock"));
    let start = now();
    work();
    now() - start
}
