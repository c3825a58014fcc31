//! How time and memory grow on hostile calls.

use harness::clock::cpu_time_of;
use harness::stats::median;
use harness::table::{print_table, ratio, row};
use mcp_tool::{McpInput, McpTool};
use serde_json::{Value, json};

use crate::Outcome;
use crate::memory::usage_of;

/// Take anything.
#[derive(McpTool)]
#[allow(dead_code)]
struct Target {
    any: Option<Value>,
    bytes: Option<Vec<u8>>,
    #[mcp(unique)]
    names: Option<Vec<String>>,
    #[mcp(unique)]
    items: Option<Vec<Value>>,
    #[mcp(max = 10)]
    short: Option<String>,
    expression: Option<Expression>,
}

#[derive(McpInput)]
#[serde(untagged)]
#[allow(dead_code)]
enum Expression {
    Sum { of: Box<Expression>, plus: u8 },
    Product { of: Box<Expression>, times: u8 },
    Negation { of: Box<Expression> },
    Leaf(u8),
}

/// A name, the larger size, whether the call is valid, and the call at a size.
type Case = (&'static str, usize, bool, fn(usize) -> Call);

const CASES: [Case; 8] = [
    ("Nesting", 100_000, false, |size| Call::nested("any", size, 1)),
    ("Bad items", 1_000_000, false, |size| Call::flat(json!({"bytes": vec![-1; size]}))),
    ("`unique` strings", 1_000_000, true, |size| {
        Call::flat(json!({"names": (0..size).map(|index| format!("n{index}")).collect::<Value>()}))
    }),
    ("`unique` objects", 1_000_000, true, |size| {
        Call::flat(json!({"items": (0..size).map(|id| json!({"id": id})).collect::<Value>()}))
    }),
    ("One string", 50_000_000, false, |size| Call::flat(json!({"short": "x".repeat(size)}))),
    ("One key", 50_000_000, false, |size| Call::flat(json!({"x".repeat(size): 1}))),
    ("Untagged, valid", 100, true, |size| Call::nested("expression", size, 1)),
    ("Untagged, bad leaf", 100, false, |size| Call::nested("expression", size, -1)),
];

struct Call {
    text: String,
    value: Value,
}

impl Call {
    fn flat(value: Value) -> Self {
        Self { text: value.to_string(), value }
    }

    /// Built and dropped without recursion.
    fn nested(key: &str, levels: usize, leaf: i8) -> Self {
        let (opening, closing) = (r#"{"of":"#.repeat(levels), "}".repeat(levels));
        let inner = (0..levels).fold(json!(leaf), |inner, _| Value::from_iter([("of", inner)]));
        Self {
            text: format!(r#"{{"{key}":{opening}{leaf}{closing}}}"#),
            value: Value::from_iter([(key, inner)]),
        }
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        while let Some(inner) = self.value.as_object_mut().and_then(|it| it.values_mut().next()) {
            self.value = inner.take();
        }
    }
}

pub fn run() -> Outcome {
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(print)?;
    thread.join().map_err(|_| "a call got the wrong verdict".into())
}

fn print() {
    let mut rows =
        vec![row([&"Call", &"Size", &"From", &"ms", &"Peak KiB", &"Time ×", &"Memory ×"])];
    for (name, size, is_valid, make) in CASES {
        let calls = [make(size / 10), make(size)];
        for source in ["text", "`Value`"] {
            let [small, large] = calls.each_ref().map(|call| {
                let work = || match source {
                    "text" => Target::from_json(&call.text),
                    _ => Target::from_value(&call.value),
                };
                assert_eq!(work().is_ok(), is_valid, "{name}");
                let times = (0..5).map(|_| cpu_time_of(|| drop(work())).as_secs_f64() * 1e3);
                (median(times), usage_of(work).peak_bytes as f64)
            });
            let growth = [ratio(large.0 / small.0), ratio(large.1 / small.1)];
            let (time, peak) = (format!("{:.2}", large.0), format!("{:.0}", large.1 / 1024.0));
            rows.push(row([&name, &size, &source, &time, &peak, &growth[0], &growth[1]]));
        }
    }
    print_table("Hostile calls, and their growth from a tenth of the size", &rows);
}
