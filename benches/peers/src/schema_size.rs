//! The size of the workloads' schemas beside schemars', minified and without descriptions.

use harness::stats::geometric_mean;
use harness::table::{print_table, ratio, row};
use harness::validator;
use jsonschema::json::SerdeJson;
use serde_json::Value;

use crate::workloads::{self, Call, Visitor, Workload};

struct Sizes {
    tool: &'static str,
    ours: usize,
    schemars: usize,
}

impl Visitor for Vec<Sizes> {
    fn visit<T: Call>(&mut self, workload: Workload<T>) {
        if self.iter().any(|sizes| sizes.tool == T::NAME) {
            return;
        }
        let schemars = schemars::schema_for!(T).to_value();
        let checker = validator::<SerdeJson>(&schemars);
        assert!(
            checker.is_valid(&workload.value())
                && workload.bad_calls().all(|bad| !checker.is_valid(&bad)),
            "schemars states other rules for {}: {schemars}",
            T::NAME
        );
        self.push(Sizes {
            tool: T::NAME,
            ours: size(T::shared_schema()),
            schemars: size(schemars),
        });
    }
}

pub fn print() {
    let mut tools = Vec::<Sizes>::new();
    workloads::visit_all(&mut tools);
    let mut rows = vec![row([&"Tool", &"schemars", &"ours", &"ratio"])];
    let mut ratios = Vec::new();
    for Sizes { tool, ours, schemars } in tools {
        let relative = ours as f64 / schemars as f64;
        rows.push(row([&tool, &schemars, &ours, &ratio(relative)]));
        ratios.push(relative);
    }
    rows.push(row([&"Geometric mean", &"", &"", &ratio(geometric_mean(&ratios))]));
    print_table("Schema bytes, descriptions aside", &rows);
}

fn size(mut schema: Value) -> usize {
    remove_descriptions(&mut schema);
    schema.to_string().len()
}

fn remove_descriptions(schema: &mut Value) {
    match schema {
        Value::Object(members) => {
            // A property that is named "description" holds a schema, and stays.
            members.retain(|key, value| key != "description" || !value.is_string());
            members.values_mut().for_each(remove_descriptions);
        }
        Value::Array(items) => items.iter_mut().for_each(remove_descriptions),
        _ => {}
    }
}
