use serde_json::{Value, json};

use crate::mock::{Answer, Seen, ok, protocol_error, serve_tools, tool_error};
use crate::random::Random;
use crate::support::{Folder, Ran, assert_snapshot, items, numbered, object, run_on, tool};

fn read_only(input: Value) -> Value {
    let mut tool = tool(input);
    tool["annotations"] = json!({ "readOnlyHint": true });
    tool
}

fn arguments(seen: &Seen) -> &Value {
    &seen.body["params"]["arguments"]
}

fn fine(seen: &Seen) -> Answer {
    ok(seen, json!({ "content": [] }))
}

/// Answers as a server does that enforces `schema`.
fn enforcing(schema: &Value) -> impl Fn(&Seen) -> Answer + Send + use<> {
    let judge = jsonschema::validator_for(schema).unwrap();
    move |seen| if judge.is_valid(arguments(seen)) { fine(seen) } else { tool_error(seen, "Bad.") }
}

fn probe(tool: &Value, answer: impl Fn(&Seen) -> Answer + Send + 'static, options: &[&str]) -> Ran {
    let (url, _) = serve_tools(json!([tool]), answer);
    Folder::new().run(&[&["probe", &url], options].concat())
}

/// Each finding as `kind path: rule`.
#[track_caller]
fn findings(ran: &Ran) -> Vec<String> {
    let summary = |finding: &Value| {
        let [kind, path, rule] =
            ["kind", "path", "rule"].map(|key| finding[key].as_str().unwrap_or("-"));
        format!("{kind} {path}: {rule}")
    };
    let findings: Vec<_> = items(&ran.json()["tools"][0]["findings"]).iter().map(summary).collect();
    assert_eq!(ran.status, i32::from(!findings.is_empty()), "{ran:?}");
    findings
}

const JSON: &[&str] = &["--format", "json"];

fn limited() -> Value {
    let mut input = object(json!({ "limit": { "type": "integer", "maximum": 50 } }));
    input["required"] = json!(["limit"]);
    input
}

#[test]
fn each_rule_that_a_server_drops_is_named_alone() {
    let variant = |tag, rest: Value| json!({ "type": "object", "properties": { "op": { "const": tag }, "n": rest }, "required": ["op"] });
    let mut input = object(json!({
        "code": { "type": "string", "pattern": "^[A-Z]+$", "minLength": 2, "maxLength": 300 },
        "ratio": { "anyOf": [{ "type": "number", "exclusiveMinimum": 0, "maximum": 0.5 }, { "type": "null" }] },
        "even": { "type": "integer", "multipleOf": 2, "minimum": 4 },
        "sort": { "$ref": "#/$defs/sort" },
        "tags": { "type": "array", "items": { "type": "string", "maxLength": 9 }, "minItems": 1, "maxItems": 3, "uniqueItems": true },
        "labels": { "type": "object", "additionalProperties": { "type": "boolean" }, "maxProperties": 2, "propertyNames": { "pattern": "^k" } },
        "step": { "oneOf": [variant("up", json!({ "maximum": 1 })), variant("down", json!({ "minimum": -1 }))] },
        "user": { "type": "string", "not": { "const": "root" } },
    }));
    input["required"] = json!(["code"]);
    input["dependentRequired"] = json!({ "even": ["code"] });
    input["$defs"] = json!({ "sort": { "type": "string", "enum": ["new", "old"] } });
    let tool = read_only(input.clone());
    assert_eq!(findings(&probe(&tool, enforcing(&input), JSON)), [""; 0]);

    for (pointer, expected) in [
        ("/required", "arguments: required \"code\""),
        ("/additionalProperties", "arguments: additionalProperties false"),
        ("/properties/code/type", "arguments.code: type \"string\""),
        ("/properties/code/pattern", "arguments.code: pattern \"^[A-Z]+$\""),
        ("/properties/code/minLength", "arguments.code: minLength 2"),
        ("/properties/code/maxLength", "arguments.code: maxLength 300"),
        ("/properties/ratio/anyOf/0/exclusiveMinimum", "arguments.ratio: exclusiveMinimum 0"),
        ("/properties/ratio/anyOf/0/maximum", "arguments.ratio: maximum 0.5"),
        ("/properties/even/multipleOf", "arguments.even: multipleOf 2"),
        ("/properties/even/minimum", "arguments.even: minimum 4"),
        ("/$defs/sort/enum", "arguments.sort: enum [\"new\",\"old\"]"),
        ("/properties/tags/items/maxLength", "arguments.tags[]: maxLength 9"),
        ("/properties/tags/minItems", "arguments.tags: minItems 1"),
        ("/properties/tags/maxItems", "arguments.tags: maxItems 3"),
        ("/properties/tags/uniqueItems", "arguments.tags: uniqueItems true"),
        ("/properties/labels/additionalProperties", "arguments.labels.*: type \"boolean\""),
        ("/properties/labels/maxProperties", "arguments.labels: maxProperties 2"),
        (
            "/properties/labels/propertyNames",
            "arguments.labels: propertyNames {\"pattern\":\"^k\"}",
        ),
        (
            "/properties/step/oneOf/1/properties/n/minimum",
            "arguments.step(op=\"down\").n: minimum -1",
        ),
        ("/properties/user/not", "arguments.user: not {\"const\":\"root\"}"),
    ] {
        let (mut enforced, (parent, keyword)) = (input.clone(), pointer.rsplit_once('/').unwrap());
        enforced.pointer_mut(parent).unwrap().as_object_mut().unwrap().remove(keyword).unwrap();
        assert_eq!(
            findings(&probe(&tool, enforcing(&enforced), JSON)),
            [format!("not-enforced {expected}")]
        );
    }
}

/// Checks the calls that `--dry-run` prints, and counts the bad ones.
pub fn check_planned_calls(tools: &Value) -> usize {
    let mut tools = tools.clone();
    tools
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|it| it["annotations"] = json!({ "readOnlyHint": true }));
    let plan = run_on(&tools, "probe", &["--dry-run", "--format", "json"]).json();
    let mut bad = 0;
    for calls in items(&plan["calls"]).chunk_by(|a, b| a["name"] == b["name"]) {
        let tool = items(&tools).iter().find(|tool| tool["name"] == calls[0]["name"]).unwrap();
        let judge = jsonschema::validator_for(&tool["inputSchema"]).unwrap();
        for call in calls {
            let is_bad =
                call["breaks"]["rule"].as_str().is_some_and(|it| !it.starts_with("Mcp-Param"));
            assert_eq!(judge.is_valid(&call["arguments"]), !is_bad, "{tool}\n{call}");
            bad += usize::from(is_bad);
        }
    }
    bad
}

#[test]
fn calls_for_random_schemas_are_valid_or_bad_as_they_claim() {
    let mut random = Random::new(21);
    assert!(check_planned_calls(&numbered((0..60).map(|_| random.root()))) > 300);
}

#[test]
fn only_read_only_or_named_tools_are_called() {
    let named =
        |name, hints| json!({ "name": name, "inputSchema": limited(), "annotations": hints });
    let tools = json!([
        named("read", json!({ "readOnlyHint": true })),
        named("write", json!({})),
        named("torn", json!({ "readOnlyHint": true, "destructiveHint": true })),
    ]);
    let called = |options: &[&str]| {
        let (url, log) = serve_tools(tools.clone(), enforcing(&limited()));
        let folder =
            Folder::new().with("calls.json", r#"{"name": "write", "arguments": {"limit": 1}}"#);
        let output =
            folder.run(&[&["probe", &url, "--calls", "calls.json"], options].concat()).success();
        let mut names: Vec<_> = log
            .lock()
            .unwrap()
            .iter()
            .skip(1)
            .map(|it| it.body["params"]["name"].clone())
            .collect();
        names.dedup();
        (json!(names), output)
    };
    let (names, output) = called(&[]);
    assert!(names == json!(["read"]) && output.contains("Left out 2 tools"), "{names} {output}");
    assert_eq!(called(&["--tool", "write"]).0, json!(["write"]));
    let (names, output) = called(&["--dry-run", "--tool", "write"]);
    assert!(names == json!([]) && output.contains(r#"{"limit":51}"#), "{names} {output}");
    run_on(&tools, "probe", &[]).assert_refused("needs a running server");
}

#[test]
fn a_valid_call_that_fails_proves_nothing_until_a_better_one_is_given() {
    let only_seven = |seen: &Seen| {
        if *arguments(seen) == json!({ "limit": 7 }) {
            fine(seen)
        } else {
            tool_error(seen, "Not found.")
        }
    };
    let (url, _) = serve_tools(json!([read_only(limited())]), only_seven);
    let run = |limit: Value| {
        let folder = Folder::new().with_json(
            "calls.json",
            &json!([{ "name": "find_books", "arguments": { "limit": limit } }]),
        );
        folder.run(&["probe", &url, "--calls", "calls.json"])
    };
    let blind = Folder::new().run(&["probe", &url]).success();
    assert!(
        blind.contains("cannot tell")
            && blind.contains("Not found.")
            && blind.contains("enforced 0 rules"),
        "{blind}"
    );
    assert_eq!(
        run(json!(7)).success(),
        "0 findings in 1 tool, from 6 calls. The server enforced 5 rules.\n"
    );
    run(json!(99)).assert_refused("is not valid: /limit");

    let limited_rate = probe(&read_only(limited()), |_| (429, vec![], String::new()), JSON);
    assert!(
        findings(&limited_rate).is_empty() && limited_rate.json()["summary"]["cannot_tell"] == 5
    );
}

#[test]
fn protocol_errors_bad_results_and_crashes_are_findings() {
    let mut tool = read_only(limited());
    tool["outputSchema"] = object(json!({ "count": { "type": "integer" } }));
    let answer = |seen: &Seen| match &arguments(seen)["limit"] {
        Value::Null => (500, vec![], "KeyError".to_owned()),
        limit if !limit.is_i64() => protocol_error(seen, 200, -32602),
        _ => ok(seen, json!({ "structuredContent": { "count": "many" } })),
    };
    assert_snapshot("probe.txt", &probe(&tool, answer, &[]).stdout);
}

#[test]
fn a_header_that_differs_from_the_body_must_be_refused() {
    let input = object(json!({ "zone": { "type": "string", "x-mcp-header": "Zone" } }));
    let tool = read_only(input.clone());
    assert_eq!(
        findings(&probe(&tool, enforcing(&input), JSON)),
        ["equals the argument", "is sent"]
            .map(|rule| format!("not-enforced arguments.zone: Mcp-Param-Zone {rule}"))
    );
    let enforce = enforcing(&input);
    let careful = move |seen: &Seen| match seen.headers["mcp-param-zone"] == arguments(seen)["zone"]
    {
        true => enforce(seen),
        false => protocol_error(seen, 400, -32020),
    };
    assert_eq!(findings(&probe(&tool, careful, JSON)), [""; 0]);
}

#[cfg(unix)]
#[test]
fn a_server_that_dies_or_hangs_is_started_again() {
    let server = r#"
        reply() { echo "{\"jsonrpc\":\"2.0\",\"id\":$id,\"result\":$1}"; }
        while read -r line; do
          id=${line#*\"id\":}; id=${id%%,*}
          case $line in
            *server/discover*) reply '{"supportedVersions":["2026-07-28"]}' ;;
            *tools/list*) reply "$(cat tools.json)" ;;
            *undeclared_key*) echo 'thread died' >&2; exit 101 ;;
            *'"limit":51'*) ;;
            *'"limit":1}'*) reply '{"content":[]}' ;;
            *) reply '{"isError":true}' ;;
          esac
        done"#;
    let folder =
        Folder::new().with("tools.json", json!({ "tools": [read_only(limited())] }).to_string());
    let ran =
        folder.run(&["probe", "--format", "json", "--timeout", "3", "--", "sh", "-c", server]);
    assert_eq!(
        findings(&ran),
        ["crash arguments: additionalProperties false", "timeout arguments.limit: maximum 50"]
    );
    assert!(
        ran.stdout.contains("thread died") && ran.json()["summary"]["enforced"] == 3,
        "{ran:?}"
    );
}
