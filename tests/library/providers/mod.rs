//! The providers' spellings. `tests/peers` has their own SDKs judge them.

mod exhibits;
mod judge;

use mcp_tool::provider::{AnthropicStrict, GeminiParameters, OpenAiStrict};
use mcp_tool::{McpInput, McpTool};
use serde_json::{Value, json};

use self::exhibits::{Action, Tree, for_exhibits};
use self::judge::Tally;
use crate::support::{accepted, lines, parse};

/// Search the archive.
#[derive(Debug, PartialEq, McpTool)]
struct Search {
    /// What to look for.
    #[mcp(header = "Query", min = 1, pattern = "^[a-z ]+$")]
    query: String,
    #[mcp(exclusive_min = 0, max = 50, default = 10)]
    limit: u8,
    #[mcp(min = 1, unique, each(format = "uri"))]
    sites: Option<Vec<String>>,
}

const URI: &str = "Must be an absolute URI, like `https://example.com/page`, \
    with spaces, non-ASCII letters and signs like `[ ] | %` percent-encoded.";

fn description(schema: &str, key: &str) -> Value {
    parse(schema)["properties"][key]["description"].take()
}

#[test]
fn openai_requires_every_key_and_takes_null_for_it() {
    const SCHEMA: &str = OpenAiStrict::schema::<Search>();
    let sites = json!({ "type": "array", "items": { "type": "string", "description": URI }, "minItems": 1 });
    let expected = json!({
        "type": "object",
        "properties": {
            "query": {
                "type": "string",
                "description": "What to look for.\nMust have at least 1 character.",
                "pattern": "^[a-z ]+$",
            },
            "limit": {
                "anyOf": [{ "type": "integer", "exclusiveMinimum": 0, "maximum": 50 }, { "type": "null" }],
                "description": "Default: 10",
            },
            "sites": { "anyOf": [sites, { "type": "null" }], "description": "Must not repeat an item." },
        },
        "required": ["query", "limit", "sites"],
        "additionalProperties": false,
    });
    assert_eq!(parse(SCHEMA), expected);
    let search: Search = accepted(json!({ "query": "tea", "limit": null, "sites": null }));
    assert_eq!(search, Search { query: "tea".to_owned(), limit: 10, sites: None });
}

#[test]
fn anthropic_gets_bounds_and_patterns_in_words() {
    let expected = json!({
        "type": "object",
        "properties": {
            "query": {
                "type": "string",
                "description": "What to look for.\nMust have at least 1 character.\n\
                    Must match the regular expression ^[a-z ]+$",
            },
            "limit": { "type": "integer", "description": "Must be above 0 and at most 50.\nDefault: 10" },
            "sites": {
                "type": "array",
                "description": "Must not repeat an item.",
                "items": { "type": "string", "format": "uri" },
                "minItems": 1,
            },
        },
        "required": ["query"],
        "additionalProperties": false,
    });
    assert_eq!(parse(AnthropicStrict::schema::<Search>()), expected);
}

#[test]
fn gemini_gets_open_objects_and_nullable() {
    let expected = json!({
        "type": "object",
        "description": "Send only the keys that are listed, at every level.",
        "properties": {
            "query": { "type": "string", "description": "What to look for.", "minLength": 1, "pattern": "^[a-z ]+$" },
            "limit": { "type": "integer", "description": "Must be above 0.", "default": 10, "maximum": 50 },
            "sites": {
                "type": "array",
                "description": "Must not repeat an item.",
                "items": { "type": "string", "description": URI },
                "minItems": 1,
            },
        },
        "required": ["query"],
    });
    assert_eq!(parse(GeminiParameters::schema::<Search>()), expected);
    assert_eq!(
        parse(GeminiParameters::schema::<exhibits::Objects>())["properties"]["e"],
        json!({ "type": "integer", "nullable": true, "minimum": 0, "maximum": 255 })
    );
}

#[test]
fn what_a_schema_allows_is_read_or_breaks_a_rule_in_its_words() {
    fn check<T: McpInput>(schema: &str, tally: &mut Tally) {
        let before = tally.read;
        judge::check(
            schema,
            |value| mcp_tool::from_json::<T>(&value.to_string()).map(drop),
            2000,
            tally,
        );
        assert!(tally.read >= before + 20, "too few values were read for {schema}");
    }
    fn check_all<T: McpInput>([openai, anthropic, gemini]: &mut [Tally; 3]) {
        check::<T>(OpenAiStrict::schema::<T>(), openai);
        check::<T>(AnthropicStrict::schema::<T>(), anthropic);
        check::<T>(GeminiParameters::schema::<T>(), gemini);
    }
    let mut tallies = <[Tally; 3]>::default();
    for_exhibits!(check_all(&mut tallies));
    check::<Tree>(OpenAiStrict::schema::<Tree>(), &mut tallies[0]);
    assert!(tallies.iter().all(|tally| tally.refused_by_words > 500), "{tallies:?}");
}

#[test]
fn a_merged_enum_says_what_each_variant_takes() {
    let schema = OpenAiStrict::schema::<Action>();
    assert_eq!(
        description(schema, "op"),
        "- get: Read one. Takes id, note (optional).\n\
         - put: Takes id, note, copies (optional).\n\
         - list: Takes page (optional), size (optional).\n\
         Send null for each of these keys, unless the chosen value takes it."
    );
    assert_eq!(
        description(schema, "id"),
        "Use form 1 when op is \"get\".\nUse form 2 when op is \"put\"."
    );
    assert_eq!(description(schema, "note"), "Why.\nWhat for.\nMust have at most 3 characters.");
    let call =
        json!({ "op": "get", "id": 7, "note": null, "copies": null, "page": null, "size": null });
    assert_eq!(mcp_tool::from_value(&call), Ok(Action::Get { id: 7, note: None }));
}

#[test]
fn an_exact_type_needs_no_null_forgiven() {
    /// Set the level.
    #[derive(Debug, McpTool)]
    #[mcp(exact)]
    struct Set {
        #[mcp(nullable)]
        level: Option<u8>,
    }
    assert_eq!(parse(OpenAiStrict::schema::<Set>())["required"], json!(["level"]));
    assert_eq!(accepted::<Set>(json!({ "level": null })).level, None);
}

#[test]
fn values_in_words_stay_text() {
    const LONG: &str = "é\"\\\u{1}💥, and more than fits in one piece: \u{1f}\u{1f}\u{1f}\u{1f}\u{1f}\u{1f}💥💥💥💥💥💥\n";
    #[derive(McpInput)]
    struct Note {
        #[mcp(default = LONG)]
        text: String,
        #[mcp(example = ["a\"", "b"])]
        #[deprecated]
        tags: Vec<String>,
    }
    let schema = AnthropicStrict::schema::<Note>();
    let words = description(schema, "text");
    assert_eq!(parse(words.as_str().unwrap().strip_prefix("Default: ").unwrap()), LONG);
    assert_eq!(description(schema, "tags"), "Example: [\"a\\\"\", \"b\"]\nDeprecated.");
}

#[test]
fn a_type_that_is_not_a_tool_keeps_its_description_and_is_named_in_errors() {
    /// One page of results.
    #[derive(Debug, McpInput)]
    struct Page<T> {
        items: Vec<T>,
    }
    assert_eq!(parse(OpenAiStrict::schema::<Page<u8>>())["description"], "One page of results.");
    let error = mcp_tool::from_json::<Page<String>>(r#"{"items": 1}"#).unwrap_err();
    assert_eq!(
        error.to_string(),
        "Invalid arguments for Page:\n- items: expected an array, got the number 1"
    );

    assert_eq!(mcp_tool::from_json::<Search>("{}"), Search::from_json("{}"));
    assert_eq!(mcp_tool::from_json("[1, 2]"), Ok(vec![1_u8, 2]));
    assert_eq!(lines(&mcp_tool::from_value::<u8>(&json!(300)).unwrap_err()).len(), 1);
}

#[test]
fn a_description_is_plain_text() {
    const TEXT: &str = "From a \"const\" \\n.";
    #[derive(McpTool)]
    #[mcp(description = "Say \"é\",\n\tthen \\n and \u{1f}\\")]
    struct Written;
    #[derive(McpTool)]
    #[mcp(description = TEXT)]
    struct Named;
    assert_eq!(Search::DESCRIPTION, "Search the archive.");
    assert_eq!(Written::DESCRIPTION, "Say \"é\",\n\tthen \\n and \u{1f}\\");
    assert_eq!(Named::DESCRIPTION, TEXT);
}
