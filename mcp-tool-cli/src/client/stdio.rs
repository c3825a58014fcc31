//! The stdio transport: a child process that speaks JSON, one message per line.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::process::Command;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::budget::Budget;
use super::message::{self, LEGACY, MODERN, Refusal};
use super::process::Process;
use super::version;
use crate::json::parse;

/// How long a running server may leave `server/discover` unanswered before it counts as an old one.
const PATIENCE: Duration = Duration::from_secs(2);

pub struct Server {
    command: Command,
    process: Process,
    /// The rest of a batch.
    unread: VecDeque<Value>,
}

enum Heard {
    Reply(Value),
    Nothing,
    End,
}

impl Server {
    pub fn start(program: &OsStr, arguments: &[OsString]) -> Result<Self> {
        let mut command = Command::new(program);
        let process = Process::start(command.args(arguments))?;
        Ok(Self { command, process, unread: VecDeque::new() })
    }

    pub fn restart(&mut self) -> Result<()> {
        self.process.stop();
        self.unread.clear();
        self.process = Process::start(&mut self.command)?;
        Ok(())
    }

    /// Stops the server, and gives its exit status and the end of its log.
    pub fn last_words(&mut self) -> String {
        self.process.last_words()
    }

    /// Sends a message that has no reply.
    pub fn send(&self, message: &Value) {
        self.process.send(message);
    }

    pub fn exchange(&mut self, request: &Value, budget: &mut Budget) -> Result<Value> {
        self.send(request);
        match self.next_reply(budget.time_left()?, budget)? {
            Heard::Reply(reply) => message::check_id(&reply, request).map(|()| reply),
            Heard::Nothing => Err(budget.timed_out()),
            Heard::End => bail!("the server stopped before it answered {}", request["method"]),
        }
    }

    /// Finds the revision to speak, and leaves a process that is fit to speak it.
    ///
    /// Old servers refuse the question, ignore it or die of it, so they get a fresh start.
    pub fn discover(&mut self, budget: &mut Budget) -> Result<&'static str> {
        let question = message::request(MODERN, 0, "server/discover", json!({}));
        self.send(&question);
        let mut heard = self.next_reply(PATIENCE.min(budget.time_left()? / 2), budget)?;
        let is_prompt = !matches!(heard, Heard::Nothing);
        if !is_prompt {
            heard = self.outwait_start(budget)?;
        }
        let version = match heard {
            Heard::Reply(reply) => {
                message::check_id(&reply, &question)?;
                match reply.get("result").map(|result| result.get("supportedVersions")) {
                    Some(Some(supported)) => version::in_common(supported)?,
                    Some(None) => LEGACY[0],
                    None => version::after_stdio_refusal(Refusal::of(&reply, "server/discover"))?,
                }
            }
            Heard::Nothing | Heard::End => LEGACY[0],
        };
        if version != MODERN || !is_prompt {
            self.restart()?;
        }
        Ok(version)
    }

    /// Tells a server that ignores the question from one that is slow to start, by asking what
    /// every old server answers. Only from that answer on does its silence count.
    fn outwait_start(&mut self, budget: &mut Budget) -> Result<Heard> {
        let handshake = message::initialize(LEGACY[0], 1);
        self.send(&handshake);
        match self.next_reply(budget.time_left()?, budget)? {
            Heard::Reply(reply) if reply["id"] == handshake["id"] => {
                self.next_reply(PATIENCE.min(budget.time_left()? / 2), budget)
            }
            Heard::Nothing => Err(budget.timed_out()),
            other => Ok(other),
        }
    }

    fn next_reply(&mut self, patience: Duration, budget: &mut Budget) -> Result<Heard> {
        let deadline = Instant::now() + patience;
        loop {
            while let Some(message) = self.unread.pop_front() {
                if message::is_reply(&message) {
                    return Ok(Heard::Reply(message));
                } else if let Some(answer) = message::answer(&message) {
                    self.send(&answer);
                }
            }
            let Some(left) = deadline.checked_duration_since(Instant::now()) else {
                return Ok(Heard::Nothing);
            };
            match self.process.lines.recv_timeout(left) {
                Ok(line) => {
                    budget.spend(line.len())?;
                    self.take_in(line.trim_start_matches('\u{feff}').trim())?;
                }
                Err(RecvTimeoutError::Timeout) => return Ok(Heard::Nothing),
                Err(RecvTimeoutError::Disconnected) => return Ok(Heard::End),
            }
        }
    }

    fn take_in(&mut self, line: &str) -> Result<()> {
        match parse(line).map(message::unbatch) {
            Ok(messages) if messages.iter().all(|it| it.get("jsonrpc").is_some()) => {
                self.unread.extend(messages);
            }
            Err(error) if line.starts_with('{') && line.contains("\"jsonrpc\"") => {
                return Err(error.context("the server sent a malformed message"));
            }
            // Many servers print a banner or a log, in JSON or not, where only messages belong.
            _ => self.process.log(line),
        }
        Ok(())
    }
}
