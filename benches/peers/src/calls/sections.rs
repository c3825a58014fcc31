//! The tables of `calls`, and the goals that each is held to.

use super::race::Role;
use super::timing::Standing;
use crate::stats::geometric_mean;
use crate::table::Goal::{self, AtLeast, AtMost};
use crate::table::{print_table, ratio, row};

pub struct Section {
    pub name: &'static str,
    heading: &'static str,
    targets: &'static [Target],
}

enum Target {
    /// Our time over plain serde's, as a geometric mean.
    MeanTime(Goal),
    /// Our time over plain serde's, on every workload.
    WorstTime(Goal),
    /// The fastest jsonschema route's time over ours, on every workload.
    Speedup(Goal),
    /// The same, on these workloads.
    SpeedupOn(&'static [&'static str], Goal),
    /// The speedup that the floor has.
    FloorSpeedup(Goal),
}

pub const SECTIONS: [&Section; 7] =
    [&TEXT, &VALUE, &FLOOR, &OWNED, &FAULTS_TEXT, &FAULTS_VALUE, &RESULT];

pub const TEXT: Section = Section {
    name: "text",
    heading: "From text",
    targets: &[
        Target::SpeedupOn(&["S", "M", "L"], AtLeast(2.5)),
        Target::MeanTime(AtMost(0.9)),
        Target::WorstTime(AtMost(1.15)),
    ],
};

pub const VALUE: Section = Section {
    name: "value",
    heading: "From `&Value`",
    targets: &[Target::SpeedupOn(&["S", "M", "L"], AtLeast(2.0))],
};

pub const FLOOR: Section = Section {
    name: "floor",
    heading: "From `&Value`; the floor is a decoder written by hand, with no checks and no errors",
    targets: &[Target::FloorSpeedup(AtLeast(2.0))],
};

pub const OWNED: Section = Section {
    name: "owned",
    heading: "From an owned `Map`, freeing it",
    targets: &[Target::MeanTime(AtMost(1.0)), Target::WorstTime(AtMost(1.0))],
};

pub const FAULTS_TEXT: Section = Section {
    name: "faults-text",
    heading: "Reporting three faults, from text",
    targets: &[Target::Speedup(AtLeast(1.0))],
};

pub const FAULTS_VALUE: Section = Section {
    name: "faults-value",
    heading: "Reporting three faults, from `&Value`",
    targets: &[Target::Speedup(AtLeast(1.0))],
};

pub const RESULT: Section = Section {
    name: "result",
    heading: "A result; the floor is to clone a finished one",
    targets: &[Target::Speedup(AtLeast(2.0)), Target::FloorSpeedup(AtLeast(2.0))],
};

impl Section {
    pub fn print(&self, standings: &[Standing]) {
        print_table(self.heading, &rows(standings));
        self.targets.iter().for_each(|target| target.print(standings));
    }
}

impl Target {
    fn print(&self, standings: &[Standing]) {
        const TIME: &str = "Our time over plain serde's";
        const SPEEDUP: &str = "Speedup over the fastest jsonschema route";
        let ratios = |role, to| -> Vec<(&str, f64)> {
            standings
                .iter()
                .filter_map(|each| Some((each.workload, each.ratio(role, to)?)))
                .collect()
        };
        match *self {
            Self::MeanTime(goal) => goal.print_mean(TIME, &ratios(Role::Ours, Role::Unchecked)),
            Self::WorstTime(goal) => goal.print_worst(TIME, &ratios(Role::Ours, Role::Unchecked)),
            Self::Speedup(goal) => goal.print_worst(SPEEDUP, &ratios(Role::Jsonschema, Role::Ours)),
            Self::SpeedupOn(workloads, goal) => {
                let mut speedups = ratios(Role::Jsonschema, Role::Ours);
                speedups.retain(|(workload, _)| workloads.contains(workload));
                goal.print_worst(&format!("{SPEEDUP} on {}", workloads.join(", ")), &speedups);
            }
            Self::FloorSpeedup(goal) => {
                goal.print_worst("The floor's own speedup", &ratios(Role::Jsonschema, Role::Floor));
            }
        }
    }
}

/// The first contender's time, then the others as multiples of it, then our speedup.
fn rows(standings: &[Standing]) -> Vec<Vec<String>> {
    let figures: Vec<Vec<f64>> = standings.iter().map(figures).collect();
    let mut header = row([&"Workload", &"Bytes"]);
    header.extend(standings[0].entries.iter().map(|entry| entry.name.to_owned()));
    header.extend(standings[0].fastest(Role::Jsonschema).map(|_| "our speedup".to_owned()));

    let mut rows = vec![header];
    for (standing, figures) in standings.iter().zip(&figures) {
        let mut cells = row([
            &standing.workload,
            &standing.bytes,
            &duration(standing.entries[0].nanoseconds()),
        ]);
        cells.extend(figures.iter().copied().map(ratio));
        rows.push(cells);
    }
    let mut means = row([&"Geometric mean", &"", &""]);
    means.extend((0..figures[0].len()).map(|column| {
        ratio(geometric_mean(&figures.iter().map(|row| row[column]).collect::<Vec<_>>()))
    }));
    rows.push(means);
    rows
}

fn figures(standing: &Standing) -> Vec<f64> {
    let others = standing.entries[1..].iter().map(|entry| entry.relative_to(&standing.entries[0]));
    others.chain(standing.ratio(Role::Jsonschema, Role::Ours)).collect()
}

fn duration(nanoseconds: f64) -> String {
    if nanoseconds < 1e4 {
        format!("{nanoseconds:.0} ns")
    } else {
        format!("{:.0} µs", nanoseconds / 1e3)
    }
}
