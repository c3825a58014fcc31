//! A tea shop with two warehouses, as an MCP server.
//!
//! ```text
//! cargo run --example server --features rmcp
//! cargo run --example server --features rmcp -- --http 127.0.0.1:8000
//! ```
//!
//! With `--region eu` or `--region us` it is one replica behind the `nginx.conf` beside this file.

mod shop;
mod transport;

use std::error::Error;
use std::process::ExitCode;

use shop::Region;

const USAGE: &str = "usage: server [--http ADDR] [--region eu|us]";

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
    let (mut address, mut regions) = (None, Region::ALL.to_vec());
    let mut arguments = std::env::args().skip(1);
    while let Some(flag) = arguments.next() {
        match (flag.as_str(), arguments.next().as_deref()) {
            ("--http", Some(value)) => address = Some(value.to_owned()),
            ("--region", Some("eu")) => regions = vec![Region::Eu],
            ("--region", Some("us")) => regions = vec![Region::Us],
            ("-h" | "--help", _) => {
                println!("{USAGE}");
                return Ok(());
            }
            _ => return Err(format!("cannot use `{flag}` as given\n{USAGE}").into()),
        }
    }
    transport::serve(shop::server(regions)?, address).await
}
