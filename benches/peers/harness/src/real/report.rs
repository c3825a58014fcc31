//! The figures of a race on real tools.

use super::tool::{CALLS, Input, Tool};
use crate::contender::Role;
use crate::stats::{geometric_mean, median};
use crate::table::{duration, print_table, ratio, row};
use crate::timing::Standing;

const WORST_TOOLS: usize = 5;

/// Which tools get a row of their own.
#[derive(Clone, Copy)]
pub enum Listing {
    Worst,
    Every,
}

/// A label, then the roles whose fastest times are divided.
const RATIOS: [(&str, Role, Role); 3] = [
    ("Our time over serde's", Role::Ours, Role::Unchecked),
    ("Our speed over the fastest jsonschema route's", Role::Jsonschema, Role::Ours),
    ("Time with both derives over ours alone", Role::Both, Role::Ours),
];

pub fn print_introduction(tools: &[&Tool], rounds: usize) {
    let bytes = median(tools.iter().flat_map(|tool| tool.calls).map(|call| call.len() as f64));
    println!(
        "{} tools with {CALLS} calls each. The median call has {bytes:.0} bytes.",
        tools.len()
    );
    println!("Thread CPU time, medians of {rounds} interleaved rounds.");
}

pub fn print_calls(tool: &Tool) {
    println!("- {}", tool.name);
    tool.calls.iter().for_each(|call| println!("  - `{call}`"));
}

/// `standings` holds the result for each of `tools`.
pub fn print(input: Input, tools: &[&Tool], standings: &[Standing], listing: Listing) {
    let heading = match input {
        Input::Text => "From text",
        Input::Owned => "From an owned `Value`, freeing it",
    };
    print_table(heading, &summary(standings));

    let mut results: Vec<(&Tool, &Standing)> = tools.iter().copied().zip(standings).collect();
    let mut rows = vec![header("Server", standings)];
    for server in results.chunk_by(|a, b| a.0.server() == b.0.server()) {
        let standings: Vec<_> = server.iter().map(|(_, standing)| *standing).collect();
        rows.push(means(&format!("{} ({})", server[0].0.server(), server.len()), &standings));
    }
    rows.push(means("All", &standings.iter().collect::<Vec<_>>()));
    print_table("Geometric means, as multiples of serde's time", &rows);

    let slowness = |standing: &Standing| standing.ratio(Role::Ours, Role::Unchecked);
    results.sort_by(|a, b| slowness(b.1).partial_cmp(&slowness(a.1)).expect("times are numbers"));
    if matches!(listing, Listing::Worst) {
        results.truncate(WORST_TOOLS);
    }
    let mut rows = vec![header("Tool", standings)];
    rows.extend(results.iter().map(|(tool, standing)| means(tool.name, &[standing])));
    print_table("Our worst tools first", &rows);
    results.iter().take(WORST_TOOLS).for_each(|(tool, _)| print_calls(tool));
}

fn summary(standings: &[Standing]) -> Vec<Vec<String>> {
    let mut rows = vec![row([&"", &"Geometric mean", &"Least", &"Median", &"Most"])];
    for (label, role, to) in RATIOS {
        let mut ratios: Vec<f64> = standings.iter().filter_map(|it| it.ratio(role, to)).collect();
        ratios.sort_by(f64::total_cmp);
        if let (Some(&least), Some(&most)) = (ratios.first(), ratios.last()) {
            let figures = [geometric_mean(&ratios), least, median(ratios), most];
            rows.push([label.to_owned()].into_iter().chain(figures.map(ratio)).collect());
        }
    }
    rows
}

fn header(label: &str, standings: &[Standing]) -> Vec<String> {
    let names = standings[0].entries.iter().map(|entry| entry.name);
    [label, "Bytes"].into_iter().chain(names).map(str::to_owned).collect()
}

/// The first contender's time for one call, then the others as multiples of it.
fn means(label: &str, standings: &[&Standing]) -> Vec<String> {
    let mean = |figure: &dyn Fn(&Standing) -> f64| {
        geometric_mean(&standings.iter().map(|standing| figure(standing)).collect::<Vec<_>>())
    };
    let bytes = mean(&|it| it.bytes as f64).round();
    let time = duration(mean(&|it| it.entries[0].nanoseconds()) / CALLS as f64);
    let mut cells = row([&label, &bytes, &time]);
    cells.extend(
        (1..standings[0].entries.len())
            .map(|at| ratio(mean(&|it| it.entries[at].relative_to(&it.entries[0])))),
    );
    cells
}
