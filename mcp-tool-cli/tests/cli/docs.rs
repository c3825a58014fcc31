use std::fs;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, TextMergeStream};
use serde_json::{Value, json};

use crate::random::Random;
use crate::support::{
    Folder, assert_snapshot, items, library, numbered, object, run_on, tool, validator,
};

/// The example calls in a Markdown reference.
pub fn example_calls(markdown: &str) -> Vec<Value> {
    let blocks = markdown.split("**Example call**\n\n```json\n").skip(1);
    blocks.map(|rest| serde_json::from_str(rest.split("\n```").next().unwrap()).unwrap()).collect()
}

#[test]
fn markdown_covers_nesting_unions_and_recursion() {
    assert_snapshot("reference.md", &run_on(&library(), "docs", &[]).success());
}

#[test]
fn the_page_is_self_contained_and_its_links_lead_somewhere() {
    let page = run_on(&library(), "docs", &["--format", "html"]).success();
    let fragments: Vec<_> =
        page.split("href=\"#").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    assert!(fragments.len() > 8);
    for fragment in fragments {
        assert_eq!(page.matches(&format!(" id=\"{fragment}\"")).count(), 1, "{fragment}");
    }
    assert!(!page.contains(" src=") && !page.contains("<link") && !page.contains("url("));
}

#[test]
fn awkward_schemas_get_valid_examples() {
    let arguments = [
        json!({ "type": "string", "pattern": "^[a-z]+-\\d{2,}$", "minLength": 12 }),
        json!({ "type": "string", "pattern": "^(?=.*\\d)[a-z]\\d$" }),
        json!({ "type": "string", "default": 5, "examples": [null], "maxLength": 0 }),
        json!({ "type": "string", "format": "ipv6" }),
        json!({ "type": "string", "pattern": "^a", "not": { "const": "a" } }),
        json!({ "type": "integer", "exclusiveMinimum": 100, "multipleOf": 7 }),
        json!({ "type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 0.001 }),
        json!({ "type": "integer", "minimum": u64::MAX }),
        json!({ "type": "array", "minItems": 3, "uniqueItems": true, "items": { "type": "object", "required": ["a"] } }),
        json!({ "type": "array", "contains": { "const": 7 } }),
        json!({ "type": "object", "minProperties": 2, "propertyNames": { "pattern": "^x" } }),
        json!({ "type": "object", "required": ["a"], "dependentRequired": { "a": ["b"] } }),
        json!({ "type": "object", "required": ["a"], "if": { "required": ["a"] }, "then": { "required": ["b"] } }),
        json!({ "oneOf": [{ "type": "integer" }, { "type": "number" }] }),
        json!({ "not": { "type": ["string", "number"] } }),
        json!({ "anyOf": [{ "$ref": "#" }, { "type": "null" }] }),
    ];
    let schemas =
        arguments.map(|a| json!({ "type": "object", "properties": { "a": a }, "required": ["a"] }));
    let ran = run_on(&numbered(schemas.clone()), "docs", &[]);
    assert_eq!(ran.stderr, "");
    for (schema, call) in schemas.iter().zip(example_calls(&ran.stdout)) {
        assert!(validator(schema).is_valid(&call["arguments"]), "{schema} {call}");
    }
}

#[test]
fn random_schemas_get_valid_examples() {
    let mut random = Random::new(1);
    let tools = numbered((0..400).map(|_| random.root()));
    let calls = example_calls(&run_on(&tools, "docs", &[]).success());
    for tool in items(&tools) {
        let (schema, judge) = (&tool["inputSchema"], validator(&tool["inputSchema"]));
        match calls.iter().find(|call| call["name"] == tool["name"]) {
            Some(call) => assert!(judge.is_valid(&call["arguments"]), "{schema} {call}"),
            None => assert!(
                (0..200).all(|_| !judge.is_valid(&random.instance(schema))),
                "none for {schema}"
            ),
        }
    }
}

#[test]
fn an_impossible_schema_gets_no_example() {
    let impossible = tool(
        json!({ "type": "object", "properties": { "a": { "$ref": "#" } }, "required": ["a"] }),
    );
    let ran = run_on(&impossible, "docs", &[]);
    assert!(
        ran.stdout.contains("No valid example") && ran.stderr.contains("find_books"),
        "{ran:?}"
    );
}

#[test]
fn text_never_becomes_markup() {
    let pieces = [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[a](javascript:alert(1))",
        "<javascript:a>",
        "![a](https://example.com/a.png)",
        "[a]: javascript:a",
        "[a]",
        "<!-- mcp-tool:end -->",
        "<!--",
        "`",
        "``",
        "```",
        "~~~",
        "\\",
        "|",
        "\n",
        "\n\n",
        "    ",
        "# ",
        "- ",
        "1. ",
        "> ",
        "===",
        "---",
        "!",
        "*",
        "\"",
        "&lt;b&gt;",
        "a",
        " ",
    ];
    let mut rng = fastrand::Rng::with_seed(2);
    let mut text =
        || (0..rng.usize(1..9)).map(|_| pieces[rng.usize(..pieces.len())]).collect::<String>();
    let tools: Value = (0..1_500)
        .map(|_| {
            let argument = json!({ "description": text(), "enum": [text()], "default": text(), "x-mcp-header": text() });
            let input = object(json!({ text(): object(json!({ text(): argument })) }));
            json!({ "name": text(), "title": text(), "description": text(), "inputSchema": input })
        })
        .collect();

    let markdown = run_on(&tools, "docs", &[]).success();
    let (mut headings, mut rows) = (0, 0);
    for event in TextMergeStream::new(Parser::new_ext(&markdown, Options::ENABLE_TABLES)) {
        match event {
            Event::Html(html) | Event::InlineHtml(html) => assert_eq!(&*html, "<br>"),
            Event::Start(Tag::Image { .. }) => panic!("an image"),
            Event::Start(Tag::Link { dest_url, .. }) => {
                assert!(dest_url.starts_with(['#', 'h']), "{dest_url}")
            }
            Event::End(TagEnd::Heading(_)) => headings += 1,
            Event::End(TagEnd::TableRow) => rows += 1,
            _ => {}
        }
    }
    assert_eq!((headings, rows), (1 + 1_500, 3 * 1_500));

    let page = run_on(&tools, "docs", &["--format", "html"]).success();
    assert_eq!(
        ["<script", "<img", "href=\"j", "<!--"].map(|markup| page.matches(markup).count()),
        [1, 0, 0, 2]
    );
}

const README: &str = "# Mine\n\n```\n<!-- mcp-tool:start -->\n```\n\n<!-- mcp-tool:start -->\nold\n<!-- mcp-tool:end -->\nAfter.";

fn update(folder: &Folder, file: &str, options: &[&str]) -> i32 {
    folder.run(&[&["docs", "tools.json", "--update", file], options].concat()).status
}

#[test]
fn update_rewrites_only_between_the_markers() {
    let folder = Folder::new().with_json("tools.json", &library()).with("README.md", README);
    let read = || fs::read_to_string(folder.path("README.md")).unwrap();
    assert_eq!((update(&folder, "README.md", &["--check"]), read()), (1, README.to_owned()));
    assert_eq!(update(&folder, "README.md", &[]), 0);
    let reference = folder.run(&["docs", "tools.json"]).success();
    assert_eq!(read(), README.replace("old", &reference.replace("# Tools\n", "")));
    assert_eq!(update(&folder, "README.md", &["--check"]), 0);
}

#[test]
fn update_keeps_line_ends_and_encoding() {
    let saved = |text: &str| {
        format!("\u{feff}{text}")
            .replace('\n', "\r\n")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>()
    };
    let folder = Folder::new()
        .with_json("tools.json", &library())
        .with("a.md", README)
        .with("b.md", saved(README));
    assert_eq!(
        [
            update(&folder, "a.md", &[]),
            update(&folder, "b.md", &[]),
            update(&folder, "b.md", &["--check"])
        ],
        [0; 3]
    );
    assert_eq!(
        fs::read(folder.path("b.md")).unwrap(),
        saved(&fs::read_to_string(folder.path("a.md")).unwrap())
    );
}

#[cfg(unix)]
#[test]
fn update_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new().with_json("tools.json", &library()).with("real.md", README);
    fs::set_permissions(folder.path("real.md"), fs::Permissions::from_mode(0o664)).unwrap();
    symlink("real.md", folder.path("link.md")).unwrap();
    assert_eq!([update(&folder, "link.md", &[]), update(&folder, "real.md", &["--check"])], [0, 0]);
    assert_eq!(fs::metadata(folder.path("real.md")).unwrap().permissions().mode() & 0o777, 0o664);
}

#[test]
fn a_generated_page_can_be_checked() {
    let page = run_on(&library(), "docs", &["--format", "html"]).success();
    let folder = Folder::new().with_json("tools.json", &library()).with("tools.html", page);
    assert_eq!(update(&folder, "tools.html", &["--check"]), 0);
    assert_eq!(update(&folder.with("tools.json", "[]"), "tools.html", &["--check"]), 1);
}

#[test]
fn a_file_without_one_pair_of_markers_is_left_alone() {
    for text in ["Nothing.", "<!-- mcp-tool:end -->\n<!-- mcp-tool:start -->", &README.repeat(2)] {
        let folder = Folder::new().with_json("tools.json", &library()).with("a.md", text);
        folder
            .run(&["docs", "tools.json", "--update", "a.md"])
            .assert_refused("<!-- mcp-tool:start -->");
        assert_eq!(fs::read_to_string(folder.path("a.md")).unwrap(), text);
    }
}

#[test]
fn hints_that_a_tool_leaves_out_are_marked_as_assumed() {
    let mut plain = tool(object(json!({})));
    let all = "*writes* (assumed) · *destructive* (assumed) · *not idempotent* (assumed) · *open world* (assumed)\n";
    assert!(run_on(&plain, "docs", &[]).success().contains(all));
    plain["annotations"] = json!({ "readOnlyHint": true });
    assert!(
        run_on(&plain, "docs", &[]).success().contains("\n*read-only* · *open world* (assumed)\n")
    );
}

#[test]
fn a_description_keeps_its_layout() {
    let html = |description: &str| {
        let mut tool = tool(object(json!({})));
        tool["description"] = json!(description);
        run_on(&tool, "docs", &["--format", "html"]).success().replace('\u{a0}', "·")
    };
    assert!(
        html("Sort:\n  0 = by time\n    newest first")
            .contains("Sort:<br />\n··0 = by time<br />\n····newest first")
    );
    assert!(
        html("Find.\n\n    Args:\n        a: text\n    ")
            .contains("<p>Args:<br />\n····a: text</p>")
    );
    assert!(html("Use:\n- one\n  wrapped").contains("<li>one<br />\nwrapped</li>"));
}

#[test]
fn a_long_list_of_values_is_written_once() {
    let reference = json!({ "$ref": "#/$defs/Port" });
    let mut input =
        object(json!({ "from": reference, "to": { "anyOf": [reference, { "type": "null" }] } }));
    input["$defs"] =
        json!({ "Port": { "enum": (0..20).map(|it| format!("port{it}")).collect::<Vec<_>>() } });
    for format in ["markdown", "html"] {
        let reference = run_on(&tool(input.clone()), "docs", &["--format", format]).success();
        assert_eq!(reference.matches("port19").count(), 1, "{reference}");
    }
}
