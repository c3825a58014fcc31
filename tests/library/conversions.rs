//! The author's own code: `validate`, `as`, and serde's conversions and defaults.

use std::time::Duration;

use mcp_tool::{McpInput, McpOutput, McpTool};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::support::{accepted, holder, input_schema, output_schema, refused};

mod seconds {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<super::Duration, D::Error> {
        u64::deserialize(from).map(super::Duration::from_secs)
    }

    pub fn serialize<S: Serializer>(duration: &super::Duration, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u64(duration.as_secs())
    }
}

#[derive(Clone, Debug, PartialEq, McpInput, McpOutput, Deserialize, Serialize)]
#[serde(try_from = "u8", into = "String")]
#[mcp(min = 1)]
struct Even(u8);

impl TryFrom<u8> for Even {
    type Error = String;

    fn try_from(number: u8) -> Result<Self, String> {
        if number.is_multiple_of(2) { Ok(Self(number)) } else { Err(format!("{number} is odd")) }
    }
}

impl From<Even> for String {
    fn from(even: Even) -> Self {
        even.0.to_string()
    }
}

#[derive(Debug, PartialEq, McpInput)]
#[mcp(validate = Self::is_ordered)]
struct Span {
    from: u8,
    to: u8,
}

impl Span {
    fn is_ordered(&self) -> Result<(), &'static str> {
        if self.from <= self.to { Ok(()) } else { Err("from must not be after to") }
    }
}

fn is_trimmed(text: &str) -> Result<(), &'static str> {
    if text.trim() == text { Ok(()) } else { Err("must not start or end\nwith a space") }
}

#[test]
fn the_authors_refusals_join_the_same_list() {
    /// Plan.
    #[derive(Debug, McpTool)]
    struct Plan {
        size: u8,
        even: Even,
        spans: Vec<Span>,
        #[mcp(validate = is_trimmed)]
        note: Option<String>,
        #[mcp(as = String)]
        address: Option<std::net::SocketAddr>,
    }
    assert_eq!(
        refused::<Plan>(
            json!({"even": 3, "spans": [{"from": 2, "to": 1}], "note": " a", "address": "x"})
        ),
        [
            "size: required",
            "even: 3 is odd",
            "spans[0]: from must not be after to",
            r"note: must not start or end\nwith a space",
            "address: invalid socket address syntax",
        ]
    );
    let plan = accepted::<Plan>(json!({"size": 1, "even": 2, "spans": []}));
    assert_eq!((plan.even, plan.note, plan.address), (Even(2), None, None));
}

#[test]
fn serde_code_gets_the_checked_and_normalised_value() {
    #[derive(McpInput, McpOutput, Serialize)]
    struct Parts {
        secs: u64,
        #[mcp(default = 0)]
        nanos: u32,
    }
    /// Wait.
    #[derive(Debug, PartialEq, McpTool, McpOutput, Deserialize, Serialize)]
    #[mcp(output = Wait)]
    struct Wait {
        #[serde(with = "seconds")]
        #[mcp(as = u64, max = 60, default = 5)]
        short: Duration,
        #[mcp(as = Parts)]
        long: Duration,
        even: Even,
    }
    assert_eq!(
        input_schema::<Wait>()["properties"]["short"],
        json!({"type": "integer", "default": 5, "minimum": 0, "maximum": 60})
    );
    assert_eq!(
        output_schema::<Wait>()["properties"]["even"],
        json!({"type": "string", "minLength": 1})
    );
    let wait = accepted::<Wait>(json!({"long": {"secs": 7.0}, "even": 4}));
    assert_eq!(
        wait,
        Wait { short: Duration::from_secs(5), long: Duration::from_secs(7), even: Even(4) }
    );
    assert_eq!(
        Wait::result(&wait).unwrap()["structuredContent"],
        json!({"short": 5, "long": {"secs": 7, "nanos": 0}, "even": "4"})
    );
    assert_eq!(
        refused::<Wait>(json!({"short": 61, "long": {}, "even": 0})),
        [
            "short: must be from 0 to 60; got 61",
            "long.secs: required",
            "even: must be from 1 to 255; got 0"
        ]
    );
}

#[test]
fn a_whole_type_can_take_its_shape_from_another() {
    #[derive(Debug, PartialEq, McpInput)]
    #[serde(from = "Vec<u8>")]
    struct Sum(usize);
    impl From<Vec<u8>> for Sum {
        fn from(terms: Vec<u8>) -> Self {
            Self(terms.into_iter().map(usize::from).sum())
        }
    }
    holder!(Add: #[mcp(max = 2)] Sum);
    assert_eq!(accepted::<Add>(json!({"v": [1, 2]})).v, Sum(3));
    assert_eq!(refused::<Add>(json!({"v": [1, 2, 3]})), ["v: must have at most 2 items; got 3"]);

    #[derive(Debug, PartialEq, McpInput, Deserialize)]
    #[mcp(as = String)]
    enum Level {
        Low,
        #[serde(other)]
        Unknown,
    }
    holder!(Set: Level);
    assert_eq!(accepted::<Set>(json!({"v": "High"})).v, Level::Unknown);
}

#[test]
fn serdes_defaults_give_serdes_values() {
    fn seven() -> u8 {
        7
    }
    /// Configure.
    #[derive(Debug, PartialEq, McpTool, Deserialize)]
    #[serde(default = "Configure::usual")]
    struct Configure {
        a: Option<u8>,
        #[serde(default)]
        b: u8,
        #[serde(default = "seven")]
        c: u8,
        #[serde(skip)]
        d: String,
        #[serde(skip_deserializing, default = "seven")]
        e: u8,
    }
    impl Configure {
        fn usual() -> Self {
            Self { a: Some(1), b: 2, c: 3, d: "four".into(), e: 5 }
        }
    }
    for arguments in [json!({}), json!({"a": 9, "b": 9, "c": 9})] {
        assert_eq!(
            accepted::<Configure>(arguments.clone()),
            Configure::deserialize(arguments).unwrap()
        );
    }
    assert_eq!(
        refused::<Configure>(json!({"d": ""})),
        [r#"d: unknown argument; allowed: "a", "b", "c""#]
    );
}

#[test]
fn an_absent_option_never_reaches_its_with_function() {
    fn some<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Option<Duration>, D::Error> {
        seconds::deserialize(from).map(Some)
    }
    holder!(Wait: #[serde(deserialize_with = "some")] #[mcp(as = u64)] Option<Duration>);
    assert_eq!(accepted::<Wait>(json!({})).v, None);
    assert_eq!(accepted::<Wait>(json!({"v": null})).v, None);
    assert_eq!(accepted::<Wait>(json!({"v": 1})).v, Some(Duration::from_secs(1)));
}

#[test]
fn a_wire_shape_can_differ_by_direction() {
    fn text<S: serde::Serializer>(number: &u8, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(number)
    }
    /// Echo.
    #[derive(Debug, McpTool, McpOutput, Serialize)]
    #[mcp(output = Self)]
    struct Echo {
        #[serde(serialize_with = "text")]
        #[mcp(as = String)]
        id: u8,
        #[serde(serialize_with = "seconds::serialize")]
        #[mcp(as(input = (u64, u32), output = u64))]
        time: Duration,
    }
    let echo = accepted::<Echo>(json!({"id": 1, "time": [2, 0]}));
    assert_eq!(Echo::result(&echo).unwrap()["structuredContent"], json!({"id": "1", "time": 2}));
}

#[test]
fn an_untagged_enum_goes_on_when_a_variants_own_code_refuses() {
    fn never<T>(_: &T) -> Result<(), &'static str> {
        Err("never")
    }
    #[derive(Debug, PartialEq, McpInput)]
    #[serde(untagged)]
    enum Nest {
        Even(Even),
        Ten(#[mcp(max = 10)] u8),
        Refused {
            #[mcp(validate = never)]
            inner: Box<Nest>,
        },
        Taken {
            inner: Box<Nest>,
        },
    }
    holder!(Read: Nest);
    assert_eq!(accepted::<Read>(json!({"v": 2})).v, Nest::Even(Even(2)));
    assert_eq!(accepted::<Read>(json!({"v": 3})).v, Nest::Ten(3));
    assert_eq!(refused::<Read>(json!({"v": 11})), ["v: 11 is odd"]);

    // Each level is read twice, which must not compound.
    let nested = |leaf| json!({"v": (0..60).fold(json!(leaf), |inner, _| json!({"inner": inner}))});
    assert!(matches!(accepted::<Read>(nested(3)).v, Nest::Taken { .. }));
    assert!(refused::<Read>(nested(11))[0].ends_with(".inner: 11 is odd"));
}

#[test]
fn a_serde_default_that_breaks_a_rule_never_reaches_the_handler() {
    #[derive(Debug, Default, McpInput)]
    #[mcp(min = 1)]
    struct Size(u8);
    holder!(Newtype: #[serde(default)] Size);

    /// Search.
    #[derive(Debug, Default, McpTool)]
    #[serde(default)]
    struct Search {
        #[mcp(min = 1)]
        terms: Vec<String>,
    }
    let lead = "send a value, since the server's default is not valid";
    assert_eq!(refused::<Newtype>(json!({})), [format!("v: {lead}: must be from 1 to 255; got 0")]);
    assert!(
        refused::<Search>(json!({}))[0]
            .starts_with(&format!("terms: {lead}: must have at least 1 item"))
    );
    assert_eq!(accepted::<Search>(json!({"terms": ["a"]})).terms, ["a"]);
}

#[test]
fn serdes_bound_serves_a_generic_with_function() {
    fn parse<'de, D: serde::Deserializer<'de>, T: std::str::FromStr>(
        from: D,
    ) -> Result<T, D::Error> {
        String::deserialize(from)?.parse().map_err(|_| serde::de::Error::custom("unreadable"))
    }
    #[derive(Debug, McpInput)]
    #[serde(bound(deserialize = "T: std::str::FromStr, U: Deserialize<'de>"))]
    struct Parsed<T, U> {
        #[serde(deserialize_with = "parse")]
        #[mcp(as = String)]
        text: T,
        plain: U,
    }
    holder!(Read: Parsed<u8, bool>);
    assert_eq!(accepted::<Read>(json!({"v": {"text": "7", "plain": true}})).v.text, 7);
}

#[test]
fn a_conversion_may_borrow_what_it_converts() {
    #[derive(Debug, PartialEq, McpInput, Deserialize)]
    #[serde(try_from = "&str")]
    struct Initial(char);
    impl<'a> TryFrom<&'a str> for Initial {
        type Error = &'a str;

        fn try_from(name: &'a str) -> Result<Self, &'a str> {
            name.chars().next().filter(char::is_ascii_uppercase).map(Self).ok_or(name)
        }
    }
    #[derive(Debug, PartialEq, McpInput, Deserialize)]
    #[serde(from = "std::borrow::Cow<'de, str>")]
    struct Length(usize);
    impl From<std::borrow::Cow<'_, str>> for Length {
        fn from(text: std::borrow::Cow<'_, str>) -> Self {
            Self(text.len())
        }
    }
    holder!(Read: (Initial, Length));
    assert_eq!(accepted::<Read>(json!({"v": ["A\nn", "abc"]})).v, (Initial('A'), Length(3)));
    assert_eq!(refused::<Read>(json!({"v": ["ann", ""]})), ["v[0]: ann"]);
}

#[test]
fn a_check_of_the_authors_runs_once_whatever_becomes_of_the_call() {
    use std::sync::atomic::{AtomicU8, Ordering};
    static RUNS: AtomicU8 = AtomicU8::new(0);
    fn count(_: &str) -> Result<(), &'static str> {
        RUNS.fetch_add(1, Ordering::Relaxed);
        Ok(())
    }
    #[derive(Debug, McpInput)]
    struct Node {
        #[mcp(validate = count)]
        name: String,
        next: Option<Box<Node>>,
    }
    holder!(Walk: (Node, u8));
    for last in [json!(1), json!(1.0), json!(-1)] {
        let call = json!({"v": [{"name": "a"}, last]});
        let answers =
            [Walk::from_json(&call.to_string()), Walk::from_value(&call), Walk::from_owned(call)];
        assert!(answers.iter().all(|answer| answer.is_ok() == (last != -1)));
        assert_eq!(RUNS.swap(0, Ordering::Relaxed), 3);
    }
}

#[test]
fn a_type_with_a_default_of_its_own_may_use_it() {
    holder!(Corners: #[serde(default)] [u8; 2]);
    holder!(Letter: #[serde(default)] char);
    assert_eq!((accepted::<Corners>(json!({})).v, accepted::<Letter>(json!({})).v), ([0, 0], '\0'));
}

#[test]
fn a_newtype_takes_rules_for_its_items_and_its_keys() {
    #[derive(Debug, McpInput)]
    #[mcp(each(pattern = "^[a-z]+$"), default = ["new"], example = ["bug"])]
    struct Labels(Vec<String>);
    #[derive(Debug, McpInput, Deserialize)]
    #[mcp(keys(max = 2), each(multiple_of = 5))]
    struct Scores(std::collections::BTreeMap<String, u8>);
    holder!(Rate: (Labels, Scores));
    let (labels, scores) = accepted::<Rate>(json!({"v": [["a"], {"b": 5}]})).v;
    assert_eq!((labels.0, scores.0["b"]), (vec!["a".to_owned()], 5));
    assert_eq!(refused::<Rate>(json!({"v": [["A"], {"long": 1}]})).len(), 3);
}
