use serde_json::{Value, json};

use crate::random::Random;
use crate::support::{
    Folder, Ran, assert_snapshot, items, library, numbered, object, package_path, read_json, tool,
    validator,
};

pub fn diff(old: &Value, new: &Value, format: &str) -> Ran {
    let folder = Folder::new().with_json("old.json", old).with_json("new.json", new);
    folder.run(&["diff", "old.json", "new.json", "--format", format])
}

/// The changes between two tools, with every value that is given as evidence checked.
pub fn changes(old: &Value, new: &Value) -> Vec<Value> {
    let ran = diff(old, new, "json");
    let changes = items(&ran.json()["changes"]).to_vec();
    assert_eq!(ran.status, i32::from(changes.iter().any(breaks)));
    changes.iter().for_each(|change| check_evidence(change, old, new));
    changes
}

pub fn breaks(change: &Value) -> bool {
    change["class"] == "breaking" || change["class"] == "unclassed"
}

pub fn check_evidence(change: &Value, old: &Value, new: &Value) {
    for (key, schema, accepts, rejects) in
        [("arguments", "inputSchema", old, new), ("result", "outputSchema", new, old)]
    {
        if let Some(value) = change.get(key) {
            assert!(
                validator(&accepts[schema]).is_valid(value)
                    && !validator(&rejects[schema]).is_valid(value),
                "{change}"
            );
        }
    }
}

/// The worst class among the changes to one argument or output field, with `!` if a value shows it.
fn verdict(side: &str, old: &Value, new: &Value) -> String {
    let [old, new] = [old, new].map(|schema| {
        let mut tool = tool(object(json!({})));
        tool[side] = object(json!({ "a": schema }));
        tool
    });
    let worst = changes(&old, &new).swap_remove(0);
    let mark = if worst.get("arguments").or(worst.get("result")).is_some() { "!" } else { "" };
    format!("{}{mark}", worst["class"].as_str().unwrap())
}

#[test]
fn inputs_may_widen_and_outputs_may_narrow() {
    let variant = |tag| json!({ "type": "object", "properties": { "op": { "const": tag } }, "required": ["op"] });
    let typed = |kind: &str, mut rest: Value| {
        rest["type"] = json!(kind);
        rest
    };
    let mut pairs = vec![
        (json!({ "type": "integer" }), json!({ "type": "number" })),
        (json!({ "type": "string" }), json!({ "type": ["string", "null"] })),
        (json!({ "type": "string" }), json!({})),
        (json!(false), json!({ "type": "string" })),
        (json!({ "enum": ["a"] }), json!({ "enum": ["a", "b"] })),
        (json!({ "enum": ["a"] }), json!({ "type": "string" })),
        (json!({ "const": true }), json!({ "type": "boolean" })),
        (
            json!({ "oneOf": [variant("a"), variant("b")] }),
            json!({ "oneOf": [variant("c"), variant("b"), variant("a")] }),
        ),
    ];
    let bounded = [
        ("number", json!({ "exclusiveMinimum": 0 }), json!({ "minimum": 0 })),
        (
            "integer",
            json!({ "maximum": 9007199254740992_u64 }),
            json!({ "maximum": 9007199254740993_u64 }),
        ),
        ("integer", json!({ "multipleOf": 4 }), json!({ "multipleOf": 2 })),
        ("string", json!({ "maxLength": 5 }), json!({ "maxLength": 6 })),
        ("string", json!({ "pattern": "^[a-z]+$" }), json!({ "pattern": "^[a-z0-9]+$" })),
        ("string", json!({ "format": "email" }), json!({})),
        ("string", json!({ "not": { "const": "root" } }), json!({})),
        ("array", json!({ "minItems": 1 }), json!({})),
        ("array", json!({ "uniqueItems": true }), json!({})),
        ("array", json!({ "items": { "items": { "type": "string" } } }), json!({ "items": {} })),
        (
            "array",
            json!({ "prefixItems": [{}, { "maximum": 1 }] }),
            json!({ "prefixItems": [{}, { "maximum": 2 }] }),
        ),
        (
            "object",
            json!({ "properties": { "b": {} }, "required": ["b"] }),
            json!({ "properties": { "b": {} } }),
        ),
        ("object", json!({ "additionalProperties": false }), json!({})),
        ("object", json!({ "additionalProperties": { "type": "string" } }), json!({})),
        ("object", json!({ "anyOf": [{ "required": ["b"] }, { "required": ["c"] }] }), json!({})),
    ];
    pairs.extend(bounded.map(|(kind, narrow, wide)| (typed(kind, narrow), typed(kind, wide))));
    for (narrow, wide) in pairs {
        let verdicts = ["inputSchema", "outputSchema"]
            .map(|side| [verdict(side, &narrow, &wide), verdict(side, &wide, &narrow)]);
        assert_eq!(
            verdicts,
            [["compatible", "breaking!"], ["breaking!", "compatible"]],
            "{narrow} {wide}"
        );
    }
}

#[test]
fn objects_are_judged_by_declared_properties() {
    let (without, with) = (
        json!({ "type": "object" }),
        json!({ "type": "object", "properties": { "b": { "type": "string" } } }),
    );
    for side in ["inputSchema", "outputSchema"] {
        assert_eq!(
            [verdict(side, &without, &with), verdict(side, &with, &without)],
            ["compatible", "breaking"]
        );
    }
    let (without, with) = (object(json!({})), object(json!({ "b": {} })));
    assert_eq!(verdict("inputSchema", &with, &without), "breaking!");
    assert_eq!(verdict("outputSchema", &without, &with), "breaking!");
    assert_eq!(verdict("inputSchema", &without, &with), "compatible");
}

#[test]
fn a_closed_output_cannot_gain_a_field() {
    for keyword in ["additionalProperties", "unevaluatedProperties"] {
        let [old, new] = [json!({}), json!({ "id": { "type": "integer" } })].map(|properties| {
            let mut tool = tool(object(json!({})));
            tool["outputSchema"] =
                json!({ "type": "object", "properties": properties, keyword: false });
            tool
        });
        let change = &changes(&old, &new)[0];
        assert!(change["class"] == "breaking" && change["result"]["id"].is_i64(), "{change}");
        assert!(change["message"].as_str().unwrap().contains("#[mcp(open)]"));
    }
}

#[test]
fn subtle_breaks_are_found() {
    let cases = read_json(&package_path("tests/fixtures/breaks.json"));
    for (name, schemas) in cases.as_object().unwrap() {
        let changes = changes(&tool(schemas[0].clone()), &tool(schemas[1].clone()));
        assert!(changes.iter().any(breaks), "{name}: {changes:?}");
    }
    let string = json!({ "type": "string" });
    let nullable = json!({ "type": "string", "nullable": true });
    assert_eq!(verdict("outputSchema", &string, &nullable), "breaking");
    assert_eq!(verdict("inputSchema", &string, &nullable), "text");
    let [float, integer] = [json!(9007199254740992.0), json!(9007199254740993_u64)]
        .map(|most| json!({ "maximum": most }));
    assert_eq!(verdict("inputSchema", &integer, &float), "breaking!");
}

#[test]
fn a_new_tool_that_clients_drop_breaks() {
    let good = tool(object(json!({})));
    let ran = diff(&good, &json!([good, { "name": "b", "inputSchema": {} }]), "text");
    assert!(ran.status == 1 && ran.stdout.contains("clients may drop the tool"), "{ran:?}");
}

#[test]
fn a_header_on_a_new_argument_breaks_only_where_the_key_was_allowed() {
    let zone = object(json!({ "zone": { "type": "string", "x-mcp-header": "Zone" } }));
    assert_eq!(verdict("inputSchema", &object(json!({})), &zone), "compatible");
    let open = |properties: &Value| json!({ "type": "object", "properties": properties });
    assert_eq!(verdict("inputSchema", &open(&json!({})), &open(&zone["properties"])), "breaking");
}

#[test]
fn another_spelling_is_text_only() {
    let name = json!({ "type": "string", "maxLength": 5 });
    for (old, new) in [
        (name.clone(), json!({ "$ref": "#/properties/a/$defs/n", "$defs": { "n": name } })),
        (name.clone(), json!({ "allOf": [{ "type": "string" }, { "maxLength": 5 }] })),
        (
            json!({ "type": ["string", "null"] }),
            json!({ "anyOf": [{ "type": "null" }, { "type": "string" }] }),
        ),
        (json!({ "enum": ["a", "b"] }), json!({ "oneOf": [{ "const": "b" }, { "const": "a" }] })),
        (
            json!({ "type": "integer", "minimum": 1 }),
            json!({ "type": "integer", "exclusiveMinimum": 0 }),
        ),
        (
            json!({ "type": "integer", "format": "int32" }),
            json!({ "type": "integer", "description": "A count." }),
        ),
    ] {
        assert_eq!(
            [verdict("inputSchema", &old, &new), verdict("inputSchema", &new, &old)],
            ["text"; 2],
            "{old} {new}"
        );
    }
}

#[test]
fn a_wider_branch_can_break_a_one_of() {
    let split = |most| json!({ "oneOf": [{ "type": "integer", "maximum": most }, { "type": "integer", "minimum": 10 }] });
    assert_eq!(verdict("inputSchema", &split(5), &split(10)), "breaking!");
    assert_eq!(verdict("inputSchema", &split(5), &split(6)), "compatible");
}

#[test]
fn then_acts_only_beside_its_if() {
    let apart =
        json!({ "allOf": [{ "if": { "type": "string" } }, { "then": { "maxLength": 1 } }] });
    let together = json!({ "if": { "type": "string" }, "then": { "maxLength": 1 } });
    assert_eq!(verdict("inputSchema", &apart, &together), "breaking!");
    assert_eq!(verdict("inputSchema", &together, &apart), "compatible");
}

#[test]
fn what_cannot_be_classed_counts_as_breaking() {
    let [old, new] = ["^(a+)\\1$", "^(a*)\\1$"]
        .map(|pattern| tool(object(json!({ "a": { "type": "string", "pattern": pattern } }))));
    let ran = diff(&old, &new, "text");
    assert!(ran.status == 1 && ran.stdout.contains("cannot be classed"), "{ran:?}");
}

#[test]
fn a_change_of_dialect_matters_only_where_a_keyword_depends_on_it() {
    let classes = |argument: Value| {
        let new = tool(object(json!({ "a": argument })));
        let mut old = new.clone();
        old["inputSchema"]["$schema"] = json!("http://json-schema.org/draft-07/schema#");
        changes(&old, &new).iter().any(breaks)
    };
    assert!(!classes(json!({ "type": "string", "maxLength": 3 })));
    assert!(classes(json!({ "type": "object", "dependentRequired": { "b": ["c"] } })));
    assert!(classes(json!({ "$ref": "#", "minProperties": 1 })));
}

#[test]
fn a_dynamic_reference_is_never_assumed_harmless() {
    let list = |anchor: &str| {
        let list = json!({ "$id": "list", "items": { "$dynamicRef": "#item" }, "$defs": { "any": { "$dynamicAnchor": "item" } } });
        json!({ "$id": "https://example.com/a", "$ref": "list", "$defs": { "list": list, "text": { anchor: "item", "type": "string" } } })
    };
    assert!(["breaking!", "unclassed"].contains(&&*verdict(
        "inputSchema",
        &list("$anchor"),
        &list("$dynamicAnchor")
    )));
}

#[test]
fn changed_headers_break() {
    let [none, zone, shouted, region] =
        [None, Some("Zone"), Some("ZONE"), Some("Region")].map(|name| {
            name.map_or(
                json!({ "type": "string" }),
                |name| json!({ "type": "string", "x-mcp-header": name }),
            )
        });
    let verdicts = [&none, &region, &shouted].map(|other| verdict("inputSchema", &zone, other));
    assert_eq!(verdicts, ["breaking", "breaking", "text"]);
    assert_eq!(verdict("inputSchema", &none, &zone), "breaking");
}

#[test]
fn only_weakened_hints_are_flagged() {
    for (old, new, flagged) in [
        (json!({ "readOnlyHint": true }), json!({}), true),
        (json!({ "destructiveHint": false }), json!({ "destructiveHint": true }), true),
        (json!({ "idempotentHint": true }), json!({ "idempotentHint": false }), true),
        (json!({ "openWorldHint": false }), json!({}), true),
        (json!({}), json!({ "readOnlyHint": true }), false),
        (json!({ "readOnlyHint": false }), json!({}), false),
    ] {
        let [old, new] = [old, new].map(|hints| json!({ "name": "a", "annotations": hints }));
        let changes = changes(&old, &new);
        assert!(changes[0]["flagged"] == flagged && !breaks(&changes[0]), "{changes:?}");
    }
}

#[test]
fn reports_follow_references_unions_and_items() {
    let mut new = library();
    let search = &mut new["tools"][0];
    search["description"] = json!("Find books.");
    search["annotations"]["readOnlyHint"] = json!(false);
    search["inputSchema"]["properties"]["limit"]["maximum"] = json!(100);
    search["inputSchema"]["$defs"]["Filter"]["oneOf"][0]["properties"]["tag"]["maxLength"] =
        json!(8);
    search["outputSchema"]["items"]["required"] = json!(["title"]);
    new["tools"][1]["name"] = json!("lend_book");
    assert_snapshot("diff.txt", &diff(&library(), &new, "text").stdout);
    assert_snapshot("diff.md", &diff(&library(), &new, "markdown").stdout);
    assert_eq!(diff(&new, &new, "text").success(), "No changes.\n");
}

#[test]
fn repeated_names_cannot_be_compared() {
    diff(&json!([{ "name": "a" }, { "name": "a" }]), &json!([]), "text")
        .assert_refused("two tools named \"a\"");
}

#[test]
fn no_random_break_is_missed() {
    let mut random = Random { closed: true, ..Random::new(3) };
    let old: Vec<_> = (0..1_500).map(|_| random.root()).collect();
    let mut new = old.clone();
    new.iter_mut().for_each(|schema| random.mutate(schema));
    let (old, new) = (numbered(old), numbered(new));
    let report = diff(&old, &new, "json").json();

    let (mut broken, mut shown) = (0, 0);
    for (old, new) in items(&old).iter().zip(items(&new)) {
        let changes: Vec<_> = items(&report["changes"])
            .iter()
            .filter(|change| change["tool"] == old["name"])
            .collect();
        changes.iter().for_each(|change| check_evidence(change, old, new));
        let [was, is] = [old, new].map(|tool| validator(&tool["inputSchema"]));
        let mut calls = (0..100).map(|_| random.instance(&old["inputSchema"]));
        if let Some(call) = calls.find(|call| was.is_valid(call) && !is.is_valid(call)) {
            assert!(
                changes.iter().any(|change| breaks(change)),
                "{old}\n{new}\n{call}\n{changes:?}"
            );
            broken += 1;
            shown += usize::from(changes.iter().any(|change| change.get("arguments").is_some()));
        }
    }
    assert!(
        broken > 150 && shown * 100 >= broken * 95,
        "{shown} of {broken} breaks came with a call"
    );
}
