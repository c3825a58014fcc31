//! Taking `anyOf` and `oneOf` apart.

use jsonschema::JsonType;
use serde_json::Value;

use super::node::Node;
use super::walk::{address, is_annotation};
use crate::limits;

impl<'a> Node<'a> {
    /// Whether this is one branch of a union.
    pub fn is_branch(&self) -> bool {
        !self.taken.is_empty()
    }

    /// The unions under `keyword` that only say which keys go together, such as "`id` or `name`".
    pub fn conditions(&self, keyword: &str) -> Vec<&'a Value> {
        self.all(keyword).filter(|union| is_condition(union)).collect()
    }

    /// One node for each branch of its first `anyOf` or `oneOf` that is more than a condition.
    pub fn branches(&self) -> Option<Vec<Self>> {
        self.split(|union| !is_condition(union))
    }

    /// One node for each way to meet its first condition.
    pub fn condition_branches(&self) -> Option<Vec<Self>> {
        self.split(is_condition)
    }

    /// Whether `alternatives` are every type without a rule, which is how the derive spells `Value`.
    pub fn are_every_type(alternatives: &[Self]) -> bool {
        use JsonType::{Array, Boolean, Null, Number, Object, String};
        let is_bare = |node: &Self| {
            let is_neutral = |key: &&str| {
                is_annotation(key)
                    || matches!(
                        *key,
                        "type" | "anyOf" | "$ref" | "items" | "properties" | "additionalProperties"
                    )
            };
            node.keywords().iter().all(is_neutral)
                && node.property_names().is_empty()
                && node.tuple_length() == 0
                && node.other_items().is_anything()
                && node.other_properties().is_anything()
                && node.conditions("anyOf").is_empty()
        };
        let has = |kind| alternatives.iter().any(|node| node.kind() == Some(kind) && is_bare(node));
        [Null, String, Number, Boolean, Array, Object].into_iter().all(has)
    }

    fn split(&self, is_wanted: fn(&Value) -> bool) -> Option<Vec<Self>> {
        let mut unions = self.all("anyOf").chain(self.all("oneOf"));
        let union = unions
            .find(|it| it.is_array() && is_wanted(it) && !self.taken.contains(&address(it)))?;
        let branch = |schema| {
            let mut node = self.clone();
            node.taken.push(address(union));
            node.extend(vec![schema]);
            node
        };
        Some(union.as_array()?.iter().map(branch).collect())
    }

    /// Unions and lists of types multiplied out, so that each node has one type, literal values or
    /// no type at all. `None` past the limit.
    pub fn alternatives(&self) -> Option<Vec<Self>> {
        let (mut found, mut pending) = (Vec::new(), vec![self.clone()]);
        for _ in 0..limits::ALTERNATIVES * 2 {
            let Some(node) = pending.pop() else {
                return Some(found);
            };
            match (node.branches(), node.types()) {
                _ if node.is_nothing() => {}
                (Some(branches), _) => pending.extend(branches.into_iter().rev()),
                (None, Some(types)) if types.len() > 1 && node.literals().is_none() => {
                    found.extend(types.into_iter().map(|kind| node.narrowed_to(kind)));
                }
                (None, _) => found.push(node),
            }
        }
        None
    }
}

fn is_condition(union: &Value) -> bool {
    let is_about_keys = |key: &String| matches!(&**key, "required" | "not") || is_annotation(key);
    let is_condition = |branch: &Value| {
        branch.get("required").is_some()
            && branch.as_object().is_some_and(|it| it.keys().all(is_about_keys))
    };
    union.as_array().is_some_and(|branches| branches.iter().all(is_condition))
}
