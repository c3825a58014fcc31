//! The stdio transport: a child process that speaks JSON, one message per line.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use serde_json::{Value, json};

use super::json::parse;
use super::rpc::{self, Budget, Channel, Era};
use crate::limits;
use crate::text::clip;

/// How long a server may ignore `server/discover` before it is also sent `initialize`.
const PROBE: Duration = Duration::from_secs(2);
/// How long a server gets to exit once its input is closed.
const GRACE: Duration = Duration::from_millis(500);
/// How many of the server's last log lines a failure shows.
const LOG_LINES: usize = 10;

pub fn list(program: &OsStr, arguments: &[OsString], timeout: Duration) -> Result<Vec<Value>> {
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut server =
        Server { process: Process::start(&mut command)?, budget: Budget::new(timeout) };
    let tools = server.probe().and_then(|(era, untouched)| {
        if !untouched {
            server.process.stop();
            server.process = Process::start(&mut command)?;
        }
        rpc::list_tools(&mut server, era)
    });
    server.process.stop();
    tools.map_err(|error| anyhow!("{error:#}{}", server.process.last_words()))
}

struct Server {
    process: Process,
    budget: Budget,
}

impl Channel for Server {
    fn exchange(&mut self, message: &Value) -> Result<Value> {
        self.process.send(message);
        while let Some(id) = message.get("id") {
            match self.next_reply(Duration::MAX)? {
                Heard::Reply(reply) if [id, &Value::Null].contains(&&reply["id"]) => {
                    return Ok(reply);
                }
                Heard::Reply(_) => {}
                Heard::Nothing => return Err(self.budget.timed_out()),
                Heard::End => bail!("the server stopped before it answered {}", message["method"]),
            }
        }
        Ok(Value::Null)
    }
}

enum Heard {
    Reply(Value),
    Nothing,
    End,
}

impl Server {
    /// Finds the server's era, and whether this process is still fit to use.
    ///
    /// Legacy servers refuse the probe, ignore it or die of it, so they get a fresh start.
    fn probe(&mut self) -> Result<(Era, bool)> {
        self.process.send(&rpc::request(Era::Modern, 0, "server/discover", json!({})));
        let mut heard = self.next_reply(PROBE.min(self.budget.time_left()? / 2))?;
        let prompt = !matches!(heard, Heard::Nothing);
        if !prompt {
            // Silent or just slow to start? Whichever request it answers first will tell.
            self.process.send(&rpc::initialize());
            heard = self.next_reply(Duration::MAX)?;
        }
        let is_modern = |reply: &Value| {
            let versions = reply["result"]["supportedVersions"].as_array();
            versions.is_some_and(|versions| versions.iter().any(|it| it == rpc::MODERN))
        };
        match heard {
            Heard::Reply(reply) if is_modern(&reply) => Ok((Era::Modern, prompt)),
            Heard::Reply(_) | Heard::End => Ok((Era::Legacy, false)),
            Heard::Nothing => Err(self.budget.timed_out()),
        }
    }

    fn next_reply(&mut self, patience: Duration) -> Result<Heard> {
        loop {
            let line = match self.process.lines.recv_timeout(patience.min(self.budget.time_left()?))
            {
                Ok(line) => line,
                Err(RecvTimeoutError::Timeout) => return Ok(Heard::Nothing),
                Err(RecvTimeoutError::Disconnected) => return Ok(Heard::End),
            };
            self.budget.spend(line.len())?;
            let text = line.trim_start_matches('\u{feff}').trim();
            match parse(text) {
                Ok(message) if rpc::is_reply(&message) => return Ok(Heard::Reply(message)),
                Ok(message) if message["method"] == "ping" => {
                    self.process
                        .send(&json!({ "jsonrpc": "2.0", "id": message["id"], "result": {} }));
                }
                Ok(_) => {}
                Err(error) if text.starts_with('{') && text.contains("\"jsonrpc\"") => {
                    return Err(error.context("the server sent a malformed message"));
                }
                // Many servers print a banner or a log where only messages belong.
                Err(_) => remember(&self.process.log, text),
            }
        }
    }
}

type Log = Arc<Mutex<VecDeque<String>>>;

/// A child whose pipes are served by threads, so that none of them can block a deadline.
struct Process {
    child: Child,
    input: Option<Sender<String>>,
    lines: Receiver<String>,
    log: Log,
    /// Disconnects when standard error has been read to its end.
    log_end: Receiver<()>,
}

impl Process {
    fn start(command: &mut Command) -> Result<Self> {
        let mut child = command.spawn().context("it cannot be started")?;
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
    fn send(&self, message: &Value) {
        if let Some(input) = &self.input {
            _ = input.send(format!("{message}\n"));
        }
    }

    fn stop(&mut self) {
        self.input = None;
        let deadline = Instant::now() + GRACE;
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(2));
        }
        _ = self.child.kill();
        _ = self.child.wait();
    }

    fn last_words(&mut self) -> String {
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
