//! A sensitive value is never repeated.

use std::collections::BTreeMap;

use mcp_tool::{McpInput, McpTool};
use serde_json::{Value, json};

use crate::support::{call, holder, refused};

const SECRET: &str = "hunter2\"";

#[derive(Debug, McpInput)]
#[mcp(validate = quotes_everything)]
struct Login {
    user: String,
    #[mcp(max = 64)]
    password: String,
}

fn quotes_everything(value: &impl std::fmt::Debug) -> Result<(), String> {
    Err(format!("no good: {value:?}"))
}

#[test]
fn by_mark_or_by_name() {
    /// Connect.
    #[derive(Debug, McpTool)]
    #[serde(rename_all = "camelCase")]
    struct Connect {
        #[mcp(sensitive)]
        pin: u8,
        api_key: u8,
        #[serde(rename = "auth")]
        access_token: u8,
        max_tokens: u8,
        #[mcp(not_sensitive)]
        token_kind: u8,
        page_token: u8,
    }
    assert_eq!(
        refused::<Connect>(json!({"pin": 999, "apiKey": "x", "auth": 1.5, "maxTokens": 999,
                "tokenKind": 999, "pageToken": 999})),
        [
            "pin: must be from 0 to 255",
            "apiKey: expected an integer, got a string",
            "auth: expected an integer, got a fraction",
            "maxTokens: must be from 0 to 255; got 999",
            "tokenKind: must be from 0 to 255; got 999",
            "pageToken: must be from 0 to 255; got 999",
        ]
    );
}

#[test]
fn wherever_the_value_stands() {
    macro_rules! hidden {
        ($($(#[$($attribute:tt)*])* $type:ty = $value:tt;)+) => {$({
            holder!(Case: $(#[$($attribute)*])* $type);
            let error = call::<Case>(&json!({ "v": $value })).unwrap_err();
            assert!(!format!("{error} {error:?}").contains("hunter"), "{error:?}");
        })+};
    }
    #[derive(Debug, PartialEq, Eq, PartialOrd, Ord, McpInput)]
    #[mcp(sensitive, pattern = "^x$")]
    struct Key(String);
    #[derive(Debug, McpInput)]
    #[serde(untagged)]
    enum Either {
        Text {
            #[mcp(sensitive, min = 20)]
            pin: String,
        },
        Number {
            pin: u8,
            z: bool,
        },
    }
    hidden! {
        #[mcp(sensitive)] crate::zoo::Paging = { SECRET: 1 };
        #[mcp(sensitive)] crate::zoo::External = { SECRET: 1 };
        Either = { "pin": SECRET, "z": true };
        Vec<Key> = [SECRET];
        Vec<Key> = SECRET;
        BTreeMap<Key, u8> = { SECRET: 1 };
        #[mcp(sensitive)] Vec<(u8,)> = [[SECRET]];
        #[mcp(sensitive)] BTreeMap<String, u8> = { SECRET: "" };
        #[mcp(sensitive)] crate::zoo::Internal = { "op": SECRET };
        #[mcp(sensitive, as = String)] crate::zoo::Colour = SECRET;
        #[mcp(sensitive, validate = quotes_everything)] String = SECRET;
        #[mcp(validate = quotes_everything)] BTreeMap<Key, u8> = { SECRET: 1 };
        #[mcp(sensitive, validate = quotes_everything)] BTreeMap<String, u8> = { SECRET: 1 };
        #[mcp(validate = quotes_everything)] Value = { "db": { "password": SECRET } };
        BTreeMap<String, u8> = { "API_KEY": SECRET };
        BTreeMap<String, u8> = (json!({ "token": SECRET }).to_string());
        Login = (json!({ "user": "a", "password": SECRET }).to_string());
        Login = { "user": "a", "pasword": SECRET };
    }
}

#[test]
fn the_rest_of_the_authors_message_is_kept() {
    holder!(SignIn: Login);
    assert_eq!(
        refused::<SignIn>(json!({"v": {"user": "ann", "password": SECRET}})),
        [r#"v: no good: Login { user: "ann", password: "[hidden]" }"#]
    );
}

#[test]
fn a_secret_that_the_server_filled_in_is_hidden_too() {
    fn from_env() -> String {
        SECRET.to_owned()
    }
    #[derive(Debug, McpInput)]
    struct Account {
        password: Box<str>,
    }
    impl Default for Account {
        fn default() -> Self {
            Self { password: SECRET.into() }
        }
    }
    macro_rules! message {
        ($($(#[$attribute:meta])* $field:ident: $type:ty),+) => {{
            /// Connect.
            #[derive(Debug, McpTool)]
            #[mcp(validate = quotes_everything)]
            struct Connect {
                $($(#[$attribute])* $field: $type),+
            }
            refused::<Connect>(json!({})).concat()
        }};
    }
    let hidden = r#"no good: Connect { token: "[hidden]" }"#;
    assert_eq!(message!(#[serde(default = "from_env")] token: String), hidden);
    assert_eq!(message!(#[serde(skip, default = "from_env")] token: String), hidden);
    assert_eq!(
        message!(#[serde(skip, default = "from_env")] #[mcp(sensitive)] pin: String),
        hidden.replace("token", "pin")
    );
    assert_eq!(
        message!(#[serde(default)] token: Option<String>),
        "no good: Connect { token: None }"
    );
    // What these hold cannot be told, so nothing of the message can be trusted.
    assert_eq!(message!(#[serde(default)] account: Account), "not valid");
    assert_eq!(
        message!(#[serde(default = "from_env")] #[mcp(as = String)] token: String),
        "not valid"
    );
}

#[test]
fn a_secret_number_is_hidden_however_it_is_printed() {
    fn displays(value: &impl std::fmt::Display) -> Result<(), String> {
        Err(format!("no good: {value}"))
    }
    holder!(Double: #[mcp(sensitive, validate = displays)] f64);
    holder!(Single: #[mcp(sensitive, validate = quotes_everything)] f32);
    for number in [json!(48151623.0), json!(48151623), json!(4.8151623e21), json!(0.48151623421)] {
        assert_eq!(refused::<Double>(json!({ "v": number })), ["v: no good: [hidden]"]);
        assert_eq!(refused::<Single>(json!({ "v": number })), ["v: no good: [hidden]"]);
    }
}

#[test]
fn problems_under_hidden_keys_have_one_order() {
    holder!(Map: #[mcp(sensitive)] BTreeMap<String, u8>);
    assert_eq!(
        Map::from_json(r#"{"v":{"b":300,"a":"x"}}"#).err(),
        Map::from_json(r#"{"v":{"a":"x","b":300}}"#).err()
    );
}

#[test]
fn one_entrys_default_does_not_hide_the_message_about_another() {
    #[derive(Debug, Default, McpInput)]
    struct Detail {}
    #[derive(Debug, McpInput)]
    struct Entry {
        #[serde(default)]
        #[mcp(validate = refuse)]
        detail: Detail,
    }
    fn refuse(_: &Detail) -> Result<(), &'static str> {
        Err("not wanted")
    }
    crate::support::holder!(Vault: #[mcp(sensitive)] std::collections::BTreeMap<String, Entry>);
    for text in
        [r#"{"v": {"a": {}, "b": {"detail": {}}}}"#, r#"{"v": {"b": {"detail": {}}, "a": {}}}"#]
    {
        let error = Vault::from_json(text).unwrap_err();
        assert_eq!(crate::support::lines(&error), ["v[…].detail: not wanted"]);
    }
}
