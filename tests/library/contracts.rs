//! Tools that are narrowed at run time.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::atomic::{AtomicU32, Ordering};

use mcp_tool::{Contract, ContractBuilder, InvalidArguments, McpInput, McpTool, Mode};
use serde_json::{Value, json};

use crate::support::{holder, judge, lines, parse};
use crate::values::Generator;

/// Calls through the three entry points, which must agree.
#[track_caller]
fn call<T: McpTool + Debug>(
    contract: &Contract<T>,
    arguments: Value,
) -> Result<T, InvalidArguments> {
    let lent = contract.from_value(&arguments);
    for other in [contract.from_json(&arguments.to_string()), contract.from_owned(arguments)] {
        assert_eq!(format!("{other:?}"), format!("{lent:?}"));
    }
    lent
}

#[track_caller]
fn refused<T: McpTool + Debug>(contract: &Contract<T>, arguments: Value) -> Vec<String> {
    lines(&call(contract, arguments).unwrap_err())
}

fn schema<T: McpTool>(contract: &Contract<T>) -> Value {
    parse(contract.definition())["inputSchema"].take()
}

#[track_caller]
fn complaint<T: McpTool>(builder: ContractBuilder<T>) -> String {
    let text = builder.build().unwrap_err().to_string();
    text.strip_prefix(&format!("the contract of `{}` ", T::NAME)).unwrap().to_owned()
}

/// The same types twice: with rules in attributes, and without.
macro_rules! twins {
    ($module:ident: $($rule:meta),*) => {
        twins!(@ $module $([$rule])*);
    };
    (@ $module:ident [$names:meta] [$each_name:meta] [$small:meta] [$each_small:meta] [$short:meta] [$half:meta]) => {
        mod $module {
            use super::*;

            /// Query a database.
            #[derive(Debug, McpTool)]
            pub struct Query {
                pub source: Source,
                #[$small]
                pub limit: Option<u32>,
                #[$short]
                pub filters: Option<Vec<Filter>>,
                #[$each_name]
                pub tags: Option<Vec<String>>,
                #[$each_small]
                pub weights: Option<BTreeMap<String, i64>>,
                pub point: Option<Point>,
                pub target: Option<Target>,
                #[serde(flatten)]
                pub paging: Paging,
            }

            #[derive(Debug, McpInput)]
            pub struct Source {
                #[$names]
                pub database: String,
                #[serde(rename = "odd.key")]
                #[$short]
                pub odd: Option<String>,
            }

            #[derive(Debug, McpInput)]
            #[serde(tag = "by")]
            pub enum Filter {
                Year { #[$small] value: u16 },
                Month { #[$small] value: u8, #[$names] name: Option<String> },
                All,
            }

            #[derive(Debug, McpInput)]
            pub struct Point(f64, #[$half] f64);

            #[derive(Debug, McpInput)]
            #[serde(untagged)]
            pub enum Target {
                Named { #[$names] name: String },
                Other(BTreeMap<String, String>),
            }

            #[derive(Debug, McpInput)]
            pub struct Paging {
                #[$small]
                pub page: Option<u8>,
            }
        }
    };
}

twins! {
    constant:
    mcp(values = ["a", "ab", "green"]), mcp(each(values = ["a", "ab", "green"])),
    mcp(min = 1, max = 9), mcp(each(min = 1, max = 9)), mcp(max = 2), mcp(max = 0.5)
}
twins!(open: mcp(), mcp(), mcp(), mcp(), mcp(), mcp());

fn narrowed() -> ContractBuilder<open::Query> {
    let mut builder = Contract::builder().max("filters", 2).max(r#"source["odd.key"]"#, 2_usize);
    for path in ["source.database", "tags[]", "filters[].name", "target.name"] {
        builder = builder.values(path, ["a", "ab", "green", "a"]);
    }
    for path in ["limit", "weights[]", "filters[].value", "page"] {
        builder = builder.min(path, 1).max(path, 9_u64);
    }
    builder.max("point[1]", 0.5)
}

#[test]
fn a_contract_is_published_and_enforced_just_as_constant_rules_are() {
    let contract = narrowed().build().unwrap();
    assert_eq!(contract.definition(), constant::Query::DEFINITION);

    let (exact, validator) =
        (narrowed().mode(Mode::Exact).build().unwrap(), judge(&schema(&contract)));
    let schemas = [schema(&contract), parse(open::Query::INPUT_SCHEMA)];
    let (mut generators, mut accepted, mut narrowed_out) =
        (schemas.map(|it| Generator::new(it, 15)), 0, 0);
    for case in 0..3000 {
        let arguments = generators[case % 2].arguments();
        let (ours, text) = (contract.from_value(&arguments), arguments.to_string());
        let expected = format!("{:?}", constant::Query::from_value(&arguments));
        assert_eq!(format!("{ours:?}"), expected, "{text}");
        assert_eq!(format!("{:?}", contract.from_json(&text)), expected, "{text}");
        assert_eq!(format!("{:?}", contract.from_owned(arguments.clone())), expected, "{text}");
        assert!(exact.from_value(&arguments).is_err() || validator.is_valid(&arguments), "{text}");
        accepted += usize::from(ours.is_ok());
        narrowed_out += usize::from(ours.is_err() && open::Query::from_value(&arguments).is_ok());
    }
    assert!(accepted > 300 && narrowed_out > 300, "{accepted} and {narrowed_out}");
}

#[test]
fn one_type_backs_several_tools() {
    let tool = |name: &str| {
        let builder =
            Contract::<open::Query>::builder().name(format!("query_{name}")).title("Query");
        let builder = builder.description(format!("Query \"{name}\".")).describe("limit", "Rows\n");
        builder.values("source.database", [name]).build().unwrap()
    };
    let (sales, staff) = (tool("sales"), tool("staff"));
    let definition = parse(sales.definition());
    assert_eq!((sales.name(), &definition["name"]), ("query_sales", &json!("query_sales")));
    assert_eq!([&definition["title"], &definition["description"]], ["Query", "Query \"sales\"."]);
    assert_eq!(definition["inputSchema"]["properties"]["limit"]["description"], "Rows\n");

    let arguments = json!({"source": {"database": "sales"}});
    assert_eq!(call(&sales, arguments.clone()).unwrap().source.database, "sales");
    let error = call(&staff, arguments).unwrap_err();
    drop(staff);
    assert_eq!(
        error.to_string(),
        "Invalid arguments for query_staff:\n- source.database: must be \"staff\"; got \"sales\""
    );
}

#[test]
fn a_long_list_is_enforced_and_keeps_errors_short() {
    holder!(Pick: Vec<String>);
    let names = (0..10_000).map(|number| format!("report_{number}"));
    let builder = Contract::<Pick>::builder().values("v[]", names);
    let (contract, lenient) =
        (builder.clone().build().unwrap(), builder.mode(Mode::Lenient).build().unwrap());
    assert_eq!(schema(&contract)["properties"]["v"]["items"]["enum"][9999], "report_9999");
    assert!(call(&contract, json!({"v": ["report_0", "report_9999"]})).is_ok());
    assert_eq!(call(&lenient, json!({"v": "REPORT_7"})).unwrap().v, ["report_7"]);

    let problem = &refused(&contract, json!({"v": ["reprot_4711"]}))[0];
    let end = r#"and 9984 more; got "reprot_4711"; did you mean "report_4711"?"#;
    assert!(problem.ends_with(end), "{problem}");
    let error = contract.from_value(&json!({"v": vec!["x"; 100]})).unwrap_err();
    assert!(error.to_string().len() < 4096);
}

#[test]
fn a_unit_enum_can_lose_variants() {
    #[derive(Debug, PartialEq, McpInput)]
    enum Region {
        /// Europe.
        #[serde(alias = "europe")]
        Eu,
        /// America.
        #[serde(alias = "america")]
        Us,
    }
    holder!(Ship: Region);
    let contract = Contract::<Ship>::builder().values("v", ["Us"]).build().unwrap();
    let expected = json!({"type": "string", "description": "- Us: America.", "enum": ["Us"]});
    assert_eq!(schema(&contract)["properties"]["v"], expected);
    for sent in ["Us", "america"] {
        assert_eq!(call(&contract, json!({"v": sent})).unwrap().v, Region::Us);
    }
    for sent in ["Eu", "europe"] {
        assert_eq!(
            refused(&contract, json!({"v": sent})),
            [format!(r#"v: must be "Us"; got "{sent}""#)]
        );
    }
}

#[test]
fn a_recursive_type_is_narrowed_at_the_named_level() {
    /// Save an outline.
    #[derive(Debug, McpTool)]
    #[mcp(recursive)]
    struct Node {
        depth: u8,
        children: Option<Vec<Node>>,
    }
    let contract = Contract::<Node>::builder().max("children[].depth", 1).build().unwrap();
    let validator = judge(&schema(&contract));
    for (depths, is_valid) in [([9, 1, 9], true), ([1, 2, 1], false)] {
        let leaf = json!({"depth": depths[2]});
        let tree =
            json!({"depth": depths[0], "children": [{"depth": depths[1], "children": [leaf]}]});
        assert_eq!(
            (validator.is_valid(&tree), call(&contract, tree).is_ok()),
            (is_valid, is_valid)
        );
    }
}

#[test]
fn the_rules_hold_around_the_authors_code() {
    fn trimmed<'de, D: serde::Deserializer<'de>>(from: D) -> Result<String, D::Error> {
        <String as serde::Deserialize>::deserialize(from).map(|text| text.trim().to_owned())
    }
    holder!(Trimmed: #[serde(deserialize_with = "trimmed")] String);
    let contract = Contract::<Trimmed>::builder().values("v", ["a"]).build().unwrap();
    assert_eq!(call(&contract, json!({"v": " a "})).unwrap().v, "a");
    assert_eq!(refused(&contract, json!({"v": " b "})), [r#"v: must be "a"; got "b""#]);

    holder!(Wait: std::time::Duration);
    let contract = Contract::<Wait>::builder().max("v.secs", 60).build().unwrap();
    let arguments = json!({"v": {"secs": 61, "nanos": 0}});
    assert_eq!(refused(&contract, arguments), ["v.secs: must be from 0 to 60; got 61"]);
}

/// Search.
#[derive(Debug, McpTool)]
struct Search {
    #[mcp(min = 2, pattern = "^[a-z]+$", example = "tea", example = "coffee")]
    query: String,
    #[mcp(min = 1, max = 100, default = 30)]
    limit: u32,
    #[serde(default = "thirty")]
    days: u32,
    tags: Option<Vec<String>>,
    exact: Option<bool>,
}

fn thirty() -> u32 {
    30
}

#[test]
fn defaults_and_examples_follow_the_rules() {
    let search = Contract::<Search>::builder;
    assert_eq!(schema(&search().build().unwrap())["properties"]["days"]["default"], 30);
    for path in ["limit", "days"] {
        let message = complaint(search().max(path, 20));
        assert!(message.contains("a default no longer fits: must be from"), "{message}");
    }
    let builder = search().max("limit", 20).max("days", 7).max("query", 3);
    let builder = builder.default("limit", 20).default("days", 7).default("tags", ["new"]);
    let contract = builder.build().unwrap();
    let properties = &schema(&contract)["properties"];
    assert_eq!([&properties["limit"]["default"], &properties["days"]["default"]], [20, 7]);
    assert_eq!(properties["query"]["examples"], json!(["tea"]));
    let read = call(&contract, json!({"query": "tea"})).unwrap();
    assert_eq!((read.limit, read.days, read.tags), (20, 7, Some(vec!["new".to_owned()])));
}

#[test]
fn a_default_that_changes_is_checked_on_each_call() {
    static PAGE: AtomicU32 = AtomicU32::new(1);
    fn page() -> u32 {
        PAGE.load(Ordering::Relaxed)
    }
    /// Read on.
    #[derive(Debug, McpTool)]
    struct Read {
        book: String,
        #[serde(default = "page")]
        page: u32,
    }
    let contract = Contract::<Read>::builder().max("page", 5).build().unwrap();
    assert_eq!(call(&contract, json!({"book": "b"})).unwrap().page, 1);
    PAGE.store(6, Ordering::Relaxed);
    assert!(
        refused(&contract, json!({"book": "b"}))[0].contains("the server's default is not valid")
    );
}

#[test]
fn what_cannot_be_narrowed_is_refused_with_its_cause() {
    let (search, query) = (Contract::<Search>::builder, Contract::<open::Query>::builder);
    let complaints = [
        complaint(search().name("my search")),
        complaint(search().description(" ")),
        complaint(search().max("limt", 5)),
        complaint(query().max("filters.value", 5)),
        complaint(query().max("point[2]", 5)),
        complaint(search().max("tags[", 5)),
        complaint(search().max("limit", 101)),
        complaint(search().min("query", 1)),
        complaint(search().max("days", u64::MAX)),
        complaint(search().max("query", 2.5)),
        complaint(query().max("point[0]", f64::NAN)),
        complaint(search().max("query", 1)),
        complaint(search().max("exact", 1)),
        complaint(search().values("limit", ["1"])),
        complaint(search().values("tags", ["a"])),
        complaint(search().values("query", Vec::<String>::new())),
        complaint(search().values("query", ["tea", "Tea\n"])),
        complaint(search().values("query", ["tea"]).max("query", 2)),
        complaint(query().values("filters[].by", ["All"])),
        complaint(search().default("query", "tea")),
        complaint(search().default("limit", 0)),
        complaint(search().default("tags[]", "a")),
        complaint(search().values("tags[]", (0..100_000).map(|it| it.to_string()))),
    ];
    let expected = include_str!("contract_errors.txt");
    assert!(complaints.iter().eq(expected.lines()), "{}", complaints.join("\n"));
}

#[test]
fn a_contract_sets_the_mode_and_drops_a_hosts_keys() {
    holder!(Count [exact]: u8);
    let contract = Contract::<Count>::builder().mode(Mode::Lenient).build().unwrap();
    assert_eq!(call(&contract, json!({"v": "5"})).unwrap().v, 5);

    let contract = Contract::<Count>::builder().drop_keys(["sessionId", "v"]).build().unwrap();
    assert_eq!(call(&contract, json!({"v": 5, "sessionId": [1]})).unwrap().v, 5);
    assert_eq!(refused(&contract, json!({"v": 5, "toolCallId": "c"})).len(), 1);

    /// Set variables.
    #[derive(Debug, McpTool)]
    #[mcp(exact)]
    struct Set(BTreeMap<String, BTreeMap<String, u8>>);
    let contract = Contract::<Set>::builder().drop_keys(["id"]).build().unwrap();
    let Set(read) = call(&contract, json!({"id": {}, "a": {"id": 1}})).unwrap();
    assert_eq!(json!(read), json!({"a": {"id": 1}}));
}

#[cfg(feature = "raw-schema")]
#[test]
fn a_hand_written_schema_keeps_its_rules_and_its_keys() {
    /// Log a line.
    #[derive(Debug, McpTool, serde::Deserialize)]
    #[mcp(
        schema = r#"{"type":"object","properties":{"id":{"type":"integer"}},"additionalProperties":false}"#
    )]
    struct Log {
        id: Option<u8>,
    }
    let message = complaint(Contract::<Log>::builder().max("id", 1));
    assert_eq!(message, r#"cannot change "id": a hand-written schema cannot be changed"#);
    let contract = Contract::<Log>::builder().drop_keys(["id", "trace"]).build().unwrap();
    assert_eq!(call(&contract, json!({"id": 7, "trace": 1})).unwrap().id, Some(7));
}
