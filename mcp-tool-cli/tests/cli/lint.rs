use mcp_tool::McpTool;
use serde_json::{Value, json};

use crate::support::{
    assert_snapshot, items, library, numbered, object, package_path, run_on, tool,
};

const NOISY: &str =
    "undescribed-argument,unbounded-string,unbounded-number,unbounded-array,open-object";

/// Each finding as `rule pointer`.
fn findings(tools: &Value, options: &[&str]) -> Vec<String> {
    let ran = run_on(tools, "lint", &[&["--format", "json"], options].concat());
    let report = ran.json();
    assert_eq!(ran.status, i32::from(report["errors"] != 0));
    let summary = |finding: &Value| {
        let [rule, pointer, reason, fix] =
            ["rule", "pointer", "reason", "fix"].map(|key| finding[key].as_str().unwrap());
        assert!(
            tools.pointer(pointer).is_some() && !reason.is_empty() && !fix.is_empty(),
            "{finding}"
        );
        assert_eq!(rule.contains('/'), finding["source"].is_string());
        format!("{rule} {pointer}")
    };
    items(&report["findings"]).iter().map(summary).collect()
}

/// The rules that an argument with this schema breaks.
fn rules(argument: Value, options: &[&str]) -> Vec<String> {
    let found = findings(&tool(object(json!({ "a": argument }))), options);
    found.iter().map(|finding| finding.split(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn text_shows_the_source_line() {
    let mut tools = library();
    tools["tools"][0]["inputSchema"]["properties"]["limit"]["x-mcp-header"] = json!("BRANCH");
    let ran = run_on(
        &tools,
        "lint",
        &["--allow", "undescribed-argument", "--host", "anthropic,gemini-cli"],
    );
    assert_eq!(ran.status, 1);
    assert_snapshot("lint.txt", &ran.stdout);
}

#[test]
fn a_careful_tool_is_clean() {
    let careful = tool(object(json!({
        "id": { "description": "An id.", "type": "string", "pattern": "^[a-f]{8}$", "x-mcp-header": "Id" },
        "on": { "description": "A day.", "type": "string", "format": "date" },
        "x-mcp-header": { "description": "Just a name.", "const": { "x-mcp-header": "", "$ref": "#/no" } },
        "kinds": { "description": "Kinds.", "type": "array", "items": { "enum": ["a", "b"] }, "uniqueItems": true },
        "extra": { "description": "Anything.", "type": "object", "additionalProperties": true },
    })));
    let output = run_on(&careful, "lint", &["--deny-warnings"]).success();
    assert!(output.starts_with("0 errors and 0 warnings in 1 tool"), "{output}");
}

#[test]
fn header_rules() {
    let header = |kind: Value, name: Value| json!({ "type": kind, "x-mcp-header": name });
    let good = header(json!("string"), json!("Zone"));
    for (argument, expected) in [
        (object(json!({ "nested": good })), &[][..]),
        (header(json!("boolean"), json!("a!#~")), &[]),
        (header(json!("string"), json!("")), &["header-name"]),
        (header(json!("string"), json!("My Zone")), &["header-name"]),
        (header(json!("string"), json!("Zoné")), &["header-name"]),
        (header(json!("string"), json!(true)), &["header-name"]),
        (header(json!("number"), json!("Zone")), &["header-type"]),
        (header(json!(["string", "null"]), json!("Zone")), &["header-type"]),
        (json!({ "anyOf": [{ "type": "string" }], "x-mcp-header": "Zone" }), &["header-type"]),
        (
            object(json!({ "b": good, "c": header(json!("string"), json!("zONE")) })),
            &["header-duplicate"],
        ),
        (json!({ "type": "array", "items": good }), &["header-placement"]),
        (json!({ "allOf": [object(json!({ "b": good }))] }), &["header-placement"]),
        (json!({ "$defs": { "z": good } }), &["header-placement"]),
        (json!({ "additionalProperties": good }), &["header-placement"]),
        (json!({ "components": { "x": [good] } }), &["header-placement"]),
        (object(json!({ "token": object(json!({ "id": good })) })), &["header-credential"]),
        (json!({ "type": "integer", "maximum": 9007199254740991_u64, "x-mcp-header": "N" }), &[]),
        (
            json!({ "type": "integer", "maximum": 9007199254740992_u64, "x-mcp-header": "N" }),
            &["header-range"],
        ),
        (object(json!({ "apiKey": good })), &["header-credential"]),
        (object(json!({ "max_tokens": good })), &[]),
    ] {
        assert_eq!(rules(argument.clone(), &["--allow", NOISY]), expected, "{argument}");
    }
}

#[test]
fn schema_rules() {
    let anchored = json!({ "$ref": "#n", "$defs": { "n": { "$anchor": "n", "type": "integer" } }, "default": "1" });
    for (argument, expected) in [
        (json!({ "type": "text" }), &["invalid-schema"][..]),
        (json!({ "items": [{}] }), &["invalid-schema"]),
        (json!({ "pattern": "(" }), &["invalid-schema"]),
        (json!({ "pattern": "(?i)^(?P<n>a)$" }), &["bad-pattern"]),
        (json!({ "pattern": "^\\p{Han}+$" }), &["bad-pattern"]),
        (json!({ "pattern": "a++" }), &["bad-pattern"]),
        (json!({ "pattern": "\\Aa" }), &["bad-pattern"]),
        (json!({ "patternProperties": { "[[:alpha:]]": {} } }), &["bad-pattern"]),
        (json!({ "pattern": "^a\\-b$" }), &["needless-escape"]),
        (json!({ "pattern": "^(?!a)\\p{L}{1,255}$" }), &[]),
        (json!({ "type": "integer", "nullable": true }), &["nullable-keyword"]),
        (json!({ "enum": ["a\u{200b}", "\u{e0061}"] }), &["invisible-characters"; 2]),
        (json!({ "description": "❤️‍🔥\r\n\tمی‌خواهم" }), &[]),
        (json!({ "$ref": "#/$defs/absent" }), &["unresolved-ref"]),
        (json!({ "anyOf": [{ "$ref": "other.json#/a" }, { "$ref": "#" }] }), &["unresolved-ref"]),
        (json!({ "$id": "urn:a", "$ref": "#/$defs/a%20b", "$defs": { "a b": {} } }), &[]),
        (json!({ "$ref": "https://json-schema.org/draft/2020-12/schema" }), &[]),
        (json!({ "type": "string", "default": null }), &["invalid-default"]),
        (anchored, &["invalid-default"]),
        (json!({ "properties": { "name": {} }, "required": ["nmae"] }), &["undeclared-required"]),
        (json!({ "properties": { "b": {} }, "anyOf": [{ "required": ["b"] }] }), &[]),
        (json!({ "allOf": [{ "properties": { "b": {} } }, { "required": ["b"] }] }), &[]),
    ] {
        assert_eq!(rules(argument.clone(), &["--allow", NOISY]), expected, "{argument}");
    }
}

#[test]
fn looseness_rules() {
    for (argument, expected) in [
        (json!({ "type": "string", "pattern": "^a+$" }), &["unbounded-string"][..]),
        (json!({ "type": ["integer", "null"], "minimum": 0 }), &["unbounded-number"]),
        (json!({ "type": "array", "items": { "type": "boolean" } }), &["unbounded-array"]),
        (json!({ "type": "object" }), &["open-object"]),
        (json!({ "type": "string", "allOf": [{ "maxLength": 5 }] }), &[]),
        (json!({ "not": { "type": "string" } }), &[]),
    ] {
        assert_eq!(
            rules(argument.clone(), &["--allow", "undescribed-argument"]),
            expected,
            "{argument}"
        );
    }
    assert_eq!(
        rules(json!({ "type": "boolean", "description": " " }), &[]),
        ["undescribed-argument"]
    );
    assert_eq!(
        rules(json!({ "type": "boolean", "description": "a".repeat(5_000) }), &[]),
        ["large-schema"]
    );
}

#[test]
fn a_schema_is_judged_in_its_own_dialect() {
    let tuple = |dialect| {
        tool(
            json!({ "$schema": dialect, "type": "object", "properties": { "a": { "items": [{}] } } }),
        )
    };
    assert_eq!(
        findings(
            &tuple("http://json-schema.org/draft-07/schema#"),
            &["--allow", NOISY, "--host", "gemini"]
        ),
        [""; 0]
    );
    assert_eq!(
        findings(&tuple("urn:mine"), &["--allow", NOISY]),
        ["invalid-schema /inputSchema/$schema"]
    );
}

#[test]
fn definition_rules() {
    let input = object(json!({}));
    let tools = json!([
        { "name": "a b", "description": "", "inputSchema": input },
        { "name": "doStuff2", "inputSchema": { "type": "array" }, "annotations": { "readOnlyHint": true, "destructiveHint": true } },
        { "name": "a b", "description": "Again.", "icons": [{ "src": "http://example.com/a.png" }], "_meta": { "a/b/c": 1 } },
        7,
    ]);
    let expected = [
        "bad-name /0/name",
        "missing-description /0/description",
        "tool-structure /1/inputSchema/type",
        "vague-name /1/name",
        "missing-description /1",
        "conflicting-hints /1/annotations/destructiveHint",
        "duplicate-name /2/name",
        "tool-structure /2",
        "icon-source /2/icons/0/src",
        "bad-name /2/name",
        "meta-key /2/_meta/a~1b~1c",
        "tool-structure /3",
    ];
    assert_eq!(findings(&tools, &["--allow", NOISY]), expected);
}

#[test]
fn no_rule_asks_for_what_every_named_host_refuses() {
    let has = |rule: &str, hosts: &str| {
        let argument = json!({ "type": "integer", "nullable": true });
        rules(argument, &["--host", hosts]).iter().any(|it| it == rule)
    };
    assert!(!has("unbounded-number", "anthropic-strict"));
    assert!(has("unbounded-number", "anthropic-strict,openai"));
    assert!(!has("nullable-keyword", "gemini-parameters"));
    assert!(has("nullable-keyword", "gemini"));
}

#[test]
fn warnings_are_summarised_and_fail_only_when_denied() {
    let tools = numbered(vec![json!({ "type": "object", "properties": {} }); 100]);
    let lint =
        |options: &[&str]| run_on(&tools, "lint", &[&["--allow", "vague-name"], options].concat());
    let short = lint(&[]).success();
    assert!(short.lines().count() < 20 && short.contains("98 more of open-object"), "{short}");
    assert_eq!(lint(&["--all"]).success().matches("warning[").count(), 100);
    assert_eq!(lint(&["--deny-warnings"]).status, 1);
    assert_eq!(lint(&["--deny-warnings", "--allow", "open-object"]).status, 0);
    lint(&["--allow", "open-objects"]).assert_refused("did you mean \"open-object\"");
}

#[test]
fn host_rules_on_arguments() {
    for (host, argument, expected) in [
        (
            "openai-strict",
            json!({ "type": "string", "format": "uri" }),
            &["optional", "format"][..],
        ),
        (
            "openai-strict",
            json!({ "type": "array", "uniqueItems": true }),
            &["optional", "keyword", "array-items"],
        ),
        (
            "openai-strict",
            json!({ "oneOf": [true, { "type": "object" }] }),
            &["open-object", "optional", "composition", "boolean-schema"],
        ),
        (
            "codex",
            json!({ "type": "integer", "default": 1, "x-mcp-header": "A" }),
            &["dropped-keyword"],
        ),
        ("codex", json!({ "description": "Anything." }), &["untyped"]),
        ("anthropic", json!({ "type": "integer", "minimum": 1 }), &[]),
        (
            "anthropic-strict",
            json!({ "type": ["array"], "minItems": 2, "maxItems": 3 }),
            &["keyword", "min-items", "type-array"],
        ),
        ("anthropic-strict", json!({ "$ref": "#", "title": "A" }), &["recursion", "ref-sibling"]),
        (
            "anthropic-strict",
            json!({ "type": "string", "anyOf": [{ "pattern": "(?=a)" }] }),
            &["typed-union", "pattern"],
        ),
        ("gemini-parameters", json!({ "const": 1 }), &["keyword", "additional-properties", "enum"]),
        ("gemini", json!({ "enum": ["", "red"] }), &["empty-enum-value"]),
        ("llama-cpp", json!({ "maxLength": 10_000, "pattern": "\\S" }), &["pattern", "repetition"]),
        ("claude-directory", json!({}), &["annotations"; 2]),
        ("gemini-cli", json!({ "prefixItems": [{}] }), &["dialect", "wait-for-previous"]),
        (
            "vscode",
            json!({ "type": "array", "prefixItems": [{}], "maxItems": 1 }),
            &["array-items", "gpt4-keyword"],
        ),
    ] {
        let expected: Vec<_> = expected.iter().map(|rule| format!("{host}/{rule}")).collect();
        assert_eq!(
            rules(argument.clone(), &["--allow", NOISY, "--host", host]),
            expected,
            "{argument}"
        );
    }
}

#[test]
fn host_rules_on_names_and_counts() {
    let named = |name: &str| json!({ "name": name, "description": "A tool.", "inputSchema": object(json!({})) });
    assert_eq!(
        findings(&named("notes.search"), &["--host", "openai,gemini"]),
        ["openai/name /name"]
    );
    assert_eq!(findings(&named(&"n".repeat(46)), &["--host", "vscode"]), [""; 0]);
    assert_eq!(findings(&named(&"n".repeat(47)), &["--host", "vscode"]), ["vscode/name /name"]);
    let cursor =
        ["--host", "cursor", "--server-name", "company-internal-knowledge-server", "--reported"];
    assert_eq!(
        findings(&named("search_archived_project_documents"), &cursor),
        ["cursor/name /name"]
    );
    assert_eq!(findings(&named("search_archived_project_documents"), &cursor[..4]), [""; 0]);

    let odd = tool(json!({ "type": "object", "properties": { "@type": {} }, "anyOf": [{}] }));
    let expected =
        ["anthropic/root /inputSchema", "anthropic/argument-name /inputSchema/properties/@type"];
    assert_eq!(findings(&odd, &["--allow", NOISY, "--host", "anthropic"]), expected);
    let many = numbered(vec![object(json!({})); 130]);
    assert_eq!(
        findings(&many, &["--allow", "vague-name", "--host", "vscode"]),
        ["vscode/tools /128"]
    );
}

#[test]
fn reported_rules_on_arguments() {
    for (host, argument, expected) in [
        ("openai-strict", json!({ "$ref": "#", "description": "A." }), "openai-strict/ref-sibling"),
        ("gemini", json!({ "pattern": "\\p{Lu}" }), "gemini/pattern"),
        ("gemini-parameters", json!({ "type": "object" }), "gemini-parameters/empty-object"),
        (
            "gemini-parameters",
            json!({ "type": "string", "anyOf": [{}] }),
            "gemini-parameters/typed-union",
        ),
        ("gemini-cli", json!({ "$ref": "#" }), "gemini-cli/ref"),
        ("cursor", json!({ "anyOf": [{ "const": 1 }] }), "cursor/untyped-branch"),
        (
            "typescript-sdk",
            json!({ "type": "integer", "format": "uint" }),
            "typescript-sdk/number-format",
        ),
    ] {
        let has =
            |options: &[&str]| rules(argument.clone(), options).iter().any(|rule| rule == expected);
        assert!(has(&["--host", host, "--reported"]) && !has(&["--host", host]), "{expected}");
    }
    let named = tool(
        json!({ "$schema": "https://json-schema.org/draft/2020-12/schema", "type": "object" }),
    );
    assert_eq!(
        findings(&named, &["--allow", NOISY, "--host", "vscode", "--reported"]),
        ["vscode/named-dialect /inputSchema"]
    );
}

#[test]
fn host_rules_on_outputs() {
    let mut listing = tool(object(json!({ "id": { "type": "integer", "format": "int64" } })));
    listing["outputSchema"] = json!({ "type": "array", "items": object(json!({ "any": true, "id": { "type": "integer", "format": "int64" } })) });
    assert_eq!(
        findings(
            &listing,
            &["--allow", NOISY, "--host", "claude-code,typescript-sdk", "--reported"]
        ),
        [
            "claude-code/boolean-schema /outputSchema/items/properties/any",
            "claude-code/large-integer /outputSchema/items/properties/id",
            "typescript-sdk/output-root /outputSchema",
        ]
    );
}

#[test]
fn what_breaks_on_a_common_host_comes_first_and_once() {
    let mut tools = numbered(vec![object(json!({ "text": { "type": "string" } })); 50]);
    tools[49]["name"] = json!("notes.search");
    tools[49]["inputSchema"]["properties"]["tags"] = json!({ "type": "array" });
    let output = run_on(&tools, "lint", &["--allow", "vague-name"]).success();
    let rules: Vec<_> = output
        .lines()
        .filter_map(|line| line.strip_prefix("warning[")?.split(']').next())
        .collect();
    assert_eq!(rules[..3], ["openai/name", "openai/array-items", "undescribed-argument"]);
    assert!(output.lines().count() < 30, "{output}");
}

#[test]
fn a_value_of_any_type_is_one_warning() {
    /// Store a value.
    #[derive(McpTool)]
    #[allow(dead_code)]
    struct StoreValue {
        /// The value.
        value: Value,
    }
    let definition = serde_json::from_str(StoreValue::DEFINITION).unwrap();
    assert_eq!(findings(&definition, &[]), ["any-value /inputSchema/properties/value"]);
}

#[test]
fn the_manual_lists_every_rule() {
    let read = |path| std::fs::read_to_string(package_path(path)).unwrap();
    let (rules, manual) = (read("src/lint/rules.rs"), read("../docs/lint.md"));
    let ids: Vec<_> =
        rules.lines().filter(|line| line.ends_with("\",") && line.contains(" = ")).collect();
    assert!(ids.len() > 20);
    for id in ids.iter().filter_map(|line| line.split('"').nth(1)) {
        assert!(manual.contains(&format!("`{id}`")), "{id}");
    }
}
