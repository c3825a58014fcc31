//! Recognising a schema that has been met before, in one tool or in another.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::Value;

use super::site::Site;
use crate::schema::{Address, Document, HEADER, Node, address, subschemas};

/// A type that leads to more references than this is shared only between equal whole schemas.
/// Following them all from each of many definitions would take quadratic time.
const MOST_REFERENCES: usize = 128;

/// What some schemas hold, short of the definitions that they refer to.
#[derive(Default)]
struct Contents {
    /// A default or a null, which an input and an output treat differently.
    depends_on_side: bool,
    has_header: bool,
    targets: Vec<Address>,
}

impl Contents {
    fn of<'a>(mut pending: Vec<&'a Value>, document: &Document<'a>) -> Self {
        let mentions_null = |value: &Value| {
            value == "null"
                || value
                    .as_array()
                    .is_some_and(|all| all.iter().any(|it| it == "null" || it.is_null()))
        };
        let mut contents = Self::default();
        while let Some(schema) = pending.pop() {
            contents.depends_on_side |= schema.get("default").is_some()
                || mentions_null(&schema["type"])
                || mentions_null(&schema["enum"]);
            contents.has_header |= schema.get(HEADER).is_some();
            contents.targets.extend(document.target(schema).map(address));
            pending.extend(subschemas(schema).into_iter().map(|(.., inner)| inner));
        }
        contents
    }
}

#[derive(Default)]
pub struct Fingerprints {
    /// The hash and the contents of each root and each target of a reference.
    summaries: HashMap<Address, (u64, Contents)>,
}

impl Fingerprints {
    /// Equal for schemas that make the same item.
    pub fn of(&mut self, node: &Node, name: &str, site: Option<&Site>) -> u64 {
        self.summarise(node.document);
        let mut hasher = DefaultHasher::new();
        (name, site.map(|_| node.types())).hash(&mut hasher);
        let mut inner = Vec::new();
        for part in node.parts() {
            // What is said at the place of use goes on the field, not on the item.
            let members = part.as_object().into_iter().flatten();
            members
                .filter(|(key, value)| node.is_assertion(key, value) && *key != "type")
                .for_each(|member| member.hash(&mut hasher));
            let held = subschemas(part)
                .into_iter()
                .filter(|(keyword, ..)| node.is_assertion(keyword, &part[keyword]));
            inner.extend(held.map(|(.., schema)| schema));
        }

        let Contents { mut depends_on_side, has_header, targets: mut pending } =
            Contents::of(inner, node.document);
        let (mut seen, mut followed) = (HashSet::new(), 0);
        while let Some(target) = pending.pop() {
            let (hash, contents) = &self.summaries[&target];
            if seen.insert(target) {
                followed += 1 + contents.targets.len();
                if followed > MOST_REFERENCES {
                    self.summaries[&address(node.document.root)].0.hash(&mut hasher);
                    depends_on_side = true;
                    break;
                }
                hash.hash(&mut hasher);
                depends_on_side |= contents.depends_on_side;
                pending.extend(&contents.targets);
            }
        }
        site.map(|site| (depends_on_side.then_some(site.side), has_header && site.allows_headers))
            .hash(&mut hasher);
        hasher.finish()
    }

    fn summarise(&mut self, document: &Document) {
        if self.summaries.contains_key(&address(document.root)) {
            return;
        }
        let targets = document.places.iter().filter_map(|place| document.target(place.schema));
        for schema in targets.chain([document.root]) {
            self.summaries.entry(address(schema)).or_insert_with(|| {
                let mut hasher = DefaultHasher::new();
                schema.hash(&mut hasher);
                (hasher.finish(), Contents::of(vec![schema], document))
            });
        }
    }
}
