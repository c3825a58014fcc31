//! Making up values that a schema accepts.

use jsonschema::JsonType;
use serde_json::{Map, Value, json};

use super::candidates::{matching_string, numbers, strings};
use super::document::Document;
use super::node::{Identity, Node};

use crate::limits::ALTERNATIVES;

/// Roughly the most values, characters included, that one search makes up.
const FUEL: usize = 500_000;

/// A search for values, which gives up when its fuel is spent.
pub struct Examples {
    /// Whether each value is checked as it is made, which is slow and rarely needed.
    careful: bool,
    fuel: usize,
    /// The containers being made, so that recursion ends.
    open: Vec<Identity>,
}

/// What is wanted of a value beyond being valid.
#[derive(Clone, Copy, Default)]
struct Wish<'a> {
    /// The property it is for, which makes a telling placeholder.
    name: &'a str,
    /// Different numbers give different values, where the schema has room.
    variant: usize,
}

impl Examples {
    pub fn careful() -> Self {
        Self { careful: true, fuel: FUEL, open: Vec::new() }
    }

    /// Checks nothing: for values that will be checked as a whole.
    pub fn hasty() -> Self {
        Self { careful: false, ..Self::careful() }
    }

    /// A value that the `jsonschema` crate finds valid against the whole `document`.
    pub fn of(document: &Document) -> Option<Value> {
        let valid = |value: &Value| document.accepts(document.root, value) == Some(true);
        let hasty = Self::hasty().one(&document.node());
        let mut careful = Self::careful();
        let varied = |variant| careful.make(&document.node(), Wish { name: "", variant });
        hasty.filter(valid).or_else(|| (0..3).find_map(varied)).or_else(|| {
            // The canonical form has `not` and `if` worked out into plain alternatives.
            let plain =
                jsonschema::canonical::options().offline().canonicalize(document.root).ok()?;
            Self::careful().one(&Document::new(&plain.to_json_schema()).ok()?.node()).filter(valid)
        })
    }

    pub fn one(&mut self, node: &Node) -> Option<Value> {
        self.make(node, Wish::default())
    }

    /// A few different values, from every alternative.
    pub fn several(&mut self, node: &Node) -> Vec<Value> {
        let mut values = Vec::new();
        for alternative in node.alternatives().unwrap_or_default() {
            let wishes = (0..3).map(|variant| Wish { name: "", variant });
            values.extend(wishes.filter_map(|wish| self.make(&alternative, wish)));
            values.extend(self.object(&alternative, usize::MAX, 0));
            let smallest = self.object(&alternative, 0, 0);
            for name in alternative.property_names().into_iter().take(30) {
                let member = self.make(&alternative.property(name), Wish { name, variant: 0 });
                values.extend(smallest.clone().zip(member).map(|(mut object, member)| {
                    object[name] = member;
                    object
                }));
            }
            values.extend(smallest);
        }
        values.extend([
            json!("text"),
            json!(1),
            json!(0.5),
            json!(true),
            json!(null),
            json!([]),
            json!({}),
        ]);
        values.retain(|value| node.accepts(value));
        values
    }

    /// An object with as few keys as `node` allows.
    pub fn smallest_object(&mut self, node: &Node) -> Option<Value> {
        let fewest = node.count(JsonType::Object).nearest(0);
        let plain = self.object(node, fewest, 0).filter(|object| self.passes(node, object));
        plain.or_else(|| self.one(&node.narrowed_to(JsonType::Object)))
    }

    /// A string, array or object with `size` characters, items or keys. It is not checked.
    pub fn sized(&mut self, node: &Node, kind: JsonType, size: usize) -> Option<Value> {
        match kind {
            JsonType::Array => self.array(node, size, Wish::default()),
            JsonType::Object => self.object(node, size, 0),
            _ => {
                self.spend(size)?;
                let length = format!("^.{{{size}}}$");
                let matching =
                    node.text("pattern").and_then(|it| matching_string(&[it, &length], &[]));
                Some(matching.unwrap_or_else(|| "a".repeat(size)).into())
            }
        }
    }

    fn spend(&mut self, fuel: usize) -> Option<()> {
        self.fuel = self.fuel.checked_sub(fuel)?;
        Some(())
    }

    fn make(&mut self, node: &Node, wish: Wish) -> Option<Value> {
        // A check compiles a validator for all that the node leads to.
        self.spend(if self.careful {
            1 + node.document.places.len() / 10
        } else {
            node.parts().len().max(1)
        })?;
        // The author's own values read best, but nothing says that they are valid.
        let suggested =
            node.all("examples").filter_map(Value::as_array).flatten().chain(node.get("default"));
        let mut suggested = suggested.filter(|value| !value.is_null() && wish.variant == 0);
        if let Some(value) = suggested.find(|value| self.passes(node, value)) {
            return Some(value.clone());
        }
        let mut alternatives =
            node.alternatives().or_else(|| self.spend(ALTERNATIVES * 4).and(node.branches()))?;
        alternatives.sort_by_key(|alternative| alternative.kind() == Some(JsonType::Null));
        alternatives.iter().find_map(|alternative| match alternative.condition_branches() {
            _ if alternative.branches().is_some() => self.make(alternative, wish),
            Some(ways) => ways.iter().find_map(|way| self.make(way, wish)),
            None => self.make_plain(alternative, wish),
        })
    }

    fn passes(&self, node: &Node, value: &Value) -> bool {
        !self.careful || node.accepts(value)
    }

    fn make_plain(&mut self, node: &Node, wish: Wish) -> Option<Value> {
        use JsonType::{Array, Boolean, Integer, Null, Number, Object, String};
        if let Some(literals) = node.literals() {
            let rotated = literals.iter().cycle().skip(wish.variant).take(literals.len());
            return rotated.copied().find(|value| self.passes(node, value)).cloned();
        }
        let any = [String, Integer, Number, Boolean, Null, Array, Object];
        let kinds =
            node.likely_kind().into_iter().chain(any.into_iter().filter(|_| node.kind().is_none()));
        kinds.into_iter().find_map(|kind| {
            let scalars = match kind {
                Array | Object => return self.container(node, kind, wish),
                String => {
                    self.spend(node.count(String).nearest(0))?;
                    strings(node, wish.name, wish.variant, self.careful)
                }
                Integer | Number => numbers(node, wish.variant),
                Boolean => vec![
                    json!(wish.variant.is_multiple_of(2)),
                    json!(!wish.variant.is_multiple_of(2)),
                ],
                Null => vec![Value::Null],
            };
            scalars.into_iter().find(|value| self.passes(node, value))
        })
    }

    fn container(&mut self, node: &Node, kind: JsonType, wish: Wish) -> Option<Value> {
        let identity = node.identity();
        if self.open.contains(&identity) {
            return None;
        }
        self.open.push(identity);
        let (count, tuple) = (node.count(kind), node.tuple_length());
        let sizes = [tuple.max(1), 0, tuple + 2, node.property_names().len()];
        let made = sizes.into_iter().find_map(|size| {
            let value = match kind {
                JsonType::Array => self.array(node, count.nearest(size), wish),
                _ => self.object(node, count.nearest(size), wish.variant),
            };
            value.filter(|value| self.passes(node, value))
        });
        self.open.pop();
        made
    }

    fn array(&mut self, node: &Node, length: usize, wish: Wish) -> Option<Value> {
        self.spend(length)?;
        let unique = node.is("uniqueItems");
        let item = |index| {
            let own = node.item(index);
            let schema = node.child(own.parts().iter().copied().chain(node.all("contains")));
            let wish = Wish { variant: wish.variant + if unique { index } else { 0 }, ..wish };
            self.make(&schema, wish).or_else(|| self.make(&own, wish))
        };
        (0..length).map(item).collect()
    }

    /// An object with the required keys, and others until it has `size`. For `usize::MAX`, with
    /// just the declared ones.
    fn object(&mut self, node: &Node, size: usize, variant: usize) -> Option<Value> {
        self.spend(node.parts().len() + node.property_names().len())?;
        let mut members = Map::new();
        for name in node.required() {
            members
                .insert(name.to_owned(), self.make(&node.property(name), Wish { name, variant })?);
        }
        for name in node.property_names() {
            if members.len() < size
                && !members.contains_key(name)
                && let Some(value) = self.make(&node.property(name), Wish { name, variant })
            {
                members.insert(name.to_owned(), value);
            }
        }
        let wanted = if size == usize::MAX { 0 } else { size.saturating_sub(members.len()) };
        let is_map = !node.other_properties().is_anything()
            || size > 1
            || node.count(JsonType::Object).min > 0;
        for index in (0..wanted).take_while(|_| is_map) {
            let Some((key, value)) = self.extra_member(node, variant + index) else {
                break;
            };
            members.entry(key).or_insert(value);
        }
        Some(members.into())
    }

    /// A key that `node` does not declare, and a value for it.
    pub fn extra_member(&mut self, node: &Node, variant: usize) -> Option<(String, Value)> {
        let names = node.child(node.all("propertyNames")).narrowed_to(JsonType::String);
        let key = self.make(&names, Wish { name: "key", variant })?;
        let value = self.make(&node.other_properties(), Wish { name: "value", variant })?;
        Some((key.as_str()?.to_owned(), value))
    }
}
