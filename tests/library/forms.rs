//! Elicitation forms: their schemas, and their answers.

use std::collections::BTreeSet;

use mcp_tool::{Answer, McpForm, McpInput};
use serde_json::{Value, json};

use crate::support::{judge, parse};
use crate::values::Generator;

/// Confirm the booking.
#[derive(Debug, PartialEq, McpForm)]
#[mcp(title = "Booking")]
pub struct Booking {
    /// Where we send the "receipt".
    #[mcp(title = "Email", format = "email", max = 100)]
    email: String,
    #[mcp(min = 1, max = 4, default = 1)]
    rooms: u8,
    #[mcp(default = Board::Half)]
    board: Board,
    #[mcp(max = 2, default = [])]
    meals: Vec<Board>,
    view: Option<View>,
    views: Option<BTreeSet<View>>,
    #[serde(flatten)]
    extras: Extras,
}

#[derive(Debug, PartialEq, McpInput)]
#[serde(rename_all = "lowercase")]
enum Board {
    /// Breakfast only
    Bed,
    /// Breakfast and dinner, from seven.
    #[mcp(title = "Half board")]
    Half,
    Full,
}

/// What the window shows.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, McpInput)]
enum View {
    Sea,
    Garden,
}

#[derive(Debug, PartialEq, McpInput)]
struct Extras {
    #[serde(default)]
    pin: bool,
    #[mcp(values = ["cot", "bunk"])]
    bed: Option<String>,
    #[mcp(each(values = ["a", "b"]))]
    wings: Option<Vec<String>>,
}

/// Rules that a form has no keyword for.
#[derive(Debug, McpForm)]
pub struct Unusual {
    #[mcp(min = 2, pattern = "^[a-z]+$", example = "ab")]
    code: Option<String>,
    #[mcp(format = "ipv4")]
    address: Option<Option<String>>,
    #[mcp(exclusive_min = 0, max = 1, multiple_of = 0.5)]
    share: Option<f64>,
    #[mcp(values = [1, 3])]
    floor: Option<i32>,
    #[mcp(max = u64::MAX, default = u64::MAX)]
    budget: u64,
    #[mcp(hidden)]
    note: Option<Value>,
}

#[derive(Debug, PartialEq, McpForm)]
pub struct Proceed;

#[derive(Debug, PartialEq, McpForm)]
struct Pick<T> {
    choice: T,
}

pub const SCHEMAS: [&str; 4] = [
    Booking::REQUESTED_SCHEMA,
    Unusual::REQUESTED_SCHEMA,
    Proceed::REQUESTED_SCHEMA,
    Pick::<View>::REQUESTED_SCHEMA,
];

#[test]
fn a_form_has_titles_defaults_and_labelled_choices_in_order() {
    let boards = r#"[{"const":"bed","title":"Breakfast only"},{"const":"half","title":"Half board"},{"const":"full","title":"full"}]"#;
    let expected = [
        r#"{"type":"object","properties":{"#,
        r#""email":{"type":"string","title":"Email","description":"Where we send the \"receipt\".","maxLength":100,"format":"email"},"#,
        r#""rooms":{"type":"integer","default":1,"minimum":1,"maximum":4},"#,
        r#""board":{"type":"string","default":"half","oneOf":BOARDS},"#,
        r#""meals":{"type":"array","default":[],"items":{"anyOf":BOARDS},"maxItems":2},"#,
        r#""view":{"type":"string","description":"What the window shows.","enum":["Sea","Garden"]},"#,
        r#""views":{"type":"array","items":{"type":"string","enum":["Sea","Garden"]}},"#,
        r#""pin":{"type":"boolean"},"bed":{"type":"string","enum":["cot","bunk"]},"#,
        r#""wings":{"type":"array","items":{"type":"string","enum":["a","b"]}}},"required":["email"]}"#,
    ];
    assert_eq!(Booking::REQUESTED_SCHEMA, expected.concat().replace("BOARDS", boards));
    assert_eq!(Proceed::REQUESTED_SCHEMA, r#"{"type":"object","properties":{}}"#);
}

fn accept(content: Value) -> Value {
    json!({"action": "accept", "content": content})
}

#[test]
fn a_rule_without_a_keyword_is_put_into_words_and_enforced() {
    let largest = u64::MAX;
    assert_eq!(
        parse(Unusual::REQUESTED_SCHEMA)["properties"],
        json!({
            "code": {"type": "string", "minLength": 2, "description": "Must match the regular expression ^[a-z]+$\nExample: \"ab\""},
            "address": {"type": "string", "description": "Must be an IPv4 address, like 192.0.2.1."},
            "share": {"type": "number", "maximum": 1, "description": "Must be above 0.\nMust be a multiple of 0.5."},
            "floor": {"type": "integer", "description": "Must be one of 1, 3."},
            "budget": {"type": "integer", "minimum": 0, "description": format!("Must be at most {largest}.\nDefault: {largest}")},
        })
    );
    let error = Unusual::from_answer(&accept(
        json!({"code": "A1", "address": "x", "share": 0, "floor": 2}),
    ))
    .unwrap_err();
    let pointers: Vec<_> = error.problems().iter().map(|problem| problem.pointer()).collect();
    assert_eq!(pointers, ["/code", "/address", "/share", "/floor"]);
}

#[test]
fn an_answer_is_checked_and_gets_its_defaults() {
    let Ok(Answer::Accepted(booking)) =
        Booking::from_answer(&accept(json!({"email": "a@example.com"})))
    else {
        panic!("it was accepted");
    };
    assert_eq!((booking.rooms, booking.board, booking.meals), (1, Board::Half, vec![]));
    assert_eq!(
        Booking::from_answer(&accept(json!({"rooms": 5, "board": "Half board"})))
            .unwrap_err()
            .to_string(),
        "Invalid answer to Booking:\n- email: required\n- rooms: must be from 1 to 4; got 5\n\
         - board: must be one of \"bed\", \"half\", \"full\"; got \"Half board\""
    );
    assert_eq!(
        Pick::from_answer(&accept(json!({"choice": 7}))),
        Ok(Answer::Accepted(Pick { choice: 7_u8 }))
    );
}

#[test]
fn only_an_accepted_form_has_content() {
    let action = |action: &str| json!({"action": action, "content": {"rooms": 99}, "_meta": {}});
    assert_eq!(Booking::from_answer(&action("decline")), Ok(Answer::Declined));
    assert_eq!(Booking::from_answer(&action("cancel")), Ok(Answer::Cancelled));
    assert_eq!(Proceed::from_answer(&json!({"action": "accept"})), Ok(Answer::Accepted(Proceed)));
    for (answer, expected) in [
        (action("Accept"), r#"action: must be one of "accept", "decline", "cancel"; got "Accept""#),
        (json!({"content": {}}), "action: required"),
        (Value::Null, "action: required"),
        (json!([]), "expected an object, got an array"),
        (accept(json!(5)), "expected an object, got the number 5"),
    ] {
        assert_eq!(Proceed::from_answer(&answer).unwrap_err().problems()[0].to_string(), expected);
    }
}

#[test]
fn an_answer_is_accepted_just_when_the_schema_allows_it() {
    #[derive(Debug, McpForm)]
    #[mcp(exact, open)]
    struct Exact {
        #[serde(flatten)]
        booking: Booking,
    }
    let validator = judge(&parse(Exact::REQUESTED_SCHEMA));
    let (mut generator, mut accepted) =
        (Generator::new(parse(mcp_tool::__private::RootOf::<Exact>::SCHEMA), 16), 0);
    for _ in 0..2000 {
        let content = generator.arguments();
        match Exact::from_answer(&accept(content.clone())) {
            Ok(_) => accepted += usize::from(validator.validate(&content).map(|()| true).unwrap()),
            // No form can tick one box twice.
            Err(error) => assert!(
                !validator.is_valid(&content) || error.to_string().contains("the same as"),
                "{error}"
            ),
        }
    }
    assert!((200..1800).contains(&accepted), "{accepted}");
}

#[cfg(feature = "rmcp")]
#[test]
fn rmcp_sends_all_of_a_form_and_its_result_is_an_answer() {
    use mcp_tool::rmcp::input_request;
    use rmcp::model::{ElicitResult, ElicitationAction, InputRequest};

    let requests = [
        input_request::<Booking>("?"),
        input_request::<Unusual>("?"),
        input_request::<Proceed>("?"),
    ];
    for (request, schema) in requests.iter().zip(SCHEMAS) {
        // rmcp holds the bounds of a float as floats.
        let expected = schema.replace(r#""maximum":1}"#, r#""maximum":1.0}"#);
        assert_eq!(json!(request)["params"]["requestedSchema"], parse(&expected));
    }
    // rmcp writes a whole request through a `Value`, which sorts it without `preserve_order`.
    let InputRequest::Elicitation(request) = &requests[0] else { panic!("it is a form") };
    let sent = match json!({"b": 0, "a": 0}).to_string().starts_with(r#"{"b""#) {
        true => serde_json::to_string(request).unwrap(),
        false => serde_json::to_string(&request.params).unwrap(),
    };
    let keys = ["email", "rooms", "board", "meals", "view", "pin", "bed"];
    assert!(keys.map(|key| sent.find(&format!("\"{key}\":")).unwrap()).is_sorted(), "{sent}");
    assert_eq!(
        Proceed::from_answer(&ElicitResult::new(ElicitationAction::Decline)),
        Ok(Answer::Declined)
    );
}
