//! What a contract adds to a call, beside the same tool with no narrowing.
//!
//! `cargo bench --bench contract`

#![allow(dead_code, reason = "the calls are read and dropped")]

use std::hint::black_box;
use std::time::Instant;

use mcp_tool::{Contract, McpInput, McpTool};
use serde_json::{Value, json};

const ROUNDS: usize = 1001;

/// Query a database.
#[derive(McpTool)]
struct Query {
    source: Source,
    sql: String,
    #[mcp(min = 1, default = 20)]
    limit: u32,
    filters: Option<Vec<Filter>>,
}

#[derive(McpInput)]
struct Source {
    database: String,
    schema: Option<String>,
}

#[derive(McpInput)]
struct Filter {
    column: String,
    year: u16,
}

fn contract(values: usize) -> Contract<Query> {
    let names = (0..values).map(|number| format!("reports_{number}"));
    let builder = Contract::builder().values("source.database", names);
    builder.max("limit", 500).min("filters[].year", 1990).build().unwrap()
}

/// Nanoseconds for each of `count` calls, whose arguments are made beforehand.
fn turn<A: Clone, R>(arguments: &A, count: usize, call: impl Fn(A) -> R) -> f64 {
    let (calls, start) = (vec![arguments.clone(); count], Instant::now());
    calls.into_iter().for_each(|arguments| drop(black_box(call(black_box(arguments)))));
    start.elapsed().as_secs_f64() * 1e9 / count as f64
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn compare<A: Clone, R>(
    label: &str,
    (arguments, count): (A, usize),
    plain: impl Fn(A) -> R,
    narrowed: impl Fn(&Contract<Query>, A) -> R,
) {
    let (contracts, mut times, mut ratios) =
        ([10, 10_000].map(contract), Vec::new(), [vec![], vec![]]);
    for _ in 0..ROUNDS {
        let time = turn(&arguments, count, &plain);
        times.push(time);
        for (contract, ratios) in contracts.iter().zip(&mut ratios) {
            ratios.push(turn(&arguments, count, |it| narrowed(contract, it)) / time);
        }
    }
    let [short, long] = ratios.map(median);
    println!("| {label} | {:.0} | {short:.2} | {long:.2} |", median(times));
}

fn main() {
    let small =
        json!({"source": {"database": "reports_7"}, "sql": "select * from orders", "limit": 50});
    let mut large = small.clone();
    large["filters"] = vec![json!({"column": "shipped", "year": 2024}); 1000].into();

    println!("| Call | No narrowing, ns | With 10 values | With 10,000 |\n|---|---|---|---|");
    for (size, call, count) in [("Small", small, 100), ("1,000 filters", large, 1)] {
        let text = call.to_string();
        assert!(contract(10).from_json(&text).is_ok());
        compare(&format!("{size}, text"), (&*text, count), Query::from_json, Contract::from_json);
        compare(
            &format!("{size}, `&Value`"),
            (&call, count),
            Query::from_value,
            Contract::from_value,
        );
        compare(&format!("{size}, owned"), (call, count), Query::from_owned, Contract::from_owned);
    }

    let wrong: Value = json!({"source": {"database": "reprots_7"}, "sql": ""});
    for values in [10, 10_000] {
        let contract = contract(values);
        let times = (0..101).map(|_| turn(&&wrong, 1, |it| contract.from_value(it).err().unwrap()));
        println!("Refusing a value that is not among {values}: {:.0} ns", median(times.collect()));
    }
}
