//! A generated crate in a scratch folder, and what Cargo spends on it.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

use super::source::Server;
use crate::Outcome;
use crate::cargo::{new_workspace, succeed};

/// Cargo's subcommands for `cargo check` and a debug build.
pub const STEPS: [&str; 2] = ["check", "build"];
/// A build whose program reads its call from an owned `Value`, as rmcp hands it over, not from text.
pub const BUILD_FOR_VALUE: &str = "build -Fvalue";

pub struct Project {
    server: Server,
    folder: PathBuf,
}

impl Project {
    /// A stack keeps one folder, so that its dependencies are built once for every size.
    pub fn generate(server: Server) -> Outcome<Self> {
        let stack = server.stack;
        let project = Self { server, folder: new_workspace(stack.name())? };
        let manifest = format!(
            "[package]\nname = \"server\"\nedition = \"2024\"\n\n[workspace]\n\n\
             [features]\nvalue = []\n\n[profile.release]\nstrip = true\n\n[dependencies]\n{}",
            stack.dependencies()
        );
        fs::write(project.folder.join("Cargo.toml"), manifest)?;
        project.write_source()?;
        project.cargo("fetch")?;
        Ok(project)
    }

    pub fn tools(&self) -> usize {
        self.server.tools
    }

    /// CPU seconds for this crate alone, with its dependencies built.
    pub fn seconds_alone(&self, step: &str) -> Outcome<f64> {
        self.cargo(step)?;
        self.seconds_once_warm(step)
    }

    /// The same, where this step has just been run for the stack.
    pub fn seconds_once_warm(&self, step: &str) -> Outcome<f64> {
        self.write_source()?;
        self.seconds(step)
    }

    pub fn seconds_from_clean(&self, step: &str) -> Outcome<f64> {
        self.cargo("clean --profile dev")?;
        self.seconds(step)
    }

    pub fn stripped_bytes(&self, step: &str) -> Outcome<u64> {
        self.cargo(&format!("{step} --release"))?;
        self.verify("release")?;
        Ok(fs::metadata(self.binary("release"))?.len())
    }

    fn seconds(&self, step: &str) -> Outcome<f64> {
        let before = child_cpu_seconds()?;
        let log = self.cargo(step)?.stderr;
        let seconds = child_cpu_seconds()? - before;
        assert!(String::from_utf8_lossy(&log).contains(" server v"), "Cargo compiled nothing");
        if step.starts_with("build") {
            self.verify(if step.contains("--release") { "release" } else { "debug" })?;
        }
        Ok(seconds)
    }

    /// Shows that the program really holds every schema and decoder.
    fn verify(&self, profile: &str) -> Outcome {
        let Server { stack, tools, in_every_schema, verdicts, .. } = &self.server;
        for (call, is_accepted) in verdicts {
            let printed =
                String::from_utf8(succeed(Command::new(self.binary(profile)).arg(call))?.stdout)?;
            let schemas = printed.lines().filter(|line| line.contains(in_every_schema)).count();
            let verdicts = (schemas, printed.lines().any(|line| line == "accepted"));
            assert_eq!(verdicts, (*tools, *is_accepted), "{} on {call}", stack.name());
        }
        Ok(())
    }

    fn write_source(&self) -> Outcome {
        Ok(fs::write(self.folder.join("src/main.rs"), &self.server.source)?)
    }

    fn binary(&self, profile: &str) -> PathBuf {
        self.folder.join("target").join(profile).join("server")
    }

    fn cargo(&self, arguments: &str) -> Outcome<Output> {
        succeed(
            Command::new(env!("CARGO"))
                .args(arguments.split(' '))
                .current_dir(&self.folder)
                .env("CARGO_TARGET_DIR", self.folder.join("target"))
                .env("CARGO_INCREMENTAL", "0")
                .env("CARGO_TERM_COLOR", "never")
                // A compiler cache would do the work outside the measured processes.
                .env("RUSTC_WRAPPER", ""),
        )
    }
}

fn child_cpu_seconds() -> Outcome<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}
