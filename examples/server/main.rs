//! A tea shop with two warehouses, as an MCP server.
//!
//! ```text
//! cargo run --example server --features rmcp
//! cargo run --example server --features rmcp -- --http 127.0.0.1:8000
//! ```
//!
//! With `--region eu` or `--region us` it is one replica behind the `nginx.conf` beside this file.
//! `--couriers post,bike` sets the couriers to choose from, and `--read-only` serves only the tools
//! that change nothing.

mod shop;
mod transport;

use std::error::Error;
use std::process::ExitCode;

use shop::{Region, Settings};

const USAGE: &str =
    "usage: server [--http ADDR] [--region eu|us] [--couriers NAME,..] [--read-only]";

#[tokio::main]
async fn main() -> ExitCode {
    match run().await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

async fn run() -> Result<(), Box<dyn Error>> {
    let (mut address, mut settings) = (None, Settings::default());
    let mut arguments = std::env::args().skip(1);
    while let Some(flag) = arguments.next() {
        if flag == "--read-only" {
            settings.read_only = true;
            continue;
        }
        match (flag.as_str(), arguments.next().as_deref()) {
            ("--http", Some(value)) => address = Some(value.to_owned()),
            ("--region", Some("eu")) => settings.regions = vec![Region::Eu],
            ("--region", Some("us")) => settings.regions = vec![Region::Us],
            ("--couriers", Some(names)) => {
                settings.couriers = names.split(',').map(Into::into).collect()
            }
            ("-h" | "--help", _) => {
                println!("{USAGE}");
                return Ok(());
            }
            _ => return Err(format!("cannot use `{flag}` as given\n{USAGE}").into()),
        }
    }
    transport::serve(shop::server(settings)?, address).await
}
