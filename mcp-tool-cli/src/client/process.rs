//! A server's process, and its pipes.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, Result};
use serde_json::Value;

use super::group::{self, GRACE};
use crate::limits;
use crate::text::clip;

/// How many of the server's last log lines a failure shows.
const LOG_LINES: usize = 10;

type Log = Arc<Mutex<VecDeque<String>>>;

/// A child whose pipes are served by threads, so that none of them can block a deadline.
pub struct Process {
    child: Child,
    input: Option<Sender<String>>,
    pub lines: Receiver<String>,
    log: Log,
    /// Disconnects when standard error has been read to its end.
    log_end: Receiver<()>,
}

impl Process {
    pub fn start(command: &mut Command) -> Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = group::spawn(command).context("it cannot be started")?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.context("it has no pipes")?;

        let (input, outgoing) = mpsc::channel::<String>();
        thread::spawn(move || {
            outgoing.iter().try_for_each(|line| stdin.write_all(line.as_bytes()))
        });
        let (incoming, lines) = mpsc::sync_channel(1);
        thread::spawn(move || lines_of(stdout).try_for_each(|line| incoming.send(line)));
        let (log, (logging, log_end)) = (Log::default(), mpsc::channel());
        let shared = Arc::clone(&log);
        thread::spawn(move || {
            lines_of(stderr).for_each(|line| remember(&shared, &line));
            drop(logging);
        });
        Ok(Self { child, input: Some(input), lines, log, log_end })
    }

    /// A server that is gone shows as the end of its output, so a failed send needs no report.
    pub fn send(&self, message: &Value) {
        if let Some(input) = &self.input {
            _ = input.send(format!("{message}\n"));
        }
    }

    /// Keeps a line that is no message, to show if something fails.
    pub fn log(&self, line: &str) {
        remember(&self.log, line);
    }

    pub fn stop(&mut self) {
        // Closing its input asks it to exit.
        if self.input.take().is_some() {
            group::end(&mut self.child);
        }
    }

    /// Stops it, and gives its exit status and the end of its log.
    pub fn last_words(&mut self) -> String {
        self.stop();
        _ = self.log_end.recv_timeout(GRACE);
        let mut words = match self.child.try_wait().ok().flatten().and_then(|it| it.code()) {
            None | Some(0) => String::new(),
            Some(code) => format!(" (exit status {code})"),
        };
        for line in self.log.lock().iter().flat_map(|log| log.iter()) {
            words += &format!("\n  server: {line}");
        }
        words
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The lines of `pipe`. One that is past the limit comes in pieces, and the budget refuses it.
fn lines_of(pipe: impl Read) -> impl Iterator<Item = String> {
    let mut reader = BufReader::new(pipe);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let read: io::Result<_> =
            (&mut reader).take(limits::BYTES as u64 + 1).read_until(b'\n', &mut line);
        (read.ok()? > 0).then(|| String::from_utf8_lossy(&line).into_owned())
    })
}

fn remember(log: &Log, line: &str) {
    if let Ok(mut log) = log.lock()
        && !line.trim().is_empty()
    {
        if log.len() == LOG_LINES {
            log.pop_front();
        }
        log.push_back(clip(line.trim_end(), 200));
    }
}
