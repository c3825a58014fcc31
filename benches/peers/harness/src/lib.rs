//! The timing code that `peers` shares with the programs that it generates.

pub mod clock;
pub mod contender;
pub mod real;
pub mod stats;
pub mod table;
pub mod timing;
mod validator;

use std::process::ExitCode;

pub use validator::validator;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Prints an error as plain text, which returning it from `main` would not.
pub fn exit_code(outcome: Outcome) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
