//! What a server's tools cost to build.

mod project;
mod source;

use std::num::NonZeroUsize;

use harness::table::{print_table, ratio, row};

use crate::{Outcome, schema_size};
use project::{BUILD_FOR_VALUE, Project, STEPS};
pub use source::{Server, Stack};

const TOOLS: usize = 100;
const MANY_TOOLS: usize = 1000;
/// `clean` comes before the parts that can reuse what it builds.
const PARTS: [&str; 5] = ["schema", "clean", "crate", "scaling", "size"];
const OPTIONS: [&str; 2] = ["--ours", "--all"];

pub fn run(words: &[&str], rounds: Option<NonZeroUsize>) -> Outcome {
    if let Some(word) = words.iter().find(|word| !PARTS.contains(word) && !OPTIONS.contains(word)) {
        return Err(format!("{word} is not one of {PARTS:?} or {OPTIONS:?}").into());
    }
    let rounds = |default| rounds.map_or(default, NonZeroUsize::get);
    let uniform = |stack: Stack| Ok(stack.uniform_server(TOOLS));
    let names_no_part = !PARTS.iter().any(|part| words.contains(part));
    for part in PARTS.into_iter().filter(|part| names_no_part || words.contains(part)) {
        match part {
            "schema" => schema_size::print(),
            "clean" => Comparison {
                heading: "CPU seconds from clean",
                columns: &STEPS,
                rival: Stack::Jsonschema,
                measure: &|project, step| project.seconds_from_clean(step, rounds(1)),
            }
            .print(words, &uniform)?,
            "crate" => Comparison {
                heading: "CPU seconds for the crate alone",
                columns: &["check", "build", BUILD_FOR_VALUE],
                rival: Stack::Schemars,
                measure: &|project, step| project.seconds_alone(step, rounds(3)),
            }
            .print(words, &uniform)?,
            "scaling" => print_scaling(rounds(1))?,
            _ => Comparison {
                heading: "MB of stripped release binary",
                columns: &["build", BUILD_FOR_VALUE],
                rival: Stack::Schemars,
                measure: &|project, step| Ok(project.stripped_bytes(step)? as f64 / 1e6),
            }
            .print(words, &uniform)?,
        }
    }
    Ok(())
}

/// Compares a server that reads owned `Value`s with the same under serde and schemars.
pub fn compare(server: &dyn Fn(Stack) -> Outcome<Server>, rounds: Option<NonZeroUsize>) -> Outcome {
    let rounds = rounds.map_or(3, NonZeroUsize::get);
    Comparison {
        heading: "CPU seconds for the crate alone",
        columns: &["check -Fvalue", BUILD_FOR_VALUE, "build -Fvalue --release"],
        rival: Stack::Schemars,
        measure: &|project, step| project.seconds_alone(step, rounds),
    }
    .print(&[], server)
}

struct Comparison<'a> {
    heading: &'a str,
    columns: &'a [&'a str],
    /// The peer that ours is divided by.
    rival: Stack,
    measure: &'a dyn Fn(&Project, &str) -> Outcome<f64>,
}

impl Comparison<'_> {
    fn print(&self, options: &[&str], server: &dyn Fn(Stack) -> Outcome<Server>) -> Outcome {
        let is_wanted = |stack: &Stack| {
            *stack == Stack::Ours
                || options.contains(&"--all")
                || (*stack == self.rival && !options.contains(&"--ours"))
        };
        let mut rows = vec![row([&"Libraries"])];
        rows[0].extend(self.columns.iter().map(|column| column.to_string()));
        let (mut ours, mut rivals) = (Vec::new(), Vec::new());
        let mut tools = 0;
        for stack in Stack::ALL.into_iter().filter(is_wanted) {
            let server = server(stack)?;
            tools = server.tools;
            let project = Project::generate(server)?;
            let figures = self
                .columns
                .iter()
                .map(|column| (self.measure)(&project, column))
                .collect::<Outcome<Vec<_>>>()?;
            rows.push(
                [stack.name().to_owned()]
                    .into_iter()
                    .chain(figures.iter().copied().map(ratio))
                    .collect(),
            );
            if stack == Stack::Ours {
                ours = figures;
            } else if stack == self.rival {
                rivals = figures;
            }
        }
        if !rivals.is_empty() {
            let ratios = ours.iter().zip(rivals).map(|(ours, rival)| ratio(ours / rival));
            rows.push(
                [format!("Ours over {}", self.rival.name())].into_iter().chain(ratios).collect(),
            );
        }
        print_table(&format!("{}, {tools} tools", self.heading), &rows);
        Ok(())
    }
}

fn print_scaling(rounds: usize) -> Outcome {
    let mut rows = vec![row([
        &"Step",
        &format!("{TOOLS} tools"),
        &format!("{MANY_TOOLS} tools"),
        &"Growth per tool",
    ])];
    for step in STEPS {
        // Warming up on the small crate saves building the large one twice.
        let few =
            Project::generate(Stack::Ours.uniform_server(TOOLS))?.seconds_alone(step, rounds)?;
        let many = Project::generate(Stack::Ours.uniform_server(MANY_TOOLS))?
            .seconds_once_warm(step, rounds)?;
        let growth = (many / MANY_TOOLS as f64) / (few / TOOLS as f64);
        rows.push(row([&step, &ratio(few), &ratio(many), &ratio(growth)]));
    }
    print_table("CPU seconds for our crate alone, by its size", &rows);
    Ok(())
}
