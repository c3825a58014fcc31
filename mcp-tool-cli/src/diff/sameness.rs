//! Whether two schemas are written alike, through references and annotations aside.

use std::collections::HashSet;

use serde_json::Value;

use super::pair::Pair;
use crate::schema::{Address, Document, Holds, Node, address, is_annotation};

pub fn equivalent(a: &Node, b: &Node) -> bool {
    let mut sameness = Sameness::new(a, b);
    a.kind() == b.kind()
        && a.parts().len() == b.parts().len()
        && a.parts().iter().zip(b.parts()).all(|(a, b)| sameness.schemas(a, b))
}

/// Whether both versions write `keyword` alike, with the keywords that act only beside it.
pub fn same_keyword(pair: &Pair, keyword: &str) -> bool {
    let (old, new) = pair.both(|node| {
        node.parts()
            .iter()
            .filter(|it| node.read(it, keyword).is_some())
            .copied()
            .collect::<Vec<_>>()
    });
    let company = match keyword {
        "if" => &["if", "then", "else"][..],
        "contains" => &["contains", "minContains", "maxContains"],
        _ => &[keyword],
    };
    let mut sameness = Sameness::new(&pair.old, &pair.new);
    old.len() == new.len()
        && old
            .iter()
            .zip(&new)
            .all(|(old, new)| company.iter().all(|keyword| sameness.keyword(old, new, keyword)))
}

/// Whether both versions have the same choices of required keys under `keyword`.
pub fn same_conditions(pair: &Pair, keyword: &str) -> bool {
    let (old, new) = pair.both(|node| node.conditions(keyword));
    let mut sameness = Sameness::new(&pair.old, &pair.new);
    old.len() == new.len()
        && old.iter().zip(new).all(|(old, new)| sameness.values(keyword, old, new))
}

struct Sameness<'a> {
    documents: [&'a Document<'a>; 2],
    /// Pairs met before, which are the same unless something else shows that they are not.
    assumed: HashSet<(Address, Address)>,
}

impl<'a> Sameness<'a> {
    fn new(a: &Node<'a>, b: &Node<'a>) -> Self {
        Self { documents: [a.document, b.document], assumed: HashSet::new() }
    }

    fn schemas(&mut self, a: &Value, b: &Value) -> bool {
        let (Some(own), Some(other)) = (a.as_object(), b.as_object()) else {
            return a == b;
        };
        // Drafts 6 and 7 let a validator check content, and Ajv obeys OpenAPI's `nullable`.
        let asserting = |key: &&String| {
            !is_annotation(key)
                || matches!(key.as_str(), "contentEncoding" | "contentMediaType" | "nullable")
        };
        let [old, new] = self.documents.map(Document::reads_beside_references);
        if old != new && own.contains_key("$ref") && own.keys().filter(asserting).count() > 1 {
            return false;
        }
        own.keys().filter(asserting).count() == other.keys().filter(asserting).count()
            && own
                .keys()
                .filter(asserting)
                .all(|key| other.contains_key(key) && self.keyword(a, b, key))
    }

    fn keyword(&mut self, a: &Value, b: &Value, keyword: &str) -> bool {
        if keyword.starts_with('$')
            && let (Some(a), Some(b)) = (self.documents[0].target(a), self.documents[1].target(b))
        {
            return !self.assumed.insert((address(a), address(b))) || self.schemas(a, b);
        }
        self.values(keyword, &a[keyword], &b[keyword])
    }

    fn values(&mut self, keyword: &str, a: &Value, b: &Value) -> bool {
        match (Holds::of(keyword), a, b) {
            (Holds::Data, a, b) => a == b,
            (_, Value::Array(a), Value::Array(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| self.schemas(a, b))
            }
            (Holds::NamedSchemas, Value::Object(a), Value::Object(b)) => {
                a.len() == b.len()
                    && a.iter().all(|(name, a)| b.get(name).is_some_and(|b| self.schemas(a, b)))
            }
            (_, a, b) => self.schemas(a, b),
        }
    }
}
