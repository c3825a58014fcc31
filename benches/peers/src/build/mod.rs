//! What a server's tools cost to build.

mod project;
mod source;

use std::num::NonZeroUsize;

use harness::stats::median;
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
                rounds: rounds(1),
                measure: &Project::seconds_from_clean,
            }
            .print(words, &uniform)?,
            "crate" => Comparison {
                heading: "CPU seconds for the crate alone",
                columns: &["check", "build", BUILD_FOR_VALUE],
                rival: Stack::Schemars,
                rounds: rounds(3),
                measure: &Project::seconds_alone,
            }
            .print(words, &uniform)?,
            "scaling" => print_scaling(rounds(1))?,
            _ => Comparison {
                heading: "MB of stripped release binary",
                columns: &["build", BUILD_FOR_VALUE],
                rival: Stack::Schemars,
                rounds: 1,
                measure: &|project, step| Ok(project.stripped_bytes(step)? as f64 / 1e6),
            }
            .print(words, &uniform)?,
        }
    }
    Ok(())
}

/// Compares a server that reads owned `Value`s with the same under serde and schemars.
pub fn compare(server: &dyn Fn(Stack) -> Outcome<Server>, rounds: Option<NonZeroUsize>) -> Outcome {
    Comparison {
        heading: "CPU seconds for the crate alone",
        columns: &["check -Fvalue", BUILD_FOR_VALUE, "build -Fvalue --release"],
        rival: Stack::Schemars,
        rounds: rounds.map_or(3, NonZeroUsize::get),
        measure: &Project::seconds_alone,
    }
    .print(&[], server)
}

struct Comparison<'a> {
    heading: &'a str,
    columns: &'a [&'a str],
    /// The peer that ours is divided by.
    rival: Stack,
    rounds: usize,
    measure: &'a dyn Fn(&Project, &str) -> Outcome<f64>,
}

impl Comparison<'_> {
    fn print(&self, options: &[&str], server: &dyn Fn(Stack) -> Outcome<Server>) -> Outcome {
        let is_wanted = |stack: &Stack| {
            *stack == Stack::Ours
                || options.contains(&"--all")
                || (*stack == self.rival && !options.contains(&"--ours"))
        };
        let stacks: Vec<_> = Stack::ALL.into_iter().filter(is_wanted).collect();
        let generate = |stack: &Stack| Project::generate(server(*stack)?);
        let projects = stacks.iter().map(generate).collect::<Outcome<Vec<_>>>()?;
        let place_of = |wanted: Stack| stacks.iter().position(|stack| *stack == wanted);
        let compared = place_of(Stack::Ours).zip(place_of(self.rival));

        let mut rows = vec![row([&"Libraries"])];
        rows.extend(stacks.iter().map(|stack| row([&stack.name()])));
        rows.extend(compared.map(|_| vec![format!("Ours over {}", self.rival.name())]));
        for column in self.columns {
            // The projects take turns, so that a slow spell of the machine cancels out.
            let round = |_| projects.iter().map(|it| (self.measure)(it, column)).collect();
            let rounds: Vec<Vec<f64>> = (0..self.rounds).map(round).collect::<Outcome<_>>()?;
            let own = (0..projects.len()).map(|at| median(rounds.iter().map(|round| round[at])));
            let relative = compared
                .map(|(ours, rival)| median(rounds.iter().map(|round| round[ours] / round[rival])));
            let cells = [column.to_string()].into_iter().chain(own.chain(relative).map(ratio));
            rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
        }
        print_table(&format!("{}, {} tools", self.heading, projects[0].tools()), &rows);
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
        let seconds = |tools, measure: fn(&Project, &str) -> Outcome<f64>| {
            let project = Project::generate(Stack::Ours.uniform_server(tools))?;
            (0..rounds).map(|_| measure(&project, step)).collect::<Outcome<Vec<_>>>().map(median)
        };
        // Warming up on the small crate saves building the large one twice.
        let few = seconds(TOOLS, Project::seconds_alone)?;
        let many = seconds(MANY_TOOLS, Project::seconds_once_warm)?;
        let growth = (many / MANY_TOOLS as f64) / (few / TOOLS as f64);
        rows.push(row([&step, &ratio(few), &ratio(many), &ratio(growth)]));
    }
    print_table("CPU seconds for our crate alone, by its size", &rows);
    Ok(())
}
