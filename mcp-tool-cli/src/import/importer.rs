//! The module as it grows, and the notes on it.

use indexmap::IndexMap;
use quote::quote;

use super::attempt::{Attempt, refuse};
use super::fingerprint::Fingerprints;
use super::model::{Body, Item, ItemId, Module, Ruled, Words};
use super::names;
use super::notes::Notes;
use super::site::Site;
use crate::headers::mirrored;
use crate::schema::{BareReference, Identity, JsonType, Node, is_annotation};
use crate::tool::Side;

/// The keywords that no attribute stands for, by the type that they apply to.
const UNSUPPORTED: [(Option<JsonType>, &[&str]); 3] = [
    (None, &["not", "if", "$dynamicRef", "$recursiveRef"]),
    (Some(JsonType::Array), &["contains", "unevaluatedItems"]),
    (
        Some(JsonType::Object),
        &["patternProperties", "dependentRequired", "dependentSchemas", "dependencies"],
    ),
];

pub struct Importer {
    pub faithful: bool,
    pub module: Module,
    pub notes: Notes,
    /// Comments for the field, or else the tool, that is being read.
    pub reminders: Vec<String>,
    /// The type that each definition has been given.
    pub referenced: IndexMap<(BareReference, Side), Ruled>,
    fingerprints: Fingerprints,
    /// The item for each fingerprint, in the order of the items.
    known: IndexMap<u64, ItemId>,
    /// The arrays and maps being read since the nearest item, to notice one that holds itself.
    pub open: Vec<Identity>,
}

impl Importer {
    pub fn new(faithful: bool) -> Self {
        Self {
            faithful,
            module: Module::default(),
            notes: Notes::default(),
            reminders: Vec::new(),
            referenced: IndexMap::new(),
            fingerprints: Fingerprints::default(),
            known: IndexMap::new(),
            open: Vec::new(),
        }
    }

    /// Runs `work`, and forgets the items and notes that it made if it fails.
    pub fn attempt<T, E>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<T, E> {
        let (referenced, reminders) = (self.referenced.len(), self.reminders.len());
        let (items, known, notes) = (self.module.items.len(), self.known.len(), self.notes.len());
        work(self).inspect_err(|_| {
            self.module.items.truncate(items);
            self.known.truncate(known);
            self.referenced.truncate(referenced);
            self.reminders.truncate(reminders);
            self.notes.truncate(notes);
        })
    }

    /// The node's type, once it is known to use no keyword that the attributes lack.
    pub fn checked_kind(&self, node: &Node) -> Attempt<Option<JsonType>> {
        let kind = if self.faithful { node.kind() } else { node.likely_kind() };
        let applying = UNSUPPORTED.iter().filter(|(only, _)| only.is_none() || *only == kind);
        if let Some(keyword) =
            applying.flat_map(|(_, keywords)| *keywords).find(|it| node.get(it).is_some())
        {
            return refuse(format!("`{keyword}`"));
        }
        match kind {
            Some(JsonType::Object) if !node.has_plain_unevaluated() => {
                refuse("`unevaluatedProperties`")
            }
            _ if node.unfollowed().is_some() => refuse("a $ref that cannot be followed"),
            None | Some(JsonType::Object) if node.condition_branches().is_some() => {
                refuse("a choice of required keys")
            }
            None if node.keywords().iter().any(|it| {
                !is_annotation(it) && !matches!(*it, "$ref" | "allOf" | "anyOf" | "oneOf")
            }) =>
            {
                refuse("rules without a type")
            }
            _ => Ok(kind),
        }
    }

    /// The item for `node`, which `build` fills in unless an equal one has been made before.
    pub fn item(
        &mut self,
        node: &Node,
        site: &Site,
        build: impl FnOnce(&mut Self, &Site) -> Attempt<Body>,
    ) -> Attempt<ItemId> {
        let definition = node.definition().filter(|_| node.is_own_definition());
        let wish = definition.map_or_else(|| site.wish.clone(), names::of_definition);
        // A tool that holds itself is one type, unless its headers would then be inside a cycle.
        let is_root = |root: &Vec<_>| {
            *root == node.identity().0
                && (site.parent.is_none() || mirrored(node.document.root).is_empty())
        };
        let tool = site.root.as_ref().filter(|(_, root)| is_root(root)).map(|(name, _)| name);
        let fingerprint =
            self.fingerprints.of(node, tool.unwrap_or(&wish), tool.is_none().then_some(site));
        if let Some(id) = self.known.get(&fingerprint) {
            return Ok(*id);
        }
        let id = self.module.items.len();
        let description = definition.and_then(|_| node.all("description").last()?.as_str());
        let words =
            Words { description: description.unwrap_or_default().to_owned(), comments: Vec::new() };
        self.known.insert(fingerprint, id);
        self.module.items.push(Item {
            wish,
            parent: site.parent,
            words,
            attributes: Vec::new(),
            body: Body::Struct(Vec::new()),
        });

        let outer = std::mem::take(&mut self.open);
        let body = build(self, &Site { parent: Some(id), ..site.clone() });
        self.open = outer;
        self.module.items[id].body = body?;
        Ok(id)
    }

    /// Marks the item being built as `open`.
    pub fn mark_open(&mut self, site: &Site, is_open: bool) {
        if let Some(id) = site.parent.filter(|_| is_open) {
            self.module.items[id].attributes.push(quote!(open));
        }
    }
}
