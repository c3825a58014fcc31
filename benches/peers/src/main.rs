//! Measures mcp-tool beside its peers, in one run, on the same schemas and inputs.

mod build;
mod calls;
mod filter;
mod limits;
mod memory;
mod precompiled;
mod schema_size;
mod stats;
mod table;
mod workloads;

use std::process::ExitCode;

use filter::Filter;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
Usage: cargo run --release --manifest-path benches/peers/Cargo.toml -- <command>

  calls [FILTER..] [--rounds N] [--chart FILE]
      Time per call. A filter is a section (text, value, floor, owned, faults-text,
      faults-value, result), a workload (S, tagged-small) or a word of either (tagged, faults).
  repeat SECTION WORKLOAD CONTENDER N
      Runs one contender N times, for a profiler.
  memory [FILTER..]
      Allocations from a `Value`, and peak bytes from text.
  limits
      Time and peak bytes on hostile calls, at two sizes, on a 2 MiB stack.
  build [crate] [clean] [size] [scaling] [schema] [--ours | --all] [--rounds N]
      Build costs, beside the peer that each goal names, or no peer, or all of them.
  schemas
      Rewrites the files that jsonschema's macro compiles, after a published schema changes.";

fn main() -> ExitCode {
    match run(std::env::args().skip(1).collect()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(mut arguments: Vec<String>) -> Outcome {
    let rounds = take_option(&mut arguments, "--rounds")?.map(|count| count.parse()).transpose()?;
    let chart = take_option(&mut arguments, "--chart")?;
    let words: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match words.as_slice() {
        ["calls", terms @ ..] => calls::run(&Filter::new(terms)?, rounds, chart.as_deref()),
        ["repeat", section, workload, contender, count] => {
            calls::repeat(&Filter::new(&[section, workload])?, contender, count.parse()?)
        }
        ["memory", terms @ ..] => memory::run(&Filter::new(terms)?),
        ["limits"] => limits::run(),
        ["build", words @ ..] => build::run(words, rounds),
        ["schemas"] => precompiled::rewrite_schema_files(),
        _ => Err(USAGE.into()),
    }
}

fn take_option(arguments: &mut Vec<String>, name: &str) -> Outcome<Option<String>> {
    let Some(at) = arguments.iter().position(|argument| argument == name) else { return Ok(None) };
    arguments.remove(at);
    if at == arguments.len() {
        return Err(format!("{name} needs a value").into());
    }
    Ok(Some(arguments.remove(at)))
}
