//! The Rust that is to be written, before anything in it has a name.

use proc_macro2::TokenStream;
use serde_json::Value;

/// An index into the list of [`Item`]s.
pub type ItemId = usize;

#[derive(Clone)]
pub enum Type {
    /// `bool`, `String`, `f64` or an integer.
    Primitive(&'static str),
    /// `serde_json::Value`.
    Any,
    /// `()`, which is `null`.
    Null,
    Item(ItemId),
    Nullable(Box<Type>),
    List(Box<Type>),
    Map(Box<Type>),
    Tuple(Vec<Type>),
}

impl Type {
    /// The items that this names, each with whether it is held in place and not behind a pointer.
    pub fn items(&self) -> Vec<(ItemId, bool)> {
        match self {
            Type::Primitive(_) | Type::Any | Type::Null => Vec::new(),
            Type::Item(id) => vec![(*id, true)],
            Type::Nullable(inner) => inner.items(),
            Type::List(inner) | Type::Map(inner) => {
                inner.items().into_iter().map(|(id, _)| (id, false)).collect()
            }
            Type::Tuple(members) => members.iter().flat_map(Type::items).collect(),
        }
    }
}

/// A type, and the `#[mcp(..)]` rules that narrow it.
#[derive(Clone)]
pub struct Ruled {
    pub ty: Type,
    pub rules: Vec<TokenStream>,
}

impl From<Type> for Ruled {
    fn from(ty: Type) -> Self {
        Self { ty, rules: Vec::new() }
    }
}

/// What is said about an item, a field or a variant.
#[derive(Clone, Default)]
pub struct Words {
    /// Published as its description.
    pub description: String,
    /// Plain comments, for whoever edits the code.
    pub comments: Vec<String>,
}

/// A struct or an enum.
pub struct Item {
    /// The name it would like, if no other item wants it too.
    pub wish: String,
    /// The item in which it was first met, whose name then tells it apart.
    pub parent: Option<ItemId>,
    pub words: Words,
    /// `#[mcp(..)]` arguments.
    pub attributes: Vec<TokenStream>,
    pub body: Body,
}

pub enum Body {
    Struct(Vec<Field>),
    Newtype(Ruled),
    Enum(Tagging, Vec<Variant>),
}

pub enum Tagging {
    /// Each variant is a string.
    Unit,
    /// Each variant is an object, named by this key.
    Internal(String),
    Untagged,
}

pub struct Variant {
    /// Its value on the wire; in an untagged enum, just a name.
    pub key: String,
    pub words: Words,
    pub body: Body,
}

pub struct Field {
    /// `None` for the map that takes the undeclared keys.
    pub key: Option<String>,
    pub words: Words,
    pub value: Ruled,
    pub required: bool,
    pub default: Option<Value>,
    pub examples: Vec<Value>,
    pub deprecated: bool,
}

impl Field {
    pub fn new(key: Option<&str>, value: Ruled) -> Self {
        let (key, words) = (key.map(str::to_owned), Words::default());
        Self {
            key,
            words,
            value,
            required: true,
            default: None,
            examples: Vec::new(),
            deprecated: false,
        }
    }
}

impl Body {
    /// Every type that is written inside.
    pub fn types(&self) -> Vec<&Type> {
        match self {
            Body::Struct(fields) => fields.iter().map(|field| &field.value.ty).collect(),
            Body::Newtype(inner) => vec![&inner.ty],
            Body::Enum(_, variants) => {
                variants.iter().flat_map(|variant| variant.body.types()).collect()
            }
        }
    }
}

pub struct ToolItem {
    pub name: String,
    pub input: ItemId,
    pub output: Option<Type>,
}

#[derive(Default)]
pub struct Module {
    pub items: Vec<Item>,
    pub tools: Vec<ToolItem>,
}
