//! Unicode properties, such as `\p{Script=Greek}`. JavaScript takes only their exact names.

use super::atom::NOTHING;
use super::reader::{Reader, Result};
use super::unicode_names::{BINARY_PROPERTIES, GENERAL_CATEGORIES, SCRIPTS};

/// What may stand before `=`, with what may stand after it.
const KEYS: [(&str, &str); 3] = [
    ("General_Category/gc", GENERAL_CATEGORIES),
    ("Script/sc", SCRIPTS),
    ("Script_Extensions/scx", SCRIPTS),
];

struct Property {
    /// What JavaScript wants between the braces.
    spelling: String,
    regex: String,
}

/// Reads a property after its `\p` or `\P`, which stands at `start`, and gives its members.
pub(super) fn property(reader: &mut Reader<'_>, start: usize) -> Result<String> {
    let (escape, after_escape) = (reader.since(start), reader.position());
    let name = reader.enclosed("{", |c| c != '}', "}").unwrap_or_else(|| {
        reader.next();
        reader.since(after_escape)
    });
    let Some(property) = find(name) else {
        return Err(format!(
            r"`{}` is not a property that every client knows; use one like `\p{{Letter}}` or `\p{{Script=Greek}}`",
            reader.since(start)
        ));
    };
    let portable = format!("{escape}{{{}}}", property.spelling);
    if reader.since(start) != portable {
        reader.correct(start, "is not the property's exact name", &portable);
    }
    Ok(property.regex)
}

fn find(written: &str) -> Option<Property> {
    if let Some((key, value)) = written.split_once(['=', ':']) {
        let (key, values) =
            KEYS.iter().find_map(|(keys, values)| Some((Name::find(keys, key)?, values)))?;
        let value = Name::find(values, value)?;
        let spelling = format!("{}={}", key.alias, value.alias);
        return Some(Property { spelling, regex: members(key.full, value.full) });
    }
    if let Some(category) = Name::find(GENERAL_CATEGORIES, written) {
        Some(Property { spelling: category.alias.into(), regex: members("gc", category.full) })
    } else if let Some(binary) = Name::find(BINARY_PROPERTIES, written) {
        Some(Property { spelling: binary.alias.into(), regex: format!(r"\p{{{}}}", binary.full) })
    } else {
        find(&format!("Script={written}"))
    }
}

fn members(key: &str, value: &str) -> String {
    if value == "Surrogate" { NOTHING.to_owned() } else { format!(r"\p{{{key}={value}}}") }
}

struct Name {
    full: &'static str,
    /// The one of its names that was meant.
    alias: &'static str,
}

impl Name {
    /// Looks in a table as other dialects do, where case and separators count for nothing.
    fn find(table: &'static str, written: &str) -> Option<Self> {
        fn loose(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().filter(|byte| !b"_- ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
        }
        let wanted: Vec<u8> = loose(written).collect();
        table.split_whitespace().find_map(|names| {
            let alias = names.split('/').find(|alias| loose(alias).eq(wanted.iter().copied()))?;
            Some(Self { full: names.split('/').next()?, alias })
        })
    }
}
