//! `uniqueItems`, by JSON's idea of equality.

use std::borrow::Cow;
use std::collections::HashMap;

use serde_json::Value;

use super::{At, Decoder, Node};
use crate::number::Num;
use crate::report::ProblemKind;
use crate::shape::Kind;

/// Equal for two items exactly when they are the same JSON value, once forgiven and repaired.
#[derive(PartialEq, Eq, Hash)]
enum Identity<'a> {
    /// Borrowed where possible, to spare a copy.
    String(Cow<'a, str>),
    Other(Value),
}

/// The items so far, with their positions.
#[derive(Default)]
pub(super) struct Identities<'a> {
    few: Vec<(Identity<'a>, usize)>,
    many: Option<HashMap<Identity<'a>, usize>>,
}

impl<'a> Identities<'a> {
    /// Comparing with each is quicker than hashing, up to about this many.
    const FEW: usize = 16;

    /// Adds an item, or gives the position of an equal one.
    fn add(&mut self, identity: Identity<'a>, index: usize) -> Option<usize> {
        if self.few.len() == Self::FEW {
            self.many = Some(self.few.drain(..).collect());
        }
        if let Some(many) = &mut self.many {
            return Some(*many.entry(identity).or_insert(index)).filter(|first| *first != index);
        }
        let first = self.few.iter().find(|(known, _)| *known == identity).map(|(_, first)| *first);
        self.few.push((identity, index));
        first
    }
}

impl<'t> Decoder<'t> {
    /// Tests a valid item, which was read from `start`, against the items before it.
    pub(super) fn test_unique<'r>(
        &mut self,
        identities: &mut Identities<'r>,
        item: &At<'_>,
        (index, start): (usize, usize),
        node: Node<'r>,
    ) -> Option<()>
    where
        't: 'r,
    {
        let identity = match (item.shape.kind, node) {
            (Kind::String, Node::Value(Value::String(text))) => Identity::String(text.into()),
            (Kind::String, Node::Text) if let Some(text) = unescaped(self.cursor.since(start)) => {
                Identity::String(text.into())
            }
            _ => {
                let comparing = std::mem::replace(&mut self.comparing, true);
                let value = self.reread(item, start);
                self.comparing = comparing;
                match value? {
                    Value::String(text) => Identity::String(text.into()),
                    other => Identity::Other(with_canonical_numbers(other)),
                }
            }
        };
        match identities.add(identity, index) {
            None => Some(()),
            Some(first) => self.report(item, ProblemKind::NotUnique, |_| {
                format!("the same as item {first}; each item must be different")
            }),
        }
    }
}

fn unescaped(json: &str) -> Option<&str> {
    json.strip_prefix('"')?.strip_suffix('"').filter(|text| !text.contains('\\'))
}

/// Spells `1.0` as `1`, at any depth.
pub(crate) fn with_canonical_numbers(mut value: Value) -> Value {
    fn respell(value: &mut Value) {
        match value {
            Value::Number(number) => *value = Num::from_json(number).canonical().to_json().into(),
            Value::Array(items) => items.iter_mut().for_each(respell),
            Value::Object(members) => members.values_mut().for_each(respell),
            _ => {}
        }
    }
    respell(&mut value);
    value
}
