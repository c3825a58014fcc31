use harness::real::{Decoder, Tool};

fn main() -> std::process::ExitCode {
    harness::exit_code(harness::real::run(TOOLS))
}
