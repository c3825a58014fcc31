//! What a schema says about the members of an object, and the items of an array.

use indexmap::IndexSet;
use serde_json::{Map, Value};

use super::node::Node;

impl<'a> Node<'a> {
    /// Like [`Self::property`], but an undeclared member also falls to `unevaluatedProperties`.
    pub fn member(&self, name: &str) -> Self {
        let own = self.property(name);
        if own.parts().is_empty() && self.may_have_unevaluated() && self.has_plain_unevaluated() {
            self.other_properties()
        } else {
            own
        }
    }

    /// The names of the declared properties, in order.
    pub fn property_names(&self) -> IndexSet<&'a str> {
        let declared = self.all("properties").filter_map(Value::as_object).flat_map(|it| it.keys());
        declared.map(String::as_str).collect()
    }

    pub fn required(&self) -> IndexSet<&'a str> {
        self.all("required")
            .filter_map(Value::as_array)
            .flatten()
            .filter_map(Value::as_str)
            .collect()
    }

    /// What applies to members that are not declared.
    pub fn other_properties(&self) -> Self {
        match self.get("additionalProperties") {
            Some(_) => self.child(self.all("additionalProperties")),
            None => self.child(self.all("unevaluatedProperties")),
        }
    }

    /// Whether any `unevaluatedProperties` here means just what `additionalProperties` would with
    /// the parts merged, which is how [`Self::other_properties`] reads it.
    pub fn has_plain_unevaluated(&self) -> bool {
        let mut holders =
            self.parts().iter().filter(|part| part.get("unevaluatedProperties").is_some());
        let Some(holder) = holders.next() else { return true };
        let evaluators = [
            "anyOf",
            "oneOf",
            "if",
            "dependentSchemas",
            "patternProperties",
            "additionalProperties",
        ];
        holders.next().is_none()
            && self.child([*holder]).property_names() == self.property_names()
            && evaluators.iter().all(|keyword| self.get(keyword).is_none())
    }

    /// Whether it is an object whose keys are the caller's to choose: one that declares none, and
    /// yet speaks of them.
    pub fn is_map(&self) -> bool {
        let about_keys = ["additionalProperties", "unevaluatedProperties", "propertyNames"];
        self.parts().iter().any(|part| {
            about_keys.iter().any(|keyword| self.read(part, keyword).is_some())
                && part["properties"].as_object().is_none_or(Map::is_empty)
        })
    }

    /// The required properties that have just one possible value, as a union's tag has.
    pub fn tags(&self) -> Vec<(&'a str, &'a Value)> {
        let tag = |name| match self.property(name).literals()?[..] {
            [only] => Some((name, only)),
            _ => None,
        };
        self.required().into_iter().filter_map(tag).collect()
    }

    /// How many leading items have a schema of their own.
    pub fn tuple_length(&self) -> usize {
        self.parts().iter().map(|part| self.item_schemas(part).0.len()).max().unwrap_or(0)
    }

    /// What applies to the item at `index`.
    pub fn item(&self, index: usize) -> Self {
        self.child(self.parts().iter().filter_map(|part| {
            let (leading, rest) = self.item_schemas(part);
            leading.get(index).or(rest)
        }))
    }

    /// What applies to the items after any leading ones.
    pub fn other_items(&self) -> Self {
        self.item(usize::MAX)
    }

    fn item_schemas(&self, part: &'a Value) -> (&'a [Value], Option<&'a Value>) {
        let modern = self.document.reads_beside_references();
        match (self.read(part, "prefixItems"), self.read(part, "items")) {
            (_, Some(Value::Array(leading))) => (leading, part.get("additionalItems")),
            (Some(Value::Array(leading)), rest) if modern => (leading, rest),
            (_, rest) => (&[], rest),
        }
    }
}
