//! One call, held against the other entry points, the model, jsonschema and serde.

use std::collections::{BTreeMap, HashSet};

use jsonschema::Validator;
use mcp_tool::{Problem, ProblemKind};
use serde_json::Value;

use crate::reader::{Reader, Reading};
use crate::tool::{Arguments, Outcome, Tool};
use crate::types::model::{Family, Mode};

/// How often each thing has happened.
pub type Tally = BTreeMap<&'static str, usize>;

pub struct Failure {
    pub claim: &'static str,
    pub evidence: String,
}

macro_rules! ensure {
    ($holds:expr, $claim:literal, $($evidence:tt)+) => {
        if !$holds {
            return Err(Failure { claim: $claim, evidence: format!($($evidence)+) });
        }
    };
}

pub struct Judge<'a> {
    family: &'a Family,
    tool: &'a Tool,
    input: Validator,
    output: Validator,
    tally: &'a mut Tally,
}

pub fn validator(schema: &str) -> Validator {
    let schema = serde_json::from_str(schema).unwrap();
    jsonschema::draft202012::meta::validate(&schema).unwrap();
    jsonschema::draft202012::options().should_validate_formats(true).build(&schema).unwrap()
}

/// None of a list that is cut short, since which ones make it depends on the order of the keys.
fn problems(outcome: &Outcome) -> &[Problem] {
    match outcome {
        Err(error) if !error.to_string().ends_with("than these.") => error.problems(),
        _ => &[],
    }
}

pub fn shown(outcome: &Outcome) -> String {
    match outcome {
        Ok(arguments) => format!("{arguments:?}"),
        Err(_) => format!("{:?}", problems(outcome)),
    }
}

/// Tells a different finding from a different wording or order, so that one cannot hide the other.
fn kinds(outcome: &Outcome) -> HashSet<ProblemKind> {
    problems(outcome).iter().map(Problem::kind).collect()
}

impl<'a> Judge<'a> {
    pub fn new(family: &'a Family, tool: &'a Tool, tally: &'a mut Tally) -> Self {
        let (input, output) =
            (validator(tool.input_schema), validator(tool.output_schema.unwrap()));
        Self { family, tool, input, output, tally }
    }

    fn count(&mut self, event: &'static str) {
        *self.tally.entry(event).or_default() += 1;
    }

    pub fn check(&mut self, text: &str) -> Result<(), Failure> {
        let call: Value = serde_json::from_str(text).unwrap();
        self.count("calls");
        // The outside judges come first, since the library is then held to the model.
        self.against_schema(&call)?;
        let expected = Reader::new(self.family, self.family.mode).call(&call).ok();
        if let Some(reading) = &expected {
            let plain = &reading.for_schema;
            ensure!(self.input.is_valid(plain), "the schema allows what is accepted", "{plain}");
            self.against_serde(reading)?;
        }
        let outcomes = (self.tool.call)(text, &call);
        let (first, ours) = &outcomes[0];
        for (other, outcome) in &outcomes[1..] {
            let (a, b) = (shown(ours), shown(outcome));
            let evidence = format!("{first}: {a}\n{other}: {b}");
            ensure!(
                a == b || ours.is_err() && outcome.is_err(),
                "the entry points agree",
                "{evidence}"
            );
            ensure!(
                kinds(ours) == kinds(outcome),
                "they find the same kinds of problem",
                "{evidence}"
            );
            ensure!(a == b, "they list the same problems", "{evidence}");
        }
        let (got, wanted) = (shown(ours), expected.map(|it| format!("{:?}", it.datum)));
        let Some(wanted) = wanted else {
            ensure!(ours.is_err(), "a bad call is refused", "got {got}");
            self.count("refused");
            return Ok(());
        };
        ensure!(ours.is_ok(), "a good call is accepted", "got {got}\nnot {wanted}");
        ensure!(got == wanted, "the value is right", "got {got}\nnot {wanted}");
        self.count("accepted");
        if !self.input.is_valid(&call) {
            self.count("accepted, with something forgiven");
        }
        self.as_result(ours.as_deref().unwrap())
    }

    /// With nothing forgiven, the schema's verdict stands, but for the differences in the docs.
    fn against_schema(&mut self, call: &Value) -> Result<(), Failure> {
        let is_valid = self.input.is_valid(call);
        match Reader::new(self.family, Mode::Exact).call(call) {
            _ if call.is_null() => {}
            Ok(_) => ensure!(is_valid, "the schema accepts a good call", "it does not"),
            Err(refusal) if is_valid => {
                ensure!(!refusal.by_schema, "the schema refuses a bad call", "it does not");
                self.count("refused for what no schema says");
            }
            Err(_) => self.count("refused by the schema too"),
        }
        Ok(())
    }

    fn against_serde(&mut self, reading: &Reading) -> Result<(), Failure> {
        let (sent, wanted) = (&reading.for_serde, format!("{:?}", reading.datum));
        match ((self.tool.serde)(sent), reading.unlike_serde) {
            (Ok(theirs), _) if theirs == wanted => self.count("read alike by serde"),
            (_, Some(reason)) => self.count(reason),
            (theirs, None) => {
                let evidence = format!("serde reads {sent}\nas {theirs:?}\nnot {wanted}");
                return Err(Failure { claim: "serde reads the same value", evidence });
            }
        }
        Ok(())
    }

    /// What serde writes fits the output schema, unless distinct items have come out alike.
    fn as_result(&mut self, arguments: &dyn Arguments) -> Result<(), Failure> {
        let written: Value = serde_json::from_str(&arguments.written().unwrap()).unwrap();
        let is_valid = self.output.is_valid(&written);
        match arguments.result() {
            Ok(result) => {
                let text = result["content"][0]["text"].as_str().unwrap_or_default();
                let is_same = result["structuredContent"] == written
                    && serde_json::from_str(text).is_ok_and(|it: Value| it == written);
                ensure!(is_same, "a result holds what serde writes", "{result}\nnot {written}");
                ensure!(is_valid, "a result fits the output schema", "{written}");
                self.count("returned as a result");
            }
            Err(error) => {
                let repeats = error.problems().iter().all(|it| it.kind() == ProblemKind::NotUnique);
                ensure!(
                    !is_valid && repeats,
                    "serde's output is a result",
                    "{error}\nfor {written}"
                );
                self.count("written with a repeated item");
            }
        }
        Ok(())
    }
}
