//! Ending a server with all that it started, since `npx`, `uv run` and shells are only its parents.

use std::thread;
use std::time::{Duration, Instant};

pub use platform::{end, spawn};

/// How long a server gets to exit after each request to.
pub const GRACE: Duration = Duration::from_millis(500);

fn within_grace(mut has_ended: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + GRACE;
    while !has_ended() {
        if Instant::now() > deadline {
            return false;
        }
        thread::sleep(Duration::from_millis(2));
    }
    true
}

#[cfg(unix)]
mod platform {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};
    use std::sync::{Mutex, MutexGuard, Once, PoisonError};
    use std::{io, thread};

    use rustix::process::{Pid, Signal, kill_process_group, test_kill_process_group};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;

    use super::within_grace;

    /// The groups that have not been ended.
    fn running() -> MutexGuard<'static, Vec<Pid>> {
        static RUNNING: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
        RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts `command` in a process group of its own.
    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        static WATCH: Once = Once::new();
        WATCH.call_once(pass_on_signals);
        let mut running = running();
        let child = command.process_group(0).spawn()?;
        running.push(Pid::from_child(&child));
        Ok(child)
    }

    /// Waits for the group of `child`, whose input is closed, and ends it if it stays.
    pub fn end(child: &mut Child) {
        let group = Pid::from_child(child);
        let mut has_ended = || {
            // Until it is reaped, the child counts as a member.
            _ = child.try_wait();
            test_kill_process_group(group).is_err()
        };
        if !within_grace(&mut has_ended) {
            terminate(group, has_ended);
        }
        _ = child.kill();
        _ = child.wait();
        running().retain(|it| *it != group);
    }

    fn terminate(group: Pid, has_ended: impl FnMut() -> bool) {
        _ = kill_process_group(group, Signal::TERM);
        if !within_grace(has_ended) {
            _ = kill_process_group(group, Signal::KILL);
        }
    }

    /// Ctrl-C reaches only the terminal's own group, which the server has left.
    fn pass_on_signals() {
        let Ok(mut signals) = Signals::new([SIGINT, SIGTERM, SIGHUP]) else { return };
        thread::spawn(move || {
            for signal in &mut signals {
                // The lock is kept, so that no server starts in the meantime.
                let running = running();
                for group in running.iter().copied() {
                    terminate(group, || test_kill_process_group(group).is_err());
                }
                _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    }
}

#[cfg(not(unix))]
mod platform {
    use std::io;
    use std::process::{Child, Command};

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }

    pub fn end(child: &mut Child) {
        super::within_grace(|| !matches!(child.try_wait(), Ok(None)));
        _ = child.kill();
        _ = child.wait();
    }
}
