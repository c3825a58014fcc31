//! Allocations from a `Value`, and peak bytes from text.

mod allocator;

use harness::table::{print_table, ratio, row};

use crate::Outcome;
use crate::filter::Filter;
use crate::workloads::{self, Call, Visitor, Workload};
use allocator::Usage;
pub use allocator::usage_of;

struct Measured {
    workload: &'static str,
    ours_from_value: Usage,
    serde_from_value: Usage,
    ours_from_text: Usage,
    serde_from_text: Usage,
}

struct Meter<'a> {
    filter: &'a Filter,
    measured: Vec<Measured>,
}

impl Visitor for Meter<'_> {
    fn visit<T: Call>(&mut self, workload: Workload<T>) {
        if !self.filter.wants_workload(workload.name) {
            return;
        }
        let (text, value) = (&workload.text, &workload.value());
        let measure = |decode: &dyn Fn() -> Option<T>| {
            assert!(decode().as_ref() == Some(&workload.expected), "{} is misread", workload.name);
            usage_of(decode)
        };
        self.measured.push(Measured {
            workload: workload.name,
            ours_from_value: measure(&|| T::from_value(value).ok()),
            serde_from_value: measure(&|| T::deserialize(value).ok()),
            ours_from_text: measure(&|| T::from_json(text).ok()),
            serde_from_text: measure(&|| serde_json::from_str(text).ok()),
        });
    }
}

pub fn run(filter: &Filter) -> Outcome {
    let mut meter = Meter { filter, measured: Vec::new() };
    workloads::visit_all(&mut meter);
    if meter.measured.is_empty() {
        return Err("nothing matches the filter".into());
    }
    print_allocations(&meter.measured);
    print_peaks(&meter.measured);
    Ok(())
}

fn print_allocations(measured: &[Measured]) {
    let mut rows = vec![row([
        &"Workload",
        &"serde",
        &"regrown",
        &"temporary",
        &"ours",
        &"regrown",
        &"temporary",
    ])];
    for each in measured {
        let mut cells = row([&each.workload]);
        for usage in [each.serde_from_value, each.ours_from_value] {
            cells.extend(row([&usage.allocations, &usage.reallocations, &usage.temporaries]));
        }
        rows.push(cells);
    }
    print_table("Allocations from `&Value`", &rows);
}

fn print_peaks(measured: &[Measured]) {
    let mut rows = vec![row([&"Workload", &"serde", &"ours", &"ratio"])];
    for each in measured {
        let (serde, ours) = (each.serde_from_text.peak_bytes, each.ours_from_text.peak_bytes);
        let relative = ours as f64 / serde as f64;
        rows.push(row([&each.workload, &serde, &ours, &ratio(relative)]));
    }
    print_table("Peak heap bytes from text", &rows);
}
