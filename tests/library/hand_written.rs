//! A `Deserialize` that the author wrote by hand builds the value. One that serde derived changes nothing.

use std::borrow::Cow;
use std::collections::BTreeMap;

use mcp_tool::{McpInput, McpTool};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::json;

use crate::support::{accepted, holder, refused};

/// Implements `Deserialize` by reading another type, and giving that to an expression.
macro_rules! by_hand {
    ($(@$generic:ident:)? $type:path, |$value:ident: $from:ty| $build:expr) => {
        impl<'de $(, $generic: Deserialize<'de>)?> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let $value = <$from>::deserialize(from)?;
                let built: Result<Self, &str> = $build;
                built.map_err(D::Error::custom)
            }
        }
    };
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, McpInput)]
struct RelPath(#[mcp(max = 9)] String);

impl<'de> Deserialize<'de> for RelPath {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match <&str>::deserialize(from)? {
            path if path.starts_with('/') => Err(D::Error::custom("must be relative")),
            path => Ok(Self(path.trim_start_matches("./").to_owned())),
        }
    }
}

#[test]
fn it_refuses_and_normalises_after_our_checks() {
    holder!(Read: RelPath);
    assert_eq!(accepted::<Read>(json!({"v": "./a"})).v, RelPath("a".into()));
    assert_eq!(refused::<Read>(json!({"v": "/abs"})), ["v: must be relative"]);
    assert_eq!(
        refused::<Read>(json!({"v": "/too/long/path"})),
        ["v: must have at most 9 characters; got 14"]
    );
}

#[test]
fn it_runs_wherever_the_type_stands() {
    #[derive(Debug, McpInput, Deserialize)]
    struct Wrapper(RelPath);
    #[derive(Debug, McpInput)]
    struct Tree(Option<RelPath>, Vec<Tree>);
    #[derive(Debug, McpInput)]
    struct Generic<T>(T);
    macro_rules! refuses {
        ($($(#[$($attribute:tt)*])* $type:ty = $value:tt;)+) => {$({
            /// Has a string that an owned call could lose.
            #[derive(Debug, McpTool)]
            struct Case {
                #[mcp(min = 1)]
                a: String,
                $(#[$($attribute)*])*
                v: $type,
            }
            let problems = refused::<Case>(json!({"a": "kept", "v": $value}));
            assert!(matches!(&problems[..], [only] if only.ends_with("must be relative")), "{problems:?}");
        })+};
    }
    refuses! {
        Option<RelPath> = "/";
        Vec<RelPath> = ["a", "/"];
        (u8, Box<RelPath>) = [1, "/"];
        BTreeMap<String, RelPath> = {"k": "/"};
        BTreeMap<RelPath, u8> = {"/": 1};
        Wrapper = "/";
        Tree = [null, [["/", []]]];
        Generic<RelPath> = "/";
        #[mcp(default = "/")] RelPath = null;
    }
}

#[test]
fn it_gets_our_defaults_and_repairs_and_its_value_is_validated() {
    /// Sort.
    #[derive(Debug, PartialEq, McpTool)]
    #[mcp(lenient, validate = Self::is_wide)]
    struct Span {
        #[serde(alias = "start")]
        from: u8,
        #[mcp(default = 5)]
        to: u8,
    }
    impl Span {
        fn is_wide(&self) -> Result<(), &'static str> {
            if self.from + 1 < self.to { Ok(()) } else { Err("too narrow") }
        }
    }
    // A helper of the same name must not pass for serde's derive on the type itself.
    impl<'de> Deserialize<'de> for Span {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            #[derive(Deserialize)]
            struct Span {
                from: u8,
                to: u8,
            }
            let Span { from, to } = Span::deserialize(from)?;
            Ok(Self { from: from.min(to), to: from.max(to) })
        }
    }
    assert_eq!(accepted::<Span>(json!({"start": "9"})), Span { from: 5, to: 9 });
    assert_eq!(refused::<Span>(json!({"from": 6})), ["too narrow"]);
}

#[test]
fn it_is_found_in_every_form() {
    #[derive(Debug, McpInput, serde::Serialize)]
    #[serde(transparent)]
    struct Transparent(String);
    by_hand!(Transparent, |_text: String| Err("no"));

    #[derive(Debug, McpInput)]
    enum Unit {
        A,
    }
    by_hand!(Unit, |_text: String| Err("no"));

    #[derive(Debug, McpInput)]
    #[serde(untagged)]
    enum Untagged {
        Text(String),
    }
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Helper {
        Text(String),
    }
    by_hand!(Untagged, |_helper: Helper| Err("no"));

    #[derive(Debug, McpInput, Deserialize)]
    #[serde(remote = "Self")]
    struct Remote(String);
    impl<'de> Deserialize<'de> for Remote {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            Self::deserialize(from).and(Err(D::Error::custom("no")))
        }
    }

    #[derive(Debug, McpInput)]
    struct Borrowing<'a>(Cow<'a, str>);
    impl<'de: 'a, 'a> Deserialize<'de> for Borrowing<'a> {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            String::deserialize(from).and(Err(D::Error::custom("no")))
        }
    }

    holder!(All: (Transparent, Unit, Untagged, Remote, Borrowing<'static>));
    assert_eq!(
        refused::<All>(json!({"v": vec!["A"; 5]})),
        (0..5).map(|at| format!("v[{at}]: no")).collect::<Vec<_>>()
    );
}

#[derive(Debug, PartialEq, McpInput)]
struct NonEmpty<T>(Vec<T>);
by_hand!(@T: NonEmpty<T>, |items: Vec<T>| if items.is_empty() { Err("is empty") } else { Ok(Self(items)) });

#[test]
fn a_generic_types_impl_is_run_by_the_field_that_names_its_parameters() {
    holder!(Sum: Option<NonEmpty<u8>>);
    assert_eq!(accepted::<Sum>(json!({"v": [1]})).v, Some(NonEmpty(vec![1])));
    assert_eq!(accepted::<Sum>(json!({})).v, None);
    assert_eq!(refused::<Sum>(json!({"v": []})), ["v: is empty"]);
}

#[test]
fn an_impl_that_cannot_be_run_fails_the_call_and_names_the_way_out() {
    type Hidden = NonEmpty<u8>;
    holder!(Sum: Hidden);
    assert!(refused::<Sum>(json!({"v": []}))[0].ends_with("with `#[mcp(as = ..)]`"));

    #[derive(Debug, McpInput)]
    #[mcp(as = Vec<T>)]
    struct Shaped<T>(Vec<T>);
    by_hand!(@T: Shaped<T>, |_items: Vec<T>| Err("no"));
    type Alias = Shaped<u8>;
    holder!(Other: Alias);
    assert_eq!(refused::<Other>(json!({"v": []})), ["v: no"]);
}

/// Serde would take the first variant, since it knows no bounds.
macro_rules! sizes {
    ($name:ident: $(#[$derive:meta])+) => {
        $(#[$derive])+
        #[serde(untagged)]
        enum $name {
            Small(#[mcp(max = 9)] u8),
            Large(u8),
        }
    };
}

#[test]
fn a_derived_impl_is_never_run() {
    sizes!(Size: #[derive(Deserialize)] #[derive(Debug, PartialEq, McpInput)]);
    #[derive(Debug, PartialEq, McpInput, Deserialize)]
    #[serde(transparent)]
    struct Transparent(Size);
    #[derive(Debug, PartialEq, McpInput, Deserialize)]
    struct Newtype(Size);
    #[derive(Debug, PartialEq, McpInput, Deserialize)]
    struct Generic<'a, T> {
        size: T,
        #[serde(borrow)]
        note: Option<Cow<'a, str>>,
    }
    #[derive(Debug, PartialEq, McpInput, Deserialize)]
    struct Page<T: PartialEq>(T);
    #[derive(Debug, PartialEq, McpInput, Deserialize)]
    #[serde(tag = "t")]
    enum Internal {
        A { size: Size },
    }
    #[derive(Debug, PartialEq, McpInput, Deserialize)]
    #[serde(tag = "t", content = "c")]
    enum Adjacent {
        A(Size),
    }
    #[derive(Debug, PartialEq, McpInput, Deserialize)]
    #[serde(expecting = "a size")]
    enum Mixed {
        A(Size),
        #[serde(untagged)]
        B(bool),
    }
    holder!(All: (Size, Transparent, Newtype, Generic<'static, Size>, Page<Size>, Internal, Adjacent, Mixed));
    let call = json!([10, 10, 10, {"size": 10}, 10, {"t": "A", "size": 10}, {"t": "A", "c": 10}, {"A": 10}]);
    let read = format!("{:?}", accepted::<All>(json!({ "v": call })));
    assert_eq!(read.matches("Large(10)").count(), 8, "{read}");
}
