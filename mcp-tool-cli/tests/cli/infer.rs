use mcp_tool::McpTool;
use serde_json::{Value, json};

use crate::random::Random;
use crate::support::{Folder, Ran, assert_snapshot, object, run_on, validator};

#[rustfmt::skip]
#[allow(dead_code)]
#[path = "../snapshots/inferred.rs"]
mod inferred;

fn infer(samples: &str, options: &[&str]) -> Ran {
    Folder::new()
        .with("samples.json", samples)
        .run(&[&["infer", "samples.json", "--name", "place_order"], options].concat())
}

fn schema(samples: &str) -> Value {
    infer(samples, &["--json"]).json()["inputSchema"].take()
}

#[test]
fn the_struct_marks_its_guesses_and_takes_its_sample() {
    let sample = r#"{"customerId": 7, "note": null, "coupons": [], "options": {},
        "lines": [{"sku": "A1", "price": 2}, {"sku": 9, "price": 2.5, "gift": true}]}"#;
    assert_snapshot("inferred.rs", &infer(sample, &[]).success());
    assert_eq!(inferred::PlaceOrder::from_json(sample).unwrap().lines[1].gift, Some(true));
}

#[test]
fn several_samples_show_what_is_required_and_nothing_is_invented() {
    let mut expected = object(json!({
        "a": { "type": "array", "items": { "type": "string" } },
        "b": { "anyOf": [{ "type": "integer" }, { "type": "null" }] },
        "c": { "type": "string" },
    }));
    expected["required"] = json!(["a"]);
    let (first, second) = (r#"{"a": [], "b": null}"#, r#"{"a": ["x"], "b": 1, "c": "2026-01-31"}"#);
    let request = format!(
        r#"{{"jsonrpc": "2.0", "method": "tools/call", "params": {{"arguments": {second}}}}}"#
    );
    assert_eq!(schema(&format!("[{first}, {second}]")), expected);
    assert_eq!(schema(&format!("{first}\n{request}\n")), expected);

    let folder = Folder::new().with("1.json", first).with("2.json", second);
    let definition =
        folder.run(&["infer", "1.json", "2.json", "--name", "PlaceOrder", "--json"]).json();
    assert_eq!(
        (&definition["name"], &definition["inputSchema"]),
        (&json!("place_order"), &expected)
    );
    run_on(&definition, "lint", &[]).success();
}

#[test]
fn the_definition_accepts_every_sample() {
    let mut random = Random::new(5);
    for _ in 0..30 {
        let source = random.root();
        let samples: Vec<_> =
            (0..8).map(|_| random.instance(&source)).filter(Value::is_object).collect();
        let judge = validator(&schema(&json!(samples).to_string()));
        assert!(samples.iter().all(|sample| judge.is_valid(sample)), "{samples:?}");
    }
}

#[test]
fn samples_must_be_objects() {
    infer("[1]", &[]).assert_refused("arguments are a JSON object");
    infer("[]", &[]).assert_refused("no samples");
    infer("{}\n{", &[]).assert_refused("line 2");
}
