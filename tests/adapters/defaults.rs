//! Serde's defaults in the schemas that a server lists.

// The types exist for their schemas alone.
#![allow(dead_code)]

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering};

use mcp_tool::rmcp::{Parameters, Tools};
use mcp_tool::{Checked, McpInput, McpTool};
use schemars::schema_for;
use serde_json::{Value, json};

/// Every `default` in the listed schema, by the pointer to its place.
fn defaults<T: McpInput>() -> Value {
    fn search(schema: &Value, pointer: String, found: &mut Value) {
        let items = schema.as_array().into_iter().flatten().enumerate();
        items.for_each(|(index, item)| search(item, format!("{pointer}/{index}"), found));
        for (key, member) in schema.as_object().into_iter().flatten() {
            match key.as_str() {
                "default" => found[&pointer] = member.clone(),
                "properties" => search(member, pointer.clone(), found),
                _ => search(member, format!("{pointer}/{key}"), found),
            }
        }
    }
    let (schema, mut found) = (schema_for!(Parameters<T>).to_value(), json!({}));
    jsonschema::draft202012::meta::validate(&schema).unwrap();
    assert_eq!(schema["properties"], schema_for!(Checked<T>).to_value()["properties"]);
    search(&schema, String::new(), &mut found);
    found
}

#[derive(Default, McpInput)]
#[serde(rename_all = "lowercase")]
enum Order {
    #[default]
    Newest,
    Oldest,
}

#[derive(McpInput)]
struct Page {
    #[serde(default = "ten")]
    size: u8,
}

fn ten() -> u8 {
    10
}

fn three() -> u8 {
    3
}

fn word() -> String {
    "open sesame".to_owned()
}

#[test]
fn scalars_variants_and_lists_are_listed_on_every_route() {
    /// List the notes.
    #[derive(McpTool)]
    struct List {
        #[serde(default)]
        all: bool,
        #[serde(default)]
        order: Order,
        #[serde(default = "both")]
        orders: Vec<Order>,
        #[serde(default)]
        tag: Option<String>,
        #[serde(default = "ten")]
        #[mcp(default = 5)]
        limit: u8,
    }
    fn both() -> Vec<Order> {
        vec![Order::Oldest, Order::Newest]
    }
    assert_eq!(
        defaults::<List>(),
        json!({"/all": false, "/order": "newest", "/orders": ["oldest", "newest"], "/limit": 5})
    );
    let tools = Tools::<()>::new().tool(async |_: List| Ok::<_, String>(())).unwrap();
    assert_eq!(tools.get("list").unwrap().input_schema["properties"]["order"]["default"], "newest");
}

#[test]
fn they_are_found_at_any_depth() {
    #[derive(McpInput)]
    #[serde(default)]
    struct Whole<T> {
        width: u16,
        extra: Option<T>,
    }
    impl<T> Default for Whole<T> {
        fn default() -> Self {
            Self { width: 80, extra: None }
        }
    }
    #[derive(McpInput)]
    enum Either {
        Paged(Page),
    }
    #[derive(McpInput)]
    struct Deep {
        #[serde(flatten)]
        page: Page,
        list: Vec<Option<Page>>,
        map: HashMap<String, Page>,
        pair: (bool, Page),
        either: Either,
        whole: Whole<Page>,
    }
    assert_eq!(
        defaults::<Deep>(),
        json!({
            "/size": 10,
            "/list/items/anyOf/0/size": 10,
            "/map/additionalProperties/size": 10,
            "/pair/prefixItems/1/size": 10,
            "/either/anyOf/0/Paged/size": 10,
            "/whole/width": 80,
            "/whole/extra/size": 10,
        })
    );

    #[derive(McpInput)]
    struct Tree {
        #[serde(default)]
        children: Vec<Tree>,
    }
    assert_eq!(defaults::<Tree>(), json!({"/children": [], "/$defs/Tree/children": []}));
}

#[test]
fn variants_that_share_a_key_have_one_default_only_if_they_agree() {
    #[derive(McpInput)]
    #[serde(tag = "action")]
    enum Act {
        Read {
            #[serde(default = "ten")]
            same: u8,
            #[serde(default = "ten")]
            differs: u8,
            #[serde(default = "ten")]
            unlike: u8,
        },
        Write {
            #[serde(default = "ten")]
            same: u8,
            #[serde(default = "three")]
            differs: u8,
            #[serde(default)]
            unlike: bool,
        },
    }
    assert_eq!(
        defaults::<Act>(),
        json!({"/same": 10, "/unlike/anyOf/0": 10, "/unlike/anyOf/1": false})
    );
}

#[test]
fn defaults_on_which_variants_differ_are_put_into_words() {
    #[derive(McpInput)]
    struct Slip {
        #[serde(default = "three")]
        size: u8,
    }
    #[derive(McpInput)]
    #[serde(tag = "by", rename_all = "lowercase")]
    enum Route {
        Air {
            #[serde(default = "three")]
            days: u8,
        },
        Sea {
            #[serde(default = "ten")]
            days: u8,
        },
    }
    #[derive(McpInput)]
    #[serde(tag = "action", rename_all = "lowercase")]
    enum Act {
        Read {
            /// How many.
            #[serde(default = "ten")]
            limit: u8,
            page: Page,
            #[serde(default = "word")]
            phrase: String,
            #[serde(default = "word")]
            note: String,
        },
        Peek {
            #[serde(default = "three")]
            limit: u8,
            page: Slip,
            #[serde(default)]
            #[mcp(sensitive)]
            phrase: String,
            note: Option<String>,
        },
        List {
            #[serde(default = "ten")]
            limit: u8,
            pair: (Page, Slip),
        },
        Send(Route),
    }
    assert_eq!(defaults::<Act>(), json!({}));
    let schema = schema_for!(Parameters<Act>).to_value();
    let said = |path: &str| schema["properties"].pointer(path).unwrap()["description"].as_str();
    assert_eq!(
        said("/limit").unwrap().lines().collect::<Vec<_>>(),
        [
            "How many.",
            r#"Defaults to 10 when action is "read" or "list"."#,
            r#"Defaults to 3 when action is "peek"."#,
        ]
    );
    assert_eq!(
        said("/page/properties/size").unwrap(),
        "Defaults to 10 when action is \"read\".\nDefaults to 3 when action is \"peek\"."
    );
    assert_eq!(
        said("/days").unwrap().lines().next().unwrap(),
        r#"Defaults to 3 when action is "send" and by is "air"."#
    );
    assert_eq!(said("/note").unwrap(), r#"Defaults to "open sesame" when action is "read"."#);
    assert_eq!(said("/phrase"), None, "one variant holds it secret");
    assert_eq!(said("/pair/items/properties/size"), None, "no tag tells the items apart");
}

#[test]
fn a_secret_a_changing_value_and_an_invalid_one_are_not() {
    #[derive(McpInput)]
    struct Login {
        #[serde(default = "word")]
        phrase: String,
    }
    #[derive(McpInput)]
    #[mcp(sensitive)]
    struct Pin(String);
    #[derive(McpInput)]
    struct Careful {
        #[serde(default = "word")]
        password: String,
        #[serde(default = "word")]
        #[mcp(sensitive)]
        marked: String,
        #[mcp(sensitive)]
        login: Login,
        #[serde(default = "pins")]
        pins: Vec<Pin>,
        #[serde(default = "headers")]
        headers: HashMap<String, String>,
        #[serde(default = "next")]
        serial: u32,
        #[serde(default = "ten")]
        #[mcp(max = 5)]
        invalid: u8,
        #[serde(default = "word")]
        plain: String,
    }
    fn pins() -> Vec<Pin> {
        vec![Pin(word())]
    }
    fn headers() -> HashMap<String, String> {
        [("api_key".to_owned(), word())].into()
    }
    fn next() -> u32 {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        NEXT.fetch_add(1, Ordering::Relaxed)
    }
    assert_eq!(defaults::<Careful>(), json!({"/plain": "open sesame"}));
}
