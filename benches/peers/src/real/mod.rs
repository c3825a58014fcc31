//! The tools of real servers, imported into generated crates and measured there.

mod calls;
mod corpus;
mod derives;
mod json;
mod strings;
mod workspace;

use std::num::NonZeroUsize;
use std::process::Command;

use crate::Outcome;
use crate::build::{self, Server, Stack};
pub use derives::Derives;

pub fn race(
    half: &str,
    limit: Option<NonZeroUsize>,
    contenders: &[Derives],
    rounds: Option<NonZeroUsize>,
) -> Outcome {
    let name = limit.map_or(format!("real-{half}"), |limit| format!("real-{half}-{limit}"));
    let program = workspace::build(&name, &corpus::import(half, limit)?, contenders)?;
    let rounds = rounds.map(|rounds| rounds.to_string());
    let status = Command::new(&program).args(["race", "all"]).args(rounds).status()?;
    if !status.success() {
        return Err(format!("{} failed", program.display()).into());
    }
    Ok(())
}

pub fn build(half: &str, limit: Option<NonZeroUsize>, rounds: Option<NonZeroUsize>) -> Outcome {
    let modules = corpus::import(half, limit)?;
    let types: Vec<String> = corpus::tools(&modules).map(|tool| tool.path.clone()).collect();
    let good_call = &modules[0].tools[0].calls[0];
    let server = |stack| {
        let derives = if stack == Stack::Ours { Derives::Ours } else { Derives::Schemars };
        Ok(Server {
            stack,
            source: stack.program(&types, &derives.modules(&modules)?),
            tools: types.len(),
            in_every_schema: r#""type":"object""#,
            verdicts: [(good_call.clone(), true), ("false".to_owned(), false)],
        })
    };
    build::compare(&server, rounds)
}
