//! Unions and lists of values, as `Option`s and enums.

use std::collections::HashSet;

use indexmap::IndexMap;
use quote::quote;
use serde_json::Value;

use super::attempt::{Attempt, refuse};
use super::importer::Importer;
use super::literal;
use super::model::{Body, Ruled, Tagging, Type, Variant, Words};
use super::site::Site;
use crate::headers::mirrored;
use crate::schema::{JsonType, Node};

/// The alternatives of a schema, sorted by how Rust says them.
#[derive(Default)]
pub struct Choices<'a> {
    pub nullable: bool,
    /// Whether any JSON value will do.
    pub is_anything: bool,
    /// Each with the description of its own branch.
    pub strings: IndexMap<&'a str, &'a str>,
    pub integers: Vec<i64>,
    pub others: Vec<Node<'a>>,
}

impl<'a> Choices<'a> {
    pub fn of(node: &Node<'a>) -> Attempt<Self> {
        let Some(alternatives) = node.alternatives() else {
            return refuse("a union with very many branches");
        };
        if node.may_overlap() {
            return refuse("a `oneOf` whose branches may overlap");
        }
        let mut choices =
            Self { is_anything: Node::are_every_type(&alternatives), ..Self::default() };
        for alternative in alternatives {
            match alternative.literals() {
                Some(values) => choices.add_literals(&alternative, values, node)?,
                None if alternative.kind() == Some(JsonType::Null) => {
                    choices.nullable |= alternative.may_accept(&Value::Null)
                }
                None => choices.others.push(alternative),
            }
        }
        Ok(choices)
    }

    fn add_literals(
        &mut self,
        alternative: &Node<'a>,
        mut values: Vec<&'a Value>,
        union: &Node,
    ) -> Attempt<()> {
        let description = branch_description(alternative, union).filter(|_| values.len() == 1);
        values.retain(|value| alternative.may_accept(value));
        let is_boolean = [true, false].iter().all(|it| values.contains(&&Value::Bool(*it)));
        for value in values {
            match value {
                Value::Null => self.nullable = true,
                Value::String(text) => {
                    _ = self.strings.insert(text, description.unwrap_or_default())
                }
                Value::Bool(true) if is_boolean => {
                    self.others.push(alternative.child([]).narrowed_to(JsonType::Boolean))
                }
                Value::Bool(false) if is_boolean => {}
                _ => match value.as_i64() {
                    Some(integer) => {
                        self.integers.extend(Some(integer).filter(|it| !self.integers.contains(it)))
                    }
                    None => return refuse("a fixed value that is not a string or an integer"),
                },
            }
        }
        Ok(())
    }

    pub fn count(&self) -> usize {
        usize::from(!self.strings.is_empty())
            + usize::from(!self.integers.is_empty())
            + self.others.len()
    }

    /// Whether the type for these choices can carry the header on `node`, or those inside it.
    pub fn can_hold_headers(&self, node: &Node) -> bool {
        let is_object =
            matches!(&self.others[..], [only] if only.likely_kind() == Some(JsonType::Object));
        let is_inside = node.parts().first().is_some_and(|it| !mirrored(it).is_empty());
        !self.nullable && self.count() == 1 && is_object == is_inside
    }

    /// The key that every alternative, each an object, has its own string for.
    pub fn tag(&self) -> Option<&'a str> {
        let is_uniform = self.count() == self.others.len()
            && self.others.iter().all(|it| it.kind() == Some(JsonType::Object));
        let mut keys =
            self.others.first().filter(|_| is_uniform && self.count() > 1)?.tags().into_iter();
        keys.find_map(|(key, _)| {
            let values: HashSet<_> =
                self.others.iter().filter_map(|it| tag_value(it, key)).collect();
            (values.len() == self.others.len()).then_some(key)
        })
    }
}

pub fn tag_value<'a>(object: &Node<'a>, key: &str) -> Option<&'a str> {
    object.tags().into_iter().find(|(own, _)| *own == key)?.1.as_str()
}

pub fn branch_description<'a>(alternative: &Node<'a>, union: &Node) -> Option<&'a str> {
    alternative
        .parts()
        .iter()
        .skip(union.parts().len())
        .find_map(|part| part["description"].as_str())
}

pub fn variant(key: &str, description: Option<&str>, body: Body) -> Variant {
    let words =
        Words { description: description.unwrap_or_default().to_owned(), comments: Vec::new() };
    Variant { key: key.to_owned(), words, body }
}

impl Importer {
    pub fn strings(&mut self, choices: &Choices, node: &Node, site: &Site) -> Attempt<Ruled> {
        // With null taken out of a union, the enum is the same one as it is elsewhere.
        let alternatives = node.alternatives().unwrap_or_default();
        let mut lists = alternatives.iter().filter(|it| it.literals().is_some());
        let owner = lists
            .next()
            .filter(|_| lists.next().is_none())
            .unwrap_or(node)
            .narrowed_to(JsonType::String);
        let unit = |(key, description): (&&str, &&str)| {
            variant(key, Some(description), Body::Struct(Vec::new()))
        };
        let body = Body::Enum(Tagging::Unit, choices.strings.iter().map(unit).collect());
        Ok(Type::Item(self.item(&owner, site, |_, _| Ok(body))?).into())
    }
}

pub fn integers(values: &[i64]) -> Ruled {
    let values = values.iter().map(|value| literal::number(&(*value).into()));
    Ruled { ty: Type::Primitive("i64"), rules: vec![quote!(values = [#(#values),*])] }
}

pub fn variant_name(alternative: &Node) -> String {
    let definition = alternative.definition().filter(|_| alternative.is_own_definition());
    match (alternative.likely_kind(), alternative.required().first()) {
        (Some(JsonType::Object), _) if definition.is_some() => {
            super::names::of_definition(definition.unwrap_or_default())
        }
        (Some(JsonType::Object), Some(key)) => format!("With{}", super::names::pascal(key)),
        (Some(JsonType::String), _) => "Text".to_owned(),
        (Some(JsonType::Array), _) => "List".to_owned(),
        (Some(kind), _) => super::names::pascal(kind.as_str()),
        (None, _) => "Other".to_owned(),
    }
}
