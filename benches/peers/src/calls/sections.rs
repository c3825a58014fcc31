//! The tables of `calls`.

use harness::contender::Role;
use harness::stats::geometric_mean;
use harness::table::{duration, print_table, ratio, row};
use harness::timing::Standing;

pub struct Section {
    pub name: &'static str,
    heading: &'static str,
}

pub const SECTIONS: [&Section; 6] = [&TEXT, &VALUE, &OWNED, &FAULTS_TEXT, &FAULTS_VALUE, &RESULT];

pub const TEXT: Section = Section { name: "text", heading: "From text" };
pub const VALUE: Section = Section { name: "value", heading: "From `&Value`" };
pub const OWNED: Section = Section { name: "owned", heading: "From an owned `Map`, freeing it" };
pub const FAULTS_TEXT: Section =
    Section { name: "faults-text", heading: "Reporting three faults, from text" };
pub const FAULTS_VALUE: Section =
    Section { name: "faults-value", heading: "Reporting three faults, from `&Value`" };
pub const RESULT: Section =
    Section { name: "result", heading: "A result; the floor is to clone a finished one" };

impl Section {
    pub fn print(&self, standings: &[Standing]) {
        print_table(self.heading, &rows(standings));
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
