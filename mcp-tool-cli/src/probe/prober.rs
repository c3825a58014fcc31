//! Making the calls of a plan, and judging the answers.

use std::collections::HashMap;
use std::io::{self, IsTerminal, Write};

use jsonschema::Validator;
use serde_json::Value;

use super::findings::{Finding, Kind, ToolReport};
use super::plan::{Case, Plan};
use crate::call::{needs_input, result_problems};
use crate::client::{Client, HEADER_MISMATCH, MISSING_CAPABILITY, Refusal, TimedOut};
use crate::headers::Header;
use crate::text::{clip, visible};
use crate::tool::Side;

/// Before this revision, bad arguments were meant to get a protocol error.
const TOOL_ERRORS_SINCE: &str = "2025-11-25";

#[derive(Clone)]
enum Answer {
    Accepted(Value),
    ToolError(String),
    ProtocolError(String),
    /// Refused for its headers or its size, before the arguments were read.
    TurnedAway(String),
    /// A crash or a time-out.
    Failure(Kind, String),
    /// It says nothing about the call, as when a rate limit is reached.
    Unclear(String),
}

pub struct Prober {
    client: Client,
    /// Why no more calls can be made, once that is so.
    lost: Option<String>,
}

impl Prober {
    pub fn new(client: Client) -> Self {
        Self { client, lost: None }
    }

    /// `position` says which of how many tools this is, for the line that shows progress.
    pub fn probe(&mut self, plan: &Plan, position: &str) -> ToolReport {
        let (name, untried) = (plan.tool.name().to_owned(), plan.untried.clone());
        let mut report = ToolReport { name, untried, ..ToolReport::default() };
        let output = plan.tool.validator(Side::Output).unwrap_or_else(|error| {
            report.doubt(format!("{error:#}"), None, None);
            None
        });
        let show = |done| {
            show_progress(&format!(
                "{position} {}: {done} of {} rules",
                plan.tool.name(),
                plan.cases.len()
            ))
        };

        show(0);
        let first = self.valid_call(plan, 0, output.as_ref(), &mut report);
        let is_down = matches!(first, Answer::Failure(..));
        let mut controls = HashMap::from([(0, first)]);
        for (done, case) in plan.cases.iter().enumerate() {
            show(done);
            let index = if is_down { 0 } else { case.control };
            let control = controls
                .entry(index)
                .or_insert_with(|| self.valid_call(plan, index, output.as_ref(), &mut report));
            if matches!(control, Answer::Failure(..))
                || !self.bad_call(plan, case, control, &mut report)
            {
                report.doubt(failure_of(control), Some(&plan.valid[index]), Some(&case.target));
            }
        }
        show_progress("");
        report
    }

    fn valid_call(
        &mut self,
        plan: &Plan,
        index: usize,
        output: Option<&Validator>,
        report: &mut ToolReport,
    ) -> Answer {
        let arguments = &plan.valid[index];
        let answer = self.send(plan, arguments, &plan.headers(arguments), report);
        let faults = match &answer {
            Answer::Accepted(result) => result_problems(result, output)
                .into_iter()
                .map(|it| (Kind::BadResult, it))
                .collect(),
            Answer::Failure(kind, detail) => vec![(*kind, detail.clone())],
            _ => Vec::new(),
        };
        for (kind, detail) in faults {
            if kind != Kind::BadResult || report.findings.iter().all(|it| it.detail != detail) {
                report.findings.push(Finding {
                    kind,
                    target: None,
                    detail,
                    arguments: arguments.clone(),
                    headers: None,
                });
            }
        }
        if index == 0 && !matches!(answer, Answer::Accepted(_)) {
            report.doubt(failure_of(&answer), Some(arguments), None);
        }
        answer
    }

    /// Returns `false` if the call was refused no differently from its valid `control`.
    fn bad_call(
        &mut self,
        plan: &Plan,
        case: &Case,
        control: &Answer,
        report: &mut ToolReport,
    ) -> bool {
        let headers = case.wrong_headers.clone().unwrap_or_else(|| plan.headers(&case.arguments));
        let reached_tool = matches!(control, Answer::Accepted(_) | Answer::ToolError(_));
        let may_be_protocol_error =
            case.wrong_headers.is_some() || self.client.version() < TOOL_ERRORS_SINCE;
        let fault = match self.send(plan, &case.arguments, &headers, report) {
            Answer::Accepted(_) => Some((Kind::NotEnforced, "the call succeeded".to_owned())),
            Answer::Failure(kind, detail) => Some((kind, detail)),
            Answer::Unclear(reason) => {
                report.doubt(reason, None, Some(&case.target));
                return true;
            }
            Answer::ToolError(_) if !matches!(control, Answer::Accepted(_)) => return false,
            _ if !reached_tool => return false,
            Answer::ProtocolError(detail) if !may_be_protocol_error => {
                Some((Kind::ProtocolError, detail))
            }
            _ => None,
        };
        report.enforced += usize::from(matches!(fault, None | Some((Kind::ProtocolError, _))));
        report.findings.extend(fault.map(|(kind, detail)| Finding {
            kind,
            target: Some(case.target.clone()),
            detail,
            arguments: case.arguments.clone(),
            headers: case.wrong_headers.as_deref().map(header_lines),
        }));
        true
    }

    fn send(
        &mut self,
        plan: &Plan,
        arguments: &Value,
        headers: &[Header],
        report: &mut ToolReport,
    ) -> Answer {
        if let Some(reason) = &self.lost {
            return Answer::Unclear(reason.clone());
        }
        report.calls += 1;
        let error = match self.client.call(plan.tool.name(), arguments, headers) {
            Ok(result) if needs_input(&result) => {
                return Answer::Unclear("the tool asks for more input".to_owned());
            }
            Ok(result) if result["isError"] == true => {
                return Answer::ToolError(clip(
                    result["content"][0]["text"].as_str().unwrap_or("an error"),
                    200,
                ));
            }
            Ok(result) => return Answer::Accepted(result),
            Err(error) => error,
        };
        let detail = format!("{error:#}");
        match error.downcast_ref::<Refusal>() {
            Some(it) if it.is_circumstantial() || it.code() == Some(MISSING_CAPABILITY) => {
                return Answer::Unclear(detail);
            }
            Some(it)
                if it.code() == Some(HEADER_MISMATCH) || matches!(it.status, Some(413 | 431)) =>
            {
                return Answer::TurnedAway(detail);
            }
            Some(it) if it.code().is_some() || it.status.is_none_or(|status| status < 500) => {
                return Answer::ProtocolError(detail);
            }
            _ => {}
        }
        self.lost = self
            .client
            .recover()
            .err()
            .map(|error| format!("the server no longer answers: {error:#}"));
        Answer::Failure(if error.is::<TimedOut>() { Kind::Timeout } else { Kind::Crash }, detail)
    }
}

pub fn header_lines(headers: &[Header]) -> Vec<String> {
    headers.iter().map(|(name, value)| format!("{name}: {value}")).collect()
}

fn failure_of(control: &Answer) -> String {
    match control {
        Answer::Accepted(_) => String::new(),
        Answer::Unclear(reason) => reason.clone(),
        Answer::ToolError(detail)
        | Answer::ProtocolError(detail)
        | Answer::TurnedAway(detail)
        | Answer::Failure(_, detail) => {
            format!("a valid call failed too: {}", detail.lines().next().unwrap_or_default())
        }
    }
}

/// Rewrites the last line of a terminal.
fn show_progress(line: &str) {
    if io::stderr().is_terminal() {
        _ = write!(io::stderr(), "\r\x1b[K{}", clip(&visible(line), 78));
    }
}
