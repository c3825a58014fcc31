//! Time per call.

mod chart;
mod decode;
mod faults;
mod result;
mod sections;

use std::num::NonZeroUsize;

use harness::timing::{self, Race};

use crate::Outcome;
use crate::filter::Filter;
use crate::workloads::{self, Call, Visitor, Workload};
pub use sections::SECTIONS;
use sections::Section;

const DEFAULT_ROUNDS: usize = 61;

pub fn run(filter: &Filter, rounds: Option<NonZeroUsize>, chart_file: Option<&str>) -> Outcome {
    if chart_file.is_some() && !filter.wants_section(sections::TEXT.name) {
        return Err("the chart needs the `text` section".into());
    }
    let races = verified_races(filter)?;
    let rounds = rounds.map_or(DEFAULT_ROUNDS, NonZeroUsize::get);
    println!("Thread CPU time, medians of {rounds} interleaved rounds. Lower ratios are faster.");
    for section in SECTIONS {
        let entered = races.iter().filter(|(of, _)| of.name == section.name);
        let standings: Vec<_> = entered.map(|(_, race)| timing::measure(race, rounds)).collect();
        if standings.is_empty() {
            continue;
        }
        section.print(&standings);
        if let Some(file) = chart_file.filter(|_| section.name == sections::TEXT.name) {
            std::fs::write(file, chart::svg(&standings))?;
        }
    }
    Ok(())
}

pub fn repeat(filter: &Filter, name: &str, calls: usize) -> Outcome {
    let races = verified_races(filter)?;
    // `M` also selects `M-reordered`, which is listed after it.
    let (section, race) = &races[0];
    let contender = race.contender(name)?;
    let nanoseconds = timing::nanoseconds_per_call(contender, calls);
    println!("{} {} {name}: {nanoseconds:.0} ns per call", section.name, race.workload);
    Ok(())
}

fn verified_races(filter: &Filter) -> Outcome<Vec<(&'static Section, Race)>> {
    timing::settle_allocator();
    let mut entries = Entries { filter, races: Vec::new() };
    workloads::visit_all(&mut entries);
    for (name, deployments) in [("page-small", 1), ("page-large", 1000)] {
        if filter.wants_workload(name) {
            entries.races.push((&sections::RESULT, result::race(name, deployments)));
        }
    }
    entries.races.retain(|(section, _)| filter.wants_section(section.name));
    if entries.races.is_empty() {
        return Err("nothing matches the filter".into());
    }
    Ok(entries.races)
}

struct Entries<'a> {
    filter: &'a Filter,
    races: Vec<(&'static Section, Race)>,
}

impl Visitor for Entries<'_> {
    fn visit<T: Call>(&mut self, workload: Workload<T>) {
        if self.filter.wants_workload(workload.name) {
            self.races.extend(decode::races(&workload));
            if workload.faults.len() == 3 {
                self.races.extend(faults::races(&workload));
            }
        }
    }
}
