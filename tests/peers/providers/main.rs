//! Prints the providers' schemas of the corpus. `corpus.py` builds it, and writes `schemas.rs`.

#[allow(dead_code, unused)]
#[path = "../../library/providers/exhibits.rs"]
mod exhibits;
#[cfg(feature = "values")]
#[path = "../../library/providers/judge.rs"]
mod judge;
#[cfg(feature = "values")]
#[allow(dead_code)]
#[path = "../../library/values.rs"]
mod values;

use mcp_tool::provider::{AnthropicStrict, GeminiParameters, OpenAiStrict};

/// Each schema is a const of its own, so that the compiler reports every one that it refuses.
macro_rules! schema {
    ($constant:ident = $provider:ident $type:ty) => {{
        const $constant: &str = $provider::schema::<$type>();
        println!("{}", $constant);
        #[cfg(feature = "values")]
        read_values($constant, |value| mcp_tool::from_value::<$type>(value).map(drop));
    }};
}

#[cfg(feature = "values")]
fn read_values(
    schema: &str,
    read: fn(&serde_json::Value) -> Result<(), mcp_tool::InvalidArguments>,
) {
    let count = std::env::var("VALUES").unwrap().parse().expect("VALUES is a whole number");
    let mut tally = judge::Tally::default();
    judge::check(schema, read, count, &mut tally);
    eprintln!("{} {}", tally.read, tally.refused_by_words);
}

fn main() {
    include!(concat!(env!("CARGO_MANIFEST_DIR"), "/schemas.rs"));
}
