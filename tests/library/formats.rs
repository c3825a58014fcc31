//! Good values of each format, with slips put into them, against the `jsonschema` crate.

use fastrand::Rng;
use mcp_tool::McpTool;
use serde_json::json;

use crate::support::{holder, input_schema, judge};

fn compare<T: McpTool>(examples: &[&str], slips: &str) {
    const ROUNDS: usize = 5000;
    let (validator, slips) = (judge(&input_schema::<T>()), slips.chars().collect::<Vec<_>>());
    let rng = &mut Rng::with_seed(3);
    let mut valid = 0;
    for _ in 0..ROUNDS {
        let mut text: Vec<char> = rng.choice(examples).unwrap().chars().collect();
        for _ in 0..rng.u8(..3) {
            let at = rng.usize(..=text.len());
            let end = text.len().min(at + rng.usize(..2));
            text.splice(at..end, rng.choice(&slips).copied().filter(|_| rng.u8(..4) > 0));
        }
        let arguments = json!({ "v": String::from_iter(text) });
        let is_valid = validator.is_valid(&arguments);
        assert_eq!(T::from_value(&arguments).is_ok(), is_valid, "{arguments}");
        valid += usize::from(is_valid);
    }
    assert!(valid > ROUNDS / 5 && valid < ROUNDS * 9 / 10, "{valid} of {examples:?}");
}

macro_rules! formats {
    ($($test:ident: $format:literal, $slips:expr, $examples:expr;)+) => {$(
        #[test]
        fn $test() {
            holder!(Case: #[mcp(format = $format)] String);
            compare::<Case>(&$examples, $slips);
        }
    )+};
}

const IN_TIMES: &str = "0123456789012-+:.TtZz /٣";

formats! {
    dates: "date", IN_TIMES, ["2026-07-28", "2000-02-29", "1900-02-28", "2024-12-31", "0000-04-30"];
    times: "time", IN_TIMES, ["09:30:00Z", "23:59:60z", "15:59:60.5-08:00", "00:29:60+00:30"];
    date_times: "date-time", IN_TIMES, ["2026-07-28T09:30:00Z", "2024-02-29t23:59:59.250+02:00"];
    uuids: "uuid", "09afAFg-{ é", ["67e55044-10b1-426f-9247-BB680E5FE0C8"];
    host_names: "hostname", "aZ0-._ é", ["api.example.com", "a1.b-c"];
    emails: "email", "aZ0..@+-_!,( é", ["ada@example.com", "a.b@c.de", "a.b.c+d@e.org"];
    uris: "uri", " !\"#$%&'()*+,-./0:;<=>?@A[\\]^_`a{|}~é", [
        "https://a.example/b/c?d=e", "https://a", "https://a?b", "http://u@a:80/%20#b", "urn:a:b",
    ];
}
