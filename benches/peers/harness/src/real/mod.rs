//! The body of the program that `peers real` generates.

mod report;
mod tool;

use std::num::NonZeroUsize;

use crate::table::duration;
use crate::{Outcome, timing};
use report::Listing;
use tool::Input;
pub use tool::{CALLS, Decoder, Tool};

const DEFAULT_ROUNDS: usize = 11;

const USAGE: &str = "\
Usage, where TOOLS is `all`, a server (github) or one tool (github/get_me):

  race TOOLS [ROUNDS]
      Prints the means, and the worst tools with their calls. `race all` is the default.
  list TOOLS [ROUNDS]
      The same, with a row for every tool.
  calls TOOLS
      Prints the calls.
  repeat TOOLS text|owned CONTENDER N
      Runs one contender N times on each call, for a profiler. With callgrind, pass
      --toggle-collect='*cpu_time_of*' to leave out the set-up.";

pub fn run(tools: &[Tool]) -> Outcome {
    timing::settle_allocator();
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let words: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match *words.as_slice() {
        [] => race(&select(tools, "all")?, Listing::Worst, None),
        ["race", name, ref rounds @ ..] if rounds.len() < 2 => {
            race(&select(tools, name)?, Listing::Worst, rounds.first().copied())
        }
        ["list", name, ref rounds @ ..] if rounds.len() < 2 => {
            race(&select(tools, name)?, Listing::Every, rounds.first().copied())
        }
        ["calls", name] => {
            select(tools, name)?.into_iter().for_each(report::print_calls);
            Ok(())
        }
        ["repeat", name, "text", contender, count] => {
            repeat(&select(tools, name)?, Input::Text, contender, count.parse()?)
        }
        ["repeat", name, "owned", contender, count] => {
            repeat(&select(tools, name)?, Input::Owned, contender, count.parse()?)
        }
        _ => Err(USAGE.into()),
    }
}

fn select<'a>(tools: &'a [Tool], name: &str) -> Outcome<Vec<&'a Tool>> {
    let is_wanted = |tool: &&Tool| ["all", tool.server(), tool.name].contains(&name);
    let selected: Vec<_> = tools.iter().filter(is_wanted).collect();
    if selected.is_empty() {
        return Err(format!("no server or tool is named {name}: `calls all` lists them").into());
    }
    Ok(selected)
}

fn race(tools: &[&Tool], listing: Listing, rounds: Option<&str>) -> Outcome {
    let rounds = rounds.map(str::parse).transpose()?.map_or(DEFAULT_ROUNDS, NonZeroUsize::get);
    report::print_introduction(tools, rounds);
    for input in [Input::Text, Input::Owned] {
        let races = tools.iter().map(|tool| tool.race(input)).collect::<Outcome<Vec<_>>>()?;
        let standings: Vec<_> = races.iter().map(|race| timing::measure(race, rounds)).collect();
        report::print(input, tools, &standings, listing);
    }
    Ok(())
}

fn repeat(tools: &[&Tool], input: Input, contender: &str, count: NonZeroUsize) -> Outcome {
    for tool in tools {
        let race = tool.race(input)?;
        let nanoseconds = timing::nanoseconds_per_call(race.contender(contender)?, count.get());
        println!("{}: {} per call", tool.name, duration(nanoseconds / CALLS as f64));
    }
    Ok(())
}
