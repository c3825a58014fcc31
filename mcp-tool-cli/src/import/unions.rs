//! Unions and lists of values, as `Option`s and enums.

use std::collections::HashSet;

use indexmap::IndexMap;
use quote::quote;
use serde_json::Value;

use super::literal;
use super::model::{Body, Ruled, Tagging, Type, Variant, Words};
use super::types::{Attempt, Importer, Site, refuse};
use crate::schema::{JsonType, Node, is_annotation};

/// The alternatives of a schema, sorted by how Rust says them.
#[derive(Default)]
pub struct Choices<'a> {
    pub nullable: bool,
    /// Each with the description of its own branch.
    strings: IndexMap<&'a str, &'a str>,
    integers: Vec<i64>,
    others: Vec<Node<'a>>,
}

impl<'a> Choices<'a> {
    pub fn of(node: &Node<'a>) -> Attempt<Self> {
        let Some(alternatives) = node.alternatives() else {
            return refuse("a union with very many branches");
        };
        if node.may_overlap() {
            return refuse("a `oneOf` whose branches may overlap");
        }
        let mut choices = Self::default();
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

    fn count(&self) -> usize {
        usize::from(!self.strings.is_empty())
            + usize::from(!self.integers.is_empty())
            + self.others.len()
    }

    /// Whether this is every type without a rule, which is how the derive spells `Value`.
    fn is_anything(&self) -> bool {
        use JsonType::{Array, Boolean, Number, Object, String};
        let is_bare = |node: &&Node| {
            let says_nothing = |key: &&str| {
                is_annotation(key)
                    || matches!(*key, "type" | "anyOf" | "$ref" | "items" | "properties")
            };
            node.keywords().iter().all(says_nothing)
                && node.property_names().is_empty()
                && node.tuple_length() == 0
                && node.other_items().is_anything()
                && node.conditions("anyOf").is_empty()
        };
        let has = |kind| self.others.iter().filter(is_bare).any(|node| node.kind() == Some(kind));
        self.nullable && [String, Number, Boolean, Array, Object].into_iter().all(has)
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

fn tag_value<'a>(object: &Node<'a>, key: &str) -> Option<&'a str> {
    object.tags().into_iter().find(|(own, _)| *own == key)?.1.as_str()
}

fn branch_description<'a>(alternative: &Node<'a>, union: &Node) -> Option<&'a str> {
    alternative
        .parts()
        .iter()
        .skip(union.parts().len())
        .find_map(|part| part["description"].as_str())
}

fn variant(key: &str, description: Option<&str>, body: Body) -> Variant {
    let words =
        Words { description: description.unwrap_or_default().to_owned(), comments: Vec::new() };
    Variant { key: key.to_owned(), words, body }
}

impl Importer {
    /// The type for any schema.
    pub fn ruled(&mut self, node: &Node, site: &Site) -> Attempt<Ruled> {
        let choices = Choices::of(node)?;
        let mut ruled = match (choices.count(), &choices.others[..]) {
            _ if choices.is_anything() => return Ok(Type::Any.into()),
            (0, _) if choices.nullable => return Ok(Type::Null.into()),
            (0, _) => return refuse("a schema that nothing matches"),
            (1, [only]) if choices.nullable => {
                self.plain(only, &Site { allows_headers: false, ..site.clone() })?
            }
            (1, [only]) => self.plain(only, site)?,
            (1, _) if choices.strings.is_empty() => integers(&choices.integers),
            (1, _) => self.strings(&choices, node, site)?,
            _ => {
                let site = Site { allows_headers: false, ..site.clone() };
                Type::Item(self.item(node, &site, |this, site| this.union(&choices, node, site))?)
                    .into()
            }
        };
        if choices.nullable && !matches!(ruled.ty, Type::Any) {
            ruled.ty = Type::Nullable(ruled.ty.into());
        }
        Ok(ruled)
    }

    fn strings(&mut self, choices: &Choices, node: &Node, site: &Site) -> Attempt<Ruled> {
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

    pub fn union(&mut self, choices: &Choices, node: &Node, site: &Site) -> Attempt<Body> {
        let is_open = |object: &Node| self.faithful && object.other_properties().is_anything();
        let open_variants = choices.others.iter().filter(|it| is_open(it)).count();
        if let Some(tag) =
            choices.tag().filter(|_| open_variants == 0 || open_variants == choices.others.len())
        {
            let mut variants = Vec::new();
            for object in &choices.others {
                self.checked_kind(object)?;
                let fields = Body::Struct(self.fields(object, site, Some(tag))?);
                variants.push(variant(
                    tag_value(object, tag).unwrap_or_default(),
                    branch_description(object, node),
                    fields,
                ));
            }
            self.mark_open(site, open_variants > 0);
            return Ok(Body::Enum(Tagging::Internal(tag.to_owned()), variants));
        }

        // The first variant that fits is taken, so the narrow ones come first.
        let mut variants = Vec::new();
        if !choices.strings.is_empty() {
            let site = Site { wish: format!("{}Name", site.wish), ..site.clone() };
            variants.push(variant(
                "Named",
                None,
                Body::Newtype(self.strings(choices, node, &site)?),
            ));
        }
        if !choices.integers.is_empty() {
            variants.push(variant("Numbered", None, Body::Newtype(integers(&choices.integers))));
        }
        for alternative in &choices.others {
            let key = variant_name(alternative);
            let inner = self.plain(
                alternative,
                &Site { wish: format!("{}{key}", site.wish), ..site.clone() },
            )?;
            variants.push(variant(
                &key,
                branch_description(alternative, node),
                Body::Newtype(inner),
            ));
        }
        Ok(Body::Enum(Tagging::Untagged, variants))
    }
}

fn integers(values: &[i64]) -> Ruled {
    let values = values.iter().map(|value| literal::number(&(*value).into()));
    Ruled { ty: Type::Primitive("i64"), rules: vec![quote!(values = [#(#values),*])] }
}

fn variant_name(alternative: &Node) -> String {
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
