//! Short runs of words, code and links, and a schema's constraints put into them.

use serde_json::{Value, json};

use crate::schema::{Count, JsonType, Node};
use crate::text::counted;

/// Keywords that the tables do not put into words, and so show as they are written.
const SHOWN_AS_WRITTEN: [&str; 11] = [
    "not",
    "if",
    "then",
    "else",
    "dependentRequired",
    "dependentSchemas",
    "dependencies",
    "contains",
    "minContains",
    "maxContains",
    "propertyNames",
];

pub type Phrase = Vec<Span>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Span {
    Text(String),
    Code(String),
    /// The table at this index in the section.
    Table(usize),
}

pub fn text(text: impl Into<String>) -> Span {
    Span::Text(text.into())
}

pub fn json_code(value: &Value) -> Span {
    Span::Code(value.to_string())
}

pub fn joined(phrases: impl IntoIterator<Item = Phrase>, separator: &str) -> Phrase {
    phrases.into_iter().collect::<Vec<_>>().join(&text(separator))
}

pub fn bracketed(phrase: Phrase) -> Phrase {
    [vec![text("(")], phrase, vec![text(")")]].concat()
}

pub fn constraints(node: &Node) -> Vec<Phrase> {
    let mut words = Vec::new();
    match (node.lower_bound(), node.upper_bound()) {
        (Some(lower), Some(upper)) if !lower.exclusive && !upper.exclusive => {
            words.push(format!("{} to {}", lower.limit, upper.limit));
        }
        (lower, upper) => words.extend(lower.iter().chain(&upper).map(ToString::to_string)),
    }
    words.extend(node.all("multipleOf").map(|step| format!("a multiple of {step}")));
    for kind in [JsonType::String, JsonType::Array, JsonType::Object] {
        let Some((_, unit)) =
            Count::terms(kind).filter(|_| node.kind().is_none_or(|own| own == kind))
        else {
            continue;
        };
        let amount = |count: u64| counted(count as usize, unit);
        words.extend(match node.count(kind) {
            Count { min: 0, max: None } => None,
            Count { min, max: None } => Some(format!("at least {}", amount(min))),
            Count { min, max: Some(max) } if min == max => Some(format!("exactly {}", amount(max))),
            Count { min: 0, max: Some(max) } => Some(format!("at most {}", amount(max))),
            Count { min, max: Some(max) } => Some(format!("{min} to {}", amount(max))),
        });
    }
    words.extend(node.is("uniqueItems").then(|| "no repeats".to_owned()));

    let mut facts: Vec<_> = words.into_iter().map(|words| vec![text(words)]).collect();
    for keyword in ["format", "pattern"] {
        let values = node.all(keyword).filter_map(Value::as_str);
        facts.extend(
            values.map(|value| vec![text(format!("{keyword} ")), Span::Code(value.to_owned())]),
        );
    }
    for (keyword, words) in
        [("anyOf", "needs at least one of: "), ("oneOf", "needs exactly one of: ")]
    {
        for ways in node.conditions(keyword).into_iter().filter_map(Value::as_array) {
            let names = |way: &Value| {
                let names =
                    way["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
                joined(names.map(|name| vec![Span::Code(name.to_owned())]), " with ")
            };
            facts.push([vec![text(words)], joined(ways.iter().map(names), ", ")].concat());
        }
    }
    for keyword in SHOWN_AS_WRITTEN {
        let values = node
            .all(keyword)
            .filter(|value| keyword != "propertyNames" || **value != json!({ "type": "string" }));
        facts.extend(values.map(|value| vec![Span::Code(format!("\"{keyword}\": {value}"))]));
    }
    facts
}
