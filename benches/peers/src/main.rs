//! Measures mcp-tool beside its peers, in one run, on the same schemas and inputs.

mod build;
mod calls;
mod cargo;
mod filter;
mod limits;
mod memory;
mod precompiled;
mod real;
mod schema_size;
mod workloads;

use std::process::ExitCode;

use filter::Filter;
use harness::Outcome;
use real::Derives;

const USAGE: &str = "\
Usage: cargo run --release --manifest-path benches/peers/Cargo.toml -- <command>

  real tuning|reported [--tools N] [--both] [--rounds N]
      Time per call on one half of the real servers in ../shared/corpus/tools. Tune the library
      on the first half only. --tools keeps N tools of each server. --both adds the same types
      with `Deserialize` derived beside ours. It prints the path of the program that it builds,
      which can also list every tool, or repeat one contender for a profiler: see its --help.
  real build [tuning|reported] [--tools N] [--rounds N]
      What those tools cost to build, beside serde with schemars. The default is `reported`.
      Both forms build the `mcp-tool` command, unless the variable MCP_TOOL holds the path of one.
  calls [FILTER..] [--rounds N] [--chart FILE]
      Time per call. A filter is a section (text, value, owned, faults-text,
      faults-value, result), a workload (S, tagged-small) or a word of either (tagged, faults).
  repeat SECTION WORKLOAD CONTENDER N
      Runs one contender N times, for a profiler.
  memory [FILTER..]
      Allocations from a `Value`, and peak bytes from text.
  limits
      Time and peak bytes on hostile calls, at two sizes, on a 2 MiB stack.
  build [crate] [clean] [size] [scaling] [schema] [--ours | --all] [--rounds N]
      Build costs, beside the nearest peer, or no peer, or all of them.
  schemas
      Rewrites the files that jsonschema's macro compiles, after a published schema changes.";

fn main() -> ExitCode {
    harness::exit_code(run(std::env::args().skip(1).collect()))
}

fn run(mut arguments: Vec<String>) -> Outcome {
    let rounds = take_option(&mut arguments, "--rounds")?.map(|count| count.parse()).transpose()?;
    let chart = take_option(&mut arguments, "--chart")?;
    let tools = take_option(&mut arguments, "--tools")?.map(|count| count.parse()).transpose()?;
    let words: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match words.as_slice() {
        ["real", "build"] => real::build("reported", tools, rounds),
        ["real", "build", half] => real::build(half, tools, rounds),
        ["real", half] => real::race(half, tools, &[Derives::Ours, Derives::Serde], rounds),
        ["real", half, "--both"] => {
            real::race(half, tools, &[Derives::Ours, Derives::Serde, Derives::Both], rounds)
        }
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
