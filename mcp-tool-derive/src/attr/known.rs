//! Which `#[mcp(..)]` attributes exist, and where each may stand.

use mcp_tool_rules::did_you_mean;
use proc_macro2::Ident;

use super::Place::{self, Field, Items, Tool, Type, Variant};

struct Group {
    names: &'static [&'static str],
    places: &'static [Place],
    /// Completes "`name` ...".
    belongs: &'static str,
}

const FOR_TOOL: Group = Group {
    names: &[
        "name",
        "output",
        "read_only",
        "destructive",
        "idempotent",
        "open_world",
        "icon",
        "meta",
        "dialect",
    ],
    places: &[Tool],
    belongs: "describes a tool; move it to the type that derives `McpTool`",
};

const GROUPS: [Group; 7] = [
    FOR_TOOL,
    Group {
        names: &["title", "description"],
        places: &[Tool, Type, Variant, Field, Items],
        belongs: "",
    },
    Group {
        names: &["open", "recursive", "crate", "exact", "lenient"],
        places: &[Tool, Type],
        belongs: "applies to a whole type; move it above the struct or enum",
    },
    Group {
        names: &["validate", "as", "schema", "schema_file", "sensitive", "not_sensitive"],
        places: &[Tool, Type, Field],
        belongs: "applies to a field or a type; move it to one",
    },
    Group {
        names: &["required", "hidden"],
        places: &[Field],
        belongs: "applies to a field; move it to one",
    },
    Group {
        names: &["header", "default", "nullable"],
        places: &[Type, Field],
        belongs: "applies to an argument; move it to a field",
    },
    Group {
        names: &[
            "min",
            "max",
            "exclusive_min",
            "exclusive_max",
            "multiple_of",
            "pattern",
            "format",
            "values",
            "unique",
            "each",
            "keys",
            "example",
        ],
        places: &[Tool, Type, Field, Items],
        belongs: "constrains a value; move it to a field",
    },
];

/// What JSON Schema and other crates call our attributes, in lower case without separators.
const SYNONYMS: [(&str, &[&str]); 15] = [
    ("min", &["minimum", "minlength", "minlen", "minitems", "minproperties", "ge", "gte"]),
    ("max", &["maximum", "maxlength", "maxlen", "maxitems", "maxproperties", "le", "lte"]),
    ("exclusive_min", &["exclusiveminimum", "gt"]),
    ("exclusive_max", &["exclusivemaximum", "lt"]),
    ("pattern", &["regex", "regexp"]),
    ("values", &["enum", "oneof", "choices", "const"]),
    ("unique", &["uniqueitems"]),
    ("each", &["items", "inner"]),
    ("keys", &["propertynames"]),
    ("header", &["xmcpheader"]),
    ("sensitive", &["secret"]),
    ("hidden", &["hide", "unlisted", "unpublished"]),
    ("output", &["outputschema", "returns"]),
    ("description", &["desc", "doc"]),
    ("open", &["additionalproperties"]),
];

pub(crate) fn is_for_tool(key: &Ident) -> bool {
    FOR_TOOL.names.iter().any(|name| key == name)
}

pub(super) fn check(key: &Ident, place: Place) -> syn::Result<()> {
    let name = key.to_string();
    let message = match GROUPS.iter().find(|group| group.names.contains(&name.as_str())) {
        Some(group) if group.places.contains(&place) => return Ok(()),
        Some(group) => format!("`{key}` {}", group.belongs),
        None => format!("unknown attribute `{key}`; {}", advice(&name)),
    };
    Err(syn::Error::new(key.span(), message))
}

fn advice(name: &str) -> String {
    let bare = name.to_lowercase().replace('_', "");
    let synonym = SYNONYMS.iter().find(|(_, others)| others.contains(&bare.as_str()));
    let all = GROUPS.iter().flat_map(|group| group.names).copied();
    match (bare.as_str(), synonym) {
        (_, Some((ours, _))) => format!("did you mean `{ours}`?"),
        ("range" | "length", _) => "write `min = .., max = ..`".to_owned(),
        ("optional", _) => {
            "a field is required unless it is an `Option` or has a `default`".to_owned()
        }
        ("skip", _) => "write `hidden` for a field that is read but not published, \
            or `#[serde(skip)]` for one that is not read"
            .to_owned(),
        ("rename" | "renameall" | "flatten" | "alias" | "tag" | "untagged" | "transparent", _) => {
            "that one is serde's, so write it in `#[serde(..)]`".to_owned()
        }
        _ => match did_you_mean(name.trim_end_matches("_hint"), all) {
            Some(ours) => format!("did you mean `{ours}`?"),
            None => "see the list in `mcp_tool::guide::attributes`".to_owned(),
        },
    }
}
