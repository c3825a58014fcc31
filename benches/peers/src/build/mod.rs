//! What a server's tools cost to build.

mod project;
mod source;

use std::num::NonZeroUsize;

use crate::table::{Goal, print_table, ratio, row};
use crate::{Outcome, schema_size};
use project::{BUILD_FOR_VALUE, Project, STEPS};
use source::Stack;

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
    let names_no_part = !PARTS.iter().any(|part| words.contains(part));
    for part in PARTS.into_iter().filter(|part| names_no_part || words.contains(part)) {
        match part {
            "schema" => schema_size::print(),
            "clean" => Comparison {
                heading: "CPU seconds from clean",
                columns: &STEPS,
                rival: Stack::Jsonschema,
                goal: Goal::AtMost(0.5),
                measure: &|project, step| project.seconds_from_clean(step, rounds(1)),
            }
            .print(words)?,
            "crate" => Comparison {
                heading: "CPU seconds for the crate alone",
                columns: &["check", "build", BUILD_FOR_VALUE],
                rival: Stack::Schemars,
                goal: Goal::AtMost(0.5),
                measure: &|project, step| project.seconds_alone(step, rounds(3)),
            }
            .print(words)?,
            "scaling" => print_scaling(rounds(1))?,
            _ => Comparison {
                heading: "MB of stripped release binary",
                columns: &["build", BUILD_FOR_VALUE],
                rival: Stack::Schemars,
                goal: Goal::AtMost(1.0),
                measure: &|project, step| Ok(project.stripped_bytes(step)? as f64 / 1e6),
            }
            .print(words)?,
        }
    }
    Ok(())
}

struct Comparison<'a> {
    heading: &'a str,
    columns: &'a [&'a str],
    /// The peer that the goal names.
    rival: Stack,
    goal: Goal,
    measure: &'a dyn Fn(&Project, &str) -> Outcome<f64>,
}

impl Comparison<'_> {
    fn print(&self, options: &[&str]) -> Outcome {
        let is_wanted = |stack: &Stack| {
            *stack == Stack::Ours
                || options.contains(&"--all")
                || (*stack == self.rival && !options.contains(&"--ours"))
        };
        let mut rows = vec![row([&"Libraries"])];
        rows[0].extend(self.columns.iter().map(|column| column.to_string()));
        let (mut ours, mut rivals) = (Vec::new(), Vec::new());
        for stack in Stack::ALL.into_iter().filter(is_wanted) {
            let project = Project::generate(stack, TOOLS)?;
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
        print_table(&format!("{}, {TOOLS} tools", self.heading), &rows);
        for ((column, ours), rival) in self.columns.iter().zip(ours).zip(rivals) {
            self.goal.print(&format!("Ours over {}, {column}", self.rival.name()), ours / rival);
        }
        Ok(())
    }
}

fn print_scaling(rounds: usize) -> Outcome {
    let mut rows = vec![row([&"Step", &format!("{TOOLS} tools"), &format!("{MANY_TOOLS} tools")])];
    let mut growth = Vec::new();
    for step in STEPS {
        // Warming up on the small crate saves building the large one twice.
        let few = Project::generate(Stack::Ours, TOOLS)?.seconds_alone(step, rounds)?;
        let many = Project::generate(Stack::Ours, MANY_TOOLS)?.seconds_once_warm(step, rounds)?;
        rows.push(row([&step, &ratio(few), &ratio(many)]));
        growth.push((step, (many / MANY_TOOLS as f64) / (few / TOOLS as f64)));
    }
    print_table("CPU seconds for our crate alone, by its size", &rows);
    // Linear growth gives 1 or less; the rest is room for noise.
    Goal::AtMost(1.1).print_worst("Time per tool, large crate over small", &growth);
    Ok(())
}
