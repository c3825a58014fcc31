//! How much a server may take.

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::limits;

/// The time and the bytes that one listing, or one call, may use.
pub struct Budget {
    timeout: Duration,
    deadline: Instant,
    bytes: usize,
}

impl Budget {
    pub fn new(timeout: Duration) -> Self {
        Self { timeout, deadline: Instant::now() + timeout, bytes: 0 }
    }

    pub fn time_left(&self) -> Result<Duration> {
        self.deadline.checked_duration_since(Instant::now()).ok_or_else(|| self.timed_out())
    }

    pub fn timed_out(&self) -> anyhow::Error {
        TimedOut(self.timeout).into()
    }

    pub fn spend(&mut self, bytes: usize) -> Result<()> {
        self.bytes += bytes;
        if self.bytes > limits::BYTES { Err(limits::too_large()) } else { Ok(()) }
    }
}

#[derive(Debug)]
pub struct TimedOut(Duration);

impl fmt::Display for TimedOut {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "timed out after {:?}; raise --timeout if the server is slow", self.0)
    }
}

impl std::error::Error for TimedOut {}
