//! What a schema says about one value, with `$ref` and `allOf` seen through.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use indexmap::IndexSet;
use jsonschema::JsonType;
use serde_json::{Map, Value};

use super::document::Document;
use super::reference::BareReference;
use super::walk::{Address, address, is_annotation};

/// The schemas that all apply to one value.
#[derive(Clone)]
pub struct Node<'a> {
    pub document: &'a Document<'a>,
    /// Outermost first, so that a description beside a `$ref` wins over the target's.
    parts: Rc<Vec<&'a Value>>,
    /// Made when it is first asked for a property, so that many parts cost no more than one.
    index: Rc<OnceCell<PropertyIndex>>,
    /// The unions that one branch, now among the parts, has been taken from.
    pub(super) taken: Vec<Address>,
    /// The one type that has been taken from a list of them.
    narrowed: Option<JsonType>,
}

/// Which parts have a say in each property, by their positions.
#[derive(Default)]
struct PropertyIndex {
    declaring: HashMap<String, Vec<usize>>,
    /// Those that have a schema for every key that they do not declare.
    catching: Vec<usize>,
    has_unevaluated: bool,
}

/// Equal for two nodes that stand for the same schemas.
pub type Identity = (Vec<Address>, Option<JsonType>);

impl Document<'_> {
    /// The root, ready to be read.
    pub fn node(&self) -> Node<'_> {
        Node::new(self, [self.root])
    }
}

impl<'a> Node<'a> {
    pub fn new(document: &'a Document<'a>, schemas: impl IntoIterator<Item = &'a Value>) -> Self {
        let mut node = Self {
            document,
            parts: Rc::default(),
            index: Rc::default(),
            taken: Vec::new(),
            narrowed: None,
        };
        node.extend(schemas.into_iter().collect());
        node
    }

    pub(super) fn extend(&mut self, mut pending: Vec<&'a Value>) {
        let mut seen: HashSet<_> = self.parts.iter().map(|part| address(part)).collect();
        self.index = Rc::default();
        pending.reverse();
        while let Some(schema) = pending.pop() {
            if seen.insert(address(schema)) {
                Rc::make_mut(&mut self.parts).push(schema);
                let members = self.read(schema, "allOf").and_then(Value::as_array);
                pending.extend(members.into_iter().flatten().rev());
                pending.extend(self.document.target(schema));
            }
        }
    }

    /// The value of `keyword` in `part`, unless the dialect ignores it there.
    pub fn read(&self, part: &'a Value, keyword: &str) -> Option<&'a Value> {
        let value = part.get(keyword)?;
        let hidden = !self.document.reads_beside_references()
            && keyword != "$ref"
            && part.get("$ref").is_some()
            && !is_annotation(keyword);
        (!hidden).then_some(value)
    }

    pub fn parts(&self) -> &[&'a Value] {
        &self.parts
    }

    /// The value of `keyword` in each part that has it.
    pub fn all(&self, keyword: &str) -> impl Iterator<Item = &'a Value> {
        self.parts.iter().filter_map(move |part| self.read(part, keyword))
    }

    pub fn get(&self, keyword: &str) -> Option<&'a Value> {
        self.all(keyword).next()
    }

    /// The text of `keyword`, unless it is blank.
    pub fn text(&self, keyword: &str) -> Option<&'a str> {
        self.all(keyword).filter_map(Value::as_str).find(|text| !text.trim().is_empty())
    }

    pub fn is(&self, keyword: &str) -> bool {
        self.all(keyword).any(|value| value == true)
    }

    /// Every keyword that counts in any part.
    pub fn keywords(&self) -> IndexSet<&'a str> {
        let own = |part: &&'a Value| {
            let keys = part.as_object().into_iter().flat_map(|members| members.keys());
            keys.filter(|key| self.read(part, key).is_some()).collect::<Vec<_>>()
        };
        self.parts.iter().flat_map(own).map(String::as_str).collect()
    }

    /// Parts that only annotate or point elsewhere are left out, so that every use of a
    /// definition has the same identity.
    pub fn identity(&self) -> Identity {
        (
            self.parts.iter().filter(|part| self.asserts(part)).map(|part| address(part)).collect(),
            self.narrowed,
        )
    }

    fn asserts(&self, part: &Value) -> bool {
        match part {
            Value::Object(members) => {
                members.iter().any(|(key, value)| self.is_assertion(key, value))
            }
            other => *other == false,
        }
    }

    /// Whether a keyword of one of the parts says something that no other part says.
    pub fn is_assertion(&self, keyword: &str, value: &Value) -> bool {
        !(is_annotation(keyword)
            || keyword == "$ref"
            || keyword == "allOf"
            || self.taken.contains(&address(value)))
    }

    /// The name of the definition that this refers to, the innermost if there are several.
    pub fn definition(&self) -> Option<&'a str> {
        let target = self.parts.iter().rev().find_map(|part| self.document.target(part))?;
        self.document.key(target)
    }

    /// Whether that definition is this very schema, and not a union that this is a branch of.
    pub fn is_own_definition(&self) -> bool {
        let target = self.parts.iter().rev().find_map(|part| self.document.target(part));
        let is_taken = |union: &Value| self.taken.contains(&address(union));
        target.is_some_and(|target| !is_taken(&target["anyOf"]) && !is_taken(&target["oneOf"]))
    }

    /// What it refers to, if it adds no rule to that.
    pub fn bare_reference(&self) -> Option<BareReference> {
        let outermost = *self.parts.first()?;
        let reference = BareReference::of(outermost, self.document)?;
        let is_alone =
            self.taken.is_empty() && self.child([outermost]).identity() == self.identity();
        is_alone.then_some(reference)
    }

    /// The parts from which the others follow.
    pub fn outermost(&self) -> Vec<&'a Value> {
        let mut implied = HashSet::new();
        let mut is_new = |part: &&'a Value| {
            let is_new = !implied.contains(&address(part));
            if is_new {
                implied.extend(self.child([*part]).parts.iter().map(|it| address(it)));
            }
            is_new
        };
        self.parts.iter().copied().filter(&mut is_new).collect()
    }

    /// Whether it says nothing at all about the value.
    pub fn is_anything(&self) -> bool {
        self.identity().0.is_empty() && self.unfollowed().is_none()
    }

    /// Whether it is plainly `false`, in any of the usual spellings.
    pub fn is_nothing(&self) -> bool {
        self.parts.iter().any(|part| **part == false)
            || self.all("not").any(|inner| self.child([inner]).is_anything())
            || self.types().is_some_and(|types| types.is_empty())
    }

    /// A reference that leads out of the document, or nowhere.
    pub fn unfollowed(&self) -> Option<&'a str> {
        let dangling = self.parts.iter().filter(|part| self.document.target(part).is_none());
        dangling.filter_map(|part| part.get("$ref")?.as_str()).next()
    }

    /// `false` too where a part cannot be compiled.
    pub fn accepts(&self, value: &Value) -> bool {
        self.judge(value, false)
    }

    /// `true` too where a part cannot be compiled.
    pub fn may_accept(&self, value: &Value) -> bool {
        self.judge(value, true)
    }

    fn judge(&self, value: &Value, in_doubt: bool) -> bool {
        let fits = |kind| kind == JsonType::from(value) || is_number(kind) && value.is_number();
        let accepts = |part: &&Value| match BareReference::of(part, self.document) {
            // So that all the uses of a definition share its validator.
            Some(reference) if reference.is_nullable && value.is_null() => Some(true),
            Some(reference) => self.document.accepts(self.document.at(reference.target)?, value),
            None => self.document.accepts(part, value),
        };
        self.narrowed.is_none_or(fits)
            && self.parts.iter().all(|part| accepts(part).unwrap_or(in_doubt))
    }

    pub fn child(&self, schemas: impl IntoIterator<Item = &'a Value>) -> Self {
        Self::new(self.document, schemas)
    }

    /// The types that every `type` allows, or `None` without one.
    pub fn types(&self) -> Option<Vec<JsonType>> {
        let listed = |value: &Value| -> Vec<JsonType> {
            let names = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            names.iter().filter_map(|name| name.as_str()?.parse().ok()).collect()
        };
        let lists =
            self.narrowed.map(|kind| vec![kind]).into_iter().chain(self.all("type").map(listed));
        lists.filter(|list| !list.is_empty()).reduce(|kept, next| {
            let common = |kind: JsonType| match kind {
                _ if next.contains(&kind) => Some(kind),
                _ if is_number(kind) && next.iter().any(|it| is_number(*it)) => {
                    Some(JsonType::Integer)
                }
                _ => None,
            };
            kept.into_iter().filter_map(common).collect()
        })
    }

    /// The type, when exactly one is declared.
    pub fn kind(&self) -> Option<JsonType> {
        self.types().filter(|types| types.len() == 1).map(|types| types[0])
    }

    /// The declared type, or the one that the other keywords suggest.
    pub fn likely_kind(&self) -> Option<JsonType> {
        let has = |keywords: &[&str]| keywords.iter().any(|keyword| self.get(keyword).is_some());
        self.kind().or_else(|| match () {
            () if has(&["properties", "required", "additionalProperties"]) => {
                Some(JsonType::Object)
            }
            () if has(&["items", "prefixItems"]) => Some(JsonType::Array),
            () => None,
        })
    }

    pub fn narrowed_to(&self, kind: JsonType) -> Self {
        Self { narrowed: Some(kind), ..self.clone() }
    }

    /// The values that `const` or `enum` limits it to.
    pub fn literals(&self) -> Option<Vec<&'a Value>> {
        let listed = self.all("enum").filter_map(Value::as_array).min_by_key(|values| values.len());
        match self.get("const") {
            Some(only) => Some(vec![only]),
            None => listed.map(|values| values.iter().collect()),
        }
    }

    /// What applies to the member `name`, declared or not, `patternProperties` aside.
    pub fn property(&self, name: &str) -> Self {
        let mut positions = vec![0];
        if self.parts.len() != 1 {
            let PropertyIndex { declaring, catching, .. } = self.index();
            positions =
                declaring.get(name).into_iter().flatten().chain(catching).copied().collect();
            positions.sort_unstable();
        }
        self.child(positions.into_iter().map(|at| self.parts[at]).filter_map(|part| {
            let declared = self.read(part, "properties").and_then(|it| it.get(name));
            let unpatterned = part.get("patternProperties").is_none();
            declared.or(self.read(part, "additionalProperties").filter(|_| unpatterned))
        }))
    }

    pub(super) fn may_have_unevaluated(&self) -> bool {
        self.index().has_unevaluated
    }

    fn index(&self) -> &PropertyIndex {
        self.index.get_or_init(|| {
            let mut index = PropertyIndex::default();
            for (position, part) in self.parts.iter().enumerate() {
                for name in part["properties"].as_object().into_iter().flat_map(Map::keys) {
                    index.declaring.entry(name.clone()).or_default().push(position);
                }
                index.catching.extend(part.get("additionalProperties").map(|_| position));
                index.has_unevaluated |= part.get("unevaluatedProperties").is_some();
            }
            index
        })
    }
}

fn is_number(kind: JsonType) -> bool {
    matches!(kind, JsonType::Integer | JsonType::Number)
}
